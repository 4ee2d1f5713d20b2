#pragma once

#include <vector>

#include "doctor/doctor.hpp"
#include "doctor/questioner.hpp"

namespace gridlaw::doctor {

/// Whether boards come back as they were loaded.
Result examine_loading(Questioner& questioner);

/// Whether moves land where they are sent: the axes, and the anchor.
std::vector<Result> examine_convention(Questioner& questioner);

/// Whether the engine has the size and the boxes that are declared.
Result examine_rule_set(Questioner& questioner);

/// Whether each verb that is offered can be asked at all.
Result examine_verbs(Questioner& questioner);

}  // namespace gridlaw::doctor
