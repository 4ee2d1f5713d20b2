#include "harness/case/case.hpp"

#include <algorithm>
#include <utility>

namespace gridlaw {
namespace {

template <class Value>
bool both_and_unequal(const std::optional<Value>& a, const std::optional<Value>& b) {
  return a && b && *a != *b;
}

bool same_answer(Verb verb, Answer a, Answer b) {
  if (is_death(a) || is_death(b)) return a == b;
  const auto says_nothing = [](Answer answer) {
    return answer == Answer::ok || answer == Answer::threw;
  };
  if (verb == Verb::clear) return true;
  if ((verbs::committing.has(verb) || verb == Verb::undo) && (says_nothing(a) || says_nothing(b)))
    return true;
  if (verb == Verb::moves) return true;  // Its anchors are its answer.
  return (a == Answer::threw ? Answer::no : a) == (b == Answer::threw ? Answer::no : b);
}

}  // namespace

Step load_step(Setup setup) {
  return {.verb = Verb::load, .setup = std::make_shared<const Setup>(std::move(setup))};
}

std::size_t game_start(const Case& script, std::size_t step) {
  while (script.steps[step].verb != Verb::load) --step;
  return step;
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
  if (both_and_unequal(a.anchors, b.anchors)) return "anchors";
  if (both_and_unequal(a.nodes, b.nodes)) return "nodes";
  if (both_and_unequal(a.lines, b.lines)) return "lines";
  if (both_and_unequal(a.points, b.points)) return "points";
  if (both_and_unequal(a.shows, b.shows)) return "shows";
  if (a.tray && b.tray && !same_pieces(*a.tray, *b.tray)) return "tray";
  return nullptr;
}

Reply expected_reply(const Expectation& expect, const RawBoard& unchanged, const Reply& got) {
  return {expect, expect.answer.value_or(got.answer), expect.board.value_or(unchanged), {}};
}

}  // namespace gridlaw
