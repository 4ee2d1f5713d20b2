#include "position/marks.hpp"

#include "harness/support/text.hpp"

namespace gridlaw::position {
namespace {

/// Of a mark that is not usually empty.
constexpr Regex is_usually_occupied =
    U"[#x@*■▪◼◾▣█▉▇▓●⬤×✕✖❌☒🟥🟧🟨🟩🟦🟪🟫🔴🟠🟡🟢🔵🟣🟤🧱]|true|yes|filled|full|occupied"
    U"|red|orange|yellow|green|cyan|blue|purple|violet|magenta|pink|brown"
    UR"(|#(?:[\da-f]{3}|[\da-f]{6}|[\da-f]{8})|\d+(?:\.\d*)?(?:e[+-]\d+)?|0[xb][\da-f_uln]+)";

/// One colour of many. Beside "x" or "true", another word is not one.
constexpr Regex is_colour = UR"(#[\da-f]{3,8}|(?!x$|true$)\pL.*)";

std::string listed(const Marks& marks) {
  constexpr std::size_t most = 8;
  std::string list = marks.empty() ? "nothing" : "";
  for (std::size_t i = 0; i < std::min(marks.size(), most); ++i) {
    list += (i > 0 ? ", " : "") + (marks[i].empty() ? "a blank" : shown(marks[i]));
  }
  return marks.size() > most ? list + " and more" : list;
}

/// Whether every mark that is not empty can safely be taken as occupied.
bool is_clear(const Marks& empty, const Marks& others) {
  // Beside null, 0 may be the first colour; beside 0, -1 may be the empty cell.
  if (empty.size() > 1 && !all_of(empty, is_number)) return false;
  if (any_of(others, Regex(UR"(-\d.*)"))) return false;
  if (empty.empty()) return others.size() == 1 && is_usually_occupied(others[0]);
  return others.size() == 1 || all_of(others, is_usually_occupied) || all_of(others, is_colour);
}

void require_rectangle(const Grid& grid) {
  std::map<std::size_t, int> rows_by_width;
  std::size_t cols = grid.empty() ? 0 : grid[0].marks.size();
  for (const Row& row : grid) {
    if (++rows_by_width[row.marks.size()] > rows_by_width[cols]) cols = row.marks.size();
  }
  const auto has_cols = [&](const Row& row) { return row.marks.size() == cols; };
  const auto has_empty = [](const Row& row) { return any_of(row.marks, is_usually_empty); };
  if (const auto odd = std::ranges::find_if_not(grid, has_cols); odd != grid.end()) {
    refuse("row {} (line {}) has {}, but row {} has {}{}", odd - grid.begin(), odd->line,
           counted(odd->marks.size(), "cell"), std::ranges::find_if(grid, has_cols) - grid.begin(),
           cols, any_of(grid, has_empty) ? "" : "; if blanks are empty cells, give --blank-cells");
  }
  if (cols == 0) refuse("there are no cells");
  if (grid.size() > max_side || cols > max_side) {
    refuse("{}x{} is larger than the limit of 32x32", grid.size(), cols);
  }
}

}  // namespace

bool is_known_word(TextView word) {
  return word.size() > 1 && !is_number(word) &&
         (is_usually_empty(word) || is_usually_occupied(word));
}

bool is_drawn(TextView word) {
  constexpr Regex is_name = UR"((?=.*[^\PLxo])\pL.*[\pL\d])";
  return word.size() > 1 && !is_number(word) && !is_known_word(word) && !is_name(word);
}

Marks words_of(TextView line) { return find_all(lower(line), UR"([^\s,;|:"'`[\](){}]+)"); }

Marks characters_of(TextView line) { return find_all(lower(line), UR"([^\s,;|:"'`[\](){}])"); }

bool is_packed(const Grid& words) {
  Marks all;
  for (const Row& row : words) all.insert(all.end(), row.marks.begin(), row.marks.end());
  const auto is_one_word = [](const Row& row) { return row.marks.size() <= 1; };
  return !any_of(all, is_known_word) &&
         (all_of(words, is_one_word) || any_of(all, is_drawn) || all_of(all, Regex(U"[01]{3,}")));
}

Marks rough_marks(TextView line) {
  Marks words = words_of(line);
  if (!words.empty() && words[0].size() <= 3 && is_number(words[0])) {
    const TextView rest = line.substr(line.find_first_not_of(separators) + words[0].size());
    const bool before_packed_row = words.size() == 2 && words[1].size() > 3;
    if (before_packed_row || is(rest, UR"(\D{3,})")) words = words_of(line = rest);
  }
  return is_packed({{0, words}}) ? characters_of(line) : words;
}

Reading::Reading(Options given) : options(std::move(given)) {
  for (const std::string& mark : options.empty) declared_.push_back(lower(trim(decode(mark))));
}

bool Reading::suggests_empty(const Text& mark) const {
  return std::ranges::count(declared_, mark) > 0 || is_usually_empty(mark);
}

void Reading::learn(const Grid& grid) {
  std::map<Text, std::vector<std::size_t>> rows_of;
  for (std::size_t row = 0; row < grid.size(); ++row) {
    for (const Text& mark : grid[row].marks) rows_of[mark].push_back(row);
  }
  const bool declared = any_of(declared_, [&](const Text& mark) { return rows_of.contains(mark); });
  const auto is_met = [&](const Text& mark) { return occupied_.contains(mark); };
  Marks all;
  Marks empty;
  Marks others;
  for (const auto& [mark, rows] : rows_of) {
    const bool is_empty = is_met(mark) ? !occupied_[mark]
                          : declared   ? mark.empty() || std::ranges::count(declared_, mark) > 0
                                       : is_usually_empty(mark);
    (is_empty ? empty : others).push_back(mark);
    all.push_back(mark);
  }
  // Black squares are empty beside coloured ones, as on a dark screen, but not beside white ones.
  const Regex is_empty_at_need = others == Marks{U"f", U"t"} ? U"f" : U"[⬛⚫]";
  const auto spare = std::ranges::find_if(others, is_empty_at_need);
  if (empty.empty() && others.size() > 1 && spare != others.end() && !is_met(*spare)) {
    empty.push_back(*spare);
    others.erase(spare);
  }

  const bool solid = !declared_.empty() && all.size() == 1;
  const bool familiar = !occupied_.empty() && all_of(others, is_met);
  if (!declared && !solid && !familiar && !is_clear(empty, others)) {
    // The rarest mark is the likeliest slip, so the message points at it.
    const Text rarest =
        std::ranges::min(all, {}, [&](const Text& mark) { return rows_of[mark].size(); });
    const std::size_t row = rows_of[rarest].front();
    refuse(
        "row {} (line {}) holds {}, and it is not clear which of the marks ({}) is empty: "
        "name it with --empty MARK",
        row, grid[row].line, listed({rarest}), listed(all));
  }
  for (const Text& mark : empty) occupied_[mark] = false;
  for (const Text& mark : others) occupied_[mark] = true;
}

Board Reading::cells(const Grid& grid) {
  require_rectangle(grid);
  learn(grid);
  Board board(static_cast<int>(grid.size()), static_cast<int>(grid[0].marks.size()));
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col)
      board.set(row, col, occupied_[grid[row].marks[col]]);
  }
  return board;
}

void Reading::note_marks() {
  Marks empty;
  Marks others;
  for (const auto& [mark, occupied] : occupied_) (occupied ? others : empty).push_back(mark);
  if (all_of(empty, Regex(U"[.]")) && all_of(others, Regex(U"#"))) return;
  notes.push_back(
      fmt::format("read {} as empty and {} as occupied", listed(empty), listed(others)));
}

std::size_t Reading::rows_or(std::size_t otherwise) const {
  return options.rules ? options.rules->rows() : otherwise;
}

std::size_t Reading::cols_or(std::size_t otherwise) const {
  return options.rules ? options.rules->cols() : otherwise;
}

}  // namespace gridlaw::position
