// Which moves an engine must accept, and which it must reject.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

using masks::Fit;

Ruling off_board_is_rejected(const AnsweredStep& answered, bool extreme) {
  const Effect& move = answered.effect;
  if (move.fit != Fit::off_board || is_extreme(move) != extreme) return {};
  if (!answered.accepted) return Ruling::held();
  for (const RawCell offset : move.shape->offsets()) {
    const auto row = static_cast<std::int64_t>(move.at.row + offset.row);
    const auto col = static_cast<std::int64_t>(move.at.col + offset.col);
    if (answered.before().contains(row, col)) continue;
    return Ruling::broken(
        fmt::format("A move was accepted, though ({}, {}) is off the board.", row, col), "bounds");
  }
  return {};
}

Ruling in_bounds(const AnsweredStep& answered) { return off_board_is_rejected(answered, false); }
Ruling no_wrap(const AnsweredStep& answered) { return off_board_is_rejected(answered, true); }

Ruling no_overlap(const AnsweredStep& answered) {
  if (answered.effect.fit != Fit::collision) return {};
  if (!answered.accepted) return Ruling::held();
  return Ruling::broken(fmt::format("A move was accepted, though {} was occupied.",
                                    cells_text(collisions(answered))));
}

Ruling well_formed(const AnsweredStep& answered) {
  const bool lists = answered.step.verb == Verb::moves;
  if (lists ? answered.step.shape.well_formed() : answered.effect.fit != Fit::malformed) return {};
  if (lists ? answered.reply.anchors->empty() : !answered.accepted) return Ruling::held();
  const RawShape& shape = lists ? answered.step.shape : *answered.effect.shape;
  if (shape.size() == 0)
    return Ruling::broken("A shape without cells was accepted.", "empty-shape");
  return Ruling::broken("A shape that names one cell twice was accepted.", "repeated-offset");
}

Ruling integers_only(const AnsweredStep& answered) {
  if (answered.effect.fit != Fit::non_integer) return {};
  if (!answered.accepted) return Ruling::held();
  return Ruling::broken(fmt::format("A move was accepted, though {} is not an integer.",
                                    answered.effect.at.exact() ? "an offset" : "the anchor"));
}

Ruling legal_accepted(const AnsweredStep& answered) {
  if (!answered.effect.legal()) return {};
  if (answered.accepted) return Ruling::held();
  if (answered.model.hurried()) return {};
  if (answered.reply.answer == Answer::ok) {
    // The piece may as well have been placed and then wrongly cleared away.
    return Ruling::broken("The move is legal, but it left the board as it was.",
                          answered.effect.lines.count > 0 ? clear_symptom : "");
  }
  const Board beside = occupied_in_box(answered);
  return Ruling::broken(
      "A move was rejected, though all its cells are on the board and empty." +
      (masks::is_empty(beside) ? "" : " The piece does not cover " + cells_text(beside) + "."));
}

Ruling ragged_board(const AnsweredStep& answered) {
  if (answered.step.verb == Verb::load)
    return answered.reply.answer == Answer::ok ? Ruling{} : Ruling::held();
  if (!answered.accepted) return Ruling::held();
  return Ruling::broken("The board was loaded, and a move on it accepted.");
}

Ruling all_anchors(const AnsweredStep& answered) {
  const std::vector<Cell> legal = masks::anchors(answered.before(), answered.step.shape);
  const std::vector<Cell>& listed = *answered.reply.anchors;
  if (listed == legal) return Ruling::held();
  std::vector<Cell> wrong;
  std::ranges::set_difference(legal, listed, std::back_inserter(wrong));
  if (!wrong.empty()) return Ruling::broken("The list of moves lacks " + cells_text(wrong) + ".");
  std::ranges::set_difference(listed, legal, std::back_inserter(wrong));
  return Ruling::broken("The list of moves has " + cells_text(wrong) +
                        ", where the piece does not fit.");
}

constexpr Law validation_laws[] = {
    {"in-bounds", "bounds", "A move with a cell off the board is rejected.", verbs::validating,
     in_bounds},
    {"no-wrap", "bounds", "Huge anchors and offsets never wrap round onto the board.",
     verbs::validating, no_wrap},
    {"no-overlap", "collision", "A move with any cell on an occupied cell is rejected.",
     verbs::validating, no_overlap},
    {"well-formed", "well-formed", "An empty shape, or one that repeats an offset, is rejected.",
     verbs::validating | Verbs{Verb::moves}, well_formed},
    {"integers-only", "well-formed",
     "A coordinate that is not an integer is rejected, not rounded.", verbs::validating,
     integers_only},
    {"ragged-board", "well-formed", "A board with uneven rows or none is rejected.", Verbs::all(),
     ragged_board, Law::Kind::ragged},
    {"legal-accepted", "collision",
     "A move whose own cells are all on the board and empty is accepted.",
     verbs::validating | Verbs{Verb::hurry}, legal_accepted},
    {"all-anchors",
     "collision",
     "The list of moves holds every legal anchor and no other.",
     {Verb::moves},
     all_anchors},
};

}  // namespace

std::span<const Law> validation() { return validation_laws; }

}  // namespace gridlaw::laws
