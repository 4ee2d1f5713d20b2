#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <gridlaw/board.hpp>
#include <gridlaw/rules.hpp>
#include <gridlaw/shape.hpp>

// The rules, cell by cell. This is the specification, so it is never tuned.
// Functions that take rules throw std::invalid_argument for a board of another size.
namespace gridlaw::reference {

/// Where several reasons apply, the earliest here is given, whatever the order of the offsets.
enum class Verdict { legal, malformed, out_of_bounds, collision };

std::string_view to_text(Verdict verdict);

/// A row, a column or a box.
struct Line {
  enum class Kind { row, column, box };

  Kind kind;
  Cell corner;  ///< Its top-left cell.
  int rows;
  int cols;

  friend bool operator==(const Line&, const Line&) = default;
};

/// What an accepted move leads to.
struct Outcome {
  Board board;
  int lines = 0;
};

Verdict validate(const Board& board, const Shape& shape, Cell anchor);

/// A copy of the board with the shape on it and nothing cleared, or nothing for an illegal move.
std::optional<Board> place(const Board& board, const Shape& shape, Cell anchor);

/// Rows, then columns, then boxes.
std::vector<Line> complete_lines(const Rules& rules, const Board& board);

/// A copy of the board with every cell of these lines, which must lie on it, emptied.
Board clear(Board board, std::span<const Line> lines);

/// Places, finds the complete lines on that one board, and clears their union.
std::optional<Outcome> play(const Rules& rules, const Board& board, const Shape& shape,
                            Cell anchor);

/// Every legal anchor, row by row. An anchor may be off the board.
std::vector<Cell> anchors(const Board& board, const Shape& shape);

/// How many sequences of anchors place all the shapes in this order, clearing after each.
std::uint64_t perft(const Rules& rules, const Board& board, std::span<const Shape> shapes);

}  // namespace gridlaw::reference
