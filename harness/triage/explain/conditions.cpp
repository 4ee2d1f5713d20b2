#include "harness/triage/explain/conditions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include <gridlaw/notation.hpp>

#include "harness/model/game_model.hpp"
#include "harness/report/scene.hpp"

namespace gridlaw {
namespace {

class ConditionList {
 public:
  /// The name and the words may both use the values.
  template <class... Values>
  void add(bool holds, std::string_view name, std::string_view words, const Values&... values) {
    if (!holds) return;
    all.push_back(
        {fmt::format(fmt::runtime(name), values...), fmt::format(fmt::runtime(words), values...)});
  }

  Conditions all;
};

void add_lines(ConditionList& list, const Rules& rules, const Effect& effect) {
  const auto& [rows, cols, boxes, count, cells] = effect.lines;
  if (count == 0) return;
  list.add(true, "lines>=1", "a line completes");
  for (int least = 2; least <= count; ++least)
    list.add(true, "lines>={}", "at least {} lines complete together", least);
  list.add(rows != 0, "row", "a row completes");
  list.add(cols != 0, "column", "a column completes");
  list.add(boxes != 0, "box", "a box completes");
  list.add(rows != 0 && cols != 0, "crossing", "a row and a column complete together");
  list.add(boxes != 0 && boxes < count, "box-and-line", "a box completes with a row or a column");
  list.add((rows & rows >> 1) != 0 || (cols & cols >> 1) != 0, "neighbours",
           "two neighbouring lines complete");
  list.add(cells == effect.placed, "emptied", "the clear empties the board");
  for (int i = 0; i < max_side; ++i) {
    list.add((rows >> i & 1U) != 0, "row={}", "row {} completes", i);
    list.add((cols >> i & 1U) != 0, "column={}", "column {} completes", i);
  }
  for (const Board& line : masks::lines_through(rules, cells)) {
    const std::vector<Cell> own = occupied_cells(line);
    const auto [top, left] = own.front();
    const auto [bottom, right] = own.back();
    list.add(top < bottom && left < right && masks::is_subset(line, effect.placed), "box={0},{2}",
             "the box at rows {}-{}, columns {}-{} completes", top, bottom, left, right);
  }
}

void add_reach(ConditionList& list, const Board& board, const RawShape& piece, Cell at) {
  std::set<int> rows;
  std::set<int> cols;
  for (const Cell offset : piece.cells()) {
    rows.insert(at.row + offset.row);
    cols.insert(at.col + offset.col);
  }
  for (const int row : rows) list.add(true, "in-row={}", "the piece has a cell in row {}", row);
  for (const int col : cols)
    list.add(true, "in-column={}", "the piece has a cell in column {}", col);
  list.add(rows.contains(board.rows() - 1) || cols.contains(board.cols() - 1), "far-edge",
           "the piece reaches the last row or column");
}

void add_place(ConditionList& list, const Board& board, const RawShape& piece, Cell at) {
  const auto [top, bottom] = std::pair(at.row + piece.least().row, at.row + piece.most().row);
  const auto [left, right] = std::pair(at.col + piece.least().col, at.col + piece.most().col);
  list.add(top < 0 || left < 0, "negative", "the piece is past the top or the left edge");
  list.add(bottom >= board.rows() || right >= board.cols(), "beyond",
           "the piece is past the bottom or the right edge");
  list.add(left < 0 || right >= board.cols(), "sideways", "the piece is past a side edge");
  list.add(top < 0 || bottom >= board.rows(), "upright", "the piece is past the top or the bottom");
  for (const auto& [is_past, edge] :
       {std::pair(top < 0, "top"), std::pair(bottom >= board.rows(), "bottom"),
        std::pair(left < 0, "left"), std::pair(right >= board.cols(), "right")})
    list.add(is_past, "past-{}", "the piece is past the {} edge", edge);
  add_reach(list, board, piece, at);
  list.add(at.row != at.col, "off-diagonal", "the move's row and column differ");

  int within = 0;
  int collisions = 0;
  for (const auto [row, col] : occupied_cells(board)) {
    within += row >= top && row <= bottom && col >= left && col <= right ? 1 : 0;
    collisions += std::ranges::count(piece.cells(), Cell{row - at.row, col - at.col}) > 0 ? 1 : 0;
  }
  list.add(within > collisions, "gap-occupied", "an occupied cell lies in a gap of the piece");
  list.add(collisions > 0 && std::cmp_less(collisions, piece.size()), "partly-free",
           "some of the piece's cells are free");
}

void add_piece(ConditionList& list, const RawShape& piece) {
  const int height = piece.most().row - piece.least().row + 1;
  const int width = piece.most().col - piece.least().col + 1;
  for (std::size_t cells = 2; cells <= piece.size(); ++cells)
    list.add(true, "cells>={}", "the piece has at least {} cells", cells);
  for (int side = 2; side <= std::max(height, width); ++side) {
    list.add(side <= height, "height>={}", "the piece is at least {} cells tall", side);
    list.add(side <= width, "width>={}", "the piece is at least {} cells wide", side);
    list.add(true, "length>={}", "the piece is at least {} cells long", side);
  }
  list.add(height != width, "oblong", "the piece's height and width differ");
  list.add(std::cmp_less(piece.size(), height * width), "gap", "the piece is no full rectangle");
  list.add(std::ranges::count(piece.cells(), piece.least()) == 0, "no-corner",
           "the piece has no cell in its top left corner");
  list.add(true, "piece={}", "the piece is {}", drawn(piece));
}

/// What the game's earlier steps were.
void add_history(ConditionList& list, const Offer& offer, const Case& script) {
  const std::size_t last = script.steps.size() - 1;
  GameModel model(offer);
  Effect effect;
  Verbs earlier;
  bool rejected = false;
  bool cleared = false;
  bool redealt = false;
  for (std::size_t i = game_start(script, last); i < last; ++i) {
    const Step& step = script.steps[i];
    if (step.setup) model.apply(step);
    model.foresee(step, effect);
    const bool commits = verbs::committing.has(step.verb);
    rejected |= commits && !effect.legal();
    cleared |= commits && effect.lines.count > 0;
    redealt |= step.verb == Verb::tray && model.moves() > 0;
    earlier.add(step.verb);
    model.apply(step, effect);
  }
  if (!earlier.has_any(verbs::opening)) return;
  list.add(rejected, "after-rejection", "an earlier move was rejected");
  list.add(earlier.has(Verb::undo), "after-undo", "a move was undone before");
  list.add(redealt, "after-refill", "the tray was refilled before");
  list.add(cleared, "after-clear", "an earlier move cleared");
  for (int clears = 2; clears <= model.streak(); ++clears)
    list.add(true, "streak>={}", "it follows at least {} clears in a row", clears);
  list.add(model.moves() > 0, "after-move", "an earlier move was made");
}

/// The step that says where things happen: for an undo, the move that it takes back.
std::size_t telling_step(const Case& script) {
  std::size_t step = script.steps.size() - 1;
  if (script.steps[step].verb != Verb::undo) return step;
  while (!script.steps[step].setup && !verbs::committing.has(script.steps[step].verb)) --step;
  return step;
}

}  // namespace

Conditions conditions_of(const Offer& offer, const Case& script) {
  const std::size_t index = telling_step(script);
  const Step& step = script.steps[index];
  const GameModel model = model_before(offer, script, index);
  if (model.ragged()) return {};
  Effect effect;
  model.foresee(step, effect);
  ConditionList list;
  add_lines(list, model.rules(), effect);

  const RawShape* piece = step.verb == Verb::moves ? &step.shape : effect.shape;
  std::optional<Cell> at = effect.shape != nullptr ? effect.at.exact() : std::nullopt;
  // The end of a game turns on the one place that is left.
  if (step.verb == Verb::over && masks::count_anchors(model.board(), model.tray()) == 1) {
    for (const RawShape& held : model.tray()) {
      for (const Cell anchor : masks::anchors(model.board(), held))
        add_reach(list, model.board(), held, anchor);
    }
  }
  const auto is_near = [](Cell cell) {
    return std::max(std::abs(std::int64_t{cell.row}), std::abs(std::int64_t{cell.col})) <=
           std::int64_t{4} * max_side;
  };
  if (piece != nullptr && piece->well_formed() && is_near(piece->least()) &&
      is_near(piece->most())) {
    if (at && is_near(*at)) add_place(list, model.board(), *piece, *at);
    add_piece(list, *piece);
  }
  add_history(list, offer, script);
  if (at) list.add(!masks::is_empty(model.board()), "occupied", "the board is not empty");
  return list.all;
}

bool has_condition(const Conditions& all, std::string_view name) {
  return std::ranges::count(all, name, &Condition::name) > 0;
}

bool meets(const Offer& offer, const Case& script, const Conditions& needs) {
  if (needs.empty()) return true;
  const Conditions all = conditions_of(offer, script);
  return std::ranges::all_of(needs,
                             [&](const Condition& need) { return has_condition(all, need.name); });
}

}  // namespace gridlaw
