#pragma once

#include <compare>
#include <string>

#include <gridlaw/board.hpp>

namespace gridlaw {

/// The side of a box, in cells.
inline constexpr int box_side = 3;

/// A rule set: the board's size, and whether aligned 3x3 boxes clear as rows and columns do.
class Rules {
 public:
  /// 8x8, without boxes.
  Rules() = default;

  /// Throws std::invalid_argument unless both sides are 1 to 32 and, with boxes, multiples of 3.
  Rules(int rows, int cols, bool boxes = false);

  int rows() const { return rows_; }
  int cols() const { return cols_; }
  bool boxes() const { return boxes_; }

  /// "8x8" or "9x9-boxes".
  std::string name() const;

  Board empty_board() const { return {rows_, cols_}; }
  bool fits(const Board& board) const { return board.rows() == rows_ && board.cols() == cols_; }

  /// Throws std::invalid_argument, naming both sizes, unless the board fits.
  void require_fit(const Board& board) const;

  friend auto operator<=>(const Rules&, const Rules&) = default;

 private:
  int rows_ = 8;
  int cols_ = 8;
  bool boxes_ = false;
};

}  // namespace gridlaw
