#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "harness/judge/rulebook.hpp"
#include "harness/model/admission.hpp"

// A small set of cases whose expectations alone catch the mutants, for test runners without laws.
namespace gridlaw {

struct TestVector {
  Case script;  ///< Every step has its expectation, and the note says what it catches.
  Severity severity = Severity::rule;
  std::vector<const Mutant*> catches;  ///< Those that it was kept for.
};

struct VectorSet {
  std::vector<TestVector> vectors;
  /// Their faults do not show under these rules and verbs, or not in any expectation.
  std::vector<const Mutant*> uncaught;
};

/// For each of the profile's rule sets, a case for every mutant and every verb that can expose it,
/// but only one long game a mutant. For "any" those are the standard ones, and others only for what
/// these leave uncaught.
VectorSet choose_vectors(const Rulebook& rulebook, const Profile& profile, std::uint64_t seed);

}  // namespace gridlaw
