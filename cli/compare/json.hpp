#pragma once

#include "cli/compare/comparison.hpp"
#include "harness/support/json.hpp"

namespace gridlaw {

/// The reports as `engines`, each with its `speed`, and `disagreements`, which cite them by index.
Json to_json(const Comparison& comparison);

}  // namespace gridlaw
