#include "properties/laws/laws.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <gridlaw/notation.hpp>

#include "harness/report/scene.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::laws {

std::string cells_text(std::span<const Cell> cells) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> names;
  for (const Cell cell : cells.first(std::min(cells.size(), most_named)))
    names.push_back(to_text(RawCell(cell)));
  const std::size_t more = cells.size() - names.size();
  return join(names, ", ") + (more > 0 ? fmt::format(" and {} more", more) : "");
}

std::string cells_text(const Board& cells) { return cells_text(occupied_cells(cells)); }

std::string changes_text(const Board& before, const Board& after) {
  const Board filled = masks::without(after, before);
  const Board emptied = masks::without(before, after);
  std::vector<std::string> parts;
  if (!masks::is_empty(filled)) parts.push_back("filled " + cells_text(filled));
  if (!masks::is_empty(emptied)) parts.push_back("emptied " + cells_text(emptied));
  return join(parts, ", and ");
}

std::string room_text(const Board& board, std::span<const RawShape> pieces) {
  for (const RawShape& piece : pieces) {
    if (masks::has_room(board, piece))
      return drawn(piece) + " fits at " + cells_text(masks::anchors(board, piece));
  }
  return {};
}

const char* verdict_text(bool accepted) { return accepted ? "accepted" : "rejected"; }

Board own_cells(const AnsweredStep& answered) {
  return masks::with_shape(answered.model.rules().empty_board(), *answered.effect.shape,
                           *answered.effect.at.exact());
}

Board collisions(const AnsweredStep& answered) {
  return masks::both(own_cells(answered), answered.before());
}

Board occupied_in_box(const AnsweredStep& answered) {
  const RawShape& shape = *answered.effect.shape;
  const Cell at = *answered.effect.at.exact();
  const std::uint64_t columns = (std::uint64_t{2} << (at.col + shape.most().col)) -
                                (std::uint64_t{1} << (at.col + shape.least().col));
  Board box = answered.model.rules().empty_board();
  for (int row = at.row + shape.least().row; row <= at.row + shape.most().row; ++row)
    box.set_row_bits(row, answered.before().row_bits(row) & static_cast<std::uint32_t>(columns));
  return box;
}

bool is_extreme(const Effect& effect) {
  const auto is_far = [](RawCell cell) {
    return std::max(std::abs(cell.row), std::abs(cell.col)) > 3 * max_side;
  };
  return is_far(effect.at) || is_far(effect.shape->least()) || is_far(effect.shape->most());
}

const Board& board_at_hover(const AnsweredStep& answered) {
  std::size_t index = answered.index;
  while (answered.script.steps[index].verb != Verb::hover) --index;
  return answered.transcript[index].board.board();
}

const char* state_difference(const Reply& a, const Reply& b) {
  if (a.board != b.board) return "board";
  if (a.tray && b.tray && !same_pieces(*a.tray, *b.tray)) return "tray";
  return a.score && b.score && a.score != b.score ? "score" : nullptr;
}

}  // namespace gridlaw::laws
