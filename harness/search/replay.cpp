#include "harness/search/replay.hpp"

#include <fmt/format.h>

#include "harness/support/interrupt.hpp"

namespace gridlaw {

Report replay(const Rulebook& rulebook, const SubjectFactory& make_subject, const Laws& laws,
              std::span<const WrittenCase> cases, const std::vector<std::string>& rules) {
  Report report{.command = "replay"};
  Tally tally(rulebook);
  report.record([&] {
    const std::unique_ptr<Subject> subject = make_subject();
    const Offer offer(report.profile = narrowed(subject->profile(), rules));
    Judge judge(rulebook, offer, laws);
    for (const auto& [file, written] : cases) {
      throw_if_interrupted();
      const auto& [script, numbers, omitted] = admit(offer, written);
      if (!omitted.empty()) {
        const std::string what = script.steps.empty() ? "not run"
                                                      : fmt::format("{} not sent, from step {}",
                                                                    counted(omitted.size(), "step"),
                                                                    omitted.front().step);
        report.notes.push_back(
            fmt::format("{}: {}: {}.", printable(file), what, omitted.front().reason));
      }
      if (script.steps.empty()) continue;
      subject->restart();
      const Transcript transcript = subject->run_one(script);
      for (const Violation& violation : judge.violations(script, transcript)) {
        Finding& finding = report.findings.emplace_back(
            Finding{evidence_of(script, transcript, violation), violation.severity,
                    std::string(violation.symptom)});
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
