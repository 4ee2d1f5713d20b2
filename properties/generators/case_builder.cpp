#include "properties/generators/case_builder.hpp"

#include <array>
#include <utility>

namespace gridlaw::generators {

CaseBuilder::CaseBuilder(const Offer& offer, const Rules& played, Choices& source)
    : choices(source), rules(played), catalogue(offer.catalogue(played)), model_(offer) {
  constexpr std::array scorings{Scoring::woodoku, Scoring::ten_ten, Scoring::woodoku};
  scoring_ = profile().scoring ? *profile().scoring : choices.pick(scorings);
  script_.steps.reserve(12);
}

bool CaseBuilder::is_legal(const RawMove& move) const {
  return masks::fit(board(), move.shape, move.at) == masks::Fit::legal;
}

void CaseBuilder::load(const Rules& other, const RawBoard& board) {
  in_halves_ = offers(Verb::place) && choices.one_in(6);
  add(load_step({other, board, scoring_}));
}

bool CaseBuilder::ask(Verb verb, const RawMove& move) {
  return offers(verb) && add({.verb = verb, .shape = move.shape, .at = move.at});
}

bool CaseBuilder::ask(Verb verb, std::vector<RawShape> shapes) {
  return add({.verb = verb, .shapes = std::move(shapes)});
}

bool CaseBuilder::add(Step step) {
  if (!model_.welcomes(step)) return false;
  // Of the queries, only a hover is remembered, and only `over` cares what came last.
  const bool forgettable = verbs::queries.without({Verb::hover}).has(step.verb);
  if (!forgettable || profile().over_after_play) model_.apply(step);
  script_.steps.push_back(std::move(step));
  return true;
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
  const auto drag = [&] { return offers(Verb::drop) && ask(Verb::hover, move) && ask(Verb::drop); };
  return (in_halves_ && halves()) || (choices.one_in(5) && drag()) || ask(Verb::play, move) ||
         drag() || halves();
}

}  // namespace gridlaw::generators
