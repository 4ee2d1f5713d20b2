#include <gridlaw/pointer.hpp>

#include <algorithm>
#include <cmath>

namespace gridlaw {
namespace {

/// The cell under the pointer once it is moved up by `rows` cells and left by `cols`.
std::optional<Cell> floored(const Layout& layout, Point pointer, double rows, double cols) {
  if (!std::isfinite(layout.cell_size) || layout.cell_size <= 0) return std::nullopt;
  return exact_cell(std::floor((pointer.y - layout.origin.y) / layout.cell_size - rows),
                    std::floor((pointer.x - layout.origin.x) / layout.cell_size - cols));
}

double middle(const Shape& shape, std::int32_t Cell::* axis) {
  const auto [least, most] = std::ranges::minmax(shape, {}, axis);
  return (static_cast<double>(least.*axis) + most.*axis) / 2;
}

}  // namespace

std::optional<Cell> cell_at(const Layout& layout, Point pointer) {
  return floored(layout, pointer, 0, 0);
}

std::optional<Cell> anchor_centred_on(const Layout& layout, Point pointer, const Shape& shape) {
  if (shape.empty()) return std::nullopt;
  return floored(layout, pointer, middle(shape, &Cell::row), middle(shape, &Cell::col));
}

}  // namespace gridlaw
