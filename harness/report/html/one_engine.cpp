// The sections about one engine.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/report/html/charts.hpp"
#include "harness/report/html/findings.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::html {

void add_error(Node parent, const Report& report) {
  if (report.error.empty()) return;
  const Node card = parent.add("div.card.notice.odd");
  card.add("h3", report.cases > 0 ? "The run was cut short" : "The engine could not be checked");
  card.add("p.verbatim", report.error);
  if (!report.error_output.empty()) card.add("pre", report.error_output);
}

bool has_notes(const Report& report) {
  return !report.notes.empty() || !report.fixed.empty() || report.skipped > 0;
}

void add_notes(Node parent, const Report& report) {
  const Node list = parent.add("ul.card.notice");
  for (const std::string& note : report.notes) list.add("li", note);
  for (const std::string& entry : report.fixed) {
    list.add("li", "Now passes, and can leave the known findings: " + entry);
  }
  if (report.skipped > 0) {
    list.add("li").prose("The engine answered `skip` in " + counted(report.skipped, "case") + ".");
  }
}

void add_findings(Node parent, const Report& report) {
  if (report.findings.empty() && report.crashes.empty()) return;
  const bool odd =
      std::ranges::count(report.findings, Severity::robustness, &Finding::severity) > 0;
  const Node section = parent.section(
      "Findings", odd ? "A player can meet a rule finding. A robustness finding needs other input, "
                        "and fails a run only with `--strict`."
                      : "");
  for (const Crash& crash : report.crashes) add_crash(section, crash);
  std::size_t number = 0;
  for (const Finding& finding : report.findings) {
    add_case(add_finding_card(section, report, finding, ++number), report, finding);
  }
}

void add_laws(Node parent, const Report& report) {
  if (report.steps == 0 || report.laws.empty()) return;
  std::vector<Report::LawResult> laws = report.laws;
  std::ranges::stable_sort(laws, {}, [](const Report::LawResult& result) {
    return std::pair(result.broken == 0, result.checked == 0);
  });
  const std::string bound =
      report.exhaustive.empty() ? "" : "Exhaustive: " + report.exhaustive + ".";
  const Node rows =
      parent.section("Laws", bound).table("laws", {"Law", "Result", "Steps", "Broken"});
  for (const auto& [law, checked, broken] : laws) {
    const Node row = rows.add("tr");
    const Node heading = row.add("th").set("scope", "row");
    heading.add("span.name", law->name);
    heading.add("span.sentence").prose(law->sentence);
    row.add("td").status(standing(report, law));
    row.add("td.figure", checked > 0 ? with_commas(checked) : "");
    row.add("td.figure", broken > 0 ? with_commas(broken) : "");
  }
}

Node add_situations_section(Node parent) {
  return parent.section("Situations reached",
                        "The hard cases that came about, rarest first, on a logarithmic scale.");
}

void add_situations(Node section, const Report& report) {
  if (report.situations.empty()) return;
  std::vector<Report::SituationResult> situations = report.situations;
  std::ranges::stable_sort(situations, {}, &Report::SituationResult::reached);
  const double most = std::log1p(static_cast<double>(situations.back().reached));
  const Node list = section.add("ul.card.situations");
  for (const auto& [situation, reached] : situations) {
    const Node entry = list.add(reached > 0 ? "li" : "li.odd");
    entry.add("span").prose(situation->name);
    entry.add("span.figure", reached > 0 ? with_commas(reached) : "never");
    add_bar(entry, reached > 0 ? std::log1p(static_cast<double>(reached)) / most : 0);
  }
}

}  // namespace gridlaw::html
