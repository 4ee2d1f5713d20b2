#include "harness/model/admission.hpp"

#include <algorithm>

#include "harness/model/game_model.hpp"

namespace gridlaw {
namespace {

/// How far off the board a dragged piece can be let go.
constexpr int reach = 5;

bool player_can_meet(const GameModel& model, const Step& step) {
  const auto is_piece = [&](const RawShape& shape) {
    return model.dealt() || model.catalogue().has(shape);
  };
  if (verbs::with_shape.has(step.verb) && !is_piece(step.shape)) return false;
  if (!std::ranges::all_of(step.shapes, is_piece)) return false;
  if (verbs::with_anchor.has(step.verb)) {
    const std::optional<Cell> at = step.at.exact();
    if (!at || at->row < -reach || at->col < -reach || at->row >= model.rules().rows() + reach ||
        at->col >= model.rules().cols() + reach) {
      return false;
    }
  }
  // A line is complete only between the two halves of a move.
  return step.verb == Verb::clear || model.dealt() ||
         (!model.ragged() && masks::complete_lines(model.rules(), model.board()).count == 0);
}

/// Whether later steps would find another board if this one were left out.
bool changes_the_board(GameModel model, const Step& step) {
  const Board before = model.board();
  model.apply(step);
  return model.board() != before;
}

/// Points under another formula are no expectation of this engine.
Step without_points(Step step) {
  if (!step.expect) return step;
  Expectation expect = *step.expect;
  expect.points = expect.score = std::nullopt;
  step.expect = std::make_shared<const Expectation>(std::move(expect));
  return step;
}

}  // namespace

Severity severity_of(const Offer& offer, const Case& script, std::size_t step) {
  GameModel model(offer);
  for (const Step& next : std::span(script.steps).first(step + 1)) {
    // A load is judged by the board that it brings, any other step by the board that it finds.
    if (next.setup) model.apply(next);
    if (!player_can_meet(model, next)) return Severity::robustness;
    if (!next.setup) model.apply(next);
  }
  return Severity::rule;
}

bool is_welcome(const Offer& offer, const Case& script) {
  GameModel model(offer);
  for (const Step& step : script.steps) {
    if (!step.setup && model.dealt()) continue;
    if (!model.welcomes(step)) return false;
    model.apply(step);
  }
  return true;
}

Admitted admit(const Offer& offer, const Case& written) {
  Admitted admitted{.script = {.note = written.note}};
  GameModel model(offer);
  const char* rest_of_game = nullptr;
  Verbs dependent;
  bool same_scoring = true;
  for (std::size_t number = 0; number < written.steps.size(); ++number) {
    Step step = written.steps[number];
    if (step.setup) {
      rest_of_game = nullptr;
      dependent = {};
      const Formula named = step.setup->scoring;
      const Formula played = offer.profile().scoring.value_or(named);
      same_scoring = named == played || !named;
      step.setup = load_step({step.setup->rules, step.setup->board, played}).setup;
    }
    const char* reason = rest_of_game;
    if (reason == nullptr && (step.setup || !model.dealt())) reason = model.refusal(step);
    if (reason == nullptr && dependent.has(step.verb))
      reason = "it depends on a step that was not sent";
    if (reason == nullptr) {
      if (step.setup || !model.dealt()) model.apply(step);
      if (step.verb == Verb::hover) dependent = dependent.without({Verb::drop});
      admitted.script.steps.push_back(same_scoring ? step : without_points(step));
      admitted.numbers.push_back(number);
      continue;
    }

    admitted.omitted.push_back({number, reason});
    if (rest_of_game != nullptr) continue;
    const bool unknown_drop =
        step.verb == Verb::drop && (dependent.has(Verb::drop) || model.hovered());
    const bool stale_tray = step.verb == Verb::tray && model.has_tray();
    if (step.setup || step.verb == Verb::undo || unknown_drop || stale_tray ||
        changes_the_board(model, step)) {
      rest_of_game = reason;
    }
    if (step.verb == Verb::hover) dependent.add(Verb::drop);
  }
  return admitted;
}

}  // namespace gridlaw
