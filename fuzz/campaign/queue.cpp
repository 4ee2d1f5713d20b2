#include "fuzz/campaign/queue.hpp"

#include <bit>

#include "fuzz/campaign/folder.hpp"
#include "harness/triage/archive.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr std::size_t long_queue = 32;

}  // namespace

void TriageQueue::post(const Fuzzer& fuzzer, Witness witness) {
  const std::scoped_lock lock(mutex_);
  const std::string file = Archive(pending_).save(witness.script, "unshrunk");
  waiting_.push_back({fuzzer, file, std::move(witness)});
  posted_.notify_one();
}

void TriageQueue::post(const Fuzzer& fuzzer, const fs::path& input, CrashReport crash) {
  const std::scoped_lock lock(mutex_);
  const bool players_only = fuzzer.engine && fuzzer.engine->players_only;
  const std::uint64_t times =
      ++crashes_[fuzzer.name + (players_only ? "+" : "-") + crash.summary()];
  if (!std::has_single_bit(times)) return discard(input);
  waiting_.push_back({fuzzer, input, std::nullopt, std::move(crash)});
  posted_.notify_one();
}

std::optional<RawFinding> TriageQueue::take(Duration patience) {
  std::unique_lock lock(mutex_);
  if (!posted_.wait_for(lock, patience, [this] { return !waiting_.empty(); })) return std::nullopt;
  RawFinding found = std::move(waiting_.front());
  waiting_.pop_front();
  return found;
}

bool TriageQueue::is_long() const {
  const std::scoped_lock lock(mutex_);
  return waiting_.size() >= long_queue;
}

}  // namespace gridlaw::fuzz
