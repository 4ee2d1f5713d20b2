#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "harness/report/report.hpp"
#include "harness/subject/subject.hpp"
#include "harness/triage/known.hpp"

namespace gridlaw {

struct Progress {
  std::uint64_t cases;
  std::size_t findings;
  double done;  ///< From 0 to 1.
};

struct SearchOptions {
  std::uint64_t seed = 1;
  /// Generated cases, besides the corpus and the enumeration. With neither limit, default_cases().
  std::optional<std::uint64_t> cases;
  std::optional<Duration> time;  ///< Everything ends within time_margin of this.
  Generator generate;            ///< Empty for the rulebook's.
  Player play;                   ///< Likewise.
  int jobs = 1;
  /// Whether one job is to take over if copies of the engine seem to get in each other's way.
  bool falls_back = false;
  std::vector<std::string> rules;  ///< Rule sets or presets. Empty for all that the engine offers.
  Laws laws;                       ///< Empty for all.
  bool strict = false;
  std::filesystem::path folder;  ///< Where findings are saved and replayed from. Empty for nowhere.
  std::vector<KnownFinding> known;
  std::function<void(const Progress&)> on_progress;
  /// Gets the first finding that would fail the run, as soon as it is shrunk.
  std::function<void(const Finding&)> on_first_finding;
};

/// For the case under way, and for shrinking what the last cases found.
inline constexpr Duration time_margin(3000);

/// Holds an engine to the laws: saved findings, the corpus, the enumeration, then generated cases.
/// The findings depend on the seed and not on the number of jobs.
///
/// An interrupt, or an engine that cannot be checked, is told in the report with whatever had been
/// found by then. Throws InputError for a bad option or saved case.
Report search(const Rulebook& rulebook, const SubjectFactory& make_subject,
              const SearchOptions& options);

}  // namespace gridlaw
