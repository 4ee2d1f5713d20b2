#pragma once

#include "harness/judge/rulebook.hpp"

namespace gridlaw {

/// The laws, situations, mutants, corpus and generators.
const Rulebook& rulebook();

}  // namespace gridlaw
