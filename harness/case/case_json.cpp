#include "harness/case/case_json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <utility>

#include <gridlaw/notation.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/limits.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

constexpr int case_format = 1;

template <class Read>
auto read_member(const Json& object, const char* key, Read read) {
  const Json& value = member(object, key);
  return at_place(key, [&] { return read(value); });
}

template <class Read>
auto read_optional(const Json& object, const char* key, Read read) {
  using Value = decltype(read_member(object, key, read));
  return object.contains(key) ? std::optional<Value>(read_member(object, key, read)) : std::nullopt;
}

double read_coordinate(const Json& value) {
  if (value == "NaN") return std::numeric_limits<double>::quiet_NaN();
  if (value == "Infinity") return HUGE_VAL;
  if (value == "-Infinity") return -HUGE_VAL;
  if (!value.is_number()) {
    throw InputError(R"(a coordinate is a number, "NaN" or "Infinity", not )" +
                     excerpt(value.dump()));
  }
  const double number = value.get<double>();
  if (!exact_cell(std::trunc(number), 0)) {
    throw InputError("the coordinate " + value.dump() + " is outside the range of 32-bit integers");
  }
  return number;
}

RawCell read_cell(const Json& pair) {
  if (!pair.is_array() || pair.size() != 2)
    throw InputError("expected [row, column], found " + excerpt(pair.dump()));
  return {read_coordinate(pair[0]), read_coordinate(pair[1])};
}

RawShape read_shape(const Json& list) {
  if (as_array(list).size() > limits::shape_offsets) {
    throw InputError("the shape has more than the limit of 1,024 offsets");
  }
  std::vector<RawCell> offsets;
  for (const Json& pair : list) offsets.push_back(read_cell(pair));
  return RawShape(std::move(offsets));
}

std::vector<RawShape> read_shapes(const Json& list) {
  std::vector<RawShape> shapes;
  for (const Json& shape : as_array(list)) shapes.push_back(read_shape(shape));
  return shapes;
}

Cell read_exact_cell(const Json& pair) {
  const std::optional<Cell> cell = read_cell(pair).exact();
  if (!cell) throw InputError(pair.dump() + " is not a pair of integers");
  return *cell;
}

std::string read_drawing(const Json& list, std::string_view marks = ".#") {
  std::vector<std::string> rows;
  for (const Json& row : as_array(list)) {
    rows.push_back(at_place(fmt::format("row {}", rows.size()), [&] { return as_string(row); }));
    if (const auto bad = rows.back().find_first_not_of(marks); bad != std::string::npos) {
      const std::string mark = rows.back().substr(bad, rows.back().find_first_of(marks, bad) - bad);
      throw InputError(fmt::format("row {}, column {} is {}, neither '.' nor '#'", rows.size() - 1,
                                   bad, excerpt(mark)));
    }
    if (rows.size() > max_side + 1 || rows.back().size() > max_side + 1) {
      throw InputError("the board is larger than the limit of 32x32");
    }
  }
  return join(rows, "/");
}

auto board_reader(const Rules& rules, std::string_view marks = ".#") {
  return [=](const Json& list) {
    const std::string drawing = read_drawing(list, marks);
    RawBoard board = RawBoard::parse(drawing);
    // Only parse_board() says what is wrong with rows that make no board.
    rules.require_fit(board.regular() ? board.board() : parse_board(drawing));
    return board;
  };
}

// The value of a key, by its type.

void read_value(const Json& value, std::int64_t& number) { number = as_integer(value); }
void read_value(const Json& value, std::uint64_t& count) {
  if (as_integer(value) < 0) throw InputError("a count cannot be negative");
  count = as_integer(value);
}
void read_value(const Json& value, Cell& cell) { cell = read_exact_cell(value); }
void read_value(const Json& list, std::vector<Cell>& set) {
  for (const Json& pair : as_array(list)) set.push_back(read_exact_cell(pair));
  set = as_set(std::move(set));
}
void read_value(const Json& list, RawBoard& board) {
  board = RawBoard::parse(read_drawing(list, ".#*"));
}
void read_value(const Json& list, RawShape& shape) { shape = read_shape(list); }
void read_value(const Json& list, std::vector<RawShape>& tray) { tray = read_shapes(list); }

/// A game takes its rules and scoring from the one before it unless it names its own.
Setup read_setup(const Json& object, Setup setup, bool has_board) {
  const auto rules = [](const Json& name) { return parse_rules(as_string(name)); };
  const auto scoring = [](const Json& name) {
    return Formula::parse(name == 1010 ? name.dump() : as_string(name));
  };
  const auto ragged = [](const Json& list) {
    RawBoard board = RawBoard::parse(read_drawing(list));
    if (board.regular()) throw InputError("the board is marked as ragged, but its rows are even");
    return board;
  };
  setup.rules = read_optional(object, "rules", rules).value_or(setup.rules);
  setup.scoring = read_optional(object, "scoring", scoring).value_or(setup.scoring);
  // Without the mark, uneven rows are far more likely to be a slip than a test.
  setup.board = !has_board ? setup.rules.empty_board()
                : read_optional(object, "ragged", as_boolean).value_or(false)
                    ? read_member(object, "board", ragged)
                    : read_member(object, "board", board_reader(setup.rules));
  return setup;
}

Expectation read_expectation(const Json& object, Verb verb) {
  // A key that the verb's reply never has would pass unseen, so it is refused.
  std::vector<std::string_view> keys{"answer", "board"};
  for_each_key([&](const char* name, auto /*member*/, Verbs of) {
    if (of.has(verb)) keys.emplace_back(name);
  });
  require_keys(object, keys);

  Expectation expect;
  expect.answer = read_optional(object, "answer", [](const Json& name) {
    const std::optional<Answer> answer = find_answer(as_string(name));
    if (!answer) throw InputError(excerpt(as_string(name)) + " is not yes, no, ok, skip or threw");
    return *answer;
  });
  const auto read_key = [&](const char* name, auto member, Verbs /*of*/) {
    if (object.contains(name))
      read_member(object, name,
                  [&](const Json& is) { read_value(is, (expect.*member).emplace()); });
  };
  read_key("board", &Expectation::board, {});
  for_each_key(read_key);
  return expect;
}

std::int32_t read_seed(const Json& value) {
  if (as_integer(value) < 0 || !std::in_range<std::int32_t>(as_integer(value)))
    throw InputError("a seed is from 0 to 2147483647");
  return static_cast<std::int32_t>(as_integer(value));
}

std::string read_action(const Json& value) {
  const std::string& name = as_string(value);
  if (name.empty() || name.find_first_of(" \t\n") != std::string::npos || printable(name) != name)
    throw InputError("the name of an action is one word, not " + excerpt(name));
  return name;
}

/// The keys that spell an argument.
std::vector<std::string_view> keys_of(Argument argument, Verb verb) {
  switch (argument) {
    case Argument::none: break;
    case Argument::rules: return {"rules", "scoring"};
    case Argument::board:
      if (verb == Verb::load) return {"board", "ragged"};
      return {"board"};
    case Argument::shape: return {"shape"};
    case Argument::anchor: return {"at"};
    case Argument::shapes: return {"shapes"};
    case Argument::action: return {"name"};
    case Argument::seed: return {"seed"};
  }
  return {};
}

void read_arguments(const Json& object, Step& step, Setup& current) {
  const VerbRow& row = row_of(step.verb);
  if (row.takes(Argument::rules)) {
    current = read_setup(object, current, row.takes(Argument::board));
    step.setup = std::make_shared<const Setup>(current);
  } else if (row.takes(Argument::board)) {
    step = arrange_step(read_member(object, "board", board_reader(current.rules)).board());
  }
  if (row.takes(Argument::shape)) step.shape = read_member(object, "shape", read_shape);
  if (row.takes(Argument::anchor)) step.at = read_member(object, "at", read_cell);
  if (row.takes(Argument::shapes)) step.shapes = read_member(object, "shapes", read_shapes);
  if (row.takes(Argument::action)) step.action = read_member(object, "name", read_action);
  if (row.takes(Argument::seed)) step.seed = read_member(object, "seed", read_seed);
  if (step.verb == Verb::tray && (step.shapes.empty() || step.shapes.size() > limits::tray_pieces))
    throw InputError("shapes: a tray holds one to three pieces");
}

Step read_step(const Json& object, Setup& current) {
  const auto read_verb = [](const Json& name) { return parse_verb(as_string(name)); };
  Step step{.verb = read_member(object, "do", read_verb)};
  std::vector<std::string_view> keys{"do", "expect", "seen", "note"};
  for (const Argument argument : row_of(step.verb).arguments)
    std::ranges::copy(keys_of(argument, step.verb), std::back_inserter(keys));
  require_keys(object, keys);
  read_optional(object, "note", as_string);
  read_arguments(object, step, current);

  const auto read_keys = [&](const Json& reply) { return read_expectation(reply, step.verb); };
  if (const auto seen = read_optional(object, "seen", read_keys))
    step.seen = std::make_shared<const Reply>(expected_reply(*seen, {}, {}));
  if (const auto expect = read_optional(object, "expect", read_keys)) {
    for (const char* key : {"board", "shows"}) {
      at_place("expect",
               [&] { read_optional(object["expect"], key, board_reader(current.rules, ".#*")); });
    }
    step.expect = std::make_shared<const Expectation>(*expect);
  }
  return step;
}

Json coordinate_json(double value) {
  if (const auto whole = exact_cell(value, 0)) return whole->row;
  if (std::isfinite(value)) return value;
  std::string word;
  append_coordinate(word, value);
  return word;
}

Json cell_json(RawCell cell) {
  return Json::array({coordinate_json(cell.row), coordinate_json(cell.col)});
}

template <class Cells>
Json cells_json(const Cells& cells) {
  Json list = Json::array();
  for (const RawCell cell : cells) list.push_back(cell_json(cell));
  return list;
}

Json value_json(std::integral auto number) { return number; }
Json value_json(Cell cell) { return cell_json(cell); }
Json value_json(const std::vector<Cell>& cells) { return cells_json(cells); }
Json value_json(const RawBoard& board) { return board.rows(); }
Json value_json(const RawShape& shape) { return cells_json(shape.offsets()); }
Json value_json(const std::vector<RawShape>& shapes) {
  Json list = Json::array();
  for (const RawShape& shape : shapes) list.push_back(value_json(shape));
  return list;
}

void write_extras(Json& object, const Extras& extras, Verbs verbs = Verbs::all()) {
  for_each_key([&](const char* name, auto member, Verbs of) {
    if (extras.*member && of.has_any(verbs)) object[name] = value_json(*(extras.*member));
  });
}

void write_rules(Json& object, const Setup& setup, const Setup* previous) {
  if (previous == nullptr || setup.rules != previous->rules) object["rules"] = setup.rules.name();
  if (setup.scoring != (previous != nullptr ? previous->scoring : Formula()))
    object["scoring"] = setup.scoring.text();
}

void write_board(Json& object, const RawBoard& board) {
  if (!board.regular()) object["ragged"] = true;
  object["board"] = board.rows();
}

/// What the engine showed, if a file can hold it.
void write_seen(Json& object, const Step& step) {
  if (!step.seen || is_death(step.seen->answer) || !step.seen->board.regular()) return;
  Json& seen = object["seen"] = {{"answer", to_text(step.seen->answer)}};
  write_extras(seen, *step.seen, {step.verb});
  seen["board"] = step.seen->board.rows();
}

Json step_json(const Step& step, const Setup& current) {
  const VerbRow& row = row_of(step.verb);
  Json object{{"do", row.name}};
  if (row.takes(Argument::rules)) write_rules(object, *step.setup, &current);
  if (row.takes(Argument::board))
    write_board(object, step.setup ? step.setup->board : *step.arranged);
  if (row.takes(Argument::shape)) object["shape"] = value_json(step.shape);
  if (row.takes(Argument::anchor)) object["at"] = cell_json(step.at);
  if (row.takes(Argument::shapes)) object["shapes"] = value_json(step.shapes);
  if (row.takes(Argument::action)) object["name"] = step.action;
  if (row.takes(Argument::seed)) object["seed"] = step.seed;
  if (step.expect) {
    Json& expect = object["expect"] = Json::object();
    if (step.expect->answer) expect["answer"] = to_text(*step.expect->answer);
    write_extras(expect, *step.expect);
    if (step.expect->board) expect["board"] = step.expect->board->rows();
  }
  write_seen(object, step);
  return object;
}

}  // namespace

Verb parse_verb(std::string_view name) {
  if (const std::optional<Verb> verb = find_verb(name)) return *verb;
  const std::string hint = suggestion(name, {verb_names.begin(), verb_names.end()});
  throw InputError(
      excerpt(name) + " is not a verb" +
      (hint.empty() ? ": they are " + join({verb_names.begin(), verb_names.end()}, ", ") : hint));
}

Case case_from_json(const Json& object) {
  // A newer format may have newer keys, and is the more useful thing to be told.
  require_format(object, case_format);
  require_keys(object,
               {"format", "$schema", "note", "rules", "scoring", "ragged", "board", "steps"});
  member(object, "rules");
  const Json& steps = member(object, "steps");
  if (at_place("steps", [&] { return as_array(steps).size(); }) > limits::case_steps) {
    throw InputError("steps: there are more than the limit of 100,000");
  }
  // Nothing is asked on the board of a case that begins with a dealt game, so it is not loaded.
  const bool loads = steps.empty() || !steps[0].contains("do") || steps[0]["do"] != "new";
  Setup current = read_setup(object, {}, loads || object.contains("board"));
  Case script{.note = read_optional(object, "note", as_string).value_or("")};
  if (loads) script.steps.push_back(load_step(current));
  for (std::size_t i = 0; i < steps.size(); ++i) {
    script.steps.push_back(
        at_place(fmt::format("step {}", i + 1), [&] { return read_step(steps[i], current); }));
  }
  return script;
}

Reply reply_from_json(const Json& object) {
  const auto text = [&](const char* key) {
    return read_optional(object, key, as_string).value_or("");
  };
  const auto* answer = std::ranges::find(answer_names, text("answer"));
  if (answer == answer_names.end()) throw InputError(excerpt(text("answer")) + " is not an answer");
  Reply reply{.answer = static_cast<Answer>(answer - answer_names.begin()), .error = text("error")};
  // An engine may have shown a board of any size, which no case file can hold.
  const auto board = [](const Json& rows) {
    return RawBoard::parse(rows.empty() ? "-" : join(rows.get<std::vector<std::string>>(), "/"));
  };
  reply.board = read_optional(object, "board", board).value_or(RawBoard());
  reply.shows = read_optional(object, "shows", board);
  for_each_key([&](const char* name, auto member, Verbs /*of*/) {
    if (object.contains(name) && !(reply.*member))
      read_value(object[name], (reply.*member).emplace());
  });
  if (object.contains("broken") || object.contains("where"))
    reply.remarks = std::make_shared<const Remarks>(Remarks{text("broken"), text("where")});
  return reply;
}

Json to_json(const Case& script) {
  Json object{{"format", case_format}};
  if (!script.note.empty()) object["note"] = script.note;
  const Setup* current = &script.setup();
  write_rules(object, *current, nullptr);
  write_board(object, current->board);
  Json& steps = object["steps"] = Json::array();
  const bool in_heading = script.steps.front().verb == Verb::load;
  for (const Step& step : std::span(script.steps).subspan(in_heading ? 1 : 0)) {
    steps.push_back(step_json(step, *current));
    if (step.setup) current = step.setup.get();
  }
  return object;
}

Json to_json(const std::vector<Cell>& cells) { return cells_json(cells); }

Json to_json(const Reply& reply) {
  Json object{{"answer", to_text(reply.answer)}};
  if (!reply.error.empty()) object["error"] = reply.error;
  if (reply.remarks && !reply.remarks->broken.empty()) object["broken"] = reply.remarks->broken;
  if (reply.remarks && !reply.remarks->where.empty()) object["where"] = reply.remarks->where;
  write_extras(object, reply);
  if (!is_death(reply.answer)) object["board"] = reply.board.rows();
  return object;
}

}  // namespace gridlaw
