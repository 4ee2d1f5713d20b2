#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

// What the inline calls of Tuned are made of. Nothing here is a stable interface.
namespace gridlaw::fast::detail {

/// `count` set bits, `step` apart, from bit 0.
constexpr std::uint64_t every(int step, int count) {
  std::uint64_t bits = 0;
  for (int i = 0; i < count; ++i) bits |= std::uint64_t{1} << (i * step);
  return bits;
}

/// Cells are numbered row by row. Boards of more than 64 continue in a second word, split between
/// two rows (and between two bands of boxes) so that no row straddles the words.
template <int Side>
struct Geometry {
  static_assert(Side >= 8 && Side <= 10, "the tuned sizes are 8x8, 9x9-boxes and 10x10");

  static constexpr int side = Side;
  static constexpr int low_rows = Side == 8 ? 8 : Side == 9 ? 6 : 5;
  static constexpr int low_size = low_rows * Side;
  static constexpr std::uint64_t first_row = every(1, Side);
  static constexpr std::uint64_t low_first_column = every(Side, low_rows);
  static constexpr std::uint64_t high_first_column = every(Side, Side - low_rows);
  static constexpr std::uint64_t low_cells = first_row * low_first_column;
  static constexpr std::uint64_t high_cells = first_row * high_first_column;
};

// The operations that logic.inl needs of a word beyond & | ^ ~ + -, for a plain one.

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

constexpr std::uint64_t shift_right(std::uint64_t word, std::uint64_t count) {
  return word >> (count & 63);
}

template <std::uint64_t Factor>
constexpr std::uint64_t times(std::uint64_t word) {
  return word * Factor;
}

/// All ones if the top bit is set, else zero.
constexpr std::uint64_t spread_top_bit(std::uint64_t word) { return 0 - (word >> 63); }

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

/// Prepared pieces. Every 8-bit id has an entry, and an entry of zeros fits nowhere, so an id needs
/// no check. The same facts are laid out as each kind of kernel reads them fastest.
struct PieceTable {
  static constexpr std::size_t ids = 256;
  /// How many entries two 512-bit registers hold. The last stands for all the ids beyond.
  static constexpr std::size_t in_registers = 64;

  /// The one-byte members of Footprint and Stencil.
  enum Field { anchor_rows, anchor_cols, chained, first_shift, fields = first_shift + 5 };

  std::array<std::uint64_t, ids> cells{};
  std::array<std::array<std::uint8_t, ids>, fields> bytes{};

  /// Byte f is field f.
  std::array<std::uint64_t, ids> packed_bytes{};
  /// The cells, with anchor_rows and anchor_cols in the top two bytes.
  std::array<std::uint64_t, ids> packed_footprint{};
  /// The cells, 16 bits at a time.
  std::array<std::array<std::uint16_t, in_registers>, 3> cell_slices{};

  Footprint<std::uint64_t> footprint(std::uint8_t id) const {
    return {cells[id], bytes[anchor_rows][id], bytes[anchor_cols][id]};
  }

  Stencil<std::uint64_t> stencil(std::uint8_t id) const {
    const auto shift = [&](int index) { return bytes[first_shift + index][id]; };
    return {bytes[anchor_cols][id],
            bytes[chained][id],
            {shift(0), shift(1), shift(2), shift(3), shift(4)}};
  }
};

}  // namespace gridlaw::fast::detail
