#pragma once

#include <array>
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
  explicit DeathBudget(int restarts) : left_{restarts, restarts} {}

  struct Death {
    Severity severity;
    Answer how;
  };

  void charge(Death death) {
    left_[static_cast<int>(death.severity)] -= death.how == Answer::hung ? 12 : 1;
  }
  bool spent(Severity severity) const { return left_[static_cast<int>(severity)] <= 0; }
  int kinds_spent() const { return int{spent(Severity::rule)} + int{spent(Severity::robustness)}; }

 private:
  std::array<int, 2> left_;
};

/// What came of some cases of a plan.
struct Chunk {
  std::uint64_t end = 0;  ///< The number of the first case that was not run.
  Tally tally;
  std::vector<Sighting> sightings;
  std::vector<DeathBudget::Death> deaths;
};

/// One engine, and all that one thread needs to run part of a plan on it.
class Worker {
 public:
  Worker(const Rulebook& rulebook, const Profile& profile, const Laws& laws, const Plan& plan,
         std::unique_ptr<Subject> subject);

  /// Runs the cases from `chunk.end` to `end`, or until `stop`, or until the budget is spent.
  /// If this throws, the chunk has what was run. Its sightings' histories last until
  /// forget_history().
  void run(Chunk& chunk, std::uint64_t end, DeathBudget budget, Clock::time_point stop);

  /// The next case will be the first that its engine sees.
  void restart() {
    subject_->restart();
    born_ = history_.size();
  }

  /// Keeps only as much as a later sighting may ask for.
  void forget_history();

 private:
  /// A case that this engine has run. Only a game cannot be made again from its number.
  struct Past {
    std::uint64_t number;
    std::shared_ptr<const Case> game;
  };

  void run_batch(Chunk& chunk, std::uint64_t end, const DeathBudget& budget);
  void judge(std::uint64_t number, const Case& script, const Transcript& transcript, Chunk& chunk);

  Offer offer_;
  Judge judge_;
  const Plan& plan_;
  std::unique_ptr<Subject> subject_;
  std::uint64_t batch_ = 1;  ///< Grows while batches are quick, so that a time limit holds.
  std::vector<Case> cases_;
  std::vector<std::uint64_t> numbers_;
  std::vector<Transcript> transcripts_;
  std::vector<Past> history_;
  std::size_t born_ = 0;  ///< Where in the history the present engine began.
};

}  // namespace gridlaw
