#include "position/boards.hpp"

#include <bitset>
#include <cmath>
#include <map>
#include <set>

#include "position/layout.hpp"

namespace gridlaw::position {
namespace {

using std::ranges::all_of;
using std::ranges::any_of;

Row row_of(const Value& list, std::size_t index) {
  if (!list.is_list || list.is_object()) {
    refuse("row {} (line {}) is not a list of cells", index, list.line);
  }
  Row row{list.line, {}};
  for (const Value& cell : list.items) {
    if (cell.is_list || !cell.key.empty()) {
      refuse("row {}, column {} (line {}) is a list or an object; a cell is one word or number",
             index, row.marks.size(), cell.line);
    }
    row.marks.push_back(lower(trim(cell.text)));
  }
  return row;
}

/// Whether the strings of a flat list are whole rows rather than cells.
bool holds_rows(const Value& list) {
  const auto is_text = [](const Value& item) {
    return item.quoted && !is_known_word(lower(item.text));
  };
  const auto is_long = [](const Value& item) { return item.text.size() > 1; };
  const auto is_drawing = [](const Value& item) { return is_drawn(lower(item.text)); };
  if (list.items.size() > max_side && !any_of(list.items, is_drawing)) return false;
  return all_of(list.items, is_text) && any_of(list.items, is_long);
}

/// Folds one long row into the rules' size, or else into a square.
Grid folded(const Row& flat, const Options& options, Notes& notes) {
  const std::size_t count = flat.marks.size();
  const auto side = static_cast<std::size_t>(std::lround(std::sqrt(count)));
  const bool as_rules =
      options.rules && std::cmp_equal(count, options.rules->rows() * options.rules->cols());
  const std::size_t cols = as_rules ? options.rules->cols() : side * side == count ? side : count;
  if (cols == count) {
    if (count <= max_side) return {flat};
    refuse(
        "line {} has {} cells, which is no square within the limit of 32x32; if they are the "
        "whole board, give its size with --rules",
        flat.line, count);
  }
  Grid grid;
  for (std::size_t i = 0; i < count; ++i) {
    if (i % cols == 0) grid.push_back({flat.line, {}});
    grid.back().marks.push_back(flat.marks[i]);
  }
  notes.push_back(fmt::format("read {} cells row by row as {}x{}", count, grid.size(), cols));
  return grid;
}

/// Terminals draw a cell two characters wide, "██", to make it square.
void halve_doubled(Grid& grid, const Options& options) {
  const std::size_t cols = 2 * (options.rules ? options.rules->cols() : grid.size());
  const bool doubled = all_of(grid, [&](const Row& row) {
    if (row.marks.size() != cols) return false;
    for (std::size_t col = 0; col < cols; col += 2) {
      if (row.marks[col] != row.marks[col + 1] || row.marks[col].size() > 1) return false;
    }
    return true;
  });
  if (!doubled || grid.size() < 6) return;
  if (!options.rules) {
    refuse(
        "every mark is doubled: give --rules {0}x{0} if a cell is two characters wide, or "
        "else --rules {0}x{1}",
        grid.size(), cols);
  }
  for (Row& row : grid) {
    for (std::size_t col = 1; col < cols / 2; ++col) row.marks[col] = row.marks[2 * col];
    row.marks.resize(cols / 2);
  }
}

using Bits = std::bitset<std::size_t{max_side} * max_side>;

/// Drops a frame drawn in a mark, as "*****", or a margin, as "> ", if no cell has that mark.
void strip_border(Grid& grid, const Options& options, Notes& notes) {
  const std::size_t cols = grid.empty() ? 0 : grid[0].marks.size();
  const auto is_bordered = [&](const Row& row) {
    return row.marks.size() == cols && row.marks[0] == grid[0].marks[0];
  };
  if (std::min(grid.size(), cols) < 4 || !all_of(grid, is_bordered)) return;
  const Text mark = grid[0].marks[0];
  const auto is_solid = [&](const Row& row) {
    return std::cmp_equal(std::ranges::count(row.marks, mark), cols);
  };
  const auto is_closed = [&](const Row& row) { return row.marks.back() == mark; };
  const int frame = is_solid(grid[0]) && is_solid(grid.back()) && all_of(grid, is_closed) ? 1 : 0;
  if (mark.size() != 1 || !has(frame == 1 ? U"*#+" : U"*#>-", mark[0])) return;

  Grid inside(grid.begin() + frame, grid.end() - frame);
  std::set<Text> marks;
  for (Row& row : inside) {
    row.marks = {row.marks.begin() + 1, row.marks.end() - frame};
    marks.insert(row.marks.begin(), row.marks.end());
  }
  const bool likely_size = options.rules
                               ? std::cmp_equal(inside[0].marks.size(), options.rules->cols())
                               : inside[0].marks.size() == inside.size() && marks.size() > 1;
  if (!likely_size || marks.contains(mark)) return;
  grid = std::move(inside);
  notes.push_back(fmt::format("skipped a {} of {}", frame == 1 ? "frame" : "margin", shown(mark)));
}

/// A number without its suffix ("n", "ull") and the '_' between its digits.
Text bare(Text number) {
  std::erase(number, '_');
  return Text(number.substr(0, number.find_last_not_of(U"uln") + 1));
}

bool is_integer(const Text& word) {
  return has_radix(word) || (!word.empty() && is_digit(word[0]) && only(bare(word), digits));
}

/// The bits of a number, lowest first. Refuses one that needs more than `count`.
Bits bits_of(const Text& word, int count) {
  Text number = bare(word);
  // As many ones and zeros as there are cells are binary, though they have no "0b".
  unsigned radix = only(number, U"01") && std::cmp_equal(number.size(), count) ? 2 : 10;
  if (has_radix(word)) {
    radix = word[1] == 'x' ? 16 : 2;
    number.erase(0, 2);
  }
  Bits bits;
  number.erase(0, number.find_first_not_of('0'));
  for (const char32_t digit : number) {
    unsigned carry = is_digit(digit) ? digit - '0' : digit - 'a' + 10;
    if (carry >= radix) refuse("{} is not a number", shown(word));
    for (int bit = 0; bit < count; ++bit, carry >>= 1) {
      carry += bits[bit] ? radix : 0;
      bits[bit] = (carry & 1U) != 0;
    }
    if (carry != 0) refuse("{} has more than the {} bits that it stands for", shown(word), count);
  }
  return bits;
}

/// Whether numbers that came with no --bit-order are more likely bits than colours.
bool look_like_bits(const Grid& grid, const std::vector<Text>& numbers, const Options& options) {
  if (options.rules &&
      std::cmp_equal(numbers.size(), options.rules->rows() * options.rules->cols())) {
    return false;
  }
  if (any_of(numbers, has_radix)) return true;
  const auto past_binary = [](const Text& number) { return !only(number, U"01"); };
  return grid.size() == 1 && any_of(numbers, past_binary);
}

/// The board, if the grid is one number for all its cells or one for each row.
std::optional<Board> read_bitboard(const Grid& grid, const Options& options) {
  std::vector<Text> numbers;
  for (const Row& row : grid) {
    if (grid.size() > 1 && row.marks.size() != 1) return std::nullopt;
    if (numbers.size() + row.marks.size() > max_side) return std::nullopt;
    numbers.insert(numbers.end(), row.marks.begin(), row.marks.end());
  }
  if (numbers.empty() || !all_of(numbers, is_integer)) return std::nullopt;
  if (!options.bit_order) {
    if (!look_like_bits(grid, numbers, options)) return std::nullopt;
    refuse(
        "line {} looks like a bitboard: give --bit-order lsb if its lowest bit is the first "
        "cell, or --bit-order msb if its highest is (for colour numbers, give --rules)",
        grid[0].line);
  }

  const bool whole = numbers.size() == 1;
  const std::size_t length = bare(numbers[0]).size();
  const bool of_64_bits = numbers[0].starts_with(U"0x")   ? length == 2 + 16
                          : numbers[0].starts_with(U"0b") ? length == 2 + 64
                                                          : length == 64;
  if (!options.rules && whole && !of_64_bits) refuse("give the bitboard's size with --rules");
  const int side = whole ? 8 : static_cast<int>(numbers.size());
  Board board = options.rules.value_or(Rules(side, side)).empty_board();
  if (!whole && side != board.rows()) {
    refuse("there are {} numbers, but a bitboard is one number, or one for each of the {} rows",
           side, board.rows());
  }

  const int count = whole ? board.rows() * board.cols() : board.cols();
  int cell = 0;
  for (const Text& number : numbers) {
    const Bits bits = bits_of(number, count);
    for (int i = 0; i < count; ++i, ++cell) {
      const bool occupied = bits[options.bit_order == BitOrder::lsb ? i : count - 1 - i];
      board.set(cell / board.cols(), cell % board.cols(), occupied);
    }
  }
  return board;
}

}  // namespace

Grid grid_of(const Value& value, Drawing drawing, const Options& options) {
  if (!value.is_list) {
    if (!value.quoted) return {{value.line, {lower(value.text)}}};
    Lines lines = split_lines(trim(value.text, U"\n"));
    if (lines.size() == 1) lines = split_rows(lines[0]);
    for (Line& line : lines) line.number = value.line;
    return cut_cells(lines, drawing, options);
  }
  if (any_of(value.items, &Value::is_list)) {
    // std::array doubles its braces.
    const Value& first = value.items[0];
    const auto is_row = [](const Value& item) { return item.is_list && !item.is_object(); };
    if (value.items.size() == 1 && !first.is_object() && any_of(first.items, is_row)) {
      return grid_of(first, drawing, options);
    }
    Grid grid;
    for (const Value& row : value.items) grid.push_back(row_of(row, grid.size()));
    return grid;
  }
  if (!holds_rows(value)) return {row_of(value, 0)};
  Lines lines;
  for (const Value& row : value.items) {
    if (lines.size() == max_side || row.text.size() > std::size_t{16} * max_side) {
      refuse("line {}: the rows are past the limit of 32x32", row.line);
    }
    lines.push_back({row.line, row.text});
  }
  return cut_cells(lines, drawing, options);
}

void require_rectangle(const Grid& grid) {
  std::map<std::size_t, int> rows_by_width;
  std::size_t cols = grid.empty() ? 0 : grid[0].marks.size();
  for (const Row& row : grid) {
    if (++rows_by_width[row.marks.size()] > rows_by_width[cols]) cols = row.marks.size();
  }
  const auto has_cols = [&](const Row& row) { return row.marks.size() == cols; };
  if (const auto odd = std::ranges::find_if_not(grid, has_cols); odd != grid.end()) {
    const bool any_empty = any_of(grid, [](const Row& row) {
      return any_of(row.marks, [](const Text& mark) { return meaning(mark) == Meaning::empty; });
    });
    refuse("row {} (line {}) has {} cell{}, but row {} has {}{}", odd - grid.begin(), odd->line,
           odd->marks.size(), odd->marks.size() == 1 ? "" : "s",
           std::ranges::find_if(grid, has_cols) - grid.begin(), cols,
           any_empty ? "" : "; if blanks are empty cells, give --blank-cells");
  }
  if (cols == 0) refuse("there are no cells");
  if (grid.size() > max_side || cols > max_side) {
    refuse("{}x{} is larger than the limit of 32x32", grid.size(), cols);
  }
}

Board fill(const Grid& grid, Legend& legend) {
  require_rectangle(grid);
  legend.learn(grid);
  Board board(static_cast<int>(grid.size()), static_cast<int>(grid[0].marks.size()));
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      board.set(row, col, legend.occupied(grid[row].marks[col]));
    }
  }
  return board;
}

Board to_board(Grid grid, const Options& options, Legend& legend, Notes& notes) {
  if (const std::optional<Board> board = read_bitboard(grid, options)) return *board;
  if (grid.size() == 1) grid = folded(grid[0], options, notes);
  strip_border(grid, options, notes);
  halve_doubled(grid, options);
  const Board board = fill(grid, legend);
  legend.describe(notes);
  return board;
}

}  // namespace gridlaw::position
