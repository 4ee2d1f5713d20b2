#pragma once

#include <string>

#include "cli/compare/comparison.hpp"
#include "harness/report/text.hpp"

namespace gridlaw {

/// The engines, laws by engine, each disagreement, speed, and last the verdict.
std::string comparison_text(const Comparison& comparison, const Style& style);

}  // namespace gridlaw
