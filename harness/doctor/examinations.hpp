#pragma once

#include <vector>

#include "harness/doctor/doctor.hpp"
#include "harness/doctor/patient.hpp"

namespace gridlaw::doctor {

/// Whether boards come back as they were loaded.
Result examine_loading(Patient& patient);

/// Whether moves land where they are sent: the axes, and the anchor.
std::vector<Result> examine_convention(Patient& patient);

/// Whether the engine has the size and the boxes that are declared.
Result examine_rule_set(Patient& patient);

/// Whether each verb that is offered can be asked at all.
Result examine_verbs(Patient& patient);

}  // namespace gridlaw::doctor
