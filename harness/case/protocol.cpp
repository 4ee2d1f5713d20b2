#include "harness/case/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include <gridlaw/notation.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/limits.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::protocol {
namespace {

std::string_view take_word(std::string_view& rest) {
  while (!rest.empty() && rest.front() == ' ') rest.remove_prefix(1);
  return take_until(rest, ' ');
}

/// Calls `visit(key, value)` for each KEY=VALUE. Other words are unknown keys like any other.
template <class Visit>
void for_each_key(std::string_view rest, Visit visit) {
  while (!rest.empty()) {
    std::string_view value = take_word(rest);
    const std::string_view key = take_until(value, '=');
    try {
      visit(key, value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}=: {}", key, error.what()));
    }
  }
}

template <class Number>
Number read_number(std::string_view text) {
  if (const auto number = parse_number<Number>(text)) return *number;
  // Engines that count in floating point print 12.0.
  if (text.ends_with(".0")) return read_number<Number>(text.substr(0, text.size() - 2));
  throw InputError(excerpt(text) + " is not an integer in range");
}

std::vector<Cell> read_cells(std::string_view text) {
  std::vector<Cell> cells;
  if (text == "-") return cells;
  cells.reserve(text.size() / 4 + 1);
  while (!text.empty()) {
    std::string_view pair = take_until(text, ';');
    const auto row = read_number<std::int32_t>(take_until(pair, ','));
    cells.push_back({row, read_number<std::int32_t>(pair)});
  }
  return cells;
}

Shape read_shape(std::string_view text) {
  Shape shape = read_cells(text);
  if (shape.size() > limits::shape_offsets)
    throw InputError("a shape has more than the limit of 1,024 offsets");
  return shape;
}

std::vector<RawShape> read_tray(std::string_view text) {
  std::vector<RawShape> tray;
  while (!text.empty()) {
    // A spent slot may be written as the empty shape.
    const Shape piece = read_shape(take_until(text, '|'));
    if (!piece.empty()) tray.emplace_back(piece);
  }
  return tray;
}

std::string percent_decoded(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const std::string_view digits = text.substr(i + 1, 2);
    const bool coded = text[i] == '%' && digits.size() == 2 &&
                       std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    plain += coded ? static_cast<char>(byte) : text[i];
    if (coded) i += 2;
  }
  return plain;
}

std::string read_error(std::string_view value) {
  std::string message = percent_decoded(value.substr(0, 600));
  std::ranges::replace(message, '\n', ' ');
  return printable(message);
}

Answer read_answer(std::string_view& body) {
  const std::string_view word = take_word(body);
  if (const std::optional<Answer> answer = find_answer(word)) return *answer;
  throw InputError(excerpt(word) + " is not an answer: there are yes, no, ok, skip and threw");
}

/// For the greeting and the catalogue, which have no other useful answer.
void require_ok(std::string_view& body) {
  const Answer answer = read_answer(body);
  if (answer != Answer::ok)
    throw InputError(fmt::format("the answer must be ok, not {}", to_text(answer)));
}

void require_sense(Verb verb, bool has_board, Reply& reply) {
  constexpr Verbs questions{Verb::can, Verb::hover, Verb::over, Verb::solve};
  const bool ok = reply.answer == Answer::ok;
  if (!has_board)
    throw InputError("it has no board=, which every reply carries from the first load on");
  if (ok && questions.has(verb))
    throw InputError(fmt::format("`{}` is answered yes or no, not ok", to_text(verb)));
  if (reply.answer == Answer::yes && !questions.has(verb) && !verbs::committing.has(verb) &&
      verb != Verb::undo) {
    reply.answer = Answer::ok;
    require_sense(verb, has_board, reply);
  }
  if (ok && verb == Verb::perft && !reply.nodes) throw InputError("it has no nodes=");
  if (ok && verb == Verb::moves && !reply.anchors)
    throw InputError("it has no anchors= (write anchors=- for none)");
  if (verb == Verb::moves && !reply.anchors) reply.anchors.emplace();
}

bool read_choice(std::string_view value, std::string_view when_true, std::string_view when_false) {
  if (value == when_true || value == when_false) return value == when_true;
  throw InputError(fmt::format("{} is neither {} nor {}", excerpt(value), when_true, when_false));
}

}  // namespace

void append_request(std::string& out, const Step& step) {
  out += to_text(step.verb);
  const auto word = [&](std::string_view text) { out.append(1, ' ').append(text); };
  if (step.verb == Verb::load) {
    word(step.setup->rules.name());
    word(step.setup->board.text());
  }
  if (verbs::with_shape.has(step.verb)) word(step.shape.text());
  for (const RawShape& shape : step.shapes) word(shape.text());
  if (!verbs::with_anchor.has(step.verb)) return;
  for (const double coordinate : {step.at.row, step.at.col})
    append_coordinate(out += ' ', coordinate);
}

std::size_t find_reply(std::string_view line) {
  for (std::size_t at = line.find(marker); at != std::string_view::npos;
       at = line.find(marker, at + 1)) {
    const std::string_view rest = line.substr(at + marker.size());
    if (!rest.empty() && std::isdigit(static_cast<unsigned char>(rest.front())) != 0) return at;
  }
  return std::string_view::npos;
}

std::string_view reply_body(std::string_view reply, std::uint64_t id) {
  if (reply.ends_with('\r')) reply.remove_suffix(1);
  take_word(reply);
  const std::string_view given = take_word(reply);
  if (parse_number<std::uint64_t>(given) != id) {
    throw InputError(fmt::format("it has the id {}, but request {} is the next to be answered",
                                 excerpt(given), id));
  }
  return reply;
}

void parse_reply(std::string_view body, Verb verb, bool ragged, Reply& reply) {
  reply.answer = read_answer(body);
  bool has_board = ragged || reply.answer == Answer::skip;
  for_each_key(body, [&](std::string_view key, std::string_view value) {
    if (key == "board") {
      reply.board = RawBoard::parse(value);
      has_board = true;
    } else if (key == "lines") {
      reply.lines = read_number<std::int64_t>(value);
    } else if (key == "points") {
      reply.points = read_number<std::int64_t>(value);
    } else if (key == "nodes") {
      reply.nodes = read_number<std::uint64_t>(value);
    } else if (key == "anchors") {
      reply.anchors = as_set(read_cells(value));
    } else if (key == "shows") {
      reply.shows = RawBoard::parse(value);
    } else if (key == "tray") {
      reply.tray = read_tray(value);
    } else if (key == "error") {
      reply.error = read_error(value);
    }
  });
  require_sense(verb, has_board, reply);
}

Hello parse_hello(std::string_view body) {
  require_ok(body);
  Hello hello{.profile = {.name = "unnamed", .verbs = {Verb::load}}};
  Profile& profile = hello.profile;
  bool has_version = false;
  bool has_rules = false;
  for_each_key(body, [&](std::string_view key, std::string_view value) {
    const std::vector<std::string_view> items = split(value, ',');
    if (key == "protocol") {
      if (value != "1") throw InputError("this gridlaw speaks version 1, not " + excerpt(value));
      has_version = true;
    } else if (key == "name" && !value.empty()) {
      profile.name = printable(value.substr(0, 200));
    } else if (key == "rules") {
      has_rules = true;
      profile.rules.clear();  // The last of two keys counts.
      profile.presets.clear();
      if (value != "any") profile = narrowed(profile, {items.begin(), items.end()});
    } else if (key == "verbs") {
      for (const std::string_view name : items) {
        if (const std::optional<Verb> verb = find_verb(name)) profile.verbs.add(*verb);
        hello.lists_pieces |= name == "pieces";
      }
    } else if (key == "validates") {
      profile.validates = read_choice(value, "yes", "no");
    } else if (key == "over") {
      profile.over_after_play = read_choice(value, "after-play", "always");
    } else if (key == "scoring") {
      profile.scoring = value == "none" ? Scoring::none : parse_scoring(value);
    } else if (key == "accepts") {
      profile.non_integers = std::ranges::count(items, "non-integers") > 0;
      profile.ragged_boards = std::ranges::count(items, "ragged-boards") > 0;
    }
  });
  if (!has_version) throw InputError("it has no protocol=1");
  if (!has_rules) throw InputError("it has no rules=, such as rules=8x8");
  if (!profile.verbs.has_any({Verb::can, Verb::play}))
    throw InputError("its verbs= has neither can nor play");
  return hello;
}

std::vector<Shape> parse_pieces(std::string_view body) {
  if (std::string_view rest = body; read_answer(rest) == Answer::skip) return {};
  require_ok(body);
  std::vector<Shape> pieces;
  for_each_key(body, [&](std::string_view key, std::string_view value) {
    while (key == "pieces" && !value.empty()) {
      const std::string_view text = take_until(value, '|');
      pieces.push_back(read_shape(text));
      if (!is_well_formed(pieces.back()))
        throw InputError(excerpt(text) + " is empty or repeats an offset");
    }
  });
  if (pieces.empty()) throw InputError("it lists no pieces=");
  return pieces;
}

}  // namespace gridlaw::protocol
