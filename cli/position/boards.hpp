#pragma once

#include "position/cells.hpp"
#include "position/lists.hpp"

namespace gridlaw::position {

/// The marks of a matrix, a flat list, a list of row strings, or one string.
Grid grid_of(const Value& value, Drawing drawing, const Options& options);

/// Refuses a grid without cells, with uneven rows, or larger than 32x32.
void require_rectangle(const Grid& grid);

/// The cells of a rectangle, whose marks the legend learns.
Board fill(const Grid& grid, Legend& legend);

/// The board that the grid stands for, be it a rectangle, one flat row or a bitboard.
Board to_board(Grid grid, const Options& options, Legend& legend, Notes& notes);

}  // namespace gridlaw::position
