#pragma once

#include <string>
#include <vector>

#include "harness/report/report.hpp"

namespace gridlaw {

/// A sentence or two each: what the run checked, what it did not, and the lines that it missed.
std::vector<std::string> reach_of(const Report& report);

}  // namespace gridlaw
