#include <span>

#include "position/stages.hpp"

namespace gridlaw::position {
namespace {

/// A row's label, with the delimiter that sets it off. In "3..##" it runs into the row.
constexpr Regex left_label =
    UR"(^[\s,;|:"'`[\](){}]*+(?:(?i:row)[\s,;|:]++)?)"
    UR"(((?=\d[^\s,;|:"'`[\](){}]{3})\d++|[^\s,;|:"'`[\](){}]++)[\s,;:)]?)";
constexpr Regex right_label =
    UR"((?:[\s,;:)]|(?<=[|"'`[\]({}]))([\pL\d_.]++)[\s,;|:"'`[\](){}]*+$)";

/// 7 for "7", "07", "7." and "row7"; 2 for "b"; -1 for what cannot be a label.
int ordinal(TextView label) {
  if (is(label, U"[a-z]")) return static_cast<int>(label[0] - 'a') + 1;
  const auto found = search(label, UR"(^[\pL_]*+(\d\d?)\.?$)");
  return found.empty() ? -1 : std::stoi(to_utf8(found[1]));
}

/// Whether the labels count up from 0 or 1, or down to it. Single digits may wrap from 9 to 0.
bool counts(Marks labels) {
  const std::size_t lettered = std::ranges::count_if(labels, Regex(UR"(\pL.*)"));
  if (labels.size() < 2 || (lettered != 0 && lettered != labels.size())) return false;
  const auto counts_up = [&] {
    int next = ordinal(labels[0]) == 0 ? 0 : 1;
    return all_of(labels, [&](const Text& label) {
      const int wanted = next++;
      return ordinal(label) == wanted || (label.size() == 1 && ordinal(label) == wanted % 10);
    });
  };
  if (counts_up()) return true;
  std::ranges::reverse(labels);
  return counts_up();
}

/// How many columns the line counts, or 0.
std::size_t columns_counted(TextView line) {
  const Marks words = words_of(line);
  if (counts(words)) return words.size();
  if (words.size() > 3 && counts({words.begin() + 1, words.end()})) return words.size() - 1;
  const Marks characters = characters_of(line);
  return counts(characters) ? characters.size() : 0;
}

/// Whether `count` labels such as this could as well be cells like those in `rest`.
bool could_be_cells(TextView label, std::size_t count, std::span<const Line> rest) {
  return any_of(rest, [&](const Line& line) {
    if (has(label, UR"(\d)")) return has(line.text, count < 4 ? U"[0-9]" : U"[2-9]");
    return any_of(rough_marks(line.text), Regex(UR"([^\PLxo])"));
  });
}

/// Settles a doubt: what may be labels are cells if the board has a likely size with them.
bool is_whole(const Lines& lines, const Reading& reading) {
  const std::size_t cols = rough_marks(lines[0].text).size();
  const auto is_as_wide = [&](const Line& line) { return rough_marks(line.text).size() == cols; };
  if (!all_of(lines, is_as_wide)) return false;
  if (!reading.options.rules && std::min(lines.size(), cols) < 3) return true;
  return lines.size() == reading.rows_or(cols) && cols == reading.cols_or(cols);
}

bool strip_column_labels(Lines& lines, bool top, const Reading& reading) {
  const auto edge = top ? lines.begin() : lines.end() - 1;
  const std::size_t count = columns_counted(edge->text);
  if (lines.size() < 2 || count == 0) return false;
  const auto rest = std::span(lines).subspan(top ? 1 : 0, lines.size() - 1);
  // A short first row of a ragged board must not vanish as labels.
  const bool above_labelled_rows =
      top && edge->text.starts_with(' ') && rough_marks(rest[0].text).size() > count;
  if (could_be_cells(edge->text, count, rest) &&
      (is_whole(lines, reading) || (count < 3 && !above_labelled_rows))) {
    return false;
  }
  lines.erase(edge);
  return true;
}

bool strip_row_labels(Lines& lines, Regex label, bool expected, const Reading& reading) {
  Lines rest = lines;
  Marks labels;
  for (Line& line : rest) {
    const std::vector<TextView> found = search(line.text, label);
    if (found.empty() || found[0].size() == line.text.size()) return false;
    labels.push_back(lower(found[1]));
    line.text.erase(found[0].data() - line.text.data(), found[0].size());
  }
  if (!counts(labels)) return false;
  const bool set_apart = words_of(lines[0].text).size() == 2 && trim(rest[0].text).size() > 2;
  if (could_be_cells(labels[0], labels.size(), rest) && !set_apart && !expected &&
      (labels.size() < 3 || is_whole(lines, reading))) {
    return false;
  }
  lines = std::move(rest);
  return true;
}

}  // namespace

bool is_column_labels(TextView line) { return columns_counted(line) >= 3; }

void strip_labels(Lines& lines, Reading& reading) {
  const std::size_t columns = columns_counted(lines[0].text);
  const bool top = strip_column_labels(lines, true, reading);
  bool any = strip_column_labels(lines, false, reading) || top;
  for (const Regex label : {left_label, right_label}) {
    const bool wider_than_labels = top && words_of(lines[0].text).size() > columns;
    any |= strip_row_labels(lines, label, wider_than_labels, reading);
  }
  if (any)
    reading.notes.emplace_back("skipped the labels: rows and columns count from 0 at the top left");
}

}  // namespace gridlaw::position
