#include "cli/tools/compare/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "harness/report/scene.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

/// "1.25 M". Three digits are more than a timing can vouch for.
std::string rounded(double value) {
  const char* prefixes[] = {"", " k", " M", " G"};
  std::size_t prefix = 0;
  for (; value >= 999.5 && prefix + 1 < std::size(prefixes); ++prefix) value /= 1000;
  return fmt::format("{:.3g}{}", value, prefixes[prefix]);
}

std::vector<Chart::Bar> fastest_first(std::vector<Chart::Bar> rates) {
  std::ranges::stable_sort(rates, std::greater(), &Chart::Bar::value);
  for (Chart::Bar& rate : rates) {
    if (rate.value == 0 || &rate == &rates.front()) continue;
    const double times = rates.front().value / rate.value;
    const double unit = std::pow(10, std::floor(std::log10(times)) - 1);
    rate.text += times < 1.15 ? ", about the same"
                              : fmt::format(", {:g} times slower", std::round(times / unit) * unit);
  }
  return rates;
}

/// A side's reply, told from the expected one.
std::string side_text(const Disagreement& disagreement, std::size_t side) {
  const Reply& reply = disagreement.sides[side].reply;
  const Reply& other = disagreement.sides[side == 0 ? 1 : 0].reply;
  std::string text = reply_text(reply, other);
  if (side == 0 || !disagreement.ruled() || is_death(reply.answer) || !other.board.regular())
    return text;
  if (reply.board != other.board) {
    const Reply& finders = disagreement.sides[1].reply;
    return text + (side > 1 && reply.board != finders.board ? ", with another wrong board"
                                                            : ", with a wrong board");
  }
  return reply.shows && other.shows && reply.shows != other.shows ? text + ", with a wrong preview"
                                                                  : text;
}

}  // namespace

std::string verdict(const Comparison& comparison) {
  const auto& [reports, all, timings] = comparison;
  const std::size_t shared = std::ranges::count_if(all, &Disagreement::unanimous);
  const auto known =
      std::ranges::count_if(all, [](const Disagreement& each) { return each.finding.known; });
  const bool compared = std::ranges::all_of(reports, [](const Report& report) {
    return standing(report, &same_replies) == "passed" && !report.partial;
  });
  std::string text = verdict(reports);
  if (all.size() > shared) {
    text += ", " + counted(all.size() - shared, "disagreement");
  } else if (compared) {
    text += ", no disagreement";
  }
  if (shared > 0) text += ", " + counted(shared, "shared fault");
  return known > 0 ? fmt::format("{} ({} known)", text, known) : text;
}

std::vector<Stance> stances(const Disagreement& disagreement) {
  std::vector<Stance> all;
  for (const Disagreement::Side& side : disagreement.sides) {
    const char* ruling = all.empty() ? "right" : "wrong";
    const char* choice = all.empty() ? "one way" : "another";
    all.push_back({disagreement.ruled() ? ruling : choice, side.engines,
                   side_text(disagreement, all.size())});
  }
  for (const auto& [reason, engines] : disagreement.abstentions)
    all.push_back({"no side", engines, reason});
  return all;
}

std::vector<Chart> charts(const Timings& timings) {
  const auto& [question, speeds] = timings;
  if (speeds.empty()) return {};
  std::vector<Chart::Bar> counting;
  std::vector<Chart::Bar> piping;
  for (std::size_t engine = 0; engine < speeds.size(); ++engine) {
    const Speed& speed = speeds[engine];
    const double value = speed.nodes_per_second.value_or(0);
    const std::string rate = rounded(value) + " nodes/s";
    counting.push_back({engine, speed.ranked ? value : 0,
                        speed.ranked ? rate
                        : value > 0  ? "at least " + rate + "; unranked, as the round trip hides it"
                                     : "not timed: " + speed.untimed});
    if (const auto requests = speed.requests_per_second)
      piping.push_back({engine, *requests, rounded(*requests) + " requests/s"});
  }
  std::vector<Chart> all{
      {"Perft inside each engine. None could be timed.", fastest_first(counting)}};
  if (!question.steps.empty()) {
    all[0].caption = fmt::format("Perft inside each engine, less the round trip: {} on {}, {}.",
                                 counted(question.steps.back().shapes.size(), "piece"),
                                 question.setup().rules.name(),
                                 counted(*question.steps.back().expect->nodes, "node"));
  }
  if (piping.empty()) return all;
  all.push_back(
      {"Loads and moves through a pipe. This is mostly the adapter and its language, not the "
       "engine.",
       fastest_first(piping)});
  return all;
}

}  // namespace gridlaw
