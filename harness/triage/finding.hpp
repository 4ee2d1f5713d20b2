#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/judge/judge.hpp"
#include "harness/triage/explain/source_lines.hpp"

namespace gridlaw {

/// A case whose last step breaks a law. All text is printable.
struct Evidence {
  const Law* law = nullptr;
  std::string detail;
  Case script;  ///< With the right answer as the expectation of each step.
  Reply expected;
  Reply got;
  std::string output;  ///< The last of what the engine printed while it ran the case.
  std::string file;    ///< Where the case is saved. Empty if it could not be.
  Explanation explanation;
  Suspects suspects;
};

/// One fault, however often and however it showed.
struct Finding : Evidence {
  Severity severity = Severity::rule;
  std::string symptom;
  const Mutant* mutant = nullptr;  ///< The one that answers as the engine does, if any.
  std::uint64_t sightings = 0;
  /// Other laws that seem to be broken by the same fault, where no diagnosis makes that certain.
  std::vector<Evidence> variants;
  std::string declaration;  ///< What the engine could declare for this to be no fault, if anything.
  bool shrunk = false;
  bool confirmed = false;  ///< It happened again on a fresh engine.
  bool flaky = false;  ///< It would not happen again on a fresh engine; this is the first evidence.
  bool known = false;

  /// "The engine behaves as if ...", or nothing.
  std::string diagnosis() const;
};

/// The case cut after the step that broke the law.
Evidence evidence_of(const Offer& offer, const Case& script, const Transcript& transcript,
                     const Violation& violation);

}  // namespace gridlaw
