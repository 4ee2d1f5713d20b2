#pragma once

#include <string>
#include <vector>

namespace gridlaw {

/// Throws EngineError if one of an adapter's keys looks like a slip for a known key that it lacks:
/// a function that is never called would let its laws pass unseen. Other keys are its own helpers.
void refuse_slips(const std::vector<std::string>& keys, const std::vector<std::string>& known);

}  // namespace gridlaw
