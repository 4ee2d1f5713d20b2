#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/judge/rulebook.hpp"

namespace gridlaw {

/// The cases of a run, by number: the corpus, some generated ones, the enumeration, and the rest of
/// the generated ones. An engine that deals is also played a game in every chunk. So even a run
/// that is cut short has seen every kind.
class Plan {
 public:
  /// The enumeration is sized for a run of `scale` generated cases.
  Plan(const Rulebook& rulebook, const Offer& offer, std::uint64_t seed, std::uint64_t generated,
       std::uint64_t scale);

  std::uint64_t size() const { return size_; }
  /// How many cases are worth handing to a worker at once.
  std::uint64_t chunk() const { return written_ > 0 ? cases_in_a_chunk : 2; }

  bool is_game(std::uint64_t number) const {
    return written_before(number + 1) == written_before(number);
  }

  // The offer must be of the same profile, and the calling thread's own.
  Case make(const Offer& offer, std::uint64_t number) const;
  Played play(const Offer& offer, Subject& subject, std::uint64_t number) const;

  /// The enumeration's bound if the cases before this number include it all, else nothing.
  std::string exhausted_by(std::uint64_t number) const;

 private:
  static constexpr std::uint64_t cases_in_a_chunk = 32;

  /// How many of the cases before this one are not games.
  std::uint64_t written_before(std::uint64_t number) const;

  Generator generate_;
  Player play_;
  std::uint64_t seed_;
  std::uint64_t early_;
  bool deals_;
  std::vector<Case> corpus_;
  Enumeration enumeration_;
  std::uint64_t written_ = 0;
  std::uint64_t size_;
};

}  // namespace gridlaw
