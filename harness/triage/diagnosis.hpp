#pragma once

#include <map>
#include <optional>
#include <tuple>

#include "harness/triage/trial.hpp"

namespace gridlaw {

/// Names a fault by finding the mutant that goes wrong just as the engine does.
class Diagnostician {
 public:
  explicit Diagnostician(Trial& trial)
      : trial_(trial),
        judge_(trial.rulebook(), trial.offer(), without_reference(laws_named(trial.rulebook()))) {}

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

  /// How the engine answers witnesses: generated cases on which a mutant is wrong.
  struct Testimony {
    int alike = 0;
    int unlike = 0;  ///< Wrong too, in another way.
    int right = 0;
    int cases = 0;  ///< Generated to find the witnesses.

    /// A second fault can cancel the first, but not often.
    bool refutes() const { return right > 1; }
    /// How much of what is generated the mutant accounts for.
    double likeness() const;
  };

  const Testimony& testimony(const Mutant& mutant, Verb verb, Severity severity);
  void hear(const Case& witness, const Transcript& answers, const Reply& wrong, bool only_threw,
            Testimony& testimony);

  /// Whether the engine is right in a simpler matter in which the mutant is wrong. A faulty
  /// validator can look like many a faulty search, but then it shows in `can` too.
  bool has_alibi(const Mutant& mutant, Verb verb, Severity severity);

  Trial& trial_;
  Judge judge_;
  bool leaks_ = false;
  std::map<std::tuple<const Mutant*, Verb, Severity>, Testimony> testimonies_;
};

}  // namespace gridlaw
