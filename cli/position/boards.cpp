#include <cmath>
#include <set>

#include "position/stages.hpp"

namespace gridlaw::position {
namespace {

/// Folds one long row into the rules' size, or else into a square.
Grid folded(const Row& flat, Reading& reading) {
  const std::size_t count = flat.marks.size();
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(count)));
  const bool as_rules = count == reading.rows_or(0) * reading.cols_or(0);
  const std::size_t cols = as_rules ? reading.cols_or(0) : side * side == count ? side : count;
  if (cols == count) {
    if (count <= max_side) return {flat};
    refuse(
        "line {} has {} cells, which is no square within the limit of 32x32; if they are the "
        "whole board, give its size with --rules",
        flat.line, count);
  }
  Grid grid(count / cols, {flat.line, {}});
  for (std::size_t i = 0; i < count; ++i) grid[i / cols].marks.push_back(flat.marks[i]);
  reading.notes.push_back(
      fmt::format("read {} cells row by row as {}x{}", count, grid.size(), cols));
  return grid;
}

/// Terminals draw a cell two characters wide, "██", to make it square.
void halve_doubled(Grid& grid, const Reading& reading) {
  const std::size_t cols = reading.cols_or(grid.size());
  Grid halved;
  for (const Row& row : grid) {
    if (grid.size() < 6 || row.marks.size() != 2 * cols) return;
    halved.push_back({row.line, {}});
    for (std::size_t col = 0; col < 2 * cols; col += 2) {
      if (row.marks[col] != row.marks[col + 1] || row.marks[col].size() > 1) return;
      halved.back().marks.push_back(row.marks[col]);
    }
  }
  if (!reading.options.rules) {
    refuse(
        "every mark is doubled: give --rules {0}x{0} if a cell is two characters wide, or "
        "else --rules {0}x{1}",
        cols, 2 * cols);
  }
  grid = std::move(halved);
}

/// Drops a frame drawn in a mark, as "*****", or a margin, as "> ", if no cell has that mark.
void strip_border(Grid& grid, Reading& reading) {
  const std::size_t cols = grid[0].marks.size();
  if (std::min(grid.size(), cols) < 4) return;
  const Text mark = grid[0].marks[0];
  const auto is_open = [&](const Row& row) {
    return row.marks.size() != cols || row.marks[0] != mark;
  };
  if (any_of(grid, is_open)) return;
  const Marks solid(cols, mark);
  const auto is_closed = [&](const Row& row) { return row.marks.back() == mark; };
  const int frame =
      grid[0].marks == solid && grid.back().marks == solid && all_of(grid, is_closed) ? 1 : 0;
  if (!is(mark, frame == 1 ? U"[*#+]" : U"[*#>-]")) return;

  Grid inside(grid.begin() + frame, grid.end() - frame);
  std::set<Text> marks;
  for (Row& row : inside) {
    row.marks = {row.marks.begin() + 1, row.marks.end() - frame};
    marks.insert(row.marks.begin(), row.marks.end());
  }
  const bool likely_size =
      inside[0].marks.size() == reading.cols_or(marks.size() > 1 ? inside.size() : 0);
  if (!likely_size || marks.contains(mark)) return;
  grid = std::move(inside);
  reading.notes.push_back(
      fmt::format("skipped a {} of {}", frame == 1 ? "frame" : "margin", shown(mark)));
}

/// A number without its suffix ("n", "ull") and the '_' between its digits.
Text bare(TextView number) { return replaced(number, U"[_uln]+", U""); }

/// The bits of a number, lowest first. Refuses one that needs more than `count`.
std::vector<bool> bits_of(const Text& word, std::size_t count) {
  const Text number = bare(word);
  // As many ones and zeros as there are cells are binary, though they have no "0b".
  const bool binary = number.starts_with(U"0b") || (number.size() == count && is(number, U"[01]+"));
  const unsigned radix = binary ? 2 : number.starts_with(U"0x") ? 16 : 10;
  std::vector<bool> bits(count);
  const Text digits(search(number, U"^(?:0[xb])?0*+(.*)")[1]);
  for (const char32_t digit : digits) {
    unsigned carry = digit <= '9' ? digit - '0' : digit - 'a' + 10;
    if (carry >= radix) refuse("{} is not a number", shown(word));
    for (std::size_t bit = 0; bit < count; ++bit, carry >>= 1) {
      carry += bits[bit] ? radix : 0;
      bits[bit] = (carry & 1U) != 0;
    }
    if (carry != 0) refuse("{} has more than the {} bits that it stands for", shown(word), count);
  }
  return bits;
}

/// The numbers of a bitboard, one for all its cells or one for each row. None for any other grid.
Marks bitboard_in(const Grid& grid, const Reading& reading) {
  Marks numbers;
  for (const Row& row : grid) {
    if (grid.size() > 1 && row.marks.size() != 1) return {};
    numbers.insert(numbers.end(), row.marks.begin(), row.marks.end());
  }
  constexpr Regex is_integer = UR"(0[xb][\da-f_uln]+|\d[\d_]*+[uln]*)";
  if (numbers.size() > max_side || !all_of(numbers, is_integer)) return {};
  if (reading.options.bit_order) return numbers;
  const bool past_binary = grid.size() == 1 && !all_of(numbers, Regex(U"[01]+"));
  const bool one_a_cell = numbers.size() == reading.rows_or(0) * reading.cols_or(0);
  if (one_a_cell || !(past_binary || any_of(numbers, has_radix))) return {};
  refuse(
      "line {} looks like a bitboard: give --bit-order lsb if its lowest bit is the first "
      "cell, or --bit-order msb if its highest is (for colour numbers, give --rules)",
      grid[0].line);
}

Board read_bitboard(const Marks& numbers, const Options& options) {
  const bool whole = numbers.size() == 1;
  if (!options.rules && whole && !is(bare(numbers[0]), UR"(0x.{16}|(?:0b)?\d{64})"))
    refuse("give the bitboard's size with --rules");
  const int side = whole ? 8 : static_cast<int>(numbers.size());
  Board board = options.rules.value_or(Rules(side, side)).empty_board();
  if (!whole && side != board.rows()) {
    refuse("there are {} numbers, but a bitboard is one number, or one for each of the {} rows",
           side, board.rows());
  }
  for (int cell = 0; const Text& number : numbers) {
    std::vector<bool> bits = bits_of(number, whole ? board.rows() * board.cols() : board.cols());
    if (options.bit_order == BitOrder::msb) std::reverse(bits.begin(), bits.end());
    for (const bool occupied : bits) {
      board.set(cell / board.cols(), cell % board.cols(), occupied);
      ++cell;
    }
  }
  return board;
}

}  // namespace

Board to_board(Grid grid, Reading& reading) {
  if (const Marks numbers = bitboard_in(grid, reading); !numbers.empty())
    return read_bitboard(numbers, reading.options);
  if (grid.size() == 1) grid = folded(grid[0], reading);
  strip_border(grid, reading);
  halve_doubled(grid, reading);
  const Board board = reading.cells(grid);
  reading.note_marks();
  return board;
}

}  // namespace gridlaw::position
