#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include <gridlaw/board.hpp>
#include <gridlaw/rules.hpp>

#include "harness/case/raw.hpp"

// Boards as sets of cells, a word for each row. The laws and generators reason with these and
// never with the reference, so that they can check it.
namespace gridlaw::masks {

// Of two boards of one size.
Board either(Board a, const Board& b);
Board both(Board a, const Board& b);
Board without(Board a, const Board& b);
bool is_empty(const Board& cells);
bool is_subset(const Board& part, const Board& whole);

Board filled(const Rules& rules);
Board transposed(const Board& board);
Board mirrored(const Board& board);
/// Moved down and right by less than its size. What leaves comes back, so lines stay complete.
Board rolled(const Board& board, Cell by);

/// How a move stands, from the first fault that it has.
enum class Fit { legal, no_move, non_integer, malformed, off_board, collision };

Fit fit(const Board& board, const RawShape& shape, RawCell anchor);

/// The board with the cells of a move added, all of which must lie on it.
Board with_shape(Board board, const RawShape& shape, Cell anchor);

struct Lines {
  std::uint32_t rows = 0;  ///< Bit r is row r.
  std::uint32_t cols = 0;
  int boxes = 0;
  int count = 0;
  Board cells;  ///< Their union.
};

Lines complete_lines(const Rules& rules, const Board& board);

/// The rows, then columns, then boxes that hold one of these cells, each as a set.
std::vector<Board> lines_through(const Rules& rules, const Board& cells);

/// The board after a legal move and its clear.
Board after_move(const Rules& rules, const Board& board, const RawShape& shape, Cell anchor);
bool clears(const Rules& rules, const Board& board, const RawShape& shape, Cell anchor);

/// Row by row.
std::vector<Cell> anchors(const Board& board, const RawShape& shape);
bool has_room(const Board& board, const RawShape& shape);
/// For any of them.
bool has_room(const Board& board, std::span<const RawShape> shapes);
int count_anchors(const Board& board, const RawShape& shape);
int count_anchors(const Board& board, std::span<const RawShape> shapes);

// These two heed interrupts.

std::uint64_t perft(const Rules& rules, const Board& board, std::span<const RawShape> shapes);

/// Whether some order places all the pieces.
bool solvable(const Rules& rules, const Board& board, std::span<const RawShape> pieces,
              bool with_turns = false);

}  // namespace gridlaw::masks
