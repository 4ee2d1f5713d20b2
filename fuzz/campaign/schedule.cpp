#include "fuzz/campaign/schedule.hpp"

#include <algorithm>

namespace gridlaw::fuzz {
namespace {

constexpr int rounds_for_each = 4;
constexpr Duration shortest_round(500);
constexpr Duration longest_round(120'000);
/// A round is at least this many times as long as it takes to read the corpus.
constexpr int loads_per_round = 4;
constexpr std::size_t few_inputs = 200;

}  // namespace

Schedule::Schedule(std::size_t targets, int jobs, Duration time, bool warms_up)
    : shares_(targets),
      shortest_(warms_up ? longest_round : shortest_round),
      length_(std::clamp(time * std::min<std::int64_t>(std::max(jobs, 1), std::ssize(shares_)) /
                             (rounds_for_each * std::ssize(shares_)),
                         shortest_, longest_round)) {}

Schedule::Round Schedule::next(Duration left) {
  const std::scoped_lock lock(mutex_);
  const auto share = std::ranges::min_element(shares_, {}, &Share::spent);
  // The first rounds are short, so that every target and host is heard from at once.
  const Duration usual = std::clamp(share->spent, shortest_, length_);
  const Duration length =
      std::min(std::max(left, Duration(0)), std::max(usual, loads_per_round * share->loading));
  share->spent += length;
  return {static_cast<std::size_t>(share - shares_.begin()), length, share->crashed};
}

void Schedule::finish(const Round& round, const Outcome& outcome) {
  const std::scoped_lock lock(mutex_);
  Share& share = shares_[round.target];
  share.spent += outcome.spent - round.length;
  share.loading = outcome.loading;
  // If it crashes whatever it is sent, the two kinds of round take turns.
  share.crashed = outcome.crashed && !round.follows_a_crash;
}

bool Schedule::claim_minimising(std::size_t target, std::size_t inputs) {
  const std::scoped_lock lock(mutex_);
  Share& share = shares_[target];
  if (share.minimising || inputs < 2 * share.minimised_to + few_inputs) return false;
  share.minimising = true;
  return true;
}

void Schedule::minimised(std::size_t target, std::size_t inputs) {
  const std::scoped_lock lock(mutex_);
  shares_[target].minimising = false;
  shares_[target].minimised_to = inputs;
}

}  // namespace gridlaw::fuzz
