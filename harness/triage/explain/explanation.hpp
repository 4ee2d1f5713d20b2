#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/triage/explain/conditions.hpp"
#include "harness/triage/trial.hpp"

namespace gridlaw {

/// What a fault needs, as varying its case one thing at a time has shown.
struct Explanation {
  /// The fewest conditions that tell the variations which fail from those which pass.
  Conditions needs;
  /// All that hold for every variation that fails, whichever fault it is of.
  Conditions bounds;
  int recurrences = 0;           ///< Variations that fail, and belong nowhere else.
  bool has_exceptions = false;   ///< A few of those lack a need.
  bool needs_each_cell = false;  ///< It passes without any one of the board's cells.
  bool anywhere = false;
  bool with_any_piece = false;
  /// The nearest variations.
  std::vector<Case> failing;
  std::vector<Case> passing;

  /// "It happens only when a row completes, and then anywhere, with any piece."
  std::string sentence() const;
};

/// Empty for a case that cannot be varied, or only at the cost of a restart each time.
/// Variations that belong elsewhere, to another fault, say nothing of this one.
Explanation explain(Trial& trial, const Failure& failure,
                    const std::function<bool(const Failure&)>& belongs_elsewhere = {});

}  // namespace gridlaw
