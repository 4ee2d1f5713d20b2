#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <vector>

namespace gridlaw {

/// A cell of a board, an offset of a shape, or an anchor. Any 32-bit value is safe everywhere.
struct Cell {
  std::int32_t row = 0;
  std::int32_t col = 0;

  friend constexpr auto operator<=>(const Cell&, const Cell&) = default;
};

/// The offsets that a move adds to its anchor. Holes, gaps and negative offsets are all allowed.
using Shape = std::vector<Cell>;

/// Whether the shape has at least one offset and repeats none.
bool is_well_formed(const Shape& shape);

/// The cell at these coordinates, if both are 32-bit integers. Never rounds.
constexpr std::optional<Cell> exact_cell(double row, double col) {
  constexpr double limit = 0x1p31;
  if (!(row >= -limit && row < limit && col >= -limit && col < limit)) return std::nullopt;
  const Cell cell{static_cast<std::int32_t>(row), static_cast<std::int32_t>(col)};
  if (cell.row != row || cell.col != col) return std::nullopt;
  return cell;
}

}  // namespace gridlaw
