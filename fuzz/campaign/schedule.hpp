#pragma once

#include <mutex>
#include <vector>

#include "harness/support/text.hpp"

namespace gridlaw::fuzz {

/// Shares a campaign's time evenly among its targets, in rounds. Any thread may use it.
class Schedule {
 public:
  struct Round {
    std::size_t target;
    Duration length;
    /// An engine that dies of odd input would otherwise never be held to the rules.
    bool follows_a_crash;
  };

  struct Outcome {
    Duration spent;
    Duration loading;  ///< Before the fuzzer had read the corpus.
    bool crashed;
  };

  /// An engine that `warms_up` takes seconds to reach its pace, and so gets no short rounds.
  Schedule(std::size_t targets, int jobs, Duration time, bool warms_up);

  Round next(Duration left);
  void finish(const Round& round, const Outcome& outcome);

  /// Whether a corpus of this size has doubled since it was last minimised. If so, no other job is
  /// told the same until minimised() is called.
  bool claim_minimising(std::size_t target, std::size_t inputs);
  void minimised(std::size_t target, std::size_t inputs);

 private:
  struct Share {
    Duration spent{0};  ///< Counting the rounds under way at their full length.
    Duration loading{0};
    bool crashed = false;
    bool minimising = false;
    std::size_t minimised_to = 0;
  };

  std::mutex mutex_;
  std::vector<Share> shares_;
  Duration shortest_;
  Duration length_;
};

}  // namespace gridlaw::fuzz
