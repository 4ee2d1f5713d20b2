#pragma once

#include <span>
#include <string>

#include "harness/report/report.hpp"

namespace gridlaw {

/// A suite for each engine and a test for each law. It has a failure or an error exactly when the
/// exit code is not 0.
std::string junit_xml(std::span<const Report> reports);

}  // namespace gridlaw
