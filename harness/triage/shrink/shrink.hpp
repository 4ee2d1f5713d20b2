#pragma once

#include <cstdint>
#include <functional>

#include "harness/triage/trial.hpp"

namespace gridlaw {

/// Shrinking stops at the first of these. Only an engine that is slow or hangs meets the time, so
/// for any other the result is the same in every run.
struct ShrinkBudget {
  std::uint64_t steps = 300'000;
  int restarts = 200;
  Duration time{15'000};
};

struct ShrinkOptions {
  ShrinkBudget budget;
  /// The severity that every simpler case must have.
  Severity severity = Severity::rule;
  /// Whether each candidate gets a fresh engine, for faults that outlive a load.
  bool fresh_engines = false;
  /// Failures that are another fault's, which shrinking must not drift to. May be empty.
  std::function<bool(const Failure&)> belongs_elsewhere;
};

/// The simplest case found that breaks the same law in the same way, or the one given.
Failure shrink(Trial& trial, Failure failure, const ShrinkOptions& options);

}  // namespace gridlaw
