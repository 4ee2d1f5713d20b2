#pragma once

#include <z3++.h>

#include <array>
#include <bit>
#include <optional>
#include <stdexcept>

#include <gridlaw/fast/prepared_move.hpp>
#include <gridlaw/fast/tuned.hpp>

#include "grid.hpp"
#include "harness/subject/reference_engine.hpp"
#include "word.hpp"

// The fast engine's own templates, instantiated over Word, against the formulas of Grid.
// Each refute function returns nothing if the two agree everywhere, and otherwise a case where they
// do not.
namespace gridlaw::proofs {

namespace shipped = fast::detail;

/// The step of a case that shows the claim to be false is `verb`, with this shape if it takes one.
/// Throws if the solver cannot decide, so that giving up never passes for a proof.
inline std::optional<Case> refute(const z3::expr& claim, const Grid& board, Verb verb,
                                  const Shape& shape = {}) {
  z3::solver solver = (z3::tactic(context(), "simplify") & z3::tactic(context(), "bit-blast") &
                       z3::tactic(context(), "sat"))
                          .mk_solver();
  solver.add(!claim);
  const z3::check_result result = solver.check();
  if (result == z3::unknown) throw std::runtime_error("undecided: " + solver.reason_unknown());
  if (result == z3::unsat) return std::nullopt;
  const z3::model model = solver.get_model();
  const Step step{.verb = verb, .shape = RawShape(shape), .at = Anchor::any().in(model)};
  return with_expectations({.steps = {load_step({board.rules(), board.in(model)}), step},
                            .note = "A counterexample to a proof of the fast engine."});
}

/// Puts each cell on the bit that Tuned::pack gives it, and zero on every other bit.
template <class G>
shipped::Cells<G, Word> pack(const Grid& grid) {
  using Engine = fast::Tuned<G::side>;
  std::vector<z3::expr> bits(128, context().bv_val(0, 1));
  for (int row = 0; row < G::side; ++row) {
    for (int col = 0; col < G::side; ++col) {
      Board one = Engine::rules().empty_board();
      one.set(row, col);
      const auto words =
          std::bit_cast<std::array<std::uint64_t, G::side == 8 ? 1 : 2>>(Engine::pack(one));
      const int bit =
          words[0] != 0 ? std::countr_zero(words[0]) : 64 + std::countr_zero(words.back());
      bits[bit] = z3::ite(grid.occupied(row, col), context().bv_val(1, 1), context().bv_val(0, 1));
    }
  }
  const auto word_from = [&](int first) {
    z3::expr_vector highest_first(context());
    for (int bit = first + 63; bit >= first; --bit) highest_first.push_back(bits[bit]);
    return Word(z3::concat(highest_first));
  };
  if constexpr (G::side == 8) {
    return word_from(0);
  } else {
    return {word_from(0), word_from(64)};
  }
}

inline z3::expr same(const Word& a, const Word& b) { return a.bits == b.bits; }

inline z3::expr same(const shipped::TwoWords<Word>& a, const shipped::TwoWords<Word>& b) {
  return same(a.low, b.low) && same(a.high, b.high);
}

inline Word count_complete(const Grid& board) {
  Word count(0);
  for (const Grid::Line& line : board.lines()) {
    count = count + Word(z3::ite(line.complete, Word(1).bits, Word(0).bits));
  }
  return count;
}

/// Whether the marks are one bit of its own for each complete line, so that counting them counts
/// lines. Comparing two sums takes the solver a hundred times as long, so that is the last resort.
template <class G>
z3::expr mark_each_line(const shipped::TwoWords<Word>& marks, const Grid& board) {
  shipped::TwoWords<Word> expected{Word(0), Word(0)};
  shipped::TwoWords<std::uint64_t> used{};
  for (const Grid::Line& line : board.lines()) {
    const auto mark =
        shipped::complete_lines<G, std::uint64_t>(fast::Tuned<G::side>::pack(line.cells)).marks;
    if (count_bits(mark) != 1 || count_bits(mark & used) != 0) {
      return same(count_bits(marks), count_complete(board));
    }
    used = used | mark;
    const Word complete(z3::ite(line.complete, (~Word(0)).bits, Word(0).bits));
    expected =
        expected | shipped::TwoWords<Word>{Word(mark.low) & complete, Word(mark.high) & complete};
  }
  return same(marks, expected);
}

/// On every board, the cells cleared and the lines counted are those of the rules, and a move that
/// was not legal gets its old board back instead.
template <class G>
std::optional<Case> refute_clear() {
  const Rules rules = fast::Tuned<G::side>::rules();
  const Grid board = Grid::any(rules, "cell");
  const shipped::Attempt<G, Word> move{pack<G>(Grid::any(rules, "before")), pack<G>(board),
                                       Word::any()};
  const auto cleared = pack<G>(board.cleared());
  const z3::expr empties_the_lines = same(shipped::cleared<G, Word>(move.placed), cleared);
  if (auto found = refute(empties_the_lines, board, Verb::clear)) return found;

  const auto marks = shipped::complete_lines<G, Word>(move.placed).marks;
  const auto played = shipped::settle(move);
  return refute(mark_each_line<G>(marks, board) &&
                    z3::ite(move.obstacles.bits == 0,
                            same(played.board, cleared) && same(played.lines, count_bits(marks)),
                            same(played.board, move.before) && played.lines.bits == 0),
                board, Verb::clear);
}

/// On every board and at every 32-bit anchor, the move is accepted just when the rules allow it,
/// and then adds exactly the shape's cells.
template <class G>
std::optional<Case> refute_validator(const Shape& shape,
                                     const shipped::Footprint<std::uint64_t>& piece) {
  const Grid board = Grid::any(fast::Tuned<G::side>::rules(), "cell");
  const Anchor anchor = Anchor::any();
  const auto move =
      shipped::attempt<G, Word>(pack<G>(board), {Word(piece.cells), Word(piece.limits)},
                                Word(z3::concat(anchor.col, anchor.row)));
  const z3::expr allowed = board.allows(shape, anchor);
  return refute((move.obstacles.bits == 0) == allowed &&
                    z3::implies(allowed, same(move.placed, pack<G>(board.placed(shape, anchor)))),
                board, Verb::place, shape);
}

/// The same for a PreparedMove, which keeps the cells that the move adds to the empty board. It is
/// enough that, whatever those cells, it fits where none is occupied, and then adds exactly them.
template <class G, auto AttemptCells = shipped::attempt_cells<G, Word>>
bool prepared_moves_are_right() {
  const Rules rules = fast::Tuned<G::side>::rules();
  const Grid board = Grid::any(rules, "cell");
  const Grid cells = Grid::any(rules, "covered");
  const auto move = AttemptCells(pack<G>(board), pack<G>(cells));
  return !refute((move.obstacles.bits == 0) == board.is_clear_of(cells) &&
                     same(move.placed, pack<G>(board.with(cells))) &&
                     same(move.before, pack<G>(board)),
                 board, Verb::clear);
}

/// On every board, the mask has exactly the legal anchors.
template <class G>
std::optional<Case> refute_anchors(const Shape& shape,
                                   const shipped::Stencil<std::uint64_t>& piece) {
  const Grid board = Grid::any(fast::Tuned<G::side>::rules(), "cell");
  const auto shift = [&](int index) { return Word(piece.shifts[index]); };
  const shipped::Stencil<Word> stencil{
      Word(piece.columns), Word(piece.chained), {shift(0), shift(1), shift(2), shift(3), shift(4)}};
  return refute(same(shipped::anchors<G>(pack<G>(board), stencil), pack<G>(board.anchors(shape))),
                board, Verb::moves, shape);
}

}  // namespace gridlaw::proofs
