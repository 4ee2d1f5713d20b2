#pragma once

#include "position/lists.hpp"
#include "position/marks.hpp"

namespace gridlaw::position {

/// One shape from rows of text: a drawing, or offsets as the protocol writes them ("0,0;0,1").
Shape shape_of(const Lines& rows, const Options& options, Legend& legend);

/// One shape from a matrix, row strings or a list of offsets.
Shape shape_of(const Value& value, const Options& options, Legend& legend);

/// The shapes of a list, which are all matrices if one of them can be nothing else.
std::vector<Shape> shapes_of(const std::vector<Value>& values, Options options, Legend& legend);

/// The pieces of one block below a board, left to right. `spaced` tells that the board has a blank
/// between its cells.
std::vector<Shape> pieces_in(const Lines& block, bool spaced, const Options& options,
                             Legend& legend);

}  // namespace gridlaw::position
