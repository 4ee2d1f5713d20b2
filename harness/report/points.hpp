#pragma once

#include <map>
#include <optional>
#include <string>

#include "harness/judge/tally.hpp"

// What is said of an engine's points when it declares no formula.
namespace gridlaw {

using PointsByMove = std::map<MoveFacts, PointsSeen>;

/// The simplest sum of the usual terms that gives every one of these points exactly, if any does.
std::optional<std::string> fitted_formula(const PointsByMove& seen);

/// The points by lines and streak, and that formula. Empty if no move scored.
std::string points_text(const PointsByMove& seen);

}  // namespace gridlaw
