// Finds out how an engine reads a move, by trying the usual other readings on its answers.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include <gridlaw/reference.hpp>

#include "doctor/examinations.hpp"

namespace gridlaw::doctor {
namespace {

constexpr int probes_per_verb = 96;
constexpr int widest_shift = 2;
/// Another convention must be right this often where the protocol's is wrong, or it is chance.
constexpr int least_evidence = 8;

/// Of two middles, engines take either.
Cell middle(const RawShape& piece, int later) {
  return {piece.least().row + (piece.most().row - piece.least().row + later) / 2,
          piece.least().col + (piece.most().col - piece.least().col + later) / 2};
}

/// Which cell of a piece goes on the anchor.
struct Pivot {
  Cell (*of)(const RawShape& piece);
  std::string_view seen;
  std::string_view mend;
  bool fatal = false;
};

constexpr std::string_view centred = "puts the centre of a piece on the anchor, not its top left";
constexpr Pivot pivots[] = {
    {[](const RawShape&) { return Cell{}; }},
    {[](const RawShape& piece) { return middle(piece, 1); }, centred,
     "Pass centre(shape, row, col) as the anchor.", true},
    {[](const RawShape& piece) { return middle(piece, 0); }, centred,
     "Pass row + (height - 1) / 2 and col + (width - 1) / 2, rounded down.", true},
    {[](const RawShape& piece) { return piece.cells().front(); },
     "puts the first cell of a piece on the anchor",
     "Add the shape's first offset to the anchor that you pass."},
    {[](const RawShape& piece) { return Cell{-middle(piece, 1).row, -middle(piece, 1).col}; },
     "puts the top left of a piece where its centre belongs",
     "Leave out centre(): this engine anchors at the top left.", true},
    {[](const RawShape& piece) { return piece.least(); },
     "puts the top left of a piece on the anchor, though the piece is written from another cell",
     "Write each piece from its top left cell, in `remaining` and in `pieces`.", true}};

/// A way for an engine to read a move. The default is the protocol's.
struct Convention {
  bool swaps_anchor = false;
  bool swaps_offsets = false;
  bool rows_upward = false;
  const Pivot* pivot = pivots;
  Cell shift;

  /// The cells that the engine takes a move to cover.
  Shape cells(const Rules& rules, const RawShape& piece, Cell at) const {
    const auto swapped_if = [](bool swaps, Cell cell) {
      return swaps ? Cell{cell.col, cell.row} : cell;
    };
    const Cell held = pivot->of(piece);
    const Cell base = swapped_if(swaps_anchor, {at.row + shift.row, at.col + shift.col});
    Shape covered;
    for (const Cell cell : piece.cells()) {
      const Cell offset = swapped_if(swaps_offsets, {cell.row - held.row, cell.col - held.col});
      const int row = base.row + offset.row;
      covered.push_back({rows_upward ? rules.rows() - 1 - row : row, base.col + offset.col});
    }
    return covered;
  }
};

/// All that the doctor knows, those nearest the protocol's first.
std::vector<Convention> conventions() {
  std::vector<Convention> all;
  for (int axes = 0; axes < 8; ++axes) {
    for (const Pivot& pivot : pivots) {
      for (int down = -widest_shift; down <= widest_shift; ++down) {
        for (int right = -widest_shift; right <= widest_shift; ++right)
          all.push_back({(axes & 1) != 0, (axes & 2) != 0, (axes & 4) != 0, &pivot, {down, right}});
      }
    }
  }
  std::ranges::stable_sort(all, {}, [](const Convention& each) {
    return std::ranges::count(std::array{each.swaps_anchor || each.swaps_offsets, each.rows_upward,
                                         each.pivot != pivots, each.shift != Cell{}},
                              true);
  });
  return all;
}

/// "row", "row + 1", "row - 2".
std::string plus(std::string_view name, int amount) {
  if (amount == 0) return std::string(name);
  return fmt::format("{} {} {}", name, amount > 0 ? '+' : '-', std::abs(amount));
}

/// How its axes and its anchor differ from the protocol's. `who` starts a sentence.
std::vector<Result> described(const Convention& convention, std::string_view who, bool dealt) {
  const auto& [swaps_anchor, swaps_offsets, rows_upward, pivot, shift] = convention;
  // Real engines have been known to transpose the piece alone, so that is not fatal.
  Result axes{Check::axes, Status::ok, "Rows are rows, and columns are columns.", "", swaps_anchor};
  Result anchor{Check::anchor, Status::ok, "Pieces go where they are sent.", "",
                pivot->fatal || shift != Cell{}};
  const auto add = [&](Result& result, std::string_view seen, std::string_view mend) {
    result.seen =
        (result.mend.empty() ? "" : result.seen + "\n") + fmt::format("{} {}.", who, seen);
    result.mend.append(result.mend.empty() ? "" : "\n").append(mend);
    result.status = Status::problem;
  };
  if (swaps_anchor && swaps_offsets) {
    add(axes, "has rows and columns swapped: a piece sent to (2, 5) goes to (5, 2), transposed",
        "If the engine keeps cells[x][y], use transpose() in load and board. If it keeps "
        "cells[y][x], pass the anchor as (col, row) and the shape as xy(shape).");
  } else if (swaps_anchor) {
    add(axes, "has the anchor's row and column swapped: a piece sent to (2, 5) goes to (5, 2)",
        "Pass the anchor the other way round: x is the column and y the row.");
  } else if (swaps_offsets && dealt) {
    add(axes,
        "writes its tray in other coordinates than it plays: a ### of the tray lands as #/#/#",
        "Have `remaining` give (row, col): use xy(piece) for (x, y) offsets, and transpose() for a "
        "matrix that is indexed [x][y]. Look the piece up in the same form in `play`.");
  } else if (swaps_offsets) {
    add(axes, "has each piece's rows and columns swapped: ### is taken for #/#/#",
        "If the engine's offsets are (x, y), pass xy(shape); transpose() a matrix that is "
        "indexed [x][y].");
  }
  if (rows_upward) {
    add(axes, "counts rows from the bottom",
        "Row 0 is the top. Keep the rows of a board in the order in which moves count them.");
  }
  if (pivot != pivots) add(anchor, pivot->seen, pivot->mend);
  if (shift != Cell{}) {
    add(anchor,
        fmt::format("has the anchor shifted.\nA piece sent to (row, col) goes to ({}, {})",
                    plus("row", shift.row), plus("col", shift.col)),
        fmt::format(
            "Anchors count from 0. Pass ({}, {}) where the adapter now passes (row, col).{}",
            plus("row", -shift.row), plus("col", -shift.col),
            dealt ? " Or have `remaining` count each piece from its top left cell." : ""));
  }
  return {axes, anchor};
}

/// Whether the convention predicts the reply. Edges and clears say nothing: an engine may have
/// faults there as well as a convention.
std::optional<bool> predicts(const Convention& convention, const Questioner& questioner,
                             const Probe& probe) {
  const auto& [board, step, reply] = probe;
  const Shape cells = convention.cells(questioner.rules, step.shape, *step.at.exact());
  if (reference::validate(board, cells, {}) == reference::Verdict::out_of_bounds) return {};
  const std::optional<Board> placed = reference::place(board, cells, {});
  const bool alive = !is_death(reply.answer);
  if (step.verb == Verb::can) return alive && (reply.answer == Answer::yes) == placed.has_value();
  if (placed ? has_complete_line(*placed) : !questioner.profile().validates) return {};
  return alive && reply.board.board() == placed.value_or(board);
}

/// The simplest convention that agrees with every probe.
std::optional<Convention> convention_of(const Questioner& questioner,
                                        std::span<const Probe> probes) {
  for (int tried = 0; const Convention& convention : conventions()) {
    const bool is_protocol = tried++ == 0;
    const auto refutes = [&](const Probe& probe) {
      return predicts(convention, questioner, probe) == false;
    };
    const auto supports = [&](const Probe& probe) {
      return predicts(convention, questioner, probe) == true &&
             (is_protocol || predicts({}, questioner, probe) == false);
    };
    if (std::ranges::none_of(probes, refutes) &&
        std::ranges::count_if(probes, supports) >= (is_protocol ? 1 : least_evidence))
      return convention;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Result> conventions_in(const Questioner& questioner, std::span<const Probe> probes,
                                   bool dealt) {
  const auto tells = [&](const Probe& probe) {
    return predicts({}, questioner, probe).has_value();
  };
  if (std::ranges::none_of(probes, tells)) return {};
  if (const std::optional<Convention> convention = convention_of(questioner, probes))
    return described(*convention, "The engine", dealt);

  // What one verb does alone may be the adapter's slip or the engine's fault.
  std::vector<Result> doubts;
  for (const Verb verb : {Verb::can, Verb::play, Verb::place}) {
    std::vector<Probe> own(probes.begin(), probes.end());
    std::erase_if(own, [&](const Probe& probe) { return probe.step.verb != verb; });
    const Convention convention = convention_of(questioner, own).value_or(Convention());
    for (const Result& result :
         described(convention, fmt::format("`{}` alone", to_text(verb)), dealt)) {
      if (result.status == Status::ok) continue;
      doubts.push_back(
          {result.check, Status::doubt, result.seen,
           "If the adapter treats its verbs alike, this is a fault of the engine. If not: " +
               result.mend});
    }
  }
  if (!doubts.empty()) return doubts;
  return {{Check::axes, Status::ok, "No swap of the axes fits its answers."},
          {Check::anchor, Status::doubt, "Some moves go wrong, and no other anchor explains them.",
           "That points at the engine: `gridlaw check` shows the smallest such move."}};
}

std::vector<Result> examine_convention(Questioner& questioner) {
  const Board empty = questioner.rules.empty_board();
  std::vector<Probe> probes;
  for (const Verb verb :
       {Verb::can, questioner.profile().offers(Verb::play) ? Verb::play : Verb::place}) {
    for (int i = 0; i < probes_per_verb && !questioner.pieces().empty(); ++i) {
      const RawShape& piece = questioner.choices.pick(questioner.pieces());
      const std::vector<Cell> anchors = reference::anchors(empty, piece.cells());
      const Step move{verb, piece, questioner.choices.pick(anchors)};
      const Board board = questioner.scattered_board(7);
      // On a tiny board the same move comes up again, and is no further evidence.
      const auto is_same = [&](const Probe& probe) {
        return probe.board == board && probe.step.verb == verb && probe.step.shape == piece &&
               probe.step.at == move.at;
      };
      if (std::ranges::any_of(probes, is_same)) continue;
      const std::optional<Reply> reply = questioner.ask(board, {move});
      if (reply && reply->answer != Answer::skip) probes.push_back({board, move, *reply});
    }
  }
  return conventions_in(questioner, probes, false);
}

}  // namespace gridlaw::doctor
