#include "position/shapes.hpp"

#include <set>

#include <gridlaw/notation.hpp>

#include "harness/support/limits.hpp"
#include "harness/support/text.hpp"
#include "position/boards.hpp"
#include "position/layout.hpp"

namespace gridlaw::position {
namespace {

using std::ranges::all_of;
using std::ranges::any_of;

Shape drawn_shape(const Grid& grid, Legend& legend) {
  Shape shape = occupied_cells(fill(grid, legend));
  if (shape.empty()) refuse("the shape on line {} has no occupied cell", grid[0].line);
  return shape;
}

std::int32_t coordinate(TextView word, int line) {
  const auto value = parse_number<std::int32_t>(to_utf8(word));
  if (!value) refuse("line {}: the offset {} is not a 32-bit integer", line, shown(word));
  return *value;
}

/// Each row of `pairs` has two marks.
Shape listed_shape(const Grid& pairs, Offsets order) {
  if (pairs.size() > limits::shape_offsets)
    refuse("the shape has more offsets than the limit of 1,024");
  Shape shape;
  std::set<Cell> seen;
  for (const Row& pair : pairs) {
    Cell offset{coordinate(pair.marks[0], pair.line), coordinate(pair.marks[1], pair.line)};
    if (!seen.insert(offset).second) {
      refuse("line {}: the offset {},{} is repeated", pair.line, offset.row, offset.col);
    }
    if (order == Offsets::x_y) std::swap(offset.row, offset.col);
    shape.push_back(offset);
  }
  return shape;
}

bool is_pair(const Row& row) { return row.marks.size() == 2 && all_of(row.marks, is_number); }

/// Whether a grid of numbers is no list of offsets. A repeated pair such as 1,0 or 1,1 is taken
/// for a row of a matrix only if no row is 0,0, which no matrix drawn tight has.
bool can_only_be_matrix(const Grid& grid) {
  if (!all_of(grid, is_pair)) return true;
  std::set<std::vector<Text>> rows;
  std::set<Text> colours;
  for (const Row& row : grid) {
    if (row.marks[0] == U"0" && row.marks[1] == U"0") return false;
    rows.insert(row.marks);
    colours.insert(row.marks.begin(), row.marks.end());
  }
  colours.erase(U"0");
  return rows.size() < grid.size() && colours.size() == 1;
}

[[noreturn]] void ask_for_offsets(int line) {
  refuse(
      "line {}: say what the shape's pairs of numbers are with --offsets row-col, --offsets x-y "
      "(column first) or --offsets matrix (rows of cells)",
      line);
}

/// Offsets with named coordinates: {row: 0, col: 1} or {x: 1, y: 0}.
Shape named_shape(const Value& list, const Options& options) {
  Grid pairs;
  for (const Value& offset : list.items) {
    const Value* row = offset.member({U"row", U"r", U"dr"});
    const Value* col = offset.member({U"col", U"column", U"c", U"dc"});
    const Value* x = offset.member({U"x", U"dx"});
    const Value* y = offset.member({U"y", U"dy"});
    if (x != nullptr && y != nullptr) {
      if (options.offsets.value_or(Offsets::matrix) == Offsets::matrix) {
        refuse(
            "line {}: give --offsets x-y if x is the column, or --offsets row-col if x is the "
            "row",
            offset.line);
      }
      row = options.offsets == Offsets::x_y ? y : x;
      col = options.offsets == Offsets::x_y ? x : y;
    }
    if (row == nullptr || col == nullptr) {
      refuse("line {}: an offset needs 'row' and 'col', or 'x' and 'y'", offset.line);
    }
    pairs.push_back({offset.line, {row->text, col->text}});
  }
  return listed_shape(pairs, Offsets::row_col);
}

/// The value itself, or what holds the cells of a piece such as {color: "red", shape: [...]}.
const Value& cells_of(const Value& piece) {
  const Value* cells = &piece;
  while (cells->is_object()) {
    const auto line = cells->line;
    cells = cells->member({U"shape", U"cells", U"matrix", U"offsets", U"blocks"});
    if (cells == nullptr) refuse("the piece on line {} has no 'shape' or 'cells'", line);
  }
  return *cells;
}

bool has_named_offsets(const Value& cells) { return any_of(cells.items, &Value::is_object); }

/// The columns `first`, `first + step`, ... before `end`, less the rows that are blank there.
Grid cut_out(const Lines& block, std::size_t first, std::size_t end, std::size_t step) {
  if (end - first > step * max_side) {
    refuse("the piece on line {} is wider than the limit of 32x32", block[0].number);
  }
  Grid grid;
  for (const Line& line : block) {
    Row& row = grid.emplace_back(Row{line.number, {}});
    for (std::size_t col = first; col < end; col += step) {
      row.marks.push_back(col < line.text.size() ? lower(trim(line.text.substr(col, 1))) : Text());
    }
  }
  const auto is_blank = [](const Row& row) { return all_of(row.marks, &Text::empty); };
  while (is_blank(grid.back())) grid.pop_back();
  grid.erase(grid.begin(), std::ranges::find_if_not(grid, is_blank));
  return grid;
}

/// Tabs widened, and frames and quotes blanked, so that an index is a column.
Lines aligned(Lines block) {
  for (Line& line : block) {
    Text text;
    for (const char32_t c : line.text) {
      text.append(c == '\t' ? 8 - text.size() % 8 : 1, has(separators, c) ? ' ' : c);
    }
    line.text = std::move(text);
  }
  return block;
}

std::vector<Shape> side_by_side(const Lines& block, bool spaced, Legend& legend) {
  Text used;  // '#' for each column in which some row has a mark.
  for (const Line& line : block) {
    used.resize(std::max(used.size(), line.text.size()), ' ');
    for (std::size_t col = 0; col < line.text.size(); ++col) {
      if (line.text[col] != ' ') used[col] = '#';
    }
  }
  // Under a spaced board one blank is inside a piece, unless some piece is drawn without any.
  spaced = spaced && used.find(U"##") == Text::npos;
  std::vector<Shape> pieces;
  for (auto first = used.find('#'); first != Text::npos && pieces.size() <= max_side;) {
    const auto end = std::min(used.find(spaced ? U"  " : U" ", first), used.rfind('#') + 1);
    pieces.push_back(drawn_shape(cut_out(block, first, end, spaced ? 2 : 1), legend));
    first = used.find('#', end);
  }
  return pieces;
}

}  // namespace

Shape shape_of(const Lines& rows, const Options& options, Legend& legend) {
  if (rows.size() == 1 && has(rows[0].text, ',')) {
    Grid pairs;
    for (const TextView pair : split(trim(rows[0].text, U" ;"), ';')) {
      pairs.push_back({rows[0].number, words_of(pair)});
    }
    if (all_of(pairs, is_pair) && options.offsets != Offsets::matrix) {
      if (!options.offsets && pairs.size() == 1 &&
          pairs[0].marks != std::vector<Text>{U"0", U"0"}) {
        ask_for_offsets(rows[0].number);
      }
      return listed_shape(pairs, options.offsets.value_or(Offsets::row_col));
    }
    if (pairs.size() > 1) return drawn_shape(pairs, legend);
    const std::vector<Text>& words = pairs[0].marks;
    if (has_any(rows[0].text, U"([") && std::ranges::count(rows[0].text, ',') > 1 &&
        has_any(trim(rows[0].text, separators), U")]")) {
      refuse("line {}: put brackets around the whole list of {} numbers", rows[0].number,
             words.size());
    }
  }
  return drawn_shape(cut_cells(rows, Drawing::shape, options), legend);
}

Shape shape_of(const Value& value, const Options& options, Legend& legend) {
  const Value& cells = cells_of(value);
  if (has_named_offsets(cells)) return named_shape(cells, options);
  const Grid grid = grid_of(cells, Drawing::shape, options);
  const bool pairs = any_of(cells.items, &Value::is_list) && all_of(grid, is_pair);
  if (pairs && options.offsets.value_or(Offsets::matrix) != Offsets::matrix) {
    return listed_shape(grid, *options.offsets);
  }
  if (pairs && !options.offsets && !can_only_be_matrix(grid)) ask_for_offsets(cells.line);
  return drawn_shape(grid, legend);
}

std::vector<Shape> shapes_of(const std::vector<Value>& values, Options options, Legend& legend) {
  const auto is_matrix = [&](const Value& value) {
    const Value& cells = cells_of(value);
    return any_of(cells.items, &Value::is_list) && !has_named_offsets(cells) &&
           can_only_be_matrix(grid_of(cells, Drawing::shape, options));
  };
  if (!options.offsets && any_of(values, is_matrix)) options.offsets = Offsets::matrix;
  std::vector<Shape> shapes;
  for (const Value& value : values) {
    // Games leave null in the slot of a piece that has been played.
    const bool spent =
        !value.is_list && !value.quoted && meaning(lower(value.text)) == Meaning::empty;
    if (!spent) shapes.push_back(shape_of(value, options, legend));
  }
  return shapes;
}

std::vector<Shape> pieces_in(const Lines& block, bool spaced, const Options& options,
                             Legend& legend) {
  if (block.size() > max_side) {
    refuse("the piece on line {} is taller than the limit of 32x32", block[0].number);
  }
  const auto has_rows = [](const Line& line) { return has(line.text, '/'); };
  if (any_of(block, has_rows)) {
    std::vector<Shape> pieces;
    for (const Line& line : block) {
      for (const Text& word : words_of(line.text)) {
        if (pieces.size() > max_side) return pieces;
        pieces.push_back(shape_of(split_rows({line.number, word}), options, legend));
      }
    }
    return pieces;
  }
  const auto is_delimited = [](const Line& line) {
    const std::vector<Text> words = words_of(line.text);
    const bool drawn = any_of(words, is_drawn);
    return any_of(words, is_known_word) || (!drawn && has_any(trim(line.text), U",;\t"));
  };
  if (any_of(block, is_delimited))
    return {drawn_shape(cut_cells(block, Drawing::shape, options), legend)};
  return side_by_side(aligned(block), spaced, legend);
}

}  // namespace gridlaw::position
