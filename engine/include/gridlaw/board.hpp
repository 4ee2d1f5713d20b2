#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

#include <gridlaw/shape.hpp>

namespace gridlaw {

/// The most rows or columns that a board can have.
inline constexpr int max_side = 32;

/// A rectangle of cells, each empty or occupied. It cannot be ragged.
class Board {
 public:
  /// The board without cells, on which every move is malformed.
  Board() = default;

  /// All empty. Throws std::invalid_argument unless both sides are 1 to 32.
  Board(int rows, int cols);

  int rows() const { return rows_; }
  int cols() const { return cols_; }

  /// Takes 64 bits so that anchor + offset can be asked about without wrapping.
  bool contains(std::int64_t row, std::int64_t col) const {
    return row >= 0 && row < rows_ && col >= 0 && col < cols_;
  }

  bool occupied(int row, int col) const {
    assert(contains(row, col));
    return (bits_[row] >> col & 1U) != 0;
  }

  void set(int row, int col, bool value = true) {
    assert(contains(row, col));
    bits_[row] = value ? bits_[row] | 1U << col : bits_[row] & ~(1U << col);
  }

  /// Bit c is column c.
  std::uint32_t row_bits(int row) const {
    assert(row >= 0 && row < rows_);
    return bits_[row];
  }

  /// Bits past the last column are dropped.
  void set_row_bits(int row, std::uint32_t bits) {
    assert(row >= 0 && row < rows_);
    bits_[row] = bits & full_row();
  }

  /// The bits of a complete row.
  std::uint32_t full_row() const {
    return static_cast<std::uint32_t>((std::uint64_t{1} << cols_) - 1);
  }

  /// How many cells are occupied.
  int count() const {
    int total = 0;
    // Two rows at a time, since without -mpopcnt each count is a call.
    for (int row = 0; row < rows_; row += 2)
      total += std::popcount(bits_[row] | std::uint64_t{bits_[row + 1]} << max_side);
    return total;
  }

  friend bool operator==(const Board&, const Board&) = default;

 private:
  int rows_ = 0;
  int cols_ = 0;
  std::array<std::uint32_t, max_side> bits_{};
};

}  // namespace gridlaw
