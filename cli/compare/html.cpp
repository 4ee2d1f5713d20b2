#include "harness/report/html.hpp"

#include "cli/compare/wording.hpp"
#include "harness/report/html/charts.hpp"
#include "harness/report/html/findings.hpp"
#include "harness/report/html/sections.hpp"

namespace gridlaw {
namespace {

using html::Node;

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

}  // namespace

std::string html_page(const Comparison& comparison) {
  return html::page(comparison.reports, verdict(comparison), [&](Node main) {
    add_disagreements(main, comparison);
    add_speed(main, comparison);
  });
}

}  // namespace gridlaw
