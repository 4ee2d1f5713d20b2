#include "fuzz/campaign/triage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "fuzz/common/markers.hpp"
#include "harness/case/case_file.hpp"
#include "harness/support/files.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr Duration time_for_one_input(180'000);
constexpr Duration time_to_minimise(20'000);

/// How the input fails in a fresh fuzzer. Its kind is empty if it does not.
CrashReport crash_of(const Fuzzer& fuzzer, const fs::path& input) {
  const Exit exit = run({fuzzer.command() + Words{fs::absolute(input)}, time_for_one_input});
  throw_if_interrupted();
  return read_crash_report(exit.errors);
}

/// The case that an input of `games` stands for.
std::optional<Case> case_of(const Fuzzer& fuzzer, const fs::path& input) {
  std::optional<Case> script;
  const auto on_line = [&](std::string_view line) {
    if (line.starts_with(marker::witness))
      script = decode_witness(line.substr(marker::witness.size())).script;
    return true;
  };
  run({fuzzer.command() + Words{"--describe", fs::absolute(input)},
       time_for_one_input,
       {},
       on_line});
  throw_if_interrupted();
  return script;
}

/// Cuts out ever smaller pieces. libFuzzer's own minimiser would drift to any other crash.
void minimise_input(RawFinding& found) {
  const fs::path attempt = found.file.string() + ".0.partial";
  const Clock::time_point end = Clock::now() + time_to_minimise;
  std::string input = read_file(found.file);
  for (std::size_t piece = input.size() / 2; piece > 0; piece /= 2) {
    for (std::size_t stop = input.size(); stop >= piece && Clock::now() < end; stop -= piece) {
      const std::string shorter = std::string(input).erase(stop - piece, piece);
      write_file(attempt, shorter);
      const CrashReport crash = crash_of(found.fuzzer, attempt);
      if (crash.summary() != found.crash.summary() || move_file(attempt, found.file)) continue;
      found.crash = crash;
      input = shorter;
    }
  }
  discard(attempt);
}

}  // namespace

CampaignTriage::CampaignTriage(const CampaignState& state, const Profile& profile,
                               const SubjectFactory& make_subject)
    : options_(state.options),
      folder_(state.folder),
      cases_(state.rulebook, profile, laws_for(options_.engine, state.rulebook), make_subject,
             folder_.findings()) {}

std::vector<fs::path> CampaignTriage::retry_saved(const History& history) {
  std::vector<fs::path> passing;
  for (const fs::path& folder : {folder_.findings(), folder_.pending()}) {
    for (const fs::path& file : files_in(folder)) {
      if (!is_saved_case_name(file)) continue;
      const auto result = cases_.try_case(read_case(file), Triage::Origin::saved);
      if (result == CaseTriage::Result::fails && history.is_of_this_engine(file))
        still_failing_.push_back(file);
      if (result == CaseTriage::Result::passes) passing.push_back(file);
    }
  }
  for (const Fuzzer& fuzzer : options_.fuzzers) {
    for (const fs::path& folder : {folder_.crashes(fuzzer.name), folder_.pending() / fuzzer.name}) {
      for (const fs::path& file : files_in(folder)) {
        const RawFinding found{fuzzer, file, std::nullopt, crash_of(fuzzer, file)};
        if (found.crash.kind.empty()) {
          passing.push_back(file);
        } else if (folder == folder_.crashes(fuzzer.name)) {
          list_crash(found);
        } else {
          add(found);
        }
      }
    }
  }
  retry_known();
  return passing;
}

void CampaignTriage::retry_known() {
  const Words& laws = options_.engine.laws;
  for (std::size_t number = 0; const KnownFinding& entry : options_.known) {
    ++number;
    const auto result =
        cases_.try_case(entry.script, Triage::Origin::saved, options_.known, number - 1);
    const bool in_force = (laws.empty() || std::ranges::count(laws, entry.law) > 0) &&
                          std::ranges::count(options_.engine.skipped_laws, entry.law) == 0;
    if (result == CaseTriage::Result::passes && in_force) fixed_.push_back(describe(entry, number));
  }
}

void CampaignTriage::add(const RawFinding& found) {
  try {
    if (!found.witness) return add_crash(found);
    cases_.add(*found.witness);
    release(found);
  } catch (const std::exception&) {
    if (!found.witness) add_as_it_is(found);
    throw;
  }
}

void CampaignTriage::add_crash(RawFinding found) {
  if (found.file.empty()) return list_crash(found);
  // Only a plug-in shares a fuzzer's process. Any other crash is gridlaw's own.
  const bool of_engine = found.fuzzer.engine && found.fuzzer.engine->is_plug_in();
  const std::optional<Case> script = of_engine ? case_of(found.fuzzer, found.file) : std::nullopt;
  if (script && cases_.try_case(*script, Triage::Origin::search) == CaseTriage::Result::fails)
    return release(found);
  if (!is_new_crash(found)) return discard(found.file);

  const bool timed_out = found.crash.kind == "timeout";
  const CrashReport alone =
      timed_out && script ? CrashReport() : crash_of(found.fuzzer, found.file);
  // The machine was busy or asleep, or a long game took longer than one step may.
  if (timed_out && alone.kind.empty()) {
    ++false_timeouts_;
    return release(found);
  }
  if (alone.summary() != found.crash.summary()) {
    found.crash.text += needs_earlier_inputs;
  } else if (!timed_out) {
    minimise_input(found);
  }
  const fs::path folder = folder_.crashes(found.fuzzer.name);
  if (move_into(found.file, folder)) found.file = folder / found.file.filename();
  list_crash(found);
}

bool CampaignTriage::is_new_crash(const RawFinding& found) const {
  return std::ranges::none_of(crashes_, [&](const Crash& crash) {
    return crash.target == found.fuzzer.name && crash.summary == found.crash.summary();
  });
}

void CampaignTriage::list_crash(const RawFinding& found) {
  if (!is_new_crash(found)) return;
  Crash crash{
      .target = found.fuzzer.name, .summary = found.crash.summary(), .output = found.crash.text};
  if (!found.file.empty()) {
    crash.file = printable(found.file.string());
    crash.input = printable_lines(read_file(found.file));
    crash.replay = printable(shell_line(found.fuzzer.command() + Words{found.file}));
  }
  crashes_.push_back(std::move(crash));
}

void CampaignTriage::add_as_it_is(const RawFinding& found) {
  if (found.witness) {
    cases_.add_unshrunk(*found.witness);
  } else if (found.crash.kind != "timeout" && !cases_.has_crash_in(found.crash.site)) {
    list_crash(found);
  }
}

/// Its file goes, unless what it led to could not be saved.
void CampaignTriage::release(const RawFinding& found) const {
  if (cases_.troubles().empty() && !found.file.empty()) discard(found.file);
}

void CampaignTriage::remove_merged_files() {
  if (!cases_.troubles().empty()) return;
  std::set<fs::path> reported;
  for (const Finding& finding : cases_.all()) {
    reported.insert(finding.file);
    for (const Evidence& variant : finding.variants) reported.insert(variant.file);
  }
  for (const fs::path& file : still_failing_) {
    if (!reported.contains(file)) discard(file);
  }
}

void CampaignTriage::fill(Report& report) const {
  report.findings = cases_.all();
  report.crashes = crashes_;
  report.fixed = fixed_;
  report.notes = report.notes + cases_.troubles();
  if (false_timeouts_ == 0) return;
  report.notes.push_back(fmt::format("Not reported, since they were in time when tried again: {}.",
                                     counted(false_timeouts_, "slow input")));
}

}  // namespace gridlaw::fuzz
