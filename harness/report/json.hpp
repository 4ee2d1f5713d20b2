#pragma once

#include <span>

#include "harness/report/report.hpp"
#include "harness/support/json.hpp"

namespace gridlaw {

Json to_json(const CoveragePoint& point);
Json to_json(const Report& report);

/// The one report; or for several, `steps` and `findings` over all of them and each in `engines`.
Json to_json(std::span<const Report> reports);

}  // namespace gridlaw
