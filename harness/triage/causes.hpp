#pragma once

#include <optional>
#include <string>

#include "harness/triage/trial.hpp"

namespace gridlaw {

/// A wrong list of moves, game over, search or preview is often a wrong validator or clear seen
/// from afar. If the engine's own single moves lead to the same wrong answer, this returns the
/// first of them that fails.
std::optional<Failure> underlying_failure(Trial& trial, const Failure& failure);

/// What a shrunk failure is grouped by if it has no diagnosis. Where a move goes wrong only after
/// other steps, the fault is in what those did to hidden state, whichever law then shows it.
std::string symptom_of(const Offer& offer, const Failure& shrunk);

inline constexpr std::string_view leak_symptom = "after-load";

}  // namespace gridlaw
