#include "harness/model/game_model.hpp"

#include <algorithm>
#include <cstdlib>

namespace gridlaw {
namespace {

/// Anchors that a naive search may try. An interpreted engine takes milliseconds over this many,
/// so a slow search is never mistaken for a hang.
constexpr double affordable_search = 6000;

bool search_is_costly(const Board& board, const std::vector<RawShape>& shapes, bool any_order) {
  std::vector<int> counts(shapes.size());
  std::ranges::transform(shapes, counts.begin(),
                         [&](const RawShape& shape) { return masks::count_anchors(board, shape); });
  if (any_order) std::ranges::sort(counts, std::greater());
  double work = board.rows() * board.cols();
  for (std::size_t i = 0; i + 1 < counts.size(); ++i) work *= std::max(counts[i], 1);
  return work > affordable_search;
}

bool near_zero(const RawShape& shape) {
  return shape.integral() && std::min(shape.least().row, shape.least().col) >= -max_side &&
         std::max(shape.most().row, shape.most().col) <= max_side;
}

}  // namespace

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
}

void GameModel::apply(const Step& step) {
  Effect effect;
  if (verbs::committing.has(step.verb) || step.verb == Verb::clear) foresee(step, effect);
  apply(step, effect);
}

void GameModel::apply(const Step& step, const Effect& effect) {
  just_moved_ = verbs::turns.has(step.verb) && effect.legal();
  if (just_moved_) take_turn(effect);

  if (step.verb == Verb::load) {
    start(*step.setup);
  } else if (step.verb == Verb::hover || step.verb == Verb::drop) {
    hovered_ =
        step.verb == Verb::hover ? std::optional(RawMove{step.shape, step.at}) : std::nullopt;
    hover_in_doubt_ = false;
  } else if (step.verb == Verb::tray) {
    now_.tray = step.shapes;
    dealt_ = true;
    if (history_ == History::one_move) history_ = History::unknown;
    hover_in_doubt_ |= hovered_.has_value();
  } else if (step.verb == Verb::undo && history_ == History::one_move) {
    std::swap(now_, previous_);
    history_ = History::unknown;
    hover_in_doubt_ = true;  // An engine that restores a snapshot may bring a hover back with it.
  } else if (step.verb == Verb::clear || (step.verb == Verb::place && effect.legal())) {
    now_.board =
        step.verb == Verb::clear ? masks::without(board(), effect.lines.cells) : effect.placed;
    in_halves_ = true;
    history_ = History::unknown;
    hover_in_doubt_ |= hovered_.has_value();
  }
}

void GameModel::start(const Setup& setup) {
  if (catalogue_ == nullptr || setup.rules != rules()) catalogue_ = &offer_->catalogue(setup.rules);
  scoring_ = profile().scoring.value_or(setup.scoring);
  now_.board = setup.board.board();
  now_.tray.clear();
  now_.streak = moves_ = 0;
  history_ = History::nothing;
  hovered_.reset();
  dealt_ = in_halves_ = hover_in_doubt_ = false;
}

void GameModel::take_turn(const Effect& effect) {
  previous_ = now_;
  history_ = History::one_move;
  ++moves_;
  now_.board =
      effect.lines.count > 0 ? masks::without(effect.placed, effect.lines.cells) : effect.placed;
  now_.streak = effect.lines.count > 0 ? now_.streak + 1 : 0;
  if (const auto piece = std::ranges::find(now_.tray, *effect.shape); piece != now_.tray.end()) {
    // With twins in the tray, nothing says which of them was the one being dragged.
    hover_in_doubt_ |= hovered_ && hovered_->shape == *piece;
    now_.tray.erase(piece);
  }
}

const char* GameModel::refusal_of_shape(const RawShape& shape) const {
  if (!shape.integral() && !profile().non_integers) return "the engine takes only integers";
  if (catalogue().closed() && !catalogue().has(shape))
    return "the shape is not one of the engine's pieces";
  return nullptr;
}

const char* GameModel::refusal_of_move(Verb verb, const RawShape& shape, RawCell at) const {
  if (!profile().non_integers && !at.exact()) return "the engine takes only integers";
  if (verb == Verb::can) return nullptr;
  if (dealt_ && std::ranges::find(tray(), shape) == tray().end())
    return "the piece is not in the tray";
  if (verb != Verb::hover && !profile().validates &&
      masks::fit(board(), shape, at) != masks::Fit::legal) {
    return "the engine does not validate moves";
  }
  return nullptr;
}

const char* GameModel::refusal(const Step& step) const {
  if (step.verb == Verb::load) {
    if (!profile().offers(step.setup->rules)) return "the engine does not offer the rule set";
    const bool welcome = step.setup->board.regular() || profile().ragged_boards;
    return welcome ? nullptr : "the engine does not take ragged boards";
  }
  if (!profile().offers(step.verb)) return "the engine does not offer the verb";
  if (ragged() && !verbs::with_anchor.has(step.verb))
    return "only moves are tried on a ragged board";
  if (verbs::with_shape.has(step.verb)) {
    if (const char* reason = refusal_of_shape(step.shape)) return reason;
  }
  for (const RawShape& shape : step.shapes) {
    if (const char* reason = refusal_of_shape(shape)) return reason;
  }
  if (verbs::with_anchor.has(step.verb)) return refusal_of_move(step.verb, step.shape, step.at);

  switch (step.verb) {
    case Verb::moves:
      return near_zero(step.shape) ? nullptr : "`moves` takes only offsets within 32 of zero";
    case Verb::drop:
      if (hovered_) return refusal_of_move(step.verb, hovered_->shape, hovered_->at);
      return profile().validates ? nullptr : "the engine does not validate moves";
    case Verb::over:
      if (profile().over_after_play && !just_moved_)
        return "the engine learns of game over only by moving";
      [[fallthrough]];
    case Verb::solve: return tray().empty() ? "the tray is empty" : nullptr;
    case Verb::undo:
      return history_ == History::unknown ? "only the latest move can be undone, once" : nullptr;
    default: return nullptr;
  }
}

bool GameModel::doubtful(const Step& step) const {
  switch (step.verb) {
    case Verb::drop: return hover_in_doubt_;
    case Verb::place: return dealt_ || hovered_;
    case Verb::clear: return dealt_;
    case Verb::can:
    case Verb::moves: return dealt_ && std::ranges::find(tray(), step.shape) == tray().end();
    case Verb::solve: return search_is_costly(board(), tray(), true);
    case Verb::perft: return search_is_costly(board(), step.shapes, false);
    // A game that has ended need not take another tray.
    case Verb::tray: return !tray().empty() && masks::count_anchors(board(), tray()) == 0;
    default: return false;
  }
}

GameModel model_before(const Offer& offer, const Case& script, std::size_t step) {
  GameModel model(offer);
  const std::size_t start = game_start(script, step);
  model.apply(script.steps[start]);
  for (std::size_t i = start + 1; i < step; ++i) model.apply(script.steps[i]);
  return model;
}

}  // namespace gridlaw
