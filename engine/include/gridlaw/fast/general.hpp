#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include <gridlaw/board.hpp>
#include <gridlaw/rules.hpp>
#include <gridlaw/shape.hpp>

// Any rule set and any shape, a row at a time. Nothing here allocates.
// Functions that take rules throw std::invalid_argument for a board of another size.
namespace gridlaw::fast {

/// A shape, checked once and held as one mask for each row of its bounding box.
class Piece {
 public:
  /// A shape that is malformed, or too large for any board, gives a piece that fits nowhere.
  explicit Piece(const Shape& shape);

  /// The least row and the least column among the offsets.
  Cell corner() const { return corner_; }

  /// Bit c of mask r is the offset corner() + (r, c). Empty for a piece that fits nowhere.
  std::span<const std::uint32_t> rows() const { return {rows_.data(), height_}; }

  int width() const { return width_; }

 private:
  Cell corner_;
  std::size_t height_ = 0;
  int width_ = 0;
  std::array<std::uint32_t, max_side> rows_{};
};

bool can(const Board& board, const Piece& piece, Cell anchor);

/// Puts the piece on the board and clears nothing. An illegal move changes nothing.
bool place(Board& board, const Piece& piece, Cell anchor);

/// Empties the union of the complete lines, and returns how many they were.
int clear(const Rules& rules, Board& board);

/// Places and clears: the number of lines, or nothing for an illegal move, which changes nothing.
std::optional<int> play(const Rules& rules, Board& board, const Piece& piece, Cell anchor);

/// Marks where the piece's corner lands in each legal move: the anchor is that cell - corner().
Board anchors(const Board& board, const Piece& piece);

/// How many sequences of anchors place all the pieces in this order, clearing after each.
std::uint64_t perft(const Rules& rules, const Board& board, std::span<const Piece> pieces);

}  // namespace gridlaw::fast
