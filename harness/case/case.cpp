#include "harness/case/case.hpp"

#include <algorithm>
#include <utility>

namespace gridlaw {
namespace {

template <class Value>
bool same_value(const Value& a, const Value& b) {
  return a == b;
}

bool same_value(const std::vector<RawShape>& a, const std::vector<RawShape>& b) {
  return same_pieces(a, b);
}

bool same_answer(Verb verb, Answer a, Answer b) {
  if (is_death(a) || is_death(b)) return a == b;
  const auto says_nothing = [](Answer answer) {
    return answer == Answer::ok || answer == Answer::threw;
  };
  if (verb == Verb::clear) return true;
  if ((verbs::committing.has(verb) || verb == Verb::undo) && (says_nothing(a) || says_nothing(b)))
    return true;
  if (verb == Verb::hover && (a == Answer::ok || b == Answer::ok)) return true;
  if (verb == Verb::moves) return true;  // Its anchors are its answer.
  return (a == Answer::threw ? Answer::no : a) == (b == Answer::threw ? Answer::no : b);
}

}  // namespace

Step load_step(Setup setup) {
  return {.verb = Verb::load, .setup = std::make_shared<const Setup>(std::move(setup))};
}

Step new_game_step(const Rules& rules, std::int32_t seed, Formula scoring) {
  Step step = load_step({rules, rules.empty_board(), std::move(scoring)});
  step.verb = Verb::new_game;
  step.seed = seed;
  return step;
}

Step arrange_step(const Board& board) {
  return {.verb = Verb::arrange, .arranged = std::make_shared<const Board>(board)};
}

std::size_t game_start(const Case& script, std::size_t step) {
  while (!verbs::opening.has(script.steps[step].verb)) --step;
  return step;
}

bool is_dealt(const Case& script, std::size_t step) {
  return script.steps[game_start(script, step)].verb == Verb::new_game;
}

bool has_dealt_game(const Case& script) {
  return std::ranges::find(script.steps, Verb::new_game, &Step::verb) != script.steps.end();
}

Case up_to(const Case& script, std::size_t step) {
  const auto first = script.steps.begin();
  return {{first, first + static_cast<std::ptrdiff_t>(step) + 1}, script.note};
}

std::vector<Cell> as_set(std::vector<Cell> anchors) {
  std::ranges::sort(anchors);
  anchors.erase(std::unique(anchors.begin(), anchors.end()), anchors.end());
  return anchors;
}

bool same_pieces(const std::vector<RawShape>& a, const std::vector<RawShape>& b) {
  return std::ranges::is_permutation(a, b, &RawShape::same_cells);
}

const char* difference(Verb verb, const Reply& a, const Reply& b) {
  if (!same_answer(verb, a.answer, b.answer)) return "answer";
  if (is_death(a.answer)) return nullptr;
  if (a.board != b.board) return "board";
  const char* first = nullptr;
  for_each_key([&](const char* name, auto key, Verbs /*of*/) {
    if (first == nullptr && a.*key && b.*key && !same_value(*(a.*key), *(b.*key))) first = name;
  });
  return first;
}

Reply expected_reply(const Expectation& expect, const RawBoard& unchanged, const Reply& got) {
  return {expect, expect.answer.value_or(got.answer), expect.board.value_or(unchanged)};
}

Case expecting(Case script, const Transcript& right) {
  bool dealt = false;
  for (std::size_t index = 0; index < script.steps.size(); ++index) {
    Step& step = script.steps[index];
    step.expect.reset();
    if (step.setup) dealt = step.verb == Verb::new_game;
    if (step.setup || dealt) continue;
    const Reply& reply = right[index];
    Expectation expect{reply, reply.answer, std::nullopt};
    if (reply.board != right[index - 1].board) expect.board = reply.board;
    if (step.verb == Verb::tray) expect.tray.reset();
    step.expect = std::make_shared<const Expectation>(std::move(expect));
  }
  return script;
}

}  // namespace gridlaw
