// The points of a move, and the running score.
#include <fmt/format.h>

#include <cmath>

#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

/// "cells=4, lines=1": those that the formula mentions.
std::string facts_text(const Formula& formula, const MoveFacts& move) {
  std::vector<std::string> facts;
  for (const auto& [name, fact] : Formula::variables) {
    if (formula.mentions(name)) facts.push_back(fmt::format("{}={}", name, move.*fact));
  }
  return join(facts, ", ");
}

Ruling score(const AnsweredStep& answered) {
  const GameModel& model = answered.model;
  if (!model.scoring() || !answered.done()) return {};
  const std::optional<double> given = model.hurried() ? answered.gain() : answered.earned();
  const std::optional<double> due = given ? model.points(answered.effect) : std::nullopt;
  if (!due) return {};
  if (std::abs(*given - *due) < 1e-6) return Ruling::held();
  return Ruling::broken(fmt::format(
      "The move scored {}. By the rules {}, for which {} gives {}.", *given,
      facts_text(model.scoring(), model.facts(answered.effect)), model.scoring().text(), *due));
}

Ruling running_score(const AnsweredStep& answered) {
  const std::optional<double> gain = answered.done() ? answered.gain() : std::nullopt;
  if (!gain) return {};
  if (*gain < 0) return Ruling::broken(fmt::format("The move lowered the score by {}.", -*gain));
  if (answered.earned().value_or(*gain) == *gain) return Ruling::held();
  return Ruling::broken(fmt::format("The move was said to be worth {}, but the score rose by {}.",
                                    *answered.earned(), *gain),
                        "score");
}

constexpr Law scoring_laws[] = {
    {"score", "scoring", "A move scores what the declared formula gives it.", verbs::turns, score},
    {"running-score", "scoring", "A move adds its points to the score, once, and never lowers it.",
     verbs::turns, running_score},
};

}  // namespace

std::span<const Law> scoring() { return scoring_laws; }

}  // namespace gridlaw::laws
