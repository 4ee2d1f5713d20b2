#include <algorithm>

#include <gridlaw/laws.hpp>

#include "doctor/doctor.hpp"
#include "harness/report/text.hpp"
#include "harness/search/search.hpp"
#include "harness/subject/plugin/subject.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::laws {
namespace {

using Status = Outcome::Status;

Outcome not_offered() {
  return {Status::not_offered, "The adapter offers nothing that this law judges."};
}

Report run(Entry entry, const Options& options, Laws laws) {
  const SubjectFactory make_subject = [&] {
    return plug_in_subject(
        entry, {.timeout = Duration(options.timeout_ms), .assertions = options.failed_assertion});
  };
  const SearchOptions search_options{.seed = options.seed,
                                     .cases = options.cases,
                                     .laws = std::move(laws),
                                     .strict = options.strict,
                                     .folder = options.out};
  return doctor::examine_then(make_subject, {}, [&](const std::optional<Profile>& /*seen*/) {
    return search(rulebook(), make_subject, search_options);
  });
}

/// The laws that a run of them all leaves in no doubt.
std::map<std::string, Outcome, std::less<>> unbroken_laws(const Report& report) {
  std::map<std::string, Outcome, std::less<>> unbroken;
  if (!report.error.empty()) return unbroken;
  for (const Report::LawResult& result : report.laws) {
    if (result.broken == 0)
      unbroken.emplace(result.law->name, result.checked > 0 ? Outcome{} : not_offered());
  }
  // Saved cases are not counted above, and a death cuts every law's run short.
  for (const Finding& finding : report.findings) {
    if (finding.law->kind == Law::Kind::survival && report.fails(finding)) return {};
    unbroken.erase(std::string(finding.law->name));
  }
  return unbroken;
}

std::string findings_text(Report report) {
  std::string text;
  for (Finding& finding : report.findings) {
    // The command has no name for an engine that is linked in, so there is no replay to offer.
    const std::string file = std::exchange(finding.file, {});
    for (Evidence& variant : finding.variants) variant.file.clear();
    text += finding_text(report, finding, {});
    if (!file.empty()) text += "Saved as " + file + "\n";
  }
  for (const std::string& note : report.notes) text += note + "\n";
  return text;
}

}  // namespace

std::vector<std::string> names() {
  std::vector<std::string> all;
  for (const Law& law : rulebook().laws) all.emplace_back(law.name);
  return all;
}

Outcome Checker::check(const std::string& law) {
  Laws alone = laws_named(rulebook(), {law});
  if (!unbroken_) unbroken_ = unbroken_laws(run(entry_, options_, {}));
  if (const auto known = unbroken_->find(law); known != unbroken_->end()) return known->second;

  // A finding goes to the first law that its step breaks, so this one needs a run of its own.
  const Report report = run(entry_, options_, std::move(alone));
  const std::string text = findings_text(report);
  if (report.exit_code() == ExitCode::passed) return {Status::passed, text};
  if (report.exit_code() == ExitCode::findings) return {Status::failed, text};
  if (report.steps > 0 && !report.partial) return not_offered();
  return {Status::failed, text + report.error + "\n" + report.error_output};
}

}  // namespace gridlaw::laws
