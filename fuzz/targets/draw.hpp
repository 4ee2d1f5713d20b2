#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <string>

#include <gridlaw/notation.hpp>

#include "harness/support/choices.hpp"

// Single values from a fuzzer's bytes, for the targets that are too quick to build whole cases.
namespace gridlaw::fuzz {

inline Rules draw_rules(Choices& choices) {
  if (choices.one_in(4)) return {3 * choices.between(1, 10), 3 * choices.between(1, 10), true};
  const int most = choices.one_in(4) ? max_side : 10;
  return {choices.between(1, most), choices.between(1, most)};
}

/// At four eighths each row is bytes of the input as they stand, which libFuzzer can steer.
inline Board draw_board(const Rules& rules, Choices& choices, int eighths) {
  Board board = rules.empty_board();
  for (int row = 0; row < rules.rows(); ++row)
    board.set_row_bits(row, choices.bits(rules.cols(), eighths));
  return board;
}

inline Board draw_board(const Rules& rules, Choices& choices) {
  return draw_board(rules, choices, choices.between(0, 8));
}

/// Mostly from `least` to `most`; otherwise near a value at which careless sums and casts wrap.
inline std::int32_t draw_coordinate(Choices& choices, int least, int most) {
  constexpr std::array<std::uint32_t, 8> edges{1U << 31, 1U << 30, 1U << 29, 1U << 16,
                                               256,      64,       32,       0};
  if (!choices.one_in(16)) return choices.between(least, most);
  const std::uint32_t edge = choices.pick(edges);
  return static_cast<std::int32_t>((choices.one_in(2) ? 0 - edge : edge) + choices.between(-4, 4));
}

/// May be empty, repeat an offset, or lie anywhere.
inline Shape draw_shape(Choices& choices) {
  Shape shape(choices.between(0, 6));
  const auto far = [&] { return static_cast<std::uint32_t>(draw_coordinate(choices, 0, 0)); };
  const std::array shift{far(), far()};
  for (Cell& offset : shape) {
    offset = {static_cast<std::int32_t>(draw_coordinate(choices, -1, 3) + shift[0]),
              static_cast<std::int32_t>(draw_coordinate(choices, -1, 3) + shift[1])};
  }
  return shape;
}

/// One that brings the first offset near the board, by a sum that may wrap to get there.
inline Cell draw_anchor(const Rules& rules, const Shape& shape, Choices& choices) {
  const Cell first = shape.empty() ? Cell{} : shape.front();
  const auto aim = [&](int side, std::uint32_t offset) {
    return static_cast<std::int32_t>(draw_coordinate(choices, -1, side) - offset);
  };
  return {aim(rules.rows(), first.row), aim(rules.cols(), first.col)};
}

/// As the protocol would ask it.
inline std::string move_text(const Rules& rules, const Board& board, const Shape& shape, Cell at) {
  std::string offsets;
  for (const Cell offset : shape)
    offsets += ";" + std::to_string(offset.row) + "," + std::to_string(offset.col);
  return "load " + rules.name() + " " + to_text(board) + "\nplay " +
         (shape.empty() ? "-" : offsets.substr(1)) + " " + std::to_string(at.row) + " " +
         std::to_string(at.col);
}

}  // namespace gridlaw::fuzz
