#include "harness/search/replay.hpp"

#include <fmt/format.h>

#include "harness/subject/recording.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw {
namespace {

std::string omission_text(const std::string& file, const Case& sent,
                          const std::vector<Admitted::Omission>& omitted) {
  const std::string what = sent.steps.empty()
                               ? "not run"
                               : fmt::format("{} not sent, from step {}",
                                             counted(omitted.size(), "step"), omitted.front().step);
  return fmt::format("{}: {}: {}.", printable(file), what, omitted.front().reason);
}

/// A written case may ask for a search that no generated one would.
std::vector<Violation> judged_in_time(Judge& judge, const Played& played, const std::string& file,
                                      Duration timeout) try {
  const TimeLimit limit(Clock::now() + timeout);
  return judge.violations(played.script, played.transcript);
} catch (const OutOfTime&) {
  throw EngineError(
      fmt::format("{}: its searches take gridlaw itself more than the --timeout of {}", file,
                  in_seconds(timeout)));
}

}  // namespace

Report replay(const Rulebook& rulebook, const SubjectFactory& make_subject, const Laws& laws,
              std::span<const WrittenCase> cases, const std::vector<std::string>& rules,
              Duration timeout) {
  Report report{.command = "replay"};
  Tally tally(rulebook);
  report.record([&] {
    const std::unique_ptr<Subject> subject = make_subject();
    const Offer offer(report.profile = narrowed(subject->profile(), rules));
    subject->set_careful(true);
    Judge judge(rulebook, offer, laws);
    for (const auto& [file, written] : cases) {
      throw_if_interrupted();
      auto [admitted, numbers, omitted] = admit(offer, written);
      Played played;
      if (!admitted.steps.empty()) {
        subject->restart();
        played = run_case(offer, *subject, admitted, &omitted);
      }
      if (!omitted.empty()) report.notes.push_back(omission_text(file, played.script, omitted));
      if (admitted.steps.empty()) continue;
      for (const Violation& violation : judged_in_time(judge, played, file, timeout)) {
        Finding& finding = report.findings.emplace_back(
            Finding{evidence_of(offer, played.script, played.transcript, violation),
                    violation.severity, std::string(violation.symptom)});
        finding.confirmed = true;
        finding.sightings = 1;
        finding.file = file;
        finding.output = subject->output();
      }
      tally += judge.take_tally();
    }
  });
  report.take(tally, rulebook, laws);
  report.situations.clear();
  return report;
}

}  // namespace gridlaw
