#include "harness/triage/explain/variations.hpp"

#include <algorithm>

#include <gridlaw/notation.hpp>

#include "harness/model/admission.hpp"
#include "harness/model/game_model.hpp"
#include "harness/support/choices.hpp"
#include "harness/triage/shrink/simplifier.hpp"

namespace gridlaw {
namespace {

using Of = Variation::Of;

constexpr std::size_t longest_case = 12;
constexpr int most_places_a_side = 12;
constexpr int other_line_sets = 40;

/// Turns the whole game over, then slides it round the board.
struct Motion {
  bool transposes = false;
  bool flips_rows = false;
  bool flips_cols = false;
  Cell slide;

  Cell turned(const Rules& rules, Cell cell) const {
    if (transposes) std::swap(cell.row, cell.col);
    return {flips_rows ? rules.rows() - 1 - cell.row : cell.row,
            flips_cols ? rules.cols() - 1 - cell.col : cell.col};
  }

  /// What is off the board stays there.
  Cell moved(const Rules& rules, Cell cell) const {
    const auto slid = [](int at, int by, int size) {
      return at >= 0 && at < size ? (at + by) % size : at;
    };
    cell = turned(rules, cell);
    return {slid(cell.row, slide.row, rules.rows()), slid(cell.col, slide.col, rules.cols())};
  }
};

class Varier {
 public:
  Varier(const Offer& offer, const Case& script)
      : offer_(offer),
        script_(script),
        rules_(script.setup().rules),
        board_(script.setup().board.board()),
        catalogue_(offer.catalogue(rules_)),
        outcome_(outcome_of(script)) {}

  std::vector<Variation> all() && {
    for (std::ptrdiff_t step = 1; step + 1 < std::ssize(script_.steps); ++step) {
      Case shorter = script_;
      shorter.steps.erase(shorter.steps.begin() + step);
      add(Of::step, std::move(shorter));
    }
    for (const Cell cell : occupied_cells(board_)) {
      Board fewer = board_;
      fewer.set(cell.row, cell.col, false);
      add(Of::cell, simplify::with_board(script_, 0, fewer));
    }
    for (int turn = 1; turn < (rules_.rows() == rules_.cols() ? 8 : 4); ++turn)
      add_moved(Of::orientation, {turn >= 4, turn % 2 == 1, turn % 4 >= 2});
    if (const Step& move = script_.steps[1];
        verbs::with_shape.has(move.verb) &&
        std::ranges::count(script_.steps, move.shape, &Step::shape) == 1) {
      for (const RawShape& piece : catalogue_.fitting()) add_with_piece(piece);
      add_with_other_lines();
    }
    for (int row = 0; row < rules_.rows(); row += 1 + rules_.rows() / (most_places_a_side + 1)) {
      for (int col = 0; col < rules_.cols(); col += 1 + rules_.cols() / (most_places_a_side + 1)) {
        if (row > 0 || col > 0) add_moved(Of::place, {.slide = {row, col}});
      }
    }
    return std::move(found_);
  }

 private:
  std::pair<Answer, masks::Fit> outcome_of(const Case& script) const {
    Effect effect;
    model_before(offer_, script, script.steps.size() - 1).foresee(script.steps.back(), effect);
    return {right_replies(offer_, script).back().answer, effect.fit};
  }

  void add(Of changed, Case script) {
    for (Step& step : script.steps) step.expect.reset();
    if (is_welcome(offer_, script) &&
        severity_of(offer_, script, script.steps.size() - 1) == Severity::rule &&
        outcome_of(script) == outcome_)
      found_.push_back({changed, std::move(script)});
  }

  /// The catalogue's piece that covers the image of these cells, and where. False if there is none.
  bool map_piece(RawShape& shape, RawCell& at, const auto& image) const {
    Shape cells = shape.cells();
    const Cell anchor = at.exact().value_or(Cell{});
    for (Cell& cell : cells) cell = image(Cell{anchor.row + cell.row, anchor.col + cell.col});
    const RawShape covered(cells);
    const RawShape* piece = catalogue_.lookalike(covered);
    if (piece == nullptr) return false;
    shape = *piece;
    at = Cell{covered.least().row - piece->least().row, covered.least().col - piece->least().col};
    return true;
  }

  void add_moved(Of changed, const Motion& motion) {
    const auto moved = [&](Cell cell) { return motion.moved(rules_, cell); };
    const auto turned = [&](Cell cell) { return motion.turned(rules_, cell); };
    Board board = rules_.empty_board();
    for (const Cell cell : occupied_cells(board_)) board.set(moved(cell).row, moved(cell).col);
    Case script = simplify::with_board(script_, 0, board);
    for (Step& step : script.steps) {
      RawCell nowhere;
      if (verbs::with_anchor.has(step.verb) && !map_piece(step.shape, step.at, moved)) return;
      if (step.verb == Verb::moves && !map_piece(step.shape, nowhere, turned)) return;
      for (RawShape& piece : step.shapes) {
        nowhere = {};
        if (!map_piece(piece, nowhere, turned)) return;
      }
    }
    add(changed, std::move(script));
  }

  void add_first_move(Of changed, const Board& board, const RawShape& piece, RawCell at) {
    Case script = simplify::with_board(script_, 0, board);
    script.steps[1].shape = piece;
    script.steps[1].at = at;
    add(changed, std::move(script));
  }

  Board own_cells(const RawShape& piece, Cell at) const {
    return masks::with_shape(rules_.empty_board(), piece, at);
  }

  /// The board with the first move on it, if that is legal.
  std::optional<Board> placed() const {
    const Step& move = script_.steps[1];
    if (move.verb == Verb::moves || masks::fit(board_, move.shape, move.at) != masks::Fit::legal)
      return std::nullopt;
    return masks::with_shape(board_, move.shape, *move.at.exact());
  }

  void add_with_piece(const RawShape& piece) {
    const Step& move = script_.steps[1];
    if (move.verb == Verb::moves) return add_first_move(Of::piece, board_, piece, {});
    const std::optional<Board> after = placed();
    if (after && masks::complete_lines(rules_, *after).count > 0) {
      if (const std::optional<Cell> at = simplify::likest_anchor(rules_, *after, piece))
        add_first_move(Of::piece, masks::without(*after, own_cells(piece, *at)), piece, *at);
      return;
    }
    // Over the same first cell, or the same last one.
    for (const auto& [old, now] : {std::pair(move.shape.cells().front(), piece.cells().front()),
                                   std::pair(move.shape.cells().back(), piece.cells().back())}) {
      add_first_move(Of::piece, board_, piece,
                     {move.at.row + old.row - now.row, move.at.col + old.col - now.col});
    }
  }

  /// As many lines, of other kinds. More of them might wake another fault.
  void add_with_other_lines() {
    const std::optional<Board> after = placed();
    const int count = after ? masks::complete_lines(rules_, *after).count : 0;
    for (int number = 0; number < other_line_sets && count > 0; ++number) {
      Choices choices(0, number);
      const RawShape& piece = choices.pick(catalogue_.fitting());
      const Cell at = choices.pick(masks::anchors(rules_.empty_board(), piece));
      const Board own = own_cells(piece, at);
      std::vector<Board> lines = masks::lines_through(rules_, own);
      if (std::ssize(lines) < count) continue;
      choices.shuffle(lines);
      Board board = own;
      for (const Board& line : std::span(lines).first(count)) board = masks::either(board, line);
      if (masks::complete_lines(rules_, board).count == count)
        add_first_move(Of::lines, masks::without(board, own), piece, at);
    }
  }

  const Offer& offer_;
  const Case& script_;
  Rules rules_;
  Board board_;
  const Catalogue& catalogue_;
  std::pair<Answer, masks::Fit> outcome_;
  std::vector<Variation> found_;
};

}  // namespace

std::vector<Variation> variations_of(const Offer& offer, const Case& script) {
  const std::size_t last = script.steps.size() - 1;
  if (last == 0 || last > longest_case || game_start(script, last) > 0 || is_dealt(script, last) ||
      severity_of(offer, script, last) != Severity::rule)
    return {};
  return Varier(offer, script).all();
}

}  // namespace gridlaw
