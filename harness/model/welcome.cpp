// What may be asked next.
#include <algorithm>
#include <cstdlib>

#include "harness/model/game_model.hpp"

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

const char* GameModel::refusal_of_shape(const RawShape& shape) const {
  if (dealt_) return holds(shape) ? nullptr : "the piece is not in the tray";
  if (!shape.integral() && !profile().non_integers) return "the engine takes only integers";
  if (catalogue().closed() && !catalogue().has(shape))
    return "the shape is not one of the engine's pieces";
  return nullptr;
}

const char* GameModel::refusal_of_move(Verb verb, const RawShape& shape, RawCell at) const {
  if (!profile().non_integers && !at.exact()) return "the engine takes only integers";
  if (verb == Verb::can) return nullptr;
  if (has_tray_ && !holds(shape)) return "the piece is not in the tray";
  const bool must_be_legal = verb == Verb::hurry || (verb != Verb::hover && !profile().validates);
  if (!must_be_legal || masks::fit(board(), shape, at) == masks::Fit::legal) return nullptr;
  return verb == Verb::hurry ? "only a legal move is hurried"
                             : "the engine does not validate moves";
}

const char* GameModel::refusal(const Step& step) const {
  if (!profile().offers(step.verb)) return "the engine does not offer the verb";
  if (step.setup) {
    if (!profile().offers(step.setup->rules)) return "the engine does not offer the rule set";
    const bool welcome = step.setup->board.regular() || profile().ragged_boards;
    return welcome ? nullptr : "the engine does not take ragged boards";
  }
  if (!(dealt_ ? verbs::of_dealt_games : verbs::of_loaded_games).has(step.verb))
    return dealt_ ? "a dealt game has no such step" : "only a dealt game has such a step";
  if (beyond_the_rules_) return "the rules do not say how a game goes on from such a position";
  if (hurried_ && step.verb != Verb::play && step.verb != Verb::hurry)
    return "only a move or a new game may follow `hurry`";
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
    case Verb::tray:
      return std::ssize(step.shapes) > variant().tray_size ? "the engine's tray is smaller"
                                                           : nullptr;
    case Verb::over:
      if (profile().over_after_play && !just_moved_)
        return "the engine learns of game over only by moving";
      [[fallthrough]];
    case Verb::solve:
      if (tray().empty()) return "the tray is empty";
      return now_.tray.partial ? "the engine has refilled the tray" : nullptr;
    case Verb::undo:
      return history_ == History::unknown ? "only the latest move can be undone, once" : nullptr;
    case Verb::act:
      return std::ranges::count(profile().actions, step.action) > 0
                 ? nullptr
                 : "the engine has no such action";
    default: return nullptr;
  }
}

bool GameModel::might_snap(const Step& step) const {
  if (profile().snaps == 0 || masks::fit(board(), step.shape, step.at) == masks::Fit::legal)
    return false;
  return std::ranges::any_of(masks::anchors(board(), step.shape), [&](Cell anchor) {
    return std::max(std::abs(anchor.row - step.at.row), std::abs(anchor.col - step.at.col)) <=
           profile().snaps;
  });
}

bool GameModel::doubtful(const Step& step) const {
  const auto has_ended = [this] {
    return !tray().empty() && !masks::has_room(board(), playable());
  };
  switch (step.verb) {
    case Verb::play:
    case Verb::hover: return might_snap(step);
    case Verb::drop: return hover_in_doubt_;
    case Verb::place: return has_tray_ || hovered_;
    case Verb::clear: return has_tray_;
    case Verb::can:
    case Verb::moves: return has_tray_ && !holds(step.shape);
    // Most games look for their end only after a move.
    case Verb::over: return arranged_;
    case Verb::solve: return lasting_ || search_is_costly(board(), playable(), true);
    case Verb::perft: return search_is_costly(board(), step.shapes, false);
    // The next move must be known before this one's outcome is seen, and may have to be refused.
    case Verb::hurry: return hurried_ || lasting_ || !profile().validates;
    // A game that has ended need not take another tray or board.
    case Verb::tray: return has_ended();
    case Verb::arrange:
      return has_ended() || masks::complete_lines(rules(), *step.arranged).count > 0;
    default: return false;
  }
}

}  // namespace gridlaw
