#pragma once

#include "position/lists.hpp"
#include "position/marks.hpp"

// The reader's stages, in order: text, lines, blocks of rows, a grid of marks, a board or a shape.
namespace gridlaw::position {

// layout.cpp

/// Neighbouring rows of marks, without the frame lines among them.
struct Block {
  Lines rows;
  std::optional<Line> caption;  ///< The last line of prose since the block before.
};

/// The numbered lines of the text, without comments.
Lines split_lines(TextView text);

/// The rows of a lone line such as "##/#.". Several lines are rows already.
Lines split_rows(const Lines& lines);

/// Tells rows from titles, captions and frames.
std::vector<Block> find_blocks(const Lines& lines, Reading& reading);

/// Removes the board from the front of the blocks. It may span several, as bands of boxes do.
Lines take_board(std::vector<Block>& blocks, const Reading& reading);

// labels.cpp

/// Whether the line counts columns: "0 1 2", "ABC", "c1,c2,c3". A corner word may come first.
bool is_column_labels(TextView line);

/// Takes row and column labels off all four sides of a board.
void strip_labels(Lines& lines, Reading& reading);

// cells.cpp

/// A board's width can be told from its height or its rules. A shape's cannot.
enum class Drawing { board, shape };

/// Cuts rows of text, their labels already gone, into marks. The result may be ragged.
Grid cut_cells(const Lines& lines, Drawing drawing, const Reading& reading);

/// The characters at `first`, `first + step` and so on before `end`. Short rows end in blanks.
Grid cut_columns(const Lines& lines, std::size_t first, std::size_t end, std::size_t step);

/// A '#' for each column in which some row has a mark, and a blank for the others.
Text used_columns(const Lines& lines);

/// The marks of a matrix, a flat list, a list of row strings, or one string.
Grid grid_of(const Value& value, Drawing drawing, const Reading& reading);

// boards.cpp

/// The board that the grid stands for, be it a rectangle, one flat row or a bitboard.
Board to_board(Grid grid, Reading& reading);

// shapes.cpp

/// One shape from rows of text: a drawing, or offsets as the protocol writes them ("0,0;0,1").
Shape shape_of(const Lines& rows, Reading& reading);

/// Shapes from matrices, row strings or lists of offsets. All are matrices if one can only be.
std::vector<Shape> shapes_of(const std::vector<Value>& values, Reading& reading);

/// The pieces of a block below a board, left to right. `spaced`: the board has blanks between
/// cells.
std::vector<Shape> pieces_in(Lines block, bool spaced, Reading& reading);

}  // namespace gridlaw::position
