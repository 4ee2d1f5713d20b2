#include "position/stages.hpp"

namespace gridlaw::position {
namespace {

Grid cut_each(const Lines& lines, Marks (*cut)(TextView)) {
  Grid grid;
  for (const Line& line : lines) grid.push_back({line.number, cut(line.text)});
  return grid;
}

/// What lies inside the frame, quotes or brackets that every row has; "[x][ ]" becomes "x| ".
Lines unframed(const Lines& lines) {
  Lines inside = lines;
  for (Line& line : inside) {
    const TextView text = trim(line.text, U" ,");
    if (!is(text, UR"(\|.+\||".+"|'.+'|\[.+\])")) return lines;
    line.text = replaced(replaced(text.substr(1, text.size() - 2), UR"(\[)", U""), UR"(\])", U"|");
  }
  return inside;
}

/// One mark for each field, as in "x,,x", if a delimiter divides the rows so.
std::optional<Grid> cut_at(char32_t delimiter, const Lines& lines, std::size_t likely_cols) {
  Grid grid;
  for (const Line& line : lines) {
    Row& row = grid.emplace_back(Row{line.number, {}});
    for (const TextView field : split(line.text, delimiter)) {
      const Marks words = words_of(field);
      if (words.size() > 1 || any_of(words, is_drawn)) return std::nullopt;
      row.marks.push_back(words.empty() ? Text() : words[0]);
    }
    if (row.marks.size() == 1) return std::nullopt;
  }
  // A last column of blanks is trailing delimiters, unless the board needs it.
  const auto ends_blank = [](const Row& row) { return row.marks.back().empty(); };
  if (all_of(grid, ends_blank) && grid[0].marks.size() != likely_cols) {
    for (Row& row : grid) row.marks.pop_back();
  }
  return grid;
}

/// Rows in which a blank is an empty cell. There may be another between each two.
Grid cut_blanks(Lines lines, std::size_t likely_cols, const Options& options) {
  for (Line& line : lines) std::erase(line.text, '|');
  const Text used = used_columns(lines);
  const std::size_t width = used.size();
  const std::size_t first = used.find('#') % 2;
  const bool may_be_spaced =
      width > 2 && width != likely_cols && has(used, U"#") && !has(used, U"#(?:  )*+#");
  if (options.blank_cells) {
    const std::size_t cols = options.rules ? likely_cols : 0;
    if (!may_be_spaced || cols == 0 || width < cols)
      return cut_columns(lines, 0, std::max(width, cols), 1);
    return cut_columns(lines, first, std::max(width, 2 * cols - 1 + first), 2);
  }
  const auto is_uneven = [&](const Line& line) { return line.text.size() != lines[0].text.size(); };
  if (const auto uneven = std::ranges::find_if(lines, is_uneven); uneven != lines.end()) {
    refuse(
        "row {} (line {}) is not as long as row 0; if blanks are empty cells, give --blank-cells",
        uneven - lines.begin(), uneven->number);
  }
  if (!may_be_spaced) return cut_columns(lines, 0, width, 1);
  if ((width - first + 1) / 2 == likely_cols) return cut_columns(lines, first, width, 2);
  refuse(
      "line {}: blanks may be empty cells or only stand between cells; give --blank-cells if each "
      "is a cell, or else draw empty cells as '.' and leave the blanks out",
      lines[0].number);
}

Row row_of(const Value& list, std::size_t index) {
  if (!list.is_list || list.is_object())
    refuse("row {} (line {}) is not a list of cells", index, list.line);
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
  const auto is_row = [&](const Value& item) {
    return list.items.size() > max_side ? is_drawn(lower(item.text)) : item.text.size() > 1;
  };
  return all_of(list.items, is_text) && any_of(list.items, is_row);
}

}  // namespace

Grid cut_columns(const Lines& lines, std::size_t first, std::size_t end, std::size_t step) {
  if (end - first > step * max_side && lines.size() > 1)
    refuse("the rows from line {} on are wider than the limit of 32x32", lines[0].number);
  Grid grid;
  for (const Line& line : lines) {
    Row& row = grid.emplace_back(Row{line.number, {}});
    for (std::size_t col = first; col < end; col += step) {
      row.marks.push_back(col < line.text.size() ? lower(trim(line.text.substr(col, 1))) : Text());
    }
  }
  return grid;
}

Text used_columns(const Lines& lines) {
  Text used;
  for (const Line& line : lines) {
    used.resize(std::max(used.size(), line.text.size()), ' ');
    for (std::size_t col = 0; col < line.text.size(); ++col) {
      if (line.text[col] != ' ') used[col] = '#';
    }
  }
  return used;
}

Grid cut_cells(const Lines& lines, Drawing drawing, const Reading& reading) {
  const Options& options = reading.options;
  for (const Line& line : lines) {
    // "1,0;0,0" is two cells with decimal commas, or four.
    if (lines.size() > 1 && has(trim(line.text, separators), U"^(?=.*,).*;"))
      refuse("line {} has both ',' and ';' between cells: use one of them", line.number);
  }
  Grid grid = cut_each(lines, words_of);
  const auto is_one_number = [](const Row& row) {
    return row.marks.size() == 1 && has(row.marks[0], UR"(^\d)");
  };
  if (options.bit_order && drawing == Drawing::board && all_of(grid, is_one_number)) return grid;
  if (is_packed(grid)) grid = cut_each(lines, characters_of);

  // Blanks can be cells only where no mark is empty, and in a drawing only beside a single mark.
  Marks marks;
  for (const Row& row : grid) marks.insert(marks.end(), row.marks.begin(), row.marks.end());
  const auto is_empty = [&](const Text& mark) { return reading.suggests_empty(mark); };
  if (!options.blank_cells && any_of(marks, is_empty)) return grid;

  const std::size_t likely_cols = drawing == Drawing::shape ? 0 : reading.cols_or(lines.size());
  const Lines inside = unframed(lines);
  for (const char32_t delimiter : TextView(U"\t,;|")) {
    if (std::optional<Grid> fields = cut_at(delimiter, inside, likely_cols)) return *fields;
  }
  const auto is_the_symbol = [&](const Text& mark) {
    return mark == marks[0] && is(mark, UR"(\D)");
  };
  const auto has_blank = [](const Line& line) { return has(line.text, U" "); };
  const bool blank_cells =
      options.blank_cells || (all_of(marks, is_the_symbol) && any_of(inside, has_blank));
  return blank_cells ? cut_blanks(inside, likely_cols, options) : grid;
}

Grid grid_of(const Value& value, Drawing drawing, const Reading& reading) {
  if (!value.is_list && !value.quoted) return {{value.line, {lower(value.text)}}};
  if (!value.is_list || holds_rows(value)) {
    Lines lines = value.is_list ? Lines() : split_rows(split_lines(trim(value.text, U"\n")));
    for (Line& line : lines) line.number = value.line;
    for (const Value& row : value.items) lines.push_back({row.line, row.text});
    return cut_cells(lines, drawing, reading);
  }
  if (!any_of(value.items, &Value::is_list)) return {row_of(value, 0)};
  // std::array doubles its braces.
  const Value& first = value.items[0];
  const auto is_row = [](const Value& item) { return item.is_list && !item.is_object(); };
  if (value.items.size() == 1 && !first.is_object() && any_of(first.items, is_row))
    return grid_of(first, drawing, reading);
  Grid grid;
  for (const Value& row : value.items) grid.push_back(row_of(row, grid.size()));
  return grid;
}

}  // namespace gridlaw::position
