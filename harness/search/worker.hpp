#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "harness/search/plan.hpp"
#include "harness/triage/triage.hpp"

namespace gridlaw {

/// How often the engine may still die. Cases that a player can meet and odd ones have a budget
/// each, so an engine that dies of malformed input is still held to the rules.
class DeathBudget {
 public:
  void charge(Severity severity, Answer death) {
    left_[static_cast<int>(severity)] -= death == Answer::hung ? 12 : 1;
  }
  bool spent(Severity severity) const { return left_[static_cast<int>(severity)] <= 0; }
  bool any_spent() const { return spent(Severity::rule) || spent(Severity::robustness); }

 private:
  std::array<std::atomic<int>, 2> left_{24, 24};
};

/// One engine, and all that one thread needs to run part of a plan on it.
class Worker {
 public:
  Worker(const Rulebook& rulebook, const Profile& profile, const Laws& laws,
         std::unique_ptr<Subject> subject);

  /// Runs the cases with these numbers. Their sightings' histories last until forget_history().
  void run(const Plan& plan, std::uint64_t first, std::uint64_t end, DeathBudget& deaths,
           std::vector<Sighting>& sightings);

  /// Keeps only as much as a later sighting may ask for.
  void forget_history();

  const Tally& tally() const { return judge_.tally(); }

 private:
  void judge(const Plan& plan, std::size_t index, std::vector<Sighting>& sightings);

  Offer offer_;
  Judge judge_;
  std::unique_ptr<Subject> subject_;
  std::vector<Case> cases_;
  std::vector<std::uint64_t> numbers_;
  std::vector<Transcript> transcripts_;
  std::vector<std::uint64_t> history_;
  std::size_t born_ = 0;  ///< Where in the history the present engine began.
};

}  // namespace gridlaw
