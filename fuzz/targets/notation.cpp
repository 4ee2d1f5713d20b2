// Board, shape and rule-set notation, and the small parsers behind the command line.
#include <algorithm>

#include <gridlaw/fast/kernel.hpp>
#include <gridlaw/notation.hpp>
#include <gridlaw/scoring.hpp>

#include "fuzz/common/crash_report.hpp"
#include "fuzz/driver/target.hpp"
#include "harness/case/raw.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::fuzz {
namespace {

void boards(std::string_view text) {
  Board board;
  const bool regular = accepts([&] { board = parse_board(text); });
  require(to_text(board) == (regular ? text : ""), "a board is written as it was read");
  require(join(to_rows(board), "/") == to_text(board), "a board's rows are its text");

  RawBoard raw;
  if (accepts([&] { raw = RawBoard::parse(text); })) {
    require(RawBoard::parse(raw.text()) == raw, "a raw board is read as it was written");
  }
  std::string without_ice(text);
  std::ranges::replace(without_ice, '*', '#');
  Board occupied;
  accepts([&] { occupied = parse_board(without_ice); });
  require(raw.board() == occupied, "both board parsers take the same boards, but for `*`");

  Shape shape;
  const bool drawn = accepts([&] { shape = parse_shape(text); });
  require(drawn == (board.count() > 0), "a shape is a board with a cell");
  require(std::ssize(shape) == board.count() && is_well_formed(shape) == drawn,
          "a shape has each drawn cell once");
}

void names(std::string_view text) {
  if (Rules rules; accepts([&] { rules = parse_rules(text); }))
    require(parse_rules(rules.name()) == rules, "a rule set is read as it was written");
  if (Scoring scoring{}; accepts([&] { scoring = parse_scoring(text); }))
    require(to_text(scoring) == text && text != to_text(Scoring::none),
            "a scoring profile is written as it was read");
  if (std::string_view name; accepts([&] { name = fast::Kernel::named(text).name(); }))
    require(name == text, "a kernel has the name that it was found by");
}

void command_line(std::string_view text) {
  if (Duration time{}; accepts([&] { time = parse_duration(text); })) {
    require(time > Duration(0) && parse_duration(std::to_string(time.count()) + "ms") == time,
            "a duration is positive, and is read as it was written");
  }
  std::vector<std::string> words{std::string(text)};
  accepts([&] { std::ranges::copy(split_command(text), std::back_inserter(words)); });
  // Other words are quoted as $'...', which is for a shell and not for split_command().
  std::erase_if(words, [](const std::string& word) {
    return printable(word) != word || word.find_first_of("\n\t") != std::string::npos;
  });
  std::string line;
  for (const std::string& word : words) line += shell_quote(word) + " ";
  require(split_command(line) == words, "quoted words split into the same words");

  const std::string shown = printable(text);
  require(shown.find_first_of("\x1b\r\x7f") == std::string::npos && printable(shown) == shown,
          "printable text holds no control character");
  require(excerpt(text).find('\n') == std::string::npos, "an excerpt is one line");
}

void check(Bytes input) {
  boards(as_text(input));
  names(as_text(input));
  command_line(as_text(input));
  // An engine can print anything before it crashes.
  const std::string report = read_crash_report(as_text(input)).text;
  require(printable_lines(report) == report, "a crash report is printable");
}

}  // namespace

std::unique_ptr<Target> make_target(Arguments) { return target_of(check); }

}  // namespace gridlaw::fuzz
