#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/support/errors.hpp"
#include "harness/triage/finding.hpp"

namespace gridlaw {

/// How far a campaign had got with one fuzz target. Every figure is a total so far.
struct CoveragePoint {
  std::string target;
  double seconds = 0;  ///< Spent on this target, summed over jobs and hosts.
  std::uint64_t runs = 0;
  std::uint64_t edges = 0;
  std::uint64_t features = 0;
  std::uint64_t situations = 0;  ///< How many different ones. Only `games` has any.
  double cpu_seconds = 0;  ///< The fuzzers' own, without that of an engine in another process.
};

/// A failure of a fuzz target that no case can show, such as a parser's. All text is printable.
struct Crash {
  std::string target;
  std::string summary;
  std::string input;   ///< The smallest input found, with bytes that are not text as \xNN.
  std::string file;    ///< Where that is saved. Empty if it could not be.
  std::string output;  ///< The sanitizer's report.
  std::string replay;  ///< A command that fails in the same way.
};

/// Why a run ended.
enum class Ending {
  open,  ///< It set out to reach nothing in particular, as a replay or a campaign does.
  complete,
  users_limit,
  default_limit,
  restarts_used_up,
};

/// How many cases a check generates unless it is told.
std::uint64_t default_cases(const Profile& profile);

/// What a run found out about one engine. It holds no timing, so that a seed gives one report.
/// Text, JSON, JUnit and HTML are all rendered from this.
struct Report {
  struct LawResult {
    enum class Status { passed, failed, not_offered };

    const Law* law;
    std::uint64_t checked;
    std::uint64_t broken;

    Status status() const {
      return broken > 0 ? Status::failed : checked > 0 ? Status::passed : Status::not_offered;
    }
  };
  struct SituationResult {
    const Situation* situation;
    std::uint64_t reached;
  };

  std::string command;  ///< "check", "replay", "compare" or "fuzz".
  std::string engine;   ///< As the user wrote it, and so not always printable.
  Profile profile;
  std::optional<std::uint64_t> seed;
  bool strict = false;
  bool partial = false;  ///< Interrupted, or cut short by `error`.
  /// Why the engine could not be checked, or not to the end, and what it last printed.
  std::string error;
  std::string error_output;
  std::string caveat;  ///< What the last line must say if it is PASSED.
  std::vector<std::string> skipped_laws;

  std::uint64_t cases = 0;
  std::uint64_t steps = 0;
  std::uint64_t skipped = 0;
  std::string exhaustive;  ///< The bound within which every case was tried, if any was.
  std::vector<LawResult> laws;
  std::vector<SituationResult> situations;  ///< Those that this engine can be brought to.
  std::vector<Finding> findings;
  std::vector<std::string> fixed;  ///< Known findings that now pass.
  std::vector<std::string> notes;
  std::vector<LineRange> idle_lines;  ///< Of the author's, that a sample of the run did not reach.
  /// Of a campaign only, which no seed repeats. Each target's points are in order of time.
  std::vector<CoveragePoint> coverage;
  std::vector<Crash> crashes;  ///< Any of them fails the run.

  /// How the user calls gridlaw, and the flags that start the engine again. Quoted for a shell.
  std::string program = "gridlaw";
  std::string engine_flags;

  /// Runs the work, and notes an interrupt or an EngineError that ends it.
  void record(const std::function<void()>& work);

  /// Takes the counts of the laws in force, and of the situations that the engine can reach.
  /// Comes after the findings, since it settles whether the run did enough to pass.
  void take(const Tally& tally, const Rulebook& rulebook, const Laws& in_force,
            Ending ending = Ending::open);
  void settle(const Tally& tally, Ending ending);

  /// Whether a finding makes the run fail.
  bool fails(const Finding& finding) const {
    return !finding.known && (strict || finding.severity == Severity::rule);
  }

  ExitCode exit_code() const;

  /// "FAILED: 2 rule findings, 1 robustness finding".
  std::string verdict() const;
  /// The verdict, with why nothing was checked, or what a pass leaves open.
  std::string last_line() const;

  /// A command that fails as this case did. Empty if the case has no file.
  std::string replay_command(const Finding& finding, const Evidence& evidence) const;
};

/// Findings before an interrupt, and that before an engine that could not be checked.
ExitCode exit_code(std::span<const Report> reports);

}  // namespace gridlaw
