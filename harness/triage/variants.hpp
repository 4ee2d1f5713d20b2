#pragma once

#include <string>

#include "harness/triage/trial.hpp"

namespace gridlaw {

/// What the engine could declare in `hello`, as "refill=each-move", for the same replies to break
/// no law. Empty if nothing would explain them.
std::string explaining_declaration(const Trial& trial, const Failure& failure);

}  // namespace gridlaw
