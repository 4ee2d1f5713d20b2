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
std::optional<Cell> exact_cell(double row, double col);

}  // namespace gridlaw
