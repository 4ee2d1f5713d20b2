#pragma once

#include <cstdint>
#include <vector>

#include "harness/judge/rulebook.hpp"

namespace gridlaw {

/// The cases of a run, by number: the corpus, some generated ones, the enumeration, and the rest of
/// the generated ones. So even a run that is cut short has seen every kind.
class Plan {
 public:
  /// The enumeration is sized for a run of `scale` generated cases.
  Plan(const Rulebook& rulebook, const Offer& offer, std::uint64_t seed, std::uint64_t generated,
       std::uint64_t scale);

  std::uint64_t size() const { return corpus_.size() + enumeration_.size + generated_; }

  /// The offer must be of the same profile, and the calling thread's own.
  Case make(const Offer& offer, std::uint64_t number) const;

  /// The enumeration's bound if the cases before this number include it all, else nothing.
  std::string exhausted_by(std::uint64_t number) const;

 private:
  Generator generate_;
  std::uint64_t seed_;
  std::uint64_t generated_;
  std::uint64_t early_;
  std::vector<Case> corpus_;
  Enumeration enumeration_;
};

}  // namespace gridlaw
