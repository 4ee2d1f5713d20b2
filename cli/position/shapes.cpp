#include <set>

#include <gridlaw/notation.hpp>

#include "harness/support/limits.hpp"
#include "harness/support/text.hpp"
#include "position/stages.hpp"

namespace gridlaw::position {
namespace {

Shape drawn_shape(const Grid& grid, Reading& reading) {
  Shape shape = occupied_cells(reading.cells(grid));
  if (shape.empty()) refuse("the shape on line {} has no occupied cell", grid[0].line);
  return shape;
}

bool is_pair(const Row& row) { return row.marks.size() == 2 && all_of(row.marks, is_number); }

/// Rows of two marks each, read as --offsets says.
Shape paired_shape(const Grid& pairs, std::optional<Offsets> order, Reading& reading) {
  if (!order) {
    refuse(
        "line {}: say what the shape's pairs of numbers are with --offsets row-col, --offsets x-y "
        "(column first) or --offsets matrix (rows of cells)",
        pairs[0].line);
  }
  if (order == Offsets::matrix) return drawn_shape(pairs, reading);
  if (pairs.size() > limits::shape_offsets)
    refuse("the shape has more offsets than the limit of 1,024");
  Shape shape;
  for (const Row& pair : pairs) {
    const auto coordinate = [&](TextView word) {
      const auto value = parse_number<std::int32_t>(to_utf8(word));
      if (!value) refuse("line {}: the offset {} is not a 32-bit integer", pair.line, shown(word));
      return *value;
    };
    const Cell written{coordinate(pair.marks[0]), coordinate(pair.marks[1])};
    const Cell offset = order == Offsets::x_y ? Cell{written.col, written.row} : written;
    if (std::ranges::count(shape, offset) > 0)
      refuse("line {}: the offset {},{} is repeated", pair.line, written.row, written.col);
    shape.push_back(offset);
  }
  return shape;
}

/// Whether a grid of numbers is no list of offsets. A repeated pair such as 1,0 or 1,1 is taken
/// for a row of a matrix only if no row is 0,0, which no matrix drawn tight has.
bool can_only_be_matrix(const Grid& grid) {
  if (!all_of(grid, is_pair)) return true;
  std::set<Marks> rows;
  std::set<Text> colours;
  for (const Row& row : grid) {
    rows.insert(row.marks);
    colours.insert(row.marks.begin(), row.marks.end());
  }
  colours.erase(U"0");
  return !rows.contains({Text(U"0"), Text(U"0")}) && rows.size() < grid.size() &&
         colours.size() == 1;
}

/// Offsets with named coordinates: {row: 0, col: 1} or {x: 1, y: 0}.
Shape named_shape(const Value& list, Reading& reading) {
  const Offsets order = reading.options.offsets.value_or(Offsets::matrix);
  Grid pairs;
  for (const Value& offset : list.items) {
    const Value* row = offset.member(U"row|d?r");
    const Value* col = offset.member(U"col|column|d?c");
    if (offset.member(U"d?x") != nullptr && offset.member(U"d?y") != nullptr) {
      if (order == Offsets::matrix) {
        refuse(
            "line {}: give --offsets x-y if x is the column, or --offsets row-col if x is the row",
            offset.line);
      }
      row = offset.member(order == Offsets::x_y ? U"d?y" : U"d?x");
      col = offset.member(order == Offsets::x_y ? U"d?x" : U"d?y");
    }
    if (row == nullptr || col == nullptr)
      refuse("line {}: an offset needs 'row' and 'col', or 'x' and 'y'", offset.line);
    pairs.push_back({offset.line, {row->text, col->text}});
  }
  return paired_shape(pairs, Offsets::row_col, reading);
}

/// The value itself, or what holds the cells of a piece such as {color: "red", shape: [...]}.
const Value& cells_of(const Value& piece) {
  const Value* cells = &piece;
  while (cells != nullptr && cells->is_object())
    cells = cells->member(U"shape|cells|matrix|offsets|blocks");
  if (cells == nullptr) refuse("the piece on line {} has no 'shape' or 'cells'", piece.line);
  return *cells;
}

/// Tabs widened, and frames and quotes blanked, so that an index is a column.
Text aligned(TextView line) {
  Text text;
  for (const char32_t c : line) {
    text.append(c == '\t' ? 8 - text.size() % 8 : 1,
                separators.find(c) == TextView::npos ? c : ' ');
  }
  return text;
}

}  // namespace

Shape shape_of(const Lines& rows, Reading& reading) {
  if (rows.size() == 1 && has(rows[0].text, U",")) {
    const auto& [line, text] = rows[0];
    Grid parts;
    for (const TextView part : split(trim(text, U" ;"), ';'))
      parts.push_back({line, words_of(part)});
    if (all_of(parts, is_pair)) {
      std::optional<Offsets> order = reading.options.offsets;
      // A lone "1,1" may be a domino.
      if (!order && (parts.size() > 1 || all_of(parts[0].marks, Regex(U"0"))))
        order = Offsets::row_col;
      return paired_shape(parts, order, reading);
    }
    if (parts.size() > 1) return drawn_shape(parts, reading);
    if (has(trim(text, separators), UR"(^(?=.*,.*,).*[)\]])"))
      refuse("line {}: put brackets around the whole list of {} numbers", line,
             parts[0].marks.size());
  }
  return drawn_shape(cut_cells(rows, Drawing::shape, reading), reading);
}

std::vector<Shape> shapes_of(const std::vector<Value>& values, Reading& reading) {
  const auto is_named = [](const Value& cells) { return any_of(cells.items, &Value::is_object); };
  const auto is_nested = [](const Value& cells) { return any_of(cells.items, &Value::is_list); };
  std::optional<Offsets> order = reading.options.offsets;
  for (const Value& value : values) {
    const Value& cells = cells_of(value);
    if (!order && is_nested(cells) && !is_named(cells) &&
        can_only_be_matrix(grid_of(cells, Drawing::shape, reading)))
      order = Offsets::matrix;
  }
  std::vector<Shape> shapes;
  for (const Value& value : values) {
    const Value& cells = cells_of(value);
    // Games leave null in the slot of a piece that has been played.
    if (!value.is_list && !value.quoted && is_usually_empty(lower(value.text))) continue;
    if (is_named(cells)) {
      shapes.push_back(named_shape(cells, reading));
      continue;
    }
    const Grid grid = grid_of(cells, Drawing::shape, reading);
    const bool pairs = is_nested(cells) && all_of(grid, is_pair);
    shapes.push_back(pairs ? paired_shape(grid, order, reading) : drawn_shape(grid, reading));
  }
  return shapes;
}

std::vector<Shape> pieces_in(Lines block, bool spaced, Reading& reading) {
  if (block.size() > max_side)
    refuse("the piece on line {} is taller than the limit of 32x32", block[0].number);
  std::vector<Shape> pieces;
  if (any_of(block, [](const Line& line) { return has(line.text, U"/"); })) {
    for (const Line& line : block) {
      for (const Text& word : words_of(line.text))
        pieces.push_back(shape_of(split_rows({{line.number, word}}), reading));
    }
    return pieces;
  }
  const auto is_delimited = [](const Line& line) {
    const Marks words = words_of(line.text);
    return any_of(words, is_known_word) ||
           (!any_of(words, is_drawn) && has(trim(line.text), U"[,;\t]"));
  };
  if (any_of(block, is_delimited))
    return {drawn_shape(cut_cells(block, Drawing::shape, reading), reading)};

  // Under a spaced board one blank is inside a piece, unless some piece is drawn without any.
  for (Line& line : block) line.text = aligned(line.text);
  const Text used = used_columns(block);
  spaced = spaced && !has(used, U"##");
  const auto is_blank = [](const Row& row) { return all_of(row.marks, &Text::empty); };
  for (auto first = used.find('#'); first != Text::npos && pieces.size() <= max_side;) {
    const std::size_t end = first + search(used, spaced ? U"#(?: #)*+" : U"#+", first)[0].size();
    Grid grid = cut_columns(block, first, end, spaced ? 2 : 1);
    while (is_blank(grid.back())) grid.pop_back();
    grid.erase(grid.begin(), std::ranges::find_if_not(grid, is_blank));
    pieces.push_back(drawn_shape(grid, reading));
    first = used.find('#', end);
  }
  return pieces;
}

}  // namespace gridlaw::position
