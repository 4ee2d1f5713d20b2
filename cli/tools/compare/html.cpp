#include "cli/tools/compare/comparison.hpp"
#include "harness/report/html/charts.hpp"
#include "harness/report/html/findings.hpp"
#include "harness/report/html/sections.hpp"

namespace gridlaw {
namespace {

using html::Node;

void add_disagreements(Node parent, const Comparison& comparison) {
  const auto& [reports, disagreements, timings] = comparison;
  if (disagreements.empty()) return;
  const Node section = parent.section(
      "Disagreements",
      "The smallest case for each. Who is right is for the rules to say, not the majority.");
  for (std::size_t number = 0; const Disagreement& each : disagreements) {
    const Node card = add_finding_card(section, reports[each.finder], each.finding, ++number);
    const Node sides = card.add("div.sides");
    for (const auto& [word, engines, why] : stances(each)) {
      const Node side = sides.add("div.side");
      side.add("p").status(word);
      side.add("p.caption").prose(why);
      const Node members = side.add("p.members", engines.empty() ? "No engine" : "");
      for (const std::size_t engine : engines) add_engine_label(members, reports, engine);
    }
    add_engine_label(card.add("p.finder", "As found in "), reports, each.finder);
    add_case(card, reports[each.finder], each.finding);
  }
}

void add_speed(Node parent, const Comparison& comparison) {
  if (comparison.timings.speeds.empty()) return;
  const Node section = parent.section("Speed");
  for (const auto& [caption, bars] : charts(comparison.timings)) {
    const Node figure = section.add("figure.card.rates");
    figure.add("figcaption", caption);
    for (const Chart::Bar& bar : bars) {
      const Node row = figure.add(bar.value > 0 ? "div.rate" : "div.rate.unranked");
      add_engine_label(row, comparison.reports, bar.engine);
      if (bar.value > 0) add_bar(row, bar.value / bars.front().value);
      row.add("span.value").prose(bar.text);
    }
  }
}

}  // namespace

std::string html_page(const Comparison& comparison) {
  return html::page(comparison.reports, verdict(comparison), [&](Node main) {
    add_disagreements(main, comparison);
    add_speed(main, comparison);
  });
}

}  // namespace gridlaw
