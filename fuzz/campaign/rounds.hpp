#pragma once

#include <atomic>
#include <cstdint>
#include <stop_token>
#include <vector>

#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/hosts.hpp"
#include "fuzz/campaign/inbox.hpp"
#include "fuzz/campaign/ledger.hpp"
#include "fuzz/campaign/schedule.hpp"

namespace gridlaw::fuzz {

/// What the jobs of a campaign share.
struct Shared {
  const Rulebook& rulebook;
  const std::vector<Target>& targets;
  Folder& folder;
  Ledger& ledger;
  Inbox& inbox;
  Schedule schedule;
  std::atomic<std::uint64_t> next_seed;
  Clock::time_point end;
  std::stop_source stop;

  Duration left() const { return std::chrono::ceil<Duration>(end - Clock::now()); }
};

/// Runs a fuzzer for one round, on the host or else here, and passes on all that it finds. Throws
/// HostLost, EngineError if the engine cannot be checked, and InputError if the disk is full.
void play_round(Shared& shared, const Schedule::Round& round, const Host* host);

/// Leaves only the inputs that add coverage, if the corpus has grown enough for that to pay.
void minimise_if_due(Shared& shared, std::size_t target);

/// Copies in the inputs that come with gridlaw.
void sow(const Folder& folder, const Target& target);

}  // namespace gridlaw::fuzz
