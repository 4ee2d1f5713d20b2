#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include <gridlaw/shape.hpp>

// What the inline calls of Tuned are made of. Nothing here is a stable interface.
namespace gridlaw::fast::detail {

/// `count` set bits, `step` apart, from bit 0.
constexpr std::uint64_t every(int step, int count) {
  std::uint64_t bits = 0;
  for (int i = 0; i < count; ++i) bits |= std::uint64_t{1} << (i * step);
  return bits;
}

/// Cells are consecutive bits, row by row. A board of more than 64 continues in a second word, and
/// starts late enough in the first that no row, and no band of boxes, straddles the two.
template <int Side>
struct Geometry {
  static_assert(Side >= 8 && Side <= 10, "the tuned sizes are 8x8, 9x9-boxes and 10x10");

  static constexpr int side = Side;
  static constexpr int low_rows = Side == 8 ? 8 : Side == 9 ? 6 : 5;
  static constexpr int padding = 64 - low_rows * Side;
  static constexpr std::uint64_t first_row = every(1, Side);
  static constexpr std::uint64_t low_first_column = every(Side, low_rows) << padding;
  static constexpr std::uint64_t high_first_column = every(Side, Side - low_rows);
  static constexpr std::uint64_t high_cells = first_row * high_first_column;
};

// The operations that logic.inl needs of a word beyond & | ^ ~ + -, for a plain one.

constexpr std::uint64_t and_not(std::uint64_t a, std::uint64_t b) { return a & ~b; }

template <int Count>
constexpr std::uint64_t shift_left(std::uint64_t word) {
  return word << Count;
}

template <int Count>
constexpr std::uint64_t shift_right(std::uint64_t word) {
  return word >> Count;
}

template <int Count>
constexpr std::uint64_t rotate_right(std::uint64_t word) {
  return std::rotr(word, Count);
}

/// A count above 63 may give any value, and gives different ones on different kinds of word.
constexpr std::uint64_t shift_left(std::uint64_t word, std::uint64_t count) {
  return word << (count & 63);
}

/// Its counts come from prepared pieces, never from a caller.
constexpr std::uint64_t shift_right(std::uint64_t word, std::uint64_t count) {
  assert(count < 64);
  return word >> count;
}

/// Zero for a count from 64 to 127.
constexpr std::uint64_t shift_left_or_zero(std::uint64_t word, std::uint64_t count) {
  return shift_left(word, count) & ((count >> 6) - 1);
}

constexpr std::uint64_t rotate_left(std::uint64_t word, std::uint64_t count) {
  return std::rotl(word, static_cast<int>(count & 63));
}

template <std::uint64_t Factor>
constexpr std::uint64_t times(std::uint64_t word) {
  return word * Factor;
}

constexpr std::uint64_t if_zero(std::uint64_t test, std::uint64_t yes, std::uint64_t no) {
  return no ^ ((yes ^ no) & (0 - static_cast<std::uint64_t>(test == 0)));
}

constexpr std::uint64_t count_bits(std::uint64_t word) {
#if defined(__x86_64__) && !defined(__POPCNT__)
  // Without the instruction, std::popcount is a library call.
  word -= word >> 1 & every(2, 32);
  word = (word & 3 * every(4, 16)) + (word >> 2 & 3 * every(4, 16));
  return ((word + (word >> 4)) & 15 * every(8, 8)) * every(8, 8) >> 56;
#else
  return static_cast<std::uint64_t>(std::popcount(word));
#endif
}

#include <gridlaw/fast/logic.inl>

/// An anchor as logic.inl takes it.
constexpr std::uint64_t as_word(Cell anchor) {
  return static_cast<std::uint32_t>(anchor.row) | static_cast<std::uint64_t>(anchor.col) << 32;
}

/// Prepared pieces. Every 8-bit id has an entry, and an entry of zeros fits nowhere, so an id needs
/// no check. The same facts are laid out as each kind of kernel reads them fastest.
struct PieceTable {
  static constexpr std::size_t ids = 256;
  /// How many entries two 512-bit registers hold. The last stands for all the ids beyond.
  static constexpr std::size_t in_registers = 64;
  static constexpr std::size_t max_pieces = in_registers - 1;

  /// The members of a Stencil, each in a byte: for its columns, how many they are.
  enum Field { anchor_cols, chained, first_shift, fields = first_shift + 5 };

  std::array<std::uint64_t, ids> footprint_cells{};
  std::array<std::uint64_t, ids> footprint_limits{};
  std::array<std::array<std::uint8_t, ids>, fields> stencil_fields{};
  std::array<std::uint64_t, ids> stencil_columns{};

  /// The cells in 48 bits, then a byte for each limit.
  std::array<std::uint64_t, ids> packed_footprints{};
  /// Byte f is field f.
  std::array<std::uint64_t, ids> packed_stencils{};
  /// The packed footprints, 16 bits at a time.
  std::array<std::array<std::uint16_t, in_registers>, 4> footprint_slices{};

  Footprint<std::uint64_t> footprint(std::uint8_t id) const {
    return {footprint_cells[id], footprint_limits[id]};
  }

  Stencil<std::uint64_t> stencil(std::uint8_t id) const {
    const auto field = [&](int index) { return stencil_fields[index][id]; };
    return {stencil_columns[id],
            field(chained),
            {field(first_shift), field(first_shift + 1), field(first_shift + 2),
             field(first_shift + 3), field(first_shift + 4)}};
  }
};

template <int Side>
PieceTable prepare_pieces(std::span<const Shape> shapes);

}  // namespace gridlaw::fast::detail
