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

void add_place(ConditionList& list, const Board& board, const RawShape& piece, Cell at) {
  std::set<int> rows;
  std::set<int> cols;
  int collisions = 0;
  for (const Cell offset : piece.cells()) {
    const Cell cell{at.row + offset.row, at.col + offset.col};
    rows.insert(cell.row);
    cols.insert(cell.col);
    collisions += board.contains(cell.row, cell.col) && board.occupied(cell.row, cell.col) ? 1 : 0;
  }
  const auto [top, bottom] = std::pair(*rows.begin(), *rows.rbegin());
  const auto [left, right] = std::pair(*cols.begin(), *cols.rbegin());
  list.add(top < 0 || left < 0, "negative", "the piece is past the top or the left edge");
  list.add(bottom >= board.rows() || right >= board.cols(), "beyond",
           "the piece is past the bottom or the right edge");
  list.add(left < 0 || right >= board.cols(), "sideways", "the piece is past a side edge");
  list.add(top < 0 || bottom >= board.rows(), "upright", "the piece is past the top or the bottom");
  for (const auto& [is_past, edge] :
       {std::pair(top < 0, "top"), std::pair(bottom >= board.rows(), "bottom"),
        std::pair(left < 0, "left"), std::pair(right >= board.cols(), "right")})
    list.add(is_past, "past-{}", "the piece is past the {} edge", edge);
  for (const int row : rows) list.add(true, "in-row={}", "the piece has a cell in row {}", row);
  for (const int col : cols)
    list.add(true, "in-column={}", "the piece has a cell in column {}", col);
  list.add(bottom == board.rows() - 1 || right == board.cols() - 1, "far-edge",
           "the piece reaches the last row or column");
  list.add(at.row != at.col, "off-diagonal", "the move's row and column differ");

  int within = 0;
  for (const Cell cell : occupied_cells(board))
    within +=
        cell.row >= top && cell.row <= bottom && cell.col >= left && cell.col <= right ? 1 : 0;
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
  // A question about the tray turns on where a piece still fits.
  for (const RawShape& held : model.tray()) {
    if (piece != nullptr || !verbs::questions.has(step.verb)) break;
    const std::vector<Cell> anchors = masks::anchors(model.board(), held);
    if (!anchors.empty()) std::tie(piece, at) = std::pair(&held, anchors.front());
  }
  const auto is_near = [](Cell cell) {
    return std::max(std::abs(std::int64_t{cell.row}), std::abs(std::int64_t{cell.col})) <=
           4 * max_side;
  };
  if (piece != nullptr && piece->well_formed() && is_near(piece->least()) &&
      is_near(piece->most())) {
    if (at && is_near(*at)) add_place(list, model.board(), *piece, *at);
    add_piece(list, *piece);
  }
  list.add(!masks::is_empty(model.board()), "occupied", "the board is not empty");
  for (const auto [row, col] : occupied_cells(model.board()))
    list.add(true, "occupied={},{}", "({}, {}) is occupied", row, col);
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
