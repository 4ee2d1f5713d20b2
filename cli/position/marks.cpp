#include "position/marks.hpp"

#include <array>
#include <set>

namespace gridlaw::position {
namespace {

using std::ranges::all_of;
using std::ranges::any_of;

constexpr TextView empty_symbols = U".-_·∙⋅・□▢▫◻◽☐⬜○◯◦⚪░";
constexpr TextView occupied_symbols = U"#x@*■▪◼◾▣█▉▇▓●⬤×✕✖❌☒🟥🟧🟨🟩🟦🟪🟫🔴🟠🟡🟢🔵🟣🟤🧱";
constexpr auto empty_words = std::to_array<TextView>(
    {U"false", U"null", U"nil", U"none", U"nullptr", U"undefined", U"empty", U"free", U"no"});
constexpr auto occupied_words = std::to_array<TextView>(
    {U"true", U"yes", U"filled", U"full", U"occupied", U"red", U"orange", U"yellow", U"green",
     U"cyan", U"blue", U"purple", U"violet", U"magenta", U"pink", U"brown"});

/// Empty beside coloured squares, as on a dark screen, and occupied beside white ones.
bool is_dark(TextView mark) { return mark == U"⬛" || mark == U"⚫"; }

bool is_hex_colour(TextView word) {
  return word.starts_with('#') && (word.size() == 4 || word.size() == 7 || word.size() == 9) &&
         only(word.substr(1), U"0123456789abcdef");
}

/// Whether the mark can be one colour of many. Beside "x" or "true", another word is not one.
bool is_colour_name(TextView mark) {
  return is_hex_colour(mark) || (is_letter(mark.front()) && mark != U"x" && mark != U"true");
}

std::string listed(const std::vector<Text>& marks) {
  constexpr std::size_t most = 8;
  std::string list;
  for (std::size_t i = 0; i < std::min(marks.size(), most); ++i) {
    list += (i > 0 ? ", " : "") + (marks[i].empty() ? "a blank" : shown(marks[i]));
  }
  return marks.size() > most ? list + " and more" : list;
}

/// Whether every mark that is not empty can safely be taken as occupied.
bool is_clear(const std::vector<Text>& empty, const std::vector<Text>& others) {
  const auto is_occupied = [](const Text& mark) { return meaning(mark) == Meaning::occupied; };
  // Beside null, 0 may be the first colour; beside 0, -1 may be the empty cell.
  if (empty.size() > 1 && !all_of(empty, is_number)) return false;
  if (any_of(others, [](const Text& mark) { return is_number(mark) && mark[0] == '-'; })) {
    return false;
  }
  if (empty.empty()) return others.size() <= 1 && all_of(others, is_occupied);
  return others.size() == 1 || all_of(others, is_occupied) || all_of(others, is_colour_name);
}

[[noreturn]] void ask_for_empty(const Grid& grid, const std::vector<Text>& marks) {
  // The rarest mark is the likeliest slip, so the message points at it.
  std::map<Text, int> counts;
  for (const Row& row : grid) {
    for (const Text& mark : row.marks) ++counts[mark];
  }
  const Text rarest = std::ranges::min(marks, {}, [&](const Text& mark) { return counts[mark]; });
  const auto row = std::ranges::find_if(
      grid, [&](const Row& each) { return std::ranges::count(each.marks, rarest) > 0; });
  refuse(
      "row {} (line {}) holds {}, and it is not clear which of the marks ({}) is empty: "
      "name it with --empty MARK",
      row - grid.begin(), row->line, listed({rarest}), listed(marks));
}

bool is_packed(const Grid& words) {
  bool one_word_a_row = true;
  bool any_drawn = false;
  bool all_binary_groups = true;
  for (const Row& row : words) {
    one_word_a_row = one_word_a_row && row.marks.size() <= 1;
    for (const Text& word : row.marks) {
      if (is_known_word(word)) return false;
      any_drawn = any_drawn || is_drawn(word);
      all_binary_groups = all_binary_groups && word.size() >= box_side && only(word, U"01");
    }
  }
  return one_word_a_row || any_drawn || all_binary_groups;
}

}  // namespace

bool is_number(TextView word) {
  const auto skip = [&](TextView set, std::size_t most = TextView::npos) {
    const std::size_t count = std::min({word.find_first_not_of(set), word.size(), most});
    word.remove_prefix(count);
    return count > 0;
  };
  skip(U"-", 1);
  if (!skip(digits)) return false;
  if (skip(U".", 1)) skip(digits);
  if (skip(U"e", 1) && !(skip(U"+-", 1) && skip(digits))) return false;
  return word.empty();
}

bool has_radix(TextView word) {
  const TextView rest = word.substr(std::min<std::size_t>(2, word.size()));
  return (word.starts_with(U"0x") || word.starts_with(U"0b")) && !rest.empty() &&
         only(rest, U"0123456789abcdef_uln");
}

Meaning meaning(TextView mark) {
  if (mark.empty() || std::ranges::count(empty_words, mark) > 0) return Meaning::empty;
  if (std::ranges::count(occupied_words, mark) > 0 || is_hex_colour(mark)) return Meaning::occupied;
  if (has_radix(mark)) return only(mark.substr(2), U"0_uln") ? Meaning::empty : Meaning::occupied;
  if (is_number(mark)) {
    if (only(mark.substr(0, mark.find('e')), U"-0.")) return Meaning::empty;
    return mark[0] == '-' ? Meaning::unknown : Meaning::occupied;
  }
  if (mark.size() > 1) return Meaning::unknown;
  if (has(empty_symbols, mark[0])) return Meaning::empty;
  return has(occupied_symbols, mark[0]) ? Meaning::occupied : Meaning::unknown;
}

bool is_known_word(TextView word) {
  return word.size() > 1 && !is_number(word) && meaning(word) != Meaning::unknown;
}

bool is_drawn(TextView word) {
  if (word.size() < 2 || is_number(word) || is_known_word(word)) return false;
  const bool name = is_letter(word.front()) && is_alphanumeric(word.back()) &&
                    any_of(word, [](char32_t c) { return is_letter(c) && !has(U"xo", c); });
  return !name;
}

Legend::Legend(const Options& options) {
  for (const std::string& mark : options.empty) declared_.push_back(lower(trim(decode(mark))));
}

bool Legend::is_declared(TextView mark) const { return std::ranges::count(declared_, mark) > 0; }

bool Legend::suggests_empty(TextView mark) const {
  return is_declared(mark) || meaning(mark) == Meaning::empty;
}

void Legend::learn(const Grid& grid) {
  std::set<Text> distinct;
  for (const Row& row : grid) distinct.insert(row.marks.begin(), row.marks.end());
  const std::vector<Text> marks(distinct.begin(), distinct.end());
  const bool declared = any_of(marks, [&](const Text& mark) { return is_declared(mark); });

  std::vector<Text> empty;
  std::vector<Text> others;
  for (const Text& mark : marks) {
    const bool is_empty = occupied_.contains(mark) ? !occupied_[mark]
                          : declared               ? mark.empty() || is_declared(mark)
                                                   : meaning(mark) == Meaning::empty;
    (is_empty ? empty : others).push_back(mark);
  }
  if (const auto dark = std::ranges::find_if(others, is_dark);
      empty.empty() && others.size() > 1 && dark != others.end() && !occupied_.contains(*dark)) {
    empty.push_back(*dark);
    others.erase(dark);
  }
  if (empty.empty() && others == std::vector<Text>{U"f", U"t"} && occupied_.empty()) {
    empty = {U"f"};
    others = {U"t"};
  }

  const bool all_met = all_of(others, [&](const Text& mark) { return occupied_.contains(mark); });
  const bool solid = !declared_.empty() && marks.size() == 1;
  const bool settled = declared || solid || (!occupied_.empty() && all_met);
  if (!settled && !is_clear(empty, others)) ask_for_empty(grid, marks);
  for (const Text& mark : empty) occupied_[mark] = false;
  for (const Text& mark : others) occupied_[mark] = true;
}

void Legend::describe(Notes& notes) const {
  std::vector<Text> empty;
  std::vector<Text> others;
  bool plain = true;
  for (const auto& [mark, occupied] : occupied_) {
    (occupied ? others : empty).push_back(mark);
    plain = plain && mark == (occupied ? U"#" : U".");
  }
  if (plain) return;
  notes.push_back(fmt::format("read {} as empty and {} as occupied",
                              empty.empty() ? "nothing" : listed(empty),
                              others.empty() ? "nothing" : listed(others)));
}

std::vector<Text> words_of(TextView line) {
  std::vector<Text> words;
  for (auto start = line.find_first_not_of(separators); start != TextView::npos;) {
    const auto end = std::min(line.find_first_of(separators, start), line.size());
    words.push_back(lower(line.substr(start, end - start)));
    start = line.find_first_not_of(separators, end);
  }
  return words;
}

Grid unpack(Grid words) {
  if (!is_packed(words)) return words;
  for (Row& row : words) {
    std::vector<Text> characters;
    for (const Text& word : row.marks) {
      for (const char32_t c : word) characters.emplace_back(1, c);
    }
    row.marks = std::move(characters);
  }
  return words;
}

std::vector<Text> rough_marks(TextView line) {
  std::vector<Text> words = words_of(line);
  if (!words.empty() && words[0].size() <= 3 && is_number(words[0])) {
    const TextView rest = line.substr(line.find_first_not_of(separators) + words[0].size());
    const bool before_packed_row = words.size() == 2 && words[1].size() > 3;
    if (before_packed_row || (!has_any(rest, digits) && rest.size() > 2)) {
      words.erase(words.begin());
    }
  }
  return unpack({{0, std::move(words)}})[0].marks;
}

}  // namespace gridlaw::position
