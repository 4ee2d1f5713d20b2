// A case in other terms: as its right replies, or as a loaded game.
#include <cmath>

#include "harness/model/game_model.hpp"

namespace gridlaw {
namespace {

/// All of the right reply but the position that it leaves.
Reply right_answer(const GameModel& model, const Step& step, const Effect& effect) {
  Reply reply;
  if (verbs::validating.has(step.verb) || step.verb == Verb::hurry)
    reply.answer = yes_or_no(effect.legal());
  const bool turn = verbs::turns.has(step.verb) && effect.legal();
  if (turn || step.verb == Verb::clear) reply.lines = effect.lines.count;
  if (const auto points = turn ? model.points(effect) : std::nullopt;
      points && std::abs(*points) < 1e15)
    reply.points = std::llround(*points);
  const Board& board = model.board();
  const auto has_move = [&] { return masks::has_room(board, model.playable()); };
  switch (step.verb) {
    case Verb::moves: reply.anchors = masks::anchors(board, step.shape); break;
    case Verb::hover:
      if (effect.legal()) reply.shows = effect.cleared();
      break;
    case Verb::over: reply.answer = yes_or_no(!model.tray().empty() && !has_move()); break;
    case Verb::hint: reply.answer = yes_or_no(has_move()); break;
    case Verb::solve: reply.answer = yes_or_no(model.solvable(board, model.tray())); break;
    case Verb::undo: reply.answer = yes_or_no(model.undoable() != nullptr); break;
    case Verb::perft: reply.nodes = masks::perft(model.rules(), board, step.shapes); break;
    default: break;
  }
  return reply;
}

}  // namespace

Transcript right_replies(const Offer& offer, const Case& script) {
  Transcript replies;
  GameModel model(offer);
  Effect effect;
  for (const Step& step : script.steps) {
    if (step.setup) model.apply(step);
    model.foresee(step, effect);
    Reply& reply = replies.emplace_back(model.ragged() ? Reply{.answer = Answer::no}
                                                       : right_answer(model, step, effect));
    // By the rules alone, where they say what the step leaves.
    GameModel after = model;
    Step unseen = step;
    if (!verbs::open_ended.has(step.verb)) unseen.seen.reset();
    after.apply(unseen, effect);
    reply.board = after.board();
    if (!after.tray().empty() && !after.now().tray.partial) reply.tray = after.tray();
    reply.score = step.verb == Verb::new_game ? 0 : after.now().score;
    model.apply(step, effect);
  }
  return replies;
}

std::optional<Case> as_loaded(const Offer& offer, const Case& script, std::size_t step,
                              bool with_tray) {
  Step last = script.steps[step];
  if (!verbs::of_loaded_games.has(last.verb)) return std::nullopt;
  const GameModel model = model_before(offer, script, step);
  Case loaded{{load_step({model.rules(), model.board(), model.scoring()})}};
  if (with_tray && !model.tray().empty())
    loaded.steps.push_back({.verb = Verb::tray, .shapes = model.tray()});
  if (const auto& held = model.hovered(); held && last.verb == Verb::drop)
    loaded.steps.push_back({.verb = Verb::hover, .shape = held->shape, .at = held->at});
  last.seen.reset();
  loaded.steps.push_back(std::move(last));
  return loaded;
}

}  // namespace gridlaw
