// The sections that set engines side by side.
#include <fmt/format.h>

#include <algorithm>

#include "harness/report/html/sections.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::html {
namespace {

const std::string& label_of(const Report& report) {
  const bool fits = report.engine.size() <= 32;
  return fits || report.profile.name.empty() ? report.engine : report.profile.name;
}

}  // namespace

void add_engine_label(Node parent, std::span<const Report> reports, std::size_t engine) {
  const Report& report = reports[engine];
  const Node label = parent.add("span.engine").set("title", report.engine);
  label.add("b", letter(engine));
  label.add("span", label_of(report));
}

void add_engines(Node parent, std::span<const Report> reports) {
  const Node section = parent.section("Engines");
  const Node rows = section.table("engines", {"Engine", "Rules", "Verdict", "Steps"});
  for (std::size_t engine = 0; engine < reports.size(); ++engine) {
    const Report& report = reports[engine];
    const ExitCode code = report.exit_code();
    const Node row = rows.add("tr");
    const Node heading = row.add("th").set("scope", "row");
    add_engine_label(heading, reports, engine);
    if (report.engine != label_of(report)) heading.add("span.sentence", report.engine);
    row.add("td", report.cases > 0 ? rules_text(report.profile) : "");
    const Node cell = row.add("td");
    cell.status(code == ExitCode::passed     ? "passed"
                : code == ExitCode::findings ? "failed"
                                             : "not checked");
    const std::string verdict = report.verdict();
    if (const auto colon = verdict.find(": "); colon != std::string::npos) {
      cell.add("span.sentence", verdict.substr(colon + 2));
    }
    row.add("td.figure", with_commas(report.steps));
  }
}

void add_matrix(Node parent, std::span<const Report> reports) {
  std::vector<const Law*> laws = laws_compared(reports);
  if (laws.empty()) return;
  std::ranges::stable_partition(laws, [&](const Law* law) {
    return std::ranges::any_of(reports, [&](const Report& report) {
      return standing(report, law) == "failed" || standing(report, law) == "tolerated";
    });
  });
  const Node table = parent.section("Laws by engine").add("div.card.scroll").add("table.matrix");
  const Node head = table.add("thead").add("tr");
  head.add("th", "Law").set("scope", "col");
  for (std::size_t engine = 0; engine < reports.size(); ++engine) {
    add_engine_label(head.add("th").set("scope", "col"), reports, engine);
  }
  const Node rows = table.add("tbody");
  for (const Law* law : laws) {
    const Node row = rows.add("tr");
    row.add("th").set("scope", "row").set("title", law->sentence).add("span.name", law->name);
    for (const Report& report : reports) row.add("td").status(standing(report, law));
  }
}

}  // namespace gridlaw::html
