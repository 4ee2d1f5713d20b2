#include "harness/report/report.hpp"

#include <algorithm>

#include "harness/support/interrupt.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {

void Report::record(const std::function<void()>& work) {
  try {
    work();
  } catch (const Interrupted&) {
    partial = true;
  } catch (const EngineError& failure) {
    error = printable(failure.what());
    error_output = failure.output();
  }
}

void Report::take(const Tally& tally, const Rulebook& rulebook, const Laws& in_force) {
  cases = tally.cases;
  steps = tally.steps;
  skipped = tally.skipped;
  laws.clear();
  bool anything = false;
  for (const Law* law : in_force) {
    const auto number = law - rulebook.laws.data();
    laws.push_back({law, tally.checked[number], tally.broken[number]});
    anything |=
        laws.back().checked > 0 && (law->kind != Law::Kind::survival || in_force.size() == 1);
  }
  if ((steps == 0 || !anything) && error.empty() && !partial && findings.empty()) {
    error = steps > 0     ? "nothing was checked: the engine offers nothing that these laws judge"
            : skipped > 0 ? "nothing was checked: the engine answered `skip` to every case"
                          : "nothing was checked: there was no step that the engine could be sent";
  }

  situations.clear();
  const Offer offer(profile);
  for (std::size_t number = 0; number < rulebook.situations.size(); ++number) {
    const Situation& situation = rulebook.situations[number];
    const bool reachable = profile.verbs.has_any(situation.verbs) &&
                           (situation.reachable == nullptr || situation.reachable(offer));
    if (reachable || tally.reached[number] > 0)
      situations.push_back({&situation, tally.reached[number]});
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
  if (code == ExitCode::not_checked && parts.empty()) return "NOT CHECKED";
  if (rule == 0 && code != ExitCode::findings) {
    parts.insert(parts.begin(), findings.empty() ? "no findings"
                                : known > 0      ? "no new rule findings"
                                                 : "no rule findings");
  }
  const char* word = code == ExitCode::findings ? (partial ? "FAILED (partial run)" : "FAILED")
                     : code == ExitCode::passed ? "PASSED"
                     : error.empty()            ? "INTERRUPTED (partial run)"
                                                : "NOT CHECKED";
  return word + (": " + join(parts, ", "));
}

std::string Report::replay_command(const Finding& finding, const Evidence& evidence) const {
  if (evidence.file.empty()) return {};
  std::string line = program + " replay " + shell_quote(evidence.file) + " --engine " +
                     shell_quote(engine) + engine_flags;
  if (finding.severity == Severity::robustness) line += " --strict";
  return line;
}

ExitCode exit_code(std::span<const Report> reports) {
  for (const ExitCode code : {ExitCode::findings, ExitCode::interrupted, ExitCode::not_checked}) {
    if (std::ranges::count(reports, code, &Report::exit_code) > 0) return code;
  }
  return reports.empty() ? ExitCode::not_checked : ExitCode::passed;
}

}  // namespace gridlaw
