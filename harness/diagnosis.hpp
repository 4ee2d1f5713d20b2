#pragma once

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "harness/trial.hpp"

namespace gridlaw {

/// Names a fault by finding the mutant that goes wrong just as the engine does.
class Diagnostician {
 public:
  explicit Diagnostician(Trial& trial) : trial_(trial) {}

  /// A mutant that gives the same wrong reply to the shrunk case, is wrong on the original too, and
  /// is never wrong where the engine is right. Of several, the one that is wrong most often.
  /// Null if there is none.
  const Mutant* diagnose(const Failure& shrunk, const Failure& original);

  /// Whether the mutant gives the same wrong reply.
  bool explains(const Mutant& mutant, const Failure& failure) const;

  /// Whether the mutant is wrong at the same step, though perhaps in another way.
  bool touches(const Mutant& mutant, const Failure& failure) const;

 private:
  double breadth(const Mutant& mutant, const Failure& failure);
  double measure_breadth(const Mutant& mutant, const Failure& failure);

  Trial& trial_;
  std::map<std::tuple<const Mutant*, Verb, Severity>, double> breadths_;
};

}  // namespace gridlaw
