#pragma once

#include "fuzz/driver/target.hpp"

namespace gridlaw::fuzz {

/// A plug-in that was built for fuzzing loads only beside the sanitizers' runtimes, so gridlaw has
/// this program host it in order to shrink or replay a case. Then this does not return.
void host_plug_in_if_asked(Arguments arguments);

}  // namespace gridlaw::fuzz
