#include "harness/admission.hpp"

#include <algorithm>

#include "harness/table.hpp"

namespace gridlaw {
namespace {

/// How far off the board a dragged piece can be let go.
constexpr int reach = 5;

bool player_can_meet(const Table& table, const Step& step) {
  const auto is_piece = [&](const RawShape& shape) { return table.catalogue().has(shape); };
  if (verbs::with_shape.has(step.verb) && !is_piece(step.shape)) return false;
  if (!std::ranges::all_of(step.shapes, is_piece)) return false;
  if (verbs::with_anchor.has(step.verb)) {
    const std::optional<Cell> at = step.at.exact();
    if (!at || at->row < -reach || at->col < -reach || at->row >= table.rules().rows() + reach ||
        at->col >= table.rules().cols() + reach) {
      return false;
    }
  }
  // A line is complete only between the two halves of a move.
  return step.verb == Verb::clear ||
         (!table.ragged() && masks::complete_lines(table.rules(), table.board()).count == 0);
}

/// Whether later steps would find another board if this one were left out.
bool changes_the_board(Table table, const Step& step) {
  const Board before = table.board();
  table.apply(step);
  return table.board() != before;
}

/// Points under another profile are no expectation of this engine.
Step without_points(Step step) {
  if (!step.expect || !step.expect->points) return step;
  Expectation expect = *step.expect;
  expect.points.reset();
  step.expect = std::make_shared<const Expectation>(std::move(expect));
  return step;
}

}  // namespace

Severity severity_of(const Offer& offer, const Case& script, std::size_t step) {
  Table table(offer);
  for (const Step& next : std::span(script.steps).first(step + 1)) {
    // A load is judged by the board that it brings, any other step by the board that it finds.
    if (next.verb == Verb::load) table.apply(next);
    if (!player_can_meet(table, next)) return Severity::robustness;
    if (next.verb != Verb::load) table.apply(next);
  }
  return Severity::rule;
}

bool is_welcome(const Offer& offer, const Case& script) {
  Table table(offer);
  for (const Step& step : script.steps) {
    if (!table.welcomes(step)) return false;
    table.apply(step);
  }
  return true;
}

Admitted admit(const Offer& offer, const Case& written) {
  Admitted admitted{.script = {.note = written.note}};
  Table table(offer);
  const char* rest_of_game = nullptr;
  Verbs dependent;
  bool same_scoring = true;
  for (std::size_t number = 0; number < written.steps.size(); ++number) {
    Step step = written.steps[number];
    if (step.verb == Verb::load) {
      rest_of_game = nullptr;
      dependent = {};
      const Scoring named = step.setup->scoring;
      const Scoring played = offer.profile().scoring.value_or(named);
      same_scoring = named == played || named == Scoring::none;
      step.setup = load_step({step.setup->rules, step.setup->board, played}).setup;
    }
    const char* reason = rest_of_game != nullptr ? rest_of_game : table.refusal(step);
    if (reason == nullptr && dependent.has(step.verb))
      reason = "it depends on a step that was not sent";
    if (reason == nullptr) {
      table.apply(step);
      if (step.verb == Verb::hover) dependent = dependent.without({Verb::drop});
      admitted.script.steps.push_back(same_scoring ? step : without_points(step));
      admitted.numbers.push_back(number);
      continue;
    }

    admitted.omitted.push_back({number, reason});
    if (rest_of_game != nullptr) continue;
    const bool unknown_drop =
        step.verb == Verb::drop && (dependent.has(Verb::drop) || table.hovered());
    const bool stale_tray = step.verb == Verb::tray && table.dealt();
    if (step.verb == Verb::load || step.verb == Verb::undo || unknown_drop || stale_tray ||
        changes_the_board(table, step)) {
      rest_of_game = reason;
    }
    if (step.verb == Verb::hover) dependent.add(Verb::drop);
  }
  return admitted;
}

}  // namespace gridlaw
