#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/judge/judge.hpp"

namespace gridlaw::mutants {

struct HuntOptions {
  Generator generate;
  Player play;  ///< For a mutant that deals, whose fault shows in no loaded game.
  std::uint64_t seed = 1;
  std::uint64_t most_cases = 0;
  /// Goes on for at least this many, so that every law gets its chance.
  std::uint64_t least_cases = 0;
};

struct Catch {
  /// Generated cases up to the first that broke a law. Absent if the mutant survived.
  std::optional<std::uint64_t> cases;
  /// The same, for a law other than agreement with the reference.
  std::optional<std::uint64_t> cases_without_reference;
  std::vector<std::uint64_t> broken;  ///< Steps, by the rulebook's laws.
};

/// Runs generated cases on one instance of the mutant, as `check` would, but with no corpus and no
/// enumeration, so that the count says how good the generator is.
Catch hunt(const Rulebook& rulebook, const Offer& offer, const Mutant& mutant,
           const HuntOptions& options);

}  // namespace gridlaw::mutants
