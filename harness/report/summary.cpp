#include "harness/report/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/support/text.hpp"

namespace gridlaw {

std::string verdict(std::span<const Report> reports) {
  const ExitCode code = exit_code(reports);
  const std::string engines = counted(reports.size(), "engine");
  if (code == ExitCode::passed) return "PASSED: " + engines;
  const bool partial = std::ranges::any_of(reports, &Report::partial);
  const char* word = code == ExitCode::findings      ? "FAILED"
                     : code == ExitCode::not_checked ? "NOT CHECKED"
                                                     : "INTERRUPTED";
  return fmt::format("{}{}: {} of {}", word, partial ? " (partial run)" : "",
                     std::ranges::count(reports, code, &Report::exit_code), engines);
}

std::vector<const Law*> laws_compared(std::span<const Report> reports) {
  std::set<const Law*> laws;
  for (const Report& report : reports) {
    for (const Report::LawResult& result : report.laws) laws.insert(result.law);
  }
  return {laws.begin(), laws.end()};
}

std::string_view standing(const Report& report, const Law* law) {
  using Status = Report::LawResult::Status;
  const auto result = std::ranges::find(report.laws, law, &Report::LawResult::law);
  if (result == report.laws.end()) return report.laws.empty() ? "not checked" : "not applied";
  if (result->status() == Status::passed) return "passed";
  if (result->status() == Status::failed) {
    // A law with no finding of its own was broken by a fault that is reported under another.
    const bool has_own = std::ranges::count(report.findings, law, &Finding::law) > 0;
    const auto fails = [&](const Finding& finding) {
      return report.fails(finding) && (finding.law == law || !has_own);
    };
    return std::ranges::any_of(report.findings, fails) ? "failed" : "tolerated";
  }
  return report.partial || !report.error.empty() ? "not checked" : "not offered";
}

}  // namespace gridlaw
