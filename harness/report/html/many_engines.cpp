// The sections that set engines side by side.
#include <fmt/format.h>

#include <algorithm>

#include "harness/compare/wording.hpp"
#include "harness/report/html/charts.hpp"
#include "harness/report/html/findings.hpp"
#include "harness/report/html/sections.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::html {
namespace {

const std::string& label_of(const Report& report) {
  const bool fits = report.engine.size() <= 32;
  return fits || report.profile.name.empty() ? report.engine : report.profile.name;
}

void add_sides(Node card, const Disagreement& disagreement, std::span<const Report> reports) {
  const Node sides = card.add("div.sides");
  const auto add_side = [&](std::string_view stance, const std::vector<std::size_t>& engines,
                            const std::string& why) {
    const Node side = sides.add("div.side");
    side.add("p").status(stance);
    side.add("p.caption").prose(why);
    const Node members = side.add("p.members", engines.empty() ? "No engine" : "");
    for (const std::size_t engine : engines) add_engine_label(members, reports, engine);
  };
  for (std::size_t i = 0; i < disagreement.sides.size(); ++i) {
    add_side(i == 0 ? "right" : "wrong", disagreement.sides[i].engines,
             "answer: " + side_text(disagreement, i));
  }
  for (const auto& [reason, engines] : disagreement.abstentions)
    add_side("no side", engines, reason);
}

void add_rates(Node parent, std::string_view caption, const std::vector<Rate>& rates,
               std::span<const Report> reports) {
  if (rates.empty()) return;
  const Node figure = parent.add("figure.card.rates");
  figure.add("figcaption", caption);
  for (const Rate& rate : rates) {
    const Node row = figure.add(rate.value > 0 ? "div.rate" : "div.rate.unranked");
    add_engine_label(row, reports, rate.engine);
    if (rate.value > 0) add_bar(row, rate.value / rates.front().value);
    row.add("span.value").prose(rate.text);
  }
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

void add_disagreements(Node parent, const Comparison& comparison) {
  if (comparison.disagreements.empty()) return;
  const Node section = parent.section(
      "Disagreements", "The smallest case for each. The rules say who is right, not the majority.");
  std::size_t number = 0;
  for (const Disagreement& each : comparison.disagreements) {
    const Report& report = comparison.reports[each.finder];
    const Node card = add_finding_card(section, report, each.finding, ++number);
    add_sides(card, each, comparison.reports);
    add_engine_label(card.add("p.finder", "As found in "), comparison.reports, each.finder);
    add_case(card, report, each.finding);
  }
}

void add_speed(Node parent, const Comparison& comparison) {
  const Timings& timings = comparison.timings;
  if (timings.speeds.empty()) return;
  const Node section = parent.section("Speed");
  add_rates(section, perft_caption(timings), perft_rates(timings), comparison.reports);
  add_rates(section, request_caption, request_rates(timings), comparison.reports);
}

}  // namespace gridlaw::html
