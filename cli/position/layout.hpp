#pragma once

#include "position/reader.hpp"
#include "position/text.hpp"

namespace gridlaw::position {

/// Neighbouring rows of marks, without the frame lines among them.
struct Block {
  Lines rows;
  /// The last line of prose between the block before and this one.
  std::optional<Line> caption;
};

/// The numbered lines of the text, without comments. Refuses more than a position can need.
Lines split_lines(TextView text);

/// The rows of "##/#.", or just the line if it has no '/'.
Lines split_rows(const Line& line);

/// Tells rows from titles, captions and frames. The prose that it skips goes into the notes.
std::vector<Block> find_blocks(const Lines& lines, const Options& options, Notes& notes);

/// Removes the board from the front of the blocks. It may span several, as bands of boxes do.
Lines take_board(std::vector<Block>& blocks, const Options& options);

}  // namespace gridlaw::position
