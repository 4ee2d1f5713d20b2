#include "position/cells.hpp"

#include <span>

namespace gridlaw::position {
namespace {

using std::ranges::all_of;
using std::ranges::any_of;

/// "1,0;0,0" is two cells with decimal commas, or four.
void refuse_mixed_delimiters(const Lines& lines) {
  if (lines.size() < 2) return;
  for (const Line& line : lines) {
    const TextView inside = trim(line.text, separators);
    if (has(inside, ',') && has(inside, ';')) {
      refuse("line {} has both ',' and ';' between cells: use one of them", line.number);
    }
  }
}

/// What lies inside the frame, quotes or brackets that every row has; "[x][ ]" becomes "x| ".
Lines unframed(Lines lines) {
  for (const TextView pair : {U"||", U"\"\"", U"''", U"[]"}) {
    const bool framed = all_of(lines, [&](const Line& line) {
      const TextView text = trim(line.text, U" ,");
      return text.size() > 2 && text.front() == pair[0] && text.back() == pair[1];
    });
    if (!framed) continue;
    for (Line& line : lines) {
      const TextView text = trim(line.text, U" ,");
      Text inside;
      for (const char32_t c : text.substr(1, text.size() - 2)) {
        if (c != '[') inside += c == ']' ? '|' : c;
      }
      line.text = std::move(inside);
    }
    break;
  }
  return lines;
}

/// One mark for each field, as in "x,,x", if a delimiter divides the rows so.
std::optional<Grid> cut_at(char32_t delimiter, const Lines& lines) {
  Grid grid;
  for (const Line& line : lines) {
    if (!has(line.text, delimiter)) return std::nullopt;
    Row& row = grid.emplace_back(Row{line.number, {}});
    for (const TextView field : split(line.text, delimiter)) {
      const std::vector<Text> words = words_of(field);
      if (words.size() > 1 || (words.size() == 1 && is_drawn(words[0]))) return std::nullopt;
      row.marks.push_back(words.empty() ? Text() : words[0]);
    }
  }
  return grid;
}

/// A last column of blanks is trailing delimiters, unless the board needs it.
void drop_trailing_delimiters(Grid& grid, std::size_t likely_cols) {
  if (!all_of(grid, [](const Row& row) { return row.marks.back().empty(); })) return;
  if (grid[0].marks.size() == likely_cols) return;
  for (Row& row : grid) row.marks.pop_back();
}

/// The parity of the columns that hold marks, if they all have the same.
std::optional<std::size_t> common_parity(const Lines& lines) {
  bool used[2] = {false, false};
  for (const Line& line : lines) {
    for (std::size_t col = 0; col < line.text.size(); ++col) used[col % 2] |= line.text[col] != ' ';
  }
  if (used[0] == used[1]) return std::nullopt;
  return used[1] ? 1 : 0;
}

Grid cut_by_column(const Lines& lines, std::size_t first, std::size_t step, std::size_t width) {
  Grid grid;
  for (const Line& line : lines) {
    Row& row = grid.emplace_back(Row{line.number, {}});
    for (std::size_t col = first; col < std::max(width, line.text.size()); col += step) {
      row.marks.push_back(col < line.text.size() ? lower(trim(line.text.substr(col, 1))) : Text());
    }
  }
  return grid;
}

/// Rows in which a blank is an empty cell. Nothing if they are ragged and that was not allowed.
std::optional<Grid> cut_blanks(Lines lines, std::size_t likely_cols, const Options& options) {
  std::size_t width = 0;
  for (Line& line : lines) {
    std::erase(line.text, '|');
    width = std::max(width, line.text.size());
  }
  const std::optional<std::size_t> parity = common_parity(lines);
  const bool may_be_spaced = parity && width > 2 && width != likely_cols;
  if (options.blank_cells) {
    const std::size_t cols = options.rules ? likely_cols : 0;
    if (may_be_spaced && cols > 0 && width > cols) {
      return cut_by_column(lines, *parity, 2, 2 * cols - 1 + *parity);
    }
    return cut_by_column(lines, 0, 1, std::max(width, cols));
  }
  if (any_of(lines, [&](const Line& line) { return line.text.size() != width; })) {
    return std::nullopt;
  }
  if (!may_be_spaced) return cut_by_column(lines, 0, 1, width);
  Grid spaced = cut_by_column(lines, *parity, 2, width);
  if (spaced[0].marks.size() == likely_cols) return spaced;
  refuse(
      "line {}: blanks may be empty cells or only stand between cells; give --blank-cells if each "
      "is a cell, or else draw empty cells as '.' and leave the blanks out",
      lines[0].number);
}

/// 7 for "7", "07", "7." and "row7"; 2 for "b"; nothing for what cannot be a label.
std::optional<int> ordinal(TextView label) {
  if (label.size() == 1 && label[0] >= 'a' && label[0] <= 'z') return label[0] - 'a' + 1;
  while (!label.empty() && (is_letter(label[0]) || label[0] == '_')) label.remove_prefix(1);
  if (label.ends_with('.')) label.remove_suffix(1);
  if (label.empty() || label.size() > 2 || !only(label, digits)) return std::nullopt;
  return std::stoi(to_utf8(label));
}

/// Whether the labels count up from 0 or 1, or down to it. Single digits may wrap from 9 to 0.
bool counts(std::span<const Text> labels) {
  if (labels.size() < 2) return false;
  const auto counts_up = [&](auto label, const auto& end) {
    int next = ordinal(*label).value_or(2);
    if (next > 1) return false;
    for (; label != end; ++label, ++next) {
      const std::optional<int> value = ordinal(*label);
      if (value != next && !(label->size() == 1 && value == next % 10)) return false;
      if (is_letter(label->front()) != is_letter(labels[0].front())) return false;
    }
    return true;
  };
  return counts_up(labels.begin(), labels.end()) || counts_up(labels.rbegin(), labels.rend());
}

/// How many columns the line counts, or 0.
std::size_t columns_counted(TextView line) {
  const std::vector<Text> words = words_of(line);
  if (counts(words)) return words.size();
  if (words.size() > 3 && counts(std::span(words).subspan(1))) return words.size() - 1;
  std::vector<Text> characters;
  for (const Text& word : words) {
    for (const char32_t c : word) characters.emplace_back(1, c);
  }
  return counts(characters) ? characters.size() : 0;
}

/// Whether `count` labels of this kind could as well be cells like those in `rest`.
bool could_be_cells(bool numeric, std::size_t count, std::span<const Line> rest) {
  return std::ranges::any_of(rest, [&](const Line& line) {
    if (numeric) return has_any(line.text, count < 4 ? digits : U"23456789");
    return std::ranges::any_of(rough_marks(line.text), [](const Text& mark) {
      return mark.size() == 1 && is_letter(mark[0]) && !has(U"xo", mark[0]);
    });
  });
}

/// Settles a doubt: what may be labels are cells if the board has a likely size with them.
bool is_whole(const Lines& lines, const Options& options) {
  const std::size_t cols = rough_marks(lines[0].text).size();
  const auto is_as_wide = [&](const Line& line) { return rough_marks(line.text).size() == cols; };
  if (!std::ranges::all_of(lines, is_as_wide)) return false;
  if (!options.rules) return lines.size() == cols || std::min(lines.size(), cols) < 3;
  return std::cmp_equal(lines.size(), options.rules->rows()) &&
         std::cmp_equal(cols, options.rules->cols());
}

bool strip_column_labels(Lines& lines, bool top, const Options& options) {
  if (lines.size() < 2) return false;
  const auto edge = top ? lines.begin() : lines.end() - 1;
  const std::size_t count = columns_counted(edge->text);
  if (count == 0) return false;
  const auto rest = std::span(lines).subspan(top ? 1 : 0, lines.size() - 1);
  if (could_be_cells(has_any(edge->text, digits), count, rest)) {
    // A short first row of a ragged board must not vanish as labels.
    const bool above_labelled_rows = rough_marks(rest[0].text).size() > count;
    if (is_whole(lines, options) ||
        (count < 3 && !(top && above_labelled_rows && edge->text.starts_with(' ')))) {
      return false;
    }
  }
  lines.erase(edge);
  return true;
}

/// Removes the word at one end of the line, with the delimiter that sets it off, and returns it.
Text take_label(Text& line, bool left) {
  if (!left) std::ranges::reverse(line);
  const auto start = std::min(line.find_first_not_of(separators), line.size());
  auto end = std::min(line.find_first_of(separators, start), line.size());
  // In "3..##" the label runs into the row.
  if (left && start < end && is_digit(line[start]) && end - start > 3) {
    end = std::min(line.find_first_not_of(digits, start), end);
  }
  Text label = lower(line.substr(start, end - start));
  line.erase(0, end < line.size() && has(U" \t,;:)", line[end]) ? end + 1 : end);
  if (!left) {
    std::ranges::reverse(line);
    std::ranges::reverse(label);
  }
  return label;
}

bool strip_row_labels(Lines& lines, bool left, bool expected, const Options& options) {
  Lines rest = lines;
  std::vector<Text> labels;
  for (Line& line : rest) {
    Text label = take_label(line.text, left);
    if (left && label == U"row") label = take_label(line.text, left);
    if (label.empty() || line.text.empty()) return false;
    labels.push_back(std::move(label));
  }
  if (!counts(labels)) return false;
  if (could_be_cells(has_any(labels[0], digits), labels.size(), rest)) {
    const bool set_apart = words_of(lines[0].text).size() == 2 && trim(rest[0].text).size() > 2;
    if (!set_apart && !expected && (labels.size() < 3 || is_whole(lines, options))) return false;
  }
  lines = std::move(rest);
  return true;
}

}  // namespace

Grid cut_cells(const Lines& lines, Drawing drawing, const Options& options) {
  refuse_mixed_delimiters(lines);
  Grid words;
  for (const Line& line : lines) words.push_back({line.number, words_of(line.text)});
  const auto is_one_number = [](const Row& row) {
    return row.marks.size() == 1 && is_digit(row.marks[0][0]);
  };
  if (options.bit_order && drawing == Drawing::board && all_of(words, is_one_number)) return words;
  Grid grid = unpack(std::move(words));

  // Blanks can be cells only where no mark is empty, and in a drawing only beside a single mark.
  const Legend legend(options);
  std::vector<Text> marks;
  for (const Row& row : grid) marks.insert(marks.end(), row.marks.begin(), row.marks.end());
  const auto is_empty = [&](const Text& mark) {
    return !mark.empty() && legend.suggests_empty(mark);
  };
  if (!options.blank_cells && any_of(marks, is_empty)) return grid;

  const std::size_t likely_cols = drawing == Drawing::shape ? 0
                                  : options.rules           ? options.rules->cols()
                                                            : lines.size();
  const Lines inside = unframed(lines);
  for (const char32_t delimiter : TextView(U"\t,;|")) {
    if (std::optional<Grid> fields = cut_at(delimiter, inside)) {
      drop_trailing_delimiters(*fields, likely_cols);
      return *fields;
    }
  }
  const bool one_symbol = all_of(marks, [&](const Text& mark) {
    return mark == marks[0] && mark.size() == 1 && !is_digit(mark[0]);
  });
  if (!options.blank_cells && !one_symbol) return grid;
  if (std::optional<Grid> cells = cut_blanks(inside, likely_cols, options)) return *cells;
  if (any_of(inside, [](const Line& line) { return has(line.text, ' '); })) {
    const auto other = std::ranges::find_if(
        inside, [&](const Line& line) { return line.text.size() != inside[0].text.size(); });
    refuse(
        "row {} (line {}) is not as long as row 0; if blanks are empty cells, give --blank-cells",
        other - inside.begin(), other == inside.end() ? lines[0].number : other->number);
  }
  return grid;
}

bool is_column_labels(TextView line) { return columns_counted(line) >= 3; }

void strip_labels(Lines& lines, const Options& options, Notes& notes) {
  if (lines.empty()) return;
  const std::size_t columns = columns_counted(lines[0].text);
  const bool top = strip_column_labels(lines, true, options);
  const bool bottom = strip_column_labels(lines, false, options);
  const auto wider_than_labels = [&] { return top && words_of(lines[0].text).size() > columns; };
  const bool left = strip_row_labels(lines, true, wider_than_labels(), options);
  const bool right = strip_row_labels(lines, false, wider_than_labels(), options);
  if (top || bottom || left || right) {
    notes.emplace_back("skipped the labels: rows and columns count from 0 at the top left");
  }
}

}  // namespace gridlaw::position
