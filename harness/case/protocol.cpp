#include "harness/case/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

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

template <class Number>
Number read_number(std::string_view text) {
  if (const auto number = parse_number<Number>(text)) return *number;
  // Engines that count in floating point print 12.0.
  if (text.ends_with(".0")) return read_number<Number>(text.substr(0, text.size() - 2));
  throw InputError(excerpt(text) + " is not an integer in range");
}

Cell read_cell(std::string_view pair) {
  const auto row = read_number<std::int32_t>(take_until(pair, ','));
  return {row, read_number<std::int32_t>(pair)};
}

std::vector<Cell> read_cells(std::string_view text) {
  std::vector<Cell> cells;
  if (text == "-") return cells;
  cells.reserve(text.size() / 4 + 1);
  while (!text.empty()) cells.push_back(read_cell(take_until(text, ';')));
  return cells;
}

Shape read_shape(std::string_view text) {
  Shape shape = read_cells(text);
  if (shape.size() > limits::shape_offsets)
    throw InputError("a shape has more than the limit of 1,024 offsets");
  return shape;
}

/// Every reply repeats its tray, and preparing a shape takes longer than judging a move.
const RawShape& remembered_shape(std::string_view text) {
  thread_local std::map<std::string, RawShape, std::less<>> known;
  if (const auto found = known.find(text); found != known.end()) return found->second;
  if (known.size() >= 256) known.clear();
  return known.emplace(text, read_shape(text)).first->second;
}

// The value of a key, by its type.

template <class Number>
void read_value(std::string_view text, Number& number) {
  number = read_number<Number>(text);
}
void read_value(std::string_view text, Cell& cell) { cell = read_cell(text); }
void read_value(std::string_view text, std::vector<Cell>& set) { set = as_set(read_cells(text)); }
void read_value(std::string_view text, RawBoard& board) { board = RawBoard::parse(text); }
void read_value(std::string_view text, RawShape& shape) { shape = remembered_shape(text); }
void read_value(std::string_view text, std::vector<RawShape>& tray) {
  tray.reserve(limits::tray_pieces);
  while (!text.empty()) {
    // A spent slot may be written as the empty shape.
    const RawShape& piece = remembered_shape(take_until(text, '|'));
    if (piece.size() > 0) tray.push_back(piece);
  }
}

std::string read_line(std::string_view value, std::size_t most) {
  return one_line(percent_decoded(value.substr(0, most)));
}

std::string read_picture(std::string_view value) {
  const auto is_base64 = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '+' || c == '/' || c == '=';
  };
  if (!std::ranges::all_of(value, is_base64)) throw InputError("it is not base64");
  return std::string(value);
}

Answer read_answer(std::string_view& body) {
  const std::string_view word = take_word(body);
  if (const std::optional<Answer> answer = find_answer(word)) return *answer;
  throw InputError(excerpt(word) + " is not an answer: there are yes, no, ok, skip and threw");
}

/// Refuses a reply that lacks what its request calls for, and settles what it may leave open.
void require_sense(Verb verb, const Step& game, bool has_board, Reply& reply) {
  // A ragged board may leave none to read, and a hurried move is not looked at.
  const bool shown =
      reply.answer != Answer::skip && game.setup->board.regular() && verb != Verb::hurry;
  if (shown && !has_board)
    throw InputError("it has no board=, which every reply carries from the first load on");
  if (shown && game.verb == Verb::new_game && !reply.tray && reply.answer != Answer::threw)
    throw InputError("it has no tray=, which every reply carries after `new` (tray=- for none)");
  if (reply.answer == Answer::yes && !verbs::answered_yes_or_no.has(verb))
    reply.answer = Answer::ok;
  const bool ok = reply.answer == Answer::ok;
  // A page cannot tell whether its preview is meant as a yes.
  if (ok && verbs::questions.has(verb) && (verb != Verb::hover || game.verb != Verb::new_game))
    throw InputError(fmt::format("`{}` is answered yes or no, not ok", to_text(verb)));
  if (ok && verb == Verb::perft && !reply.nodes) throw InputError("it has no nodes=");
  if (ok && verb == Verb::moves && !reply.anchors)
    throw InputError("it has no anchors= (write anchors=- for none)");
  if (reply.answer == Answer::yes && verb == Verb::hint && (!reply.shape || !reply.at))
    throw InputError("a hint is answered `yes shape=SHAPE at=ROW,COL`, or `no`");
  if (verb == Verb::moves && !reply.anchors) reply.anchors.emplace();
}

void append_argument(std::string& out, Argument argument, const Step& step) {
  const auto word = [&](std::string_view text) { out.append(1, ' ').append(text); };
  switch (argument) {
    case Argument::none: break;
    case Argument::rules: word(step.setup->rules.name()); break;
    case Argument::board:
      word(step.setup ? step.setup->board.text() : to_text(*step.arranged));
      break;
    case Argument::shape: word(step.shape.text()); break;
    case Argument::anchor:
      append_coordinate(out += ' ', step.at.row);
      append_coordinate(out += ' ', step.at.col);
      break;
    case Argument::shapes:
      for (const RawShape& shape : step.shapes) word(shape.text());
      break;
    case Argument::action: word(step.action); break;
    case Argument::seed: word(std::to_string(step.seed)); break;
  }
}

}  // namespace

void for_each_pair(std::string_view words,
                   const std::function<void(std::string_view, std::string_view)>& visit) {
  while (!words.empty()) {
    std::string_view value = take_word(words);
    const std::string_view key = take_until(value, '=');
    try {
      visit(key, value);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}=: {}", key, error.what()));
    }
  }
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

std::string_view after_ok(std::string_view body) {
  const Answer answer = read_answer(body);
  if (answer != Answer::ok)
    throw InputError(fmt::format("the answer must be ok, not {}", to_text(answer)));
  return body;
}

void append_request(std::string& out, const Step& step) {
  out += to_text(step.verb);
  for (const Argument argument : row_of(step.verb).arguments) append_argument(out, argument, step);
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

void parse_reply(std::string_view body, Verb verb, const Step& game, Reply& reply) {
  reply.answer = read_answer(body);
  bool has_board = false;
  Remarks remarks;
  for_each_pair(body, [&](std::string_view key, std::string_view value) {
    for_each_key([&](std::string_view name, auto member, Verbs /*of*/) {
      if (key == name) read_value(value, (reply.*member).emplace());
    });
    if (key == "board") read_value(value, reply.board);
    has_board |= key == "board";
    if (key == "error") reply.error = read_line(value, 600);
    if (key == "broken") remarks.broken = read_line(value, 100);
    if (key == "where") remarks.where = read_line(value, 600);
    if (key == "picture") remarks.picture = read_picture(value);
    if (key == "near") remarks.near = value;
  });
  if (remarks != Remarks()) reply.remarks = std::make_shared<const Remarks>(std::move(remarks));
  require_sense(verb, game, has_board, reply);
}

std::vector<Shape> parse_pieces(std::string_view body) {
  if (std::string_view rest = body; read_answer(rest) == Answer::skip) return {};
  std::vector<Shape> pieces;
  for_each_pair(after_ok(body), [&](std::string_view key, std::string_view value) {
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
