#pragma once

#include <optional>

#include <gridlaw/shape.hpp>

// Pixels to anchors. The rules know nothing of this file: they see only the integers it gives.
namespace gridlaw {

struct Point {
  double x = 0;
  double y = 0;
};

/// Where the board is drawn.
struct Layout {
  Point origin;  ///< The top-left corner of cell (0, 0).
  double cell_size = 1;
};

/// The cell under the pointer, by flooring: left of or above the board it is negative.
/// Nothing for a position that is not finite or is beyond 32 bits, or a cell size not above zero.
std::optional<Cell> cell_at(const Layout& layout, Point pointer);

/// The anchor that brings the centre of the shape's bounding box nearest to the pointer.
/// Nothing where cell_at() gives nothing, or for an empty shape.
std::optional<Cell> anchor_centred_on(const Layout& layout, Point pointer, const Shape& shape);

}  // namespace gridlaw
