#pragma once

#include "fuzz/campaign/fuzzers.hpp"
#include "fuzz/campaign/hosts.hpp"
#include "harness/report/report.hpp"
#include "harness/triage/known.hpp"

namespace gridlaw::fuzz {

struct Status {
  Duration left;
  std::uint64_t runs;  ///< In all, earlier runs of the campaign included.
  std::uint64_t features;
  std::uint64_t situations;
  std::size_t findings;
};

struct CampaignOptions {
  std::string engine_name;  ///< As the user wrote it. Findings belong to the engine of that name.
  EngineSetup engine;
  std::optional<Profile> profile;  ///< If it is known, which saves starting the engine to ask.
  std::vector<Fuzzer> fuzzers;
  fs::path folder;
  Clock::time_point end;
  int jobs = 1;  ///< On this machine.
  std::vector<Host> hosts;
  std::uint64_t seed = 1;
  bool strict = false;
  bool ends_at_first = false;  ///< At the first finding that fails the run.
  std::vector<KnownFinding> known;
  std::function<void(const Status&)> on_status;
  /// Gets the report so far now and then, and at the end. May throw InputError.
  std::function<void(Report)> on_report;

  Duration time_left() const { return std::chrono::ceil<Duration>(end - Clock::now()); }
};

/// Fuzzes until the time is up, going on from whatever the folder holds. The subjects must be the
/// options' engine.
///
/// An interrupt, a full disk or an engine that cannot be checked is told in the report, with all
/// that had been found by then. Throws InputError for a folder that is in use or damaged.
Report run_campaign(const Rulebook& rulebook, const SubjectFactory& make_subject,
                    CampaignOptions options);

}  // namespace gridlaw::fuzz
