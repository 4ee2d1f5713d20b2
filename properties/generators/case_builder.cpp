#include "properties/generators/case_builder.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace gridlaw::generators {

CaseBuilder::CaseBuilder(const Offer& offer, const Rules& played, Choices& source, Subject* dealer)
    : choices(source),
      rules(played),
      catalogue(offer.catalogue(played)),
      recording_(offer, dealer) {
  constexpr std::array scorings{Scoring::woodoku, Scoring::ten_ten, Scoring::woodoku};
  scoring_ = profile().scoring ? *profile().scoring : choices.pick(scorings);
}

bool CaseBuilder::is_legal(const RawMove& move) const {
  return masks::fit(board(), move.shape, move.at) == masks::Fit::legal;
}

bool CaseBuilder::look_at_tray() {
  hand_ = model().playable();
  std::erase_if(hand_, [this](const RawShape& piece) {
    return !masks::has_room(rules.empty_board(), piece);
  });
  std::ranges::stable_sort(hand_, {}, &RawShape::size);
  return !hand_.empty();
}

void CaseBuilder::load(const RawBoard& board) {
  if (!model().dealt()) return load(rules, board);
  ask(arrange_step(board.board()));
}

void CaseBuilder::load(const Rules& other, const RawBoard& board) {
  in_halves_ = offers(Verb::place) && choices.one_in(6);
  ask(load_step({other, board, scoring_}));
}

bool CaseBuilder::ask(Verb verb, const RawMove& move) {
  return offers(verb) && ask(Step{.verb = verb, .shape = move.shape, .at = move.at});
}

bool CaseBuilder::ask(Verb verb, std::vector<RawShape> shapes) {
  return ask(Step{.verb = verb, .shapes = std::move(shapes)});
}

void CaseBuilder::probe(const RawMove& move) {
  const bool asked = (choices.one_in(5) && ask(Verb::hover, move)) || ask(Verb::can, move);
  if (!is_legal(move) && (!asked || !choices.one_in(3))) commit(move);
}

bool CaseBuilder::commit(const RawMove& move) {
  const bool legal = is_legal(move);
  const auto halves = [&] {
    if (!ask(Verb::place, move)) return false;
    if (legal && ask(Verb::clear) && choices.one_in(4)) ask(Verb::clear);
    return true;
  };
  const auto drag = [&] {
    if (!offers(Verb::drop) || !ask(Verb::hover, move) || !ask(Verb::drop)) return false;
    if (model().dealt() && choices.one_in(3)) ask(Verb::drop);
    return true;
  };
  return (in_halves_ && halves()) || (choices.one_in(5) && drag()) || ask(Verb::play, move) ||
         drag() || halves();
}

}  // namespace gridlaw::generators
