#include "properties/laws/laws.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <gridlaw/notation.hpp>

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

bool shows_other_tray(const Reply& reply, const std::vector<RawShape>& tray) {
  return reply.tray && !tray.empty() && *reply.tray != tray && !same_pieces(*reply.tray, tray);
}

}  // namespace gridlaw::laws
