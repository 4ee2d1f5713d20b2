#include <set>

#include "position/stages.hpp"

namespace gridlaw::position {
namespace {

constexpr std::size_t max_characters = 1 << 18;
constexpr std::size_t widest_piece = 5;

constexpr Regex may_be_frame = UR"([-+=_~|:\s"'`,;[\](){}]*+)";
constexpr Regex names_pieces = U"(?i)tray|piece|shape|hand";

enum class Kind { blank, frame, prose, row };

TextView without_comment(TextView line) {
  const auto found = search(line, UR"(\S\s*?\K(?://|<-|←| # )[ -]*+(\pL[\pL\d]{2,}))");
  if (found.empty() || is_drawn(lower(found[1])) || is_known_word(lower(found[1]))) return line;
  return {line.begin(), found[0].begin()};
}

/// A comment, a caption, an assignment, or a capitalised word that names no mark.
bool is_sentence(TextView line) {
  const TextView word = trim(line, separators);
  return has(line, UR"(^\s*+(?://|```)|:\s*+$|^(?=.*=).*\pL)") ||
         (is(word, U"(?![XO][xo]+$)[A-Z][a-z]{2,}") && !is_known_word(lower(word)));
}

/// Whether the line has nothing but symbols and the letters and digits that any board may use.
bool is_plainly_marks(TextView line) {
  return all_of(rough_marks(line), [](const Text& mark) {
    return is(mark, UR"([xo01]|[^\pL\d])") || is_known_word(mark);
  });
}

/// "Tray: ##/#. ###" with blanks for its caption, so that further rows line up. Else nothing.
std::optional<Text> pieces_after_caption(TextView line) {
  const auto parts = search(line, UR"(^([^:=]*+[:=])(?![ \d]*+$)(.*))");
  if (parts.empty() || !has(parts[1], names_pieces) || !is_plainly_marks(parts[2])) return {};
  return Text(parts[1].size(), ' ').append(parts[2]);
}

/// What the rows of this text look like, by which a doubtful line is judged.
class RowFormat {
 public:
  RowFormat(Lines lines, const Reading& reading) : reading_(reading) {
    any_bars_ = any_of(lines, [](const Line& line) { return has(line.text, U"[|]"); });
    std::erase_if(lines, [](const Line& line) {
      return may_be_frame(line.text) || is_column_labels(line.text) || is_sentence(line.text);
    });
    std::map<std::size_t, std::size_t> cells_by_width;
    for (const Line& line : lines) {
      const std::size_t width = rough_marks(line.text).size();
      cells_by_width[width] += width;
      if (cells_by_width[width] > cells_by_width[width_]) width_ = width;
    }
    const std::size_t height = cells_by_width[width_] / std::max<std::size_t>(width_, 1);
    std::map<Text, int> lines_by_mark;
    for (const Line& line : lines) {
      const Marks marks = rough_marks(line.text);
      const bool plain = is_plainly_marks(line.text);
      if ((marks.size() != width_ && !plain) || (&line == lines.data() && is_game_name(line.text)))
        continue;
      barred_ |= marks.size() == width_ && has(line.text, U"[|]");
      length_ = std::max(length_, line.text.size());
      for (const Text& mark : std::set(marks.begin(), marks.end())) {
        if (plain || height == 1 || ++lines_by_mark[mark] > 1) marks_.insert(mark);
      }
    }
    square_ = height == width_;
    coloured_ = any_of(marks_, Regex(UR"((?![xo]+$)[\pL\d].*)"));
    numeric_ = !marks_.empty() && all_of(marks_, is_number);
    blank_cells_ = reading.options.blank_cells ||
                   !any_of(marks_, [&](const Text& mark) { return reading.suggests_empty(mark); });
  }

  /// `started` tells that a row has gone before. Until then, "8 8" is a title.
  Kind classify(TextView line, bool started) const {
    if (trim(line, separators).empty()) return classify_markless(line);
    if (may_be_frame(line)) return is_frame(line) ? Kind::frame : Kind::row;
    if (is_column_labels(line)) return Kind::row;
    if (is_sentence(line) || (!started && is_title(line))) return Kind::prose;
    if (is_plainly_marks(line)) return Kind::row;

    const Marks marks = rough_marks(line);
    const std::size_t familiar = std::ranges::count_if(marks, [&](const Text& mark) {
      return marks_.contains(mark) || (started && is_number(mark) && marks_.contains(U"0"));
    });
    const bool one_colour =
        std::set(marks.begin(), marks.end()).size() == 1 && has(marks[0], UR"(^\pL)");
    const bool row = 2 * familiar > marks.size() || (coloured_ && marks.size() == width_) ||
                     (started && one_colour);
    return row ? Kind::row : Kind::prose;
  }

  std::size_t width() const { return width_; }

 private:
  static constexpr Regex is_game_name = UR"([\s#,;"]*+(?:1010!?|10x10)[\s,;"]*+)";

  /// "1010" looks like cells, and "position" has as many letters as a row has cells.
  bool is_title(TextView line) const {
    const Marks marks = rough_marks(line);
    if (is_game_name(line)) return numeric_ ? square_ && marks.size() != width_ : !marks_.empty();
    return numeric_ && all_of(marks, Regex(UR"(\pL.*)")) && !is_plainly_marks(line);
  }

  Kind classify_markless(TextView line) const {
    const bool delimited = line.size() > 1 && has(line, UR"([\t,;|]|^\s*\[ \])");
    const bool full_width = line.size() > 1 && line.size() == length_;
    if (blank_cells_ && (delimited || full_width)) return Kind::row;
    return is(line, UR"([\s,;"]*)") ? Kind::blank : Kind::frame;
  }

  /// "--------" is an empty row among rows drawn with '-', and a frame elsewhere.
  bool is_frame(TextView line) const {
    if (has(line, U"=")) return true;
    if (any_bars_ && !has(line, U"[|]") && (barred_ || marks_.empty())) return true;
    if (marks_.empty()) return false;
    const Marks marks = rough_marks(line);
    if (marks.size() > width_ + 1 && marks.size() + 1 >= 2 * width_) return true;
    const bool only_empty_row = marks_.size() == 1 && blank_cells_ && marks.size() == width_;
    return !all_of(marks, [&](const Text& mark) {
      return marks_.contains(mark) || (only_empty_row && reading_.suggests_empty(mark));
    });
  }

  const Reading& reading_;
  std::set<Text> marks_;
  std::size_t width_ = 0;   ///< In marks.
  std::size_t length_ = 0;  ///< In characters.
  bool square_ = false;
  bool coloured_ = false;
  bool numeric_ = false;
  bool barred_ = false;
  bool any_bars_ = false;
  bool blank_cells_ = false;
};

/// Whether the board, as far as it has been read, has fewer rows than it should.
bool is_short_of(std::size_t rows, const Lines& board) {
  const auto is_row = [](const Line& line) { return !is_column_labels(line.text); };
  return board.size() <= std::size_t{2} * max_side &&
         std::cmp_less(std::ranges::count_if(board, is_row), rows);
}

}  // namespace

Lines split_lines(TextView text) {
  if (text.size() > max_characters)
    refuse("there is too much text for a board within the limit of 32x32");
  if (text.ends_with('\n')) text.remove_suffix(1);
  Lines lines;
  for (int number = 0; const TextView line : split(text, '\n')) {
    lines.push_back({++number, Text(without_comment(line))});
  }
  return lines;
}

Lines split_rows(const Lines& lines) {
  if (lines.size() != 1) return lines;
  // A string that was pasted with its escapes has "\n" between rows, and often after the last.
  const Text text =
      replaced(replaced(lines[0].text, UR"(\\n(?=[\s,;"'`\])}]*+$))", U""), UR"(\\n)", U"/");
  Lines rows;
  for (const TextView row : split(text, '/')) rows.push_back({lines[0].number, Text(row)});
  return rows;
}

std::vector<Block> find_blocks(const Lines& lines, Reading& reading) {
  constexpr std::size_t most_notes = 4;
  const RowFormat format(lines, reading);
  std::vector<Block> blocks;
  Block open;
  std::size_t skipped = 0;
  const auto close = [&] {
    if (!open.rows.empty()) blocks.push_back(std::exchange(open, {}));
  };
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (const std::optional<Text> pieces = pieces_after_caption(line->text)) {
      close();
      open = {{{line->number, *pieces}}, *line};
      continue;
    }
    const Kind kind = format.classify(line->text, !blocks.empty() || !open.rows.empty());
    const bool underlines_title =
        open.rows.empty() && line != lines.begin() && is(line->text, U"-+") &&
        line->text.size() == line[-1].text.size() && line->text.size() != format.width();
    const bool blank_row = kind == Kind::blank && reading.options.blank_cells && blocks.empty() &&
                           (skipped == 0 || !open.rows.empty()) &&
                           is_short_of(reading.rows_or(max_side + 1), open.rows);
    if (kind == Kind::frame || underlines_title) continue;
    if (kind == Kind::row || blank_row) {
      open.rows.push_back(*line);
      continue;
    }
    close();
    if (kind != Kind::prose) continue;
    open.caption = *line;
    if (++skipped <= most_notes)
      reading.notes.push_back(
          fmt::format("skipped line {}: {}", line->number, shown(trim(line->text))));
  }
  close();
  if (skipped > most_notes)
    reading.notes.push_back(fmt::format("skipped {} more", skipped - most_notes));
  return blocks;
}

Lines take_board(std::vector<Block>& blocks, const Reading& reading) {
  Lines board = blocks.front().rows;
  auto next = blocks.begin() + 1;
  const auto width = [](const Lines& lines) { return rough_marks(lines.back().text).size(); };
  const std::size_t cols = width(board);
  const bool flat = board.size() == 1 && (cols > max_side || has(board[0].text, U"/"));
  for (; next != blocks.end() && !flat && is_short_of(reading.rows_or(cols), board); ++next) {
    const bool as_wide = width(next->rows) + 1 >= cols && width(next->rows) <= cols + 1;
    if (!as_wide || (cols <= widest_piece && !reading.options.rules)) break;
    if (const std::optional<Line>& caption = next->caption) {
      if (has(caption->text, names_pieces)) break;
      refuse("line {} is in the middle of the board, but is not a row: {}", caption->number,
             shown(trim(caption->text)));
    }
    board.insert(board.end(), next->rows.begin(), next->rows.end());
  }
  blocks.erase(blocks.begin(), next);
  return board;
}

}  // namespace gridlaw::position
