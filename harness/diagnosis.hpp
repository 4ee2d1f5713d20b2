#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "harness/trial.hpp"

namespace gridlaw {

/// Names a fault by finding the mutant that goes wrong just as the engine does.
class Diagnostician {
 public:
  explicit Diagnostician(Trial& trial)
      : trial_(trial), judge_(trial.rulebook(), trial.offer(), without_reference(trial.laws())) {}

  /// A mutant that gives the same wrong reply, and whose other wrong replies the engine gives too.
  /// Of several, the one that accounts for most. Null if there is none.
  const Mutant* diagnose(const Failure& failure);

  /// Whether the mutant is wrong at the same step, though perhaps in another way.
  bool touches(const Mutant& mutant, const Failure& failure) {
    return wrong_reply(mutant, failure.script).has_value();
  }

 private:
  /// The mutant's reply to the last step, if that breaks a law.
  std::optional<Reply> wrong_reply(const Mutant& mutant, const Case& script);

  /// How much of what is generated the mutant accounts for; 0 if the engine refutes it.
  double likeness(const Mutant& mutant, Verb verb, Severity severity);

  Trial& trial_;
  Judge judge_;
  std::map<std::tuple<const Mutant*, Verb, Severity>, double> likenesses_;
};

}  // namespace gridlaw
