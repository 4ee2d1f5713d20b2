// What a run must have done to pass, and how its last line says so.
#include <fmt/format.h>

#include <algorithm>

#include "harness/report/report.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

/// The names of the situations of at least this rank that the run could have reached, and did not.
std::vector<std::string> missed(const Report& report, Situation::Rank rank) {
  std::vector<std::string> names;
  for (const auto& [situation, reached] : report.situations) {
    if (reached == 0 && situation->rank >= rank) names.emplace_back(situation->name);
  }
  return names;
}

bool judged_anything(const Report& report) {
  return std::ranges::any_of(report.laws, [&](const Report::LawResult& result) {
    return result.checked > 0 &&
           (result.law->kind != Law::Kind::survival || report.laws.size() == 1);
  });
}

/// Why the run does not count as a check of the engine, or nothing.
std::string shortfall(const Report& report, const Tally& tally, Ending ending) {
  const std::vector<std::string> essentials = missed(report, Situation::Rank::essential);
  const auto never = [&](const char* name) { return std::ranges::count(essentials, name) > 0; };
  if (tally.steps == 0) {
    return tally.skipped > 0 ? "nothing was checked: the engine answered `skip` to every case"
           : ending == Ending::users_limit || ending == Ending::default_limit
               ? "nothing was checked: the engine finished no case in the time"
               : "nothing was checked: there was no step that the engine could be sent";
  }
  if (!judged_anything(report))
    return "nothing was checked: the engine offers nothing that these laws judge";
  if (ending == Ending::restarts_used_up) {
    return fmt::format("the engine kept crashing or hanging, so the run ended after {}",
                       counted(tally.cases, "case"));
  }
  if (tally.skipped_moves > 0 && never("legal-move"))
    return "the engine answered `skip` to every legal move";
  if (tally.skipped_clears > 0 && never("line-cleared"))
    return "the engine answered `skip` to every move that clears";
  if (ending == Ending::complete && !essentials.empty())
    return "no case got as far as " + join(essentials, " or ");
  if (const auto main = missed(report, Situation::Rank::main);
      ending == Ending::default_limit && !main.empty()) {
    return fmt::format("the engine is too slow: {} never reached {}. --time gives it longer",
                       counted(tally.cases, "case"), join(main, " or "));
  }
  return {};
}

/// What a reader of PASSED would wrongly assume, or nothing.
std::string caveat_of(const Report& report, Ending ending) {
  if (ending == Ending::open) return {};
  if (!report.profile.verbs.has_any(verbs::committing))
    return "no move was played: the engine offers no `play`";
  const std::uint64_t usual = default_cases(report.profile);
  const std::size_t unreached = missed(report, Situation::Rank::hard).size();
  if (ending == Ending::complete || report.cases >= usual || unreached == 0) return {};
  return fmt::format("the run was thin: {} of the usual {}, which missed {} of {} hard situations",
                     with_commas(report.cases), counted(usual, "case"), unreached,
                     report.situations.size());
}

}  // namespace

std::uint64_t default_cases(const Profile& profile) {
  const std::uint64_t for_each_kind = profile.offers(Verb::load) ? 16'000 : 600;
  return profile.rules.size() == 1 ? for_each_kind : 2 * for_each_kind;
}

void Report::settle(const Tally& tally, Ending ending) {
  // An engine that offers `careful` may have misread its own game, so only what recurs counts.
  const auto is_unconfirmed = [this](const Finding& finding) {
    return profile.offers_aside("careful") && !finding.confirmed;
  };
  std::string reason = shortfall(*this, tally, ending);
  if (const auto doubt = std::ranges::find_if(findings, is_unconfirmed); doubt != findings.end()) {
    reason = fmt::format("a step seemed to break `{}`, but {}.\n{}", doubt->law->name,
                         doubt->flaky ? "not when it was replayed carefully"
                                      : "there was no time to confirm it; --time gives it longer",
                         doubt->detail);
    for (const std::string& note : profile.notes) reason += "\n" + note;
    std::erase_if(findings, is_unconfirmed);
  }
  caveat = caveat_of(*this, ending);
  if (reason.empty() || !error.empty() || partial) return;
  if (exit_code() == ExitCode::passed) {
    error = reason;
  } else if (ending == Ending::restarts_used_up) {
    notes.emplace_back("The run ended early, because the engine kept crashing or hanging.");
  }
}

ExitCode Report::exit_code() const {
  if (!crashes.empty()) return ExitCode::findings;
  if (std::ranges::any_of(findings, [this](const Finding& finding) { return fails(finding); }))
    return ExitCode::findings;
  if (!error.empty()) return ExitCode::not_checked;
  return partial ? ExitCode::interrupted : ExitCode::passed;
}

std::string Report::verdict() const {
  const auto count = [this](Severity severity) {
    return std::ranges::count_if(findings, [&](const Finding& finding) {
      return !finding.known && finding.severity == severity;
    });
  };
  const auto rule = count(Severity::rule);
  const auto known = std::ranges::count(findings, true, &Finding::known);
  std::vector<std::string> parts;
  if (rule > 0) parts.push_back(counted(rule, "rule finding"));
  if (const auto odd = count(Severity::robustness))
    parts.push_back(counted(odd, "robustness finding"));
  if (known > 0) parts.push_back(counted(known, "known finding"));
  if (!crashes.empty()) parts.push_back(counted(crashes.size(), "crashing input"));

  const ExitCode code = exit_code();
  if (code == ExitCode::findings)
    return (partial ? "FAILED (partial run): " : "FAILED: ") + join(parts, ", ");
  if (code == ExitCode::not_checked) return "NOT CHECKED";
  parts.insert(parts.begin(), findings.empty() ? "no findings"
                              : known > 0      ? "no new rule findings"
                                               : "no rule findings");
  if (code == ExitCode::interrupted) return "INTERRUPTED (partial run): " + join(parts, ", ");
  if (!skipped_laws.empty()) parts.push_back("with " + join(skipped_laws, " and ") + " left out");
  return "PASSED: " + join(parts, ", ");
}

std::string Report::last_line() const {
  if (exit_code() == ExitCode::not_checked)
    return verdict() + ": " + std::string(split(error, '\n').front());
  return verdict() + (exit_code() == ExitCode::passed && !caveat.empty() ? ", but " + caveat : "");
}

ExitCode exit_code(std::span<const Report> reports) {
  for (const ExitCode code : {ExitCode::findings, ExitCode::interrupted, ExitCode::not_checked}) {
    if (std::ranges::count(reports, code, &Report::exit_code) > 0) return code;
  }
  return reports.empty() ? ExitCode::not_checked : ExitCode::passed;
}

}  // namespace gridlaw
