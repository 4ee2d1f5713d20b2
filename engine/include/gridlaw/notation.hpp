#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <gridlaw/board.hpp>
#include <gridlaw/rules.hpp>
#include <gridlaw/shape.hpp>

// Values as text. Every parser throws std::invalid_argument with a message that names the cause.
namespace gridlaw {

/// Rows of '.' and '#' joined by '/'. Empty and ragged boards are refused.
Board parse_board(std::string_view text);

/// A shape drawn as a board is, "##/#.", with its offsets row by row.
Shape parse_shape(std::string_view drawing);

/// "8x8", "9x9-boxes", or the name of a preset.
Rules parse_rules(std::string_view text);

/// What parse_board reads.
std::string to_text(const Board& board);

/// One string for each row.
std::vector<std::string> to_rows(const Board& board);

/// The occupied cells, row by row.
Shape occupied_cells(const Board& board);

}  // namespace gridlaw
