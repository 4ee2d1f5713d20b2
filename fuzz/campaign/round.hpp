#pragma once

#include "fuzz/campaign/campaign.hpp"
#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/queue.hpp"
#include "fuzz/campaign/schedule.hpp"
#include "fuzz/campaign/totals.hpp"

namespace gridlaw::fuzz {

/// What the threads of a campaign share.
struct CampaignState {
  const Rulebook& rulebook;
  const CampaignOptions& options;
  Folder& folder;
  Totals totals{rulebook, encode(options.engine)};
  TriageQueue queue{folder.pending()};
  Schedule schedule{options.fuzzers.size(), options.jobs, options.time_left(),
                    options.fuzzers.front().is_probed()};
  std::atomic<std::uint64_t> next_seed;
  std::atomic<std::shared_ptr<const std::string>> silence_of_probes;  ///< Its cause, if any.
  std::stop_source stop;
};

/// Runs a fuzzer for one round, on the host or else here, and passes on all that it finds. Throws
/// HostLost, EngineError if the engine cannot be checked, and InputError if the disk is full.
void play_round(CampaignState& state, const Schedule::Round& round, const Host* host);

/// Leaves only the inputs that add coverage, if the corpus has grown enough for that to pay.
void minimise_if_due(CampaignState& state, std::size_t target);

}  // namespace gridlaw::fuzz
