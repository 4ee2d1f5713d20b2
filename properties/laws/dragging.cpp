// What a drop does. These come before the laws of any move, since they say more.
#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

Ruling drop_once(const AnsweredStep& answered) {
  if (answered.model.hovered()) return {};
  if (!answered.accepted) return Ruling::held();
  return Ruling::broken("The drop was accepted, though no piece was being dragged.");
}

Ruling drop_revalidates(const AnsweredStep& answered) {
  if (!answered.model.hovered()) return {};
  const Board& stale = board_at_hover(answered);
  if (stale == answered.before()) return {};
  const auto& [shape, at] = *answered.model.hovered();
  const bool was_legal = masks::fit(stale, shape, at) == masks::Fit::legal;
  if (answered.accepted == was_legal && was_legal != answered.effect.legal()) {
    return Ruling::broken(was_legal ? "The drop was accepted, but the move is no longer legal."
                                    : "The drop was rejected, but the move has become legal.");
  }
  if (!was_legal || !answered.done()) return Ruling::held();
  const auto played_on = [&](const Board& board) {
    return masks::after_move(answered.model.rules(), board, shape, *at.exact());
  };
  if (answered.after() != played_on(stale) || answered.after() == played_on(answered.before()))
    return Ruling::held();
  return Ruling::broken("The piece was dropped on the board as it stood at the hover.");
}

constexpr Law dragging_laws[] = {
    {"drop-once",
     "preview",
     "A drop commits the move last hovered, once.",
     {Verb::drop},
     drop_once},
    {"drop-revalidates",
     "preview",
     "A drop is validated and played on the board as it is then.",
     {Verb::drop},
     drop_revalidates},
};

}  // namespace

std::span<const Law> dragging() { return dragging_laws; }

}  // namespace gridlaw::laws
