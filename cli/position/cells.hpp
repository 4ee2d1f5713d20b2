#pragma once

#include "position/marks.hpp"

namespace gridlaw::position {

/// A board's width can be told from its height or its rules. A shape's cannot.
enum class Drawing { board, shape };

/// Cuts rows of text, their labels already gone, into marks. The result may be ragged.
Grid cut_cells(const Lines& lines, Drawing drawing, const Options& options);

/// Whether the line counts columns: "0 1 2", "ABC", "c1,c2,c3". A corner word may come first.
bool is_column_labels(TextView line);

/// Takes row and column labels off all four sides of a board.
void strip_labels(Lines& lines, const Options& options, Notes& notes);

}  // namespace gridlaw::position
