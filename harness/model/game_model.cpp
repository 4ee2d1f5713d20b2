// How a step changes the game.
#include "harness/model/game_model.hpp"

#include <algorithm>
#include <cmath>

#include "harness/support/limits.hpp"

namespace gridlaw {

bool was_accepted(const Step& step, const Effect& effect, const Rules& rules,
                  const RawBoard& before, const Reply& reply) {
  if (reply.answer == Answer::no) return false;
  if (step.verb == Verb::hurry) return reply.answer != Answer::threw;
  if (reply.answer == Answer::yes) return verbs::validating.has(step.verb);
  if (step.verb == Verb::hover && reply.answer == Answer::ok) return effect.legal();
  if (!verbs::committing.has(step.verb)) return false;
  if (before.regular() ? reply.board.board() != before.board() : reply.board != before) {
    if (effect.legal() || reply.answer != Answer::ok) return effect.legal();
    // An engine may clear after every move, taken or not.
    return !rules.fits(before.board()) ||
           reply.board !=
               masks::without(before.board(), masks::complete_lines(rules, before.board()).cells);
  }
  // A piece that is cleared whole can leave the board as it found it.
  return effect.legal() && step.verb != Verb::place && effect.cleared() == before.board();
}

void GameModel::foresee(const Step& step, Effect& effect) const {
  effect.shape = nullptr;
  effect.fit = masks::Fit::no_move;
  effect.lines.count = 0;
  if (verbs::with_anchor.has(step.verb)) {
    effect.shape = &step.shape;
    effect.at = step.at;
  } else if (step.verb == Verb::drop && hovered_) {
    effect.shape = &hovered_->shape;
    effect.at = hovered_->at;
  }
  if (effect.shape != nullptr) effect.fit = masks::fit(board(), *effect.shape, effect.at);

  if (step.verb == Verb::clear) {
    effect.placed = board();
  } else if (effect.legal() && step.verb != Verb::can) {
    effect.placed = masks::with_shape(board(), *effect.shape, *effect.at.exact());
  } else {
    return;
  }
  effect.lines = masks::complete_lines(rules(), effect.placed);
  if (!lasting_ || !step.seen) return;
  const Board& shown = (step.seen->shows ? *step.seen->shows : step.seen->board).board();
  if (rules().fits(shown))
    effect.lines.cells = masks::without(effect.lines.cells, masks::both(*lasting_, shown));
}

void GameModel::apply(const Step& step) {
  Effect effect;
  if (!verbs::queries.has(step.verb) && !step.setup) foresee(step, effect);
  apply(step, effect);
}

void GameModel::apply(const Step& step, const Effect& effect) {
  const Verb verb = step.verb;
  just_moved_ = (verbs::turns.has(verb) || verb == Verb::hurry) && effect.legal() &&
                !was_refused(step, effect);
  hurried_ = just_moved_ && verb == Verb::hurry;
  // To a player, doing anything else lets go of the piece.
  hover_in_doubt_ |= dealt_ && hovered_;

  if (just_moved_) take_turn(effect, hurried_);
  if (step.setup) {
    start(step);
  } else if (verb == Verb::hover || verb == Verb::drop) {
    hovered_ = verb == Verb::hover ? std::optional(RawMove{step.shape, step.at}) : std::nullopt;
    hover_in_doubt_ = false;
  } else if (verb == Verb::tray) {
    now_.tray = {step.shapes};
    has_tray_ = true;
    if (history_ == History::one_move) history_ = History::unknown;
    hover_in_doubt_ |= hovered_.has_value();
  } else if (verb == Verb::undo && history_ == History::one_move) {
    std::swap(now_, previous_);
    history_ = History::unknown;
    hover_in_doubt_ = true;  // An engine that restores a snapshot may bring a hover back with it.
  } else if (verb == Verb::clear || (verb == Verb::place && effect.legal())) {
    now_.board = verb == Verb::clear ? effect.cleared() : effect.placed;
    in_halves_ = true;
    change_behind_the_player();
  } else if (verb == Verb::arrange || verb == Verb::act || verb == Verb::reopen) {
    if (verb == Verb::arrange) now_.board = *step.arranged;
    arranged_ |= verb != Verb::reopen;
    now_.streak.known &= verb != Verb::act;
    change_behind_the_player();
  }

  strayed_ = false;
  const bool shown = step.seen && step.seen->answer != Answer::skip && !is_death(step.seen->answer);
  if (dealt_ && shown && !hurried_) resume_from(*step.seen);
  strayed_ &= !verbs::open_ended.has(verb);
}

void GameModel::change_behind_the_player() {
  history_ = History::unknown;
  hover_in_doubt_ |= hovered_.has_value();
}

void GameModel::start(const Step& step) {
  const Setup& setup = *step.setup;
  if (catalogue_ == nullptr || setup.rules != rules()) catalogue_ = &offer_->catalogue(setup.rules);
  dealt_ = has_tray_ = step.verb == Verb::new_game;
  scoring_ = profile().scoring.value_or(setup.scoring);
  now_ = {setup.board.board(), {.partial = dealt_}};
  moves_ = 0;
  history_ = History::nothing;
  hovered_.reset();
  lasting_.reset();
  in_halves_ = arranged_ = beyond_the_rules_ = hover_in_doubt_ = false;
}

bool GameModel::was_refused(const Step& step, const Effect& effect) const {
  return dealt_ && step.seen && !was_accepted(step, effect, rules(), board(), *step.seen);
}

void GameModel::take_turn(const Effect& effect, bool hurried) {
  previous_ = now_;
  const std::optional<double> earned = now_.score ? points(effect) : std::nullopt;
  const double total = earned ? static_cast<double>(*now_.score) + *earned : HUGE_VAL;
  now_.score = std::abs(total) < 1e15 ? std::optional(std::llround(total)) : std::nullopt;
  now_.streak = streak_after(effect.lines.count);
  now_.board = effect.cleared();
  if (has_tray_) now_.tray = tray_after(*effect.shape);
  // With twins in the tray, nothing says which of them was the one being dragged.
  hover_in_doubt_ |= has_tray_ && hovered_ && hovered_->shape == *effect.shape;
  // Many games let no move be undone once it has shown the next pieces.
  history_ = dealt_ && (hurried || now_.tray.partial) ? History::unknown : History::one_move;
  arranged_ = false;
  ++moves_;
}

void GameModel::resume_from(const Reply& seen) {
  const Board& shown = seen.board.board();
  strayed_ = shown != board() || shows_other_tray(seen, now_.tray);
  beyond_the_rules_ = !rules().fits(shown) || !seen.tray ||
                      std::ssize(*seen.tray) > limits::tray_size ||
                      !std::ranges::all_of(*seen.tray, &RawShape::well_formed) ||
                      masks::complete_lines(rules(), shown).count > 0;
  if (rules().fits(shown)) now_.board = shown;
  lasting_ = rules().fits(shown) ? seen.board.lasting() : std::nullopt;
  if (seen.tray) now_.tray = {*seen.tray};
  now_.score = seen.score;
}

GameModel::Streak GameModel::streak_after(int lines) const {
  Streak streak = now_.streak;
  if (lines > 0) return {streak.clears + 1, streak.lines + lines, 0, streak.known};
  return ++streak.misses > variant().misses ? Streak{} : streak;
}

MoveFacts GameModel::facts(const Effect& effect) const {
  const int lines = effect.lines.count;
  const Streak streak = streak_after(lines);
  return {.lines = lines,
          .streak = streak.clears,
          .streak_lines = streak.lines,
          .cells = static_cast<int>(effect.shape->size()),
          .cleared = lines > 0 ? effect.lines.cells.count() : 0,
          .emptied = lines > 0 && effect.placed == effect.lines.cells ? 1 : 0};
}

std::optional<double> GameModel::points(const Effect& effect) const {
  if (!scoring_ || in_halves_) return std::nullopt;
  if (!streak_after(effect.lines.count).known && scoring_.mentions("streak")) return std::nullopt;
  return scoring_.points(facts(effect));
}

GameModel model_before(const Offer& offer, const Case& script, std::size_t step) {
  GameModel model(offer);
  const std::size_t start = game_start(script, step);
  model.apply(script.steps[start]);
  for (std::size_t i = start + 1; i < step; ++i) model.apply(script.steps[i]);
  return model;
}

}  // namespace gridlaw
