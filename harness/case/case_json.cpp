#include "harness/case/case_json.hpp"

#include <fmt/format.h>

#include <cmath>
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

std::vector<Cell> read_anchors(const Json& list) {
  std::vector<Cell> anchors;
  for (const Json& pair : as_array(list)) {
    const std::optional<Cell> anchor = read_cell(pair).exact();
    if (!anchor) throw InputError(pair.dump() + " is not a pair of integers");
    anchors.push_back(*anchor);
  }
  return as_set(std::move(anchors));
}

std::string read_drawing(const Json& list) {
  std::vector<std::string> rows;
  for (const Json& row : as_array(list)) {
    rows.push_back(at_place(fmt::format("row {}", rows.size()), [&] { return as_string(row); }));
    if (const auto bad = rows.back().find_first_not_of(".#"); bad != std::string::npos) {
      const std::string mark = rows.back().substr(bad, rows.back().find_first_of(".#", bad) - bad);
      throw InputError(fmt::format("row {}, column {} is {}, neither '.' nor '#'", rows.size() - 1,
                                   bad, excerpt(mark)));
    }
    if (rows.size() > max_side + 1 || rows.back().size() > max_side + 1) {
      throw InputError("the board is larger than the limit of 32x32");
    }
  }
  return join(rows, "/");
}

auto board_reader(const Rules& rules) {
  return [rules](const Json& list) {
    const Board board = parse_board(read_drawing(list));
    rules.require_fit(board);
    return RawBoard(board);
  };
}

/// A load takes its rules and scoring from the game before it unless it names its own.
Setup read_setup(const Json& object, Setup setup) {
  const auto rules = [](const Json& name) { return parse_rules(as_string(name)); };
  const auto scoring = [](const Json& name) {
    return parse_scoring_or_none(name.is_number() ? name.dump() : as_string(name));
  };
  const auto ragged = [](const Json& list) {
    RawBoard board = RawBoard::parse(read_drawing(list));
    if (board.regular()) throw InputError("the board is marked as ragged, but its rows are even");
    return board;
  };
  setup.rules = read_optional(object, "rules", rules).value_or(setup.rules);
  setup.scoring = read_optional(object, "scoring", scoring).value_or(setup.scoring);
  // Without the mark, uneven rows are far more likely to be a slip than a test.
  setup.board = read_optional(object, "ragged", as_boolean).value_or(false)
                    ? read_member(object, "board", ragged)
                    : read_member(object, "board", board_reader(setup.rules));
  return setup;
}

Expectation read_expectation(const Json& object, Verb verb, const Rules& rules) {
  // A key that the verb's reply never has would pass unseen, so it is refused.
  std::vector<std::string_view> keys{"answer", "board", "tray"};
  if (verbs::clearing.has(verb) || verb == Verb::place)
    keys.insert(keys.end(), {"lines", "points"});
  if (verb == Verb::moves) keys.emplace_back("anchors");
  if (verb == Verb::hover) keys.emplace_back("shows");
  if (verb == Verb::perft) keys.emplace_back("nodes");
  require_keys(object, keys);

  Expectation expect;
  expect.answer = read_optional(object, "answer", [](const Json& name) {
    const std::optional<Answer> answer = find_answer(as_string(name));
    if (!answer) throw InputError(excerpt(as_string(name)) + " is not yes, no, ok, skip or threw");
    return *answer;
  });
  expect.board = read_optional(object, "board", board_reader(rules));
  expect.shows = read_optional(object, "shows", board_reader(rules));
  expect.lines = read_optional(object, "lines", as_integer);
  expect.points = read_optional(object, "points", as_integer);
  expect.nodes = read_optional(object, "nodes", [](const Json& count) {
    if (as_integer(count) < 0) throw InputError("a count cannot be negative");
    return static_cast<std::uint64_t>(as_integer(count));
  });
  expect.anchors = read_optional(object, "anchors", read_anchors);
  expect.tray = read_optional(object, "tray", read_shapes);
  return expect;
}

Verb read_verb(const Json& name) { return parse_verb(as_string(name)); }

Step read_step(const Json& object, Setup& current) {
  Step step{.verb = read_member(object, "do", read_verb)};
  std::vector<std::string_view> keys{"do", "expect", "note"};
  if (verbs::with_shape.has(step.verb)) keys.emplace_back("shape");
  if (verbs::with_anchor.has(step.verb)) keys.emplace_back("at");
  if (verbs::with_shapes.has(step.verb)) keys.emplace_back("shapes");
  if (step.verb == Verb::load) keys.insert(keys.end(), {"board", "rules", "scoring", "ragged"});
  require_keys(object, keys);
  read_optional(object, "note", as_string);

  if (step.verb == Verb::load) step = load_step(current = read_setup(object, current));
  if (verbs::with_shape.has(step.verb)) step.shape = read_member(object, "shape", read_shape);
  if (verbs::with_anchor.has(step.verb)) step.at = read_member(object, "at", read_cell);
  if (verbs::with_shapes.has(step.verb)) step.shapes = read_member(object, "shapes", read_shapes);
  if (step.verb == Verb::tray &&
      (step.shapes.empty() || step.shapes.size() > limits::tray_pieces)) {
    throw InputError("shapes: a tray holds one to three pieces");
  }
  if (object.contains("expect")) {
    step.expect = read_member(object, "expect", [&](const Json& expect) {
      return std::make_shared<const Expectation>(
          read_expectation(expect, step.verb, current.rules));
    });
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

Json shapes_json(const std::vector<RawShape>& shapes) {
  Json list = Json::array();
  for (const RawShape& shape : shapes) list.push_back(cells_json(shape.offsets()));
  return list;
}

void write_extras(Json& object, const Extras& extras) {
  if (extras.lines) object["lines"] = *extras.lines;
  if (extras.points) object["points"] = *extras.points;
  if (extras.nodes) object["nodes"] = *extras.nodes;
  if (extras.anchors) object["anchors"] = cells_json(*extras.anchors);
  if (extras.shows) object["shows"] = extras.shows->rows();
  if (extras.tray) object["tray"] = shapes_json(*extras.tray);
}

void write_setup(Json& object, const Setup& setup, const Setup* previous) {
  if (previous == nullptr || setup.rules != previous->rules) object["rules"] = setup.rules.name();
  if (setup.scoring != (previous != nullptr ? previous->scoring : Scoring::none)) {
    object["scoring"] = to_text(setup.scoring);
  }
  if (!setup.board.regular()) object["ragged"] = true;
  object["board"] = setup.board.rows();
}

Json step_json(const Step& step, const Setup& current) {
  Json object{{"do", to_text(step.verb)}};
  if (step.verb == Verb::load) write_setup(object, *step.setup, &current);
  if (verbs::with_shape.has(step.verb)) object["shape"] = cells_json(step.shape.offsets());
  if (verbs::with_anchor.has(step.verb)) object["at"] = cell_json(step.at);
  if (verbs::with_shapes.has(step.verb)) object["shapes"] = shapes_json(step.shapes);
  if (step.expect) {
    Json& expect = object["expect"] = Json::object();
    if (step.expect->answer) expect["answer"] = to_text(*step.expect->answer);
    write_extras(expect, *step.expect);
    if (step.expect->board) expect["board"] = step.expect->board->rows();
  }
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

Scoring parse_scoring_or_none(std::string_view name) {
  return name == "none" ? Scoring::none : parse_scoring(name);
}

Case case_from_json(const Json& object) {
  // A newer format may have newer keys, and is the more useful thing to be told.
  require_format(object, case_format);
  require_keys(object,
               {"format", "$schema", "note", "rules", "scoring", "ragged", "board", "steps"});
  member(object, "rules");
  Setup current = read_setup(object, {});
  Case script{{load_step(current)}, read_optional(object, "note", as_string).value_or("")};

  const Json& steps = member(object, "steps");
  if (at_place("steps", [&] { return as_array(steps).size(); }) > limits::case_steps) {
    throw InputError("steps: there are more than the limit of 100,000");
  }
  for (const Json& step : steps) {
    const std::string place = fmt::format("step {}", script.steps.size());
    script.steps.push_back(at_place(place, [&] { return read_step(step, current); }));
  }
  return script;
}

Json to_json(const Case& script) {
  Json object{{"format", case_format}};
  if (!script.note.empty()) object["note"] = script.note;
  const Setup* current = &script.setup();
  write_setup(object, *current, nullptr);
  Json& steps = object["steps"] = Json::array();
  for (const Step& step : std::span(script.steps).subspan(1)) {
    steps.push_back(step_json(step, *current));
    if (step.setup) current = step.setup.get();
  }
  return object;
}

Json to_json(const Reply& reply) {
  Json object{{"answer", to_text(reply.answer)}};
  if (!reply.error.empty()) object["error"] = reply.error;
  write_extras(object, reply);
  if (!is_death(reply.answer)) object["board"] = reply.board.rows();
  return object;
}

}  // namespace gridlaw
