#include <algorithm>

#include <gridlaw/laws.hpp>

#include "harness/doctor/doctor.hpp"
#include "harness/plugin/subject.hpp"
#include "harness/report/text.hpp"
#include "harness/search.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::laws {

std::vector<std::string> names() {
  std::vector<std::string> all;
  for (const Law& law : rulebook().laws) all.emplace_back(law.name);
  return all;
}

Outcome check(const gridlaw_plugin* (*entry)(), const std::string& law, const Options& options) {
  const SubjectFactory make_subject = [&] {
    return plug_in_subject(entry, {.timeout = Duration(options.timeout_ms)});
  };
  const SearchOptions search_options{.seed = options.seed,
                                     .cases = options.cases,
                                     .laws = laws_named(rulebook(), {law}),
                                     .strict = options.strict,
                                     .folder = options.out};
  Report report = doctor::examine_then(
      make_subject, {}, [&] { return search(rulebook(), make_subject, search_options); });

  std::string text;
  for (Finding& finding : report.findings) {
    // The command has no name for an engine that is linked in, so there is no replay to offer.
    const std::string file = std::exchange(finding.file, {});
    for (Evidence& variant : finding.variants) variant.file.clear();
    text += finding_text(report, finding, {});
    if (!file.empty()) text += "Saved as " + file + "\n";
  }
  for (const std::string& note : report.notes) text += note + "\n";
  if (report.exit_code() == ExitCode::passed) return {Outcome::Status::passed, text};
  if (report.exit_code() == ExitCode::findings) return {Outcome::Status::failed, text};
  if (report.steps > 0 && !report.partial)
    return {Outcome::Status::not_offered, "The adapter offers nothing that this law judges."};
  return {Outcome::Status::failed, text + report.error + "\n" + report.error_output};
}

}  // namespace gridlaw::laws
