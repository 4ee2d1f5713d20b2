#include "position/layout.hpp"

#include <map>
#include <set>

#include "position/cells.hpp"

namespace gridlaw::position {
namespace {

using std::ranges::all_of;
using std::ranges::any_of;

constexpr std::size_t max_lines = 1000;
constexpr std::size_t max_line_length = 16384;  // 32x32 colour names on one line.
constexpr std::size_t max_characters = 16 * max_line_length;
constexpr std::size_t widest_piece = 5;

enum class Kind { blank, frame, prose, row };

TextView without_comment(TextView line) {
  for (const TextView opener : {U"//", U"<-", U"←", U" # "}) {
    const auto at = line.find(opener);
    if (at == TextView::npos) continue;
    const TextView rest = trim(line.substr(at + opener.size()), U" -");
    const std::vector<Text> words = words_of(rest.substr(0, 80));
    const bool wordy = !words.empty() && words[0].size() > 2 && is_letter(words[0][0]) &&
                       !is_drawn(words[0]) && !is_known_word(words[0]);
    if (wordy && !only(line.substr(0, at), U" \t")) line = line.substr(0, at);
  }
  return line;
}

bool may_be_frame(TextView line) { return only(line, U"+-=_~|: \t\"'`,;[](){}"); }

/// Whether the line has nothing but symbols and the letters and digits that any board may use.
bool is_plainly_marks(TextView line) {
  const auto is_plain = [](char32_t c) { return !is_alphanumeric(c) || has(U"xo01", c); };
  return all_of(rough_marks(line), [&](const Text& mark) {
    return is_known_word(mark) || (mark.size() == 1 && is_plain(mark[0]));
  });
}

/// "Tray: ##/#. ###" without its caption, or nothing for any other line.
std::optional<TextView> pieces_after_caption(TextView line) {
  const auto colon = line.find_first_of(U":=");
  if (colon == TextView::npos) return std::nullopt;
  const Text caption = lower(line.substr(0, colon));
  const TextView rest = line.substr(colon + 1);
  const auto names = [&](TextView word) { return caption.find(word) != Text::npos; };
  const bool counts_them = only(rest, U" 0123456789");
  if (counts_them || !is_plainly_marks(rest)) return std::nullopt;
  if (names(U"tray") || names(U"piece") || names(U"shape") || names(U"hand")) return rest;
  return std::nullopt;
}

/// What the rows of this text look like, by which a doubtful line is judged.
class RowFormat {
 public:
  RowFormat(const Lines& lines, const Options& options) : legend_(options) {
    std::map<std::size_t, std::size_t> cells_by_width;
    const auto is_sample = [](const Line& line) {
      return !may_be_frame(line.text) && !is_column_labels(line.text) && !is_sentence(line.text);
    };
    for (const Line& line : lines) {
      if (!is_sample(line)) continue;
      const std::size_t width = rough_marks(line.text).size();
      cells_by_width[width] += width;
      if (cells_by_width[width] > cells_by_width[width_]) width_ = width;
    }
    std::map<Text, int> lines_by_mark;
    for (const Line& line : lines) {
      if (!is_sample(line)) continue;
      const std::vector<Text> marks = rough_marks(line.text);
      const bool plain = is_plainly_marks(line.text);
      if (!plain && marks.size() != width_) continue;
      if (marks.size() == width_) barred_ = barred_ || has(line.text, '|');
      length_ = std::max(length_, line.text.size());
      const bool alone = cells_by_width[width_] == width_;
      for (const Text& mark : std::set(marks.begin(), marks.end())) {
        if (plain || alone || ++lines_by_mark[mark] > 1) marks_.insert(mark);
      }
    }
    blank_cells_ = options.blank_cells || std::ranges::none_of(marks_, [&](const Text& mark) {
                     return legend_.suggests_empty(mark);
                   });
    any_bars_ = any_of(lines, [](const Line& line) { return has(line.text, '|'); });
  }

  Kind classify(TextView line) const {
    if (only(line, separators)) return classify_markless(line);
    if (may_be_frame(line)) return is_frame(line) ? Kind::frame : Kind::row;
    if (is_column_labels(line)) return Kind::row;
    if (is_sentence(line)) return Kind::prose;
    if (is_plainly_marks(line)) return Kind::row;

    const std::vector<Text> marks = rough_marks(line);
    const auto is_familiar = [&](const Text& mark) {
      return marks_.contains(mark) || (is_number(mark) && marks_.contains(U"0") && started_);
    };
    const std::size_t familiar = std::ranges::count_if(marks, is_familiar);
    const bool coloured = any_of(
        marks_, [](const Text& mark) { return is_alphanumeric(mark[0]) && !only(mark, U"xo"); });
    const auto is_lettered = [](const Text& mark) { return is_letter(mark[0]); };
    // "position" has as many letters as a row has cells.
    if (!started_ && all_of(marks, is_lettered) && !marks_.empty() && all_of(marks_, is_number)) {
      return Kind::prose;
    }
    const bool one_colour = all_of(marks, [&](const Text& mark) { return mark == marks[0]; });
    const bool row = 2 * familiar > marks.size() || (coloured && marks.size() == width_) ||
                     (started_ && one_colour && is_letter(marks[0][0]));
    return row ? Kind::row : Kind::prose;
  }

  /// From the first row on, any number is a colour. Before it, "8 8" is a title.
  void start() { started_ = true; }
  std::size_t width() const { return width_; }

 private:
  /// A comment, a caption, or a capitalised word that names no mark.
  static bool is_sentence(TextView line) {
    line = trim(line);
    if (line.starts_with(U"//") || line.ends_with(':') || line.starts_with(U"```")) return true;
    if (has(line, '=') && any_of(line, is_letter)) return true;
    const TextView word = trim(line, separators);
    const bool capitalised =
        word.size() > 2 && word[0] >= 'A' && word[0] <= 'Z' &&
        all_of(word.substr(1), [](char32_t c) { return c >= 'a' && c <= 'z'; });
    return capitalised && !is_known_word(lower(word)) && !only(lower(word), U"xo");
  }

  Kind classify_markless(TextView line) const {
    const bool delimited = has_any(trim(line, U" "), U"\t,;|") && line.size() > 1;
    const bool full_width = line.size() == length_ && length_ > 1;
    if (blank_cells_ && (delimited || full_width || trim(line).starts_with(U"[ ]"))) {
      return Kind::row;
    }
    return only(line, U" \t,;\"") ? Kind::blank : Kind::frame;
  }

  /// "--------" is an empty row among rows drawn with '-', and a frame elsewhere.
  bool is_frame(TextView line) const {
    if (has(line, '=')) return true;
    if (any_bars_ && !has(line, '|') && (barred_ || marks_.empty())) return true;
    if (marks_.empty()) return false;
    const std::vector<Text> marks = rough_marks(line);
    if (marks.size() > width_ + 1 && marks.size() + 1 >= 2 * width_) return true;
    const bool only_empty_row = marks_.size() == 1 && blank_cells_ && marks.size() == width_;
    return !all_of(marks, [&](const Text& mark) {
      return marks_.contains(mark) || (only_empty_row && legend_.suggests_empty(mark));
    });
  }

  Legend legend_;
  std::set<Text> marks_;
  std::size_t width_ = 0;   ///< In marks.
  std::size_t length_ = 0;  ///< In characters.
  bool barred_ = false;
  bool any_bars_ = false;
  bool blank_cells_ = false;
  bool started_ = false;
};

std::size_t count_rows(const Lines& lines) {
  return std::ranges::count_if(lines,
                               [](const Line& line) { return !is_column_labels(line.text); });
}

void note_skipped(const std::vector<Line>& prose, Notes& notes) {
  constexpr std::size_t most = 4;
  for (std::size_t i = 0; i < std::min(prose.size(), most); ++i) {
    notes.push_back(
        fmt::format("skipped line {}: {}", prose[i].number, shown(trim(prose[i].text))));
  }
  if (prose.size() > most) notes.push_back(fmt::format("skipped {} more", prose.size() - most));
}

}  // namespace

Lines split_lines(TextView text) {
  Lines lines;
  std::size_t filled = 0;
  std::size_t characters = 0;
  std::size_t blanks_in_a_row = 0;
  for (int number = 1; !text.empty(); ++number) {
    TextView line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (line.size() > max_line_length) line = trim(line);
    if (line.size() > max_line_length) {
      refuse("line {} is too long for a board within the limit of 32x32", number);
    }
    blanks_in_a_row = trim(line).empty() ? blanks_in_a_row + 1 : 0;
    if (blanks_in_a_row == 0 && ++filled > max_lines) {
      refuse("{} lines are too many for a board within the limit of 32x32", max_lines);
    }
    characters += trim(line).size();
    if (characters > max_characters) {
      refuse("by line {} there is too much text for a board within the limit of 32x32", number);
    }
    if (blanks_in_a_row <= max_side + 1) lines.push_back({number, Text(without_comment(line))});
  }
  return lines;
}

Lines split_rows(const Line& line) {
  Text text = line.text;
  for (auto at = text.find(U"\\n"); at != Text::npos; at = text.find(U"\\n", at)) {
    const bool last = only(TextView(text).substr(at + 2), separators);
    text.replace(at, 2, last ? U"" : U"/");
  }
  if (std::ranges::count(text, '/') > max_side) {
    refuse("line {} has more rows than the limit of 32x32", line.number);
  }
  Lines rows;
  for (const TextView row : split(text, '/')) rows.push_back({line.number, Text(row)});
  return rows;
}

std::vector<Block> find_blocks(const Lines& lines, const Options& options, Notes& notes) {
  RowFormat style(lines, options);
  std::vector<Block> blocks;
  Lines prose;
  Block open;
  const auto close = [&] {
    if (!open.rows.empty()) blocks.push_back(std::exchange(open, {}));
  };
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const Line& line = lines[i];
    if (const std::optional<TextView> pieces = pieces_after_caption(line.text)) {
      close();
      // Indented as it was, so that further rows of the pieces line up.
      open = {{{line.number, Text(line.text.size() - pieces->size(), ' ') + Text(*pieces)}}, line};
      continue;
    }
    Kind kind = style.classify(line.text);
    if (kind == Kind::row && open.rows.empty() && i > 0 && only(line.text, U"-") &&
        line.text.size() == lines[i - 1].text.size() && line.text.size() != style.width()) {
      kind = Kind::frame;  // It underlines a title.
    }
    if (kind == Kind::blank && options.blank_cells && blocks.empty() &&
        (prose.empty() || !open.rows.empty()) &&
        (!options.rules || std::cmp_less(count_rows(open.rows), options.rules->rows()))) {
      kind = Kind::row;
    }
    if (kind == Kind::row) {
      style.start();
      open.rows.push_back(line);
    } else if (kind != Kind::frame) {
      close();
    }
    if (kind == Kind::prose) prose.push_back(*(open.caption = line));
  }
  close();
  note_skipped(prose, notes);
  return blocks;
}

Lines take_board(std::vector<Block>& blocks, const Options& options) {
  Lines board = blocks.front().rows;
  auto next = blocks.begin() + 1;
  const auto width = [](const Lines& lines) { return rough_marks(lines.back().text).size(); };
  const std::size_t cols = width(board);
  const bool flat = board.size() == 1 && (cols > max_side || has(board[0].text, '/'));
  const std::size_t rows = options.rules ? options.rules->rows() : cols;
  for (; next != blocks.end() && !flat && count_rows(board) < rows; ++next) {
    const bool as_wide = width(next->rows) + 1 >= cols && width(next->rows) <= cols + 1;
    if (!as_wide || (cols <= widest_piece && !options.rules)) break;
    if (next->caption && !pieces_after_caption(Text(trim(next->caption->text, U" :")) + U":#")) {
      refuse("line {} is in the middle of the board, but is not a row: {}", next->caption->number,
             shown(trim(next->caption->text)));
    }
    if (next->caption) break;
    board.insert(board.end(), next->rows.begin(), next->rows.end());
    if (board.size() > std::size_t{2} * max_side) break;
  }
  blocks.erase(blocks.begin(), next);
  return board;
}

}  // namespace gridlaw::position
