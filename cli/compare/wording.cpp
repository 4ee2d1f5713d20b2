#include "cli/compare/wording.hpp"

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

std::vector<Rate> fastest_first(std::vector<Rate> rates) {
  std::ranges::stable_sort(rates, std::greater(), &Rate::value);
  for (Rate& rate : rates) {
    if (rate.value == 0 || &rate == &rates.front()) continue;
    const double times = rates.front().value / rate.value;
    const double unit = std::pow(10, std::floor(std::log10(times)) - 1);
    rate.text += times < 1.15 ? ", about the same"
                              : fmt::format(", {:g} times slower", std::round(times / unit) * unit);
  }
  return rates;
}

}  // namespace

std::string verdict(const Comparison& comparison) {
  const std::string text = verdict(comparison.reports);
  const std::size_t count = comparison.disagreements.size();
  if (count > 0) return text + ", " + counted(count, "disagreement");
  return exit_code(comparison.reports) == ExitCode::passed ? text + ", no disagreement" : text;
}

std::string side_text(const Disagreement& disagreement, std::size_t side) {
  const Reply& reply = disagreement.sides[side].reply;
  const Reply& other = disagreement.sides[side == 0 ? 1 : 0].reply;
  std::string text = reply_text(reply, other);
  if (side == 0 || is_death(reply.answer) || !other.board.regular()) return text;
  if (reply.board != other.board) {
    const Reply& finders = disagreement.sides[1].reply;
    return text + (side > 1 && reply.board != finders.board ? ", with another wrong board"
                                                            : ", with a wrong board");
  }
  return reply.shows && other.shows && reply.shows != other.shows ? text + ", with a wrong preview"
                                                                  : text;
}

std::vector<Rate> perft_rates(const Timings& timings) {
  std::vector<Rate> rates;
  for (const Speed& speed : timings.speeds) {
    const double value = speed.nodes_per_second.value_or(0);
    const std::string rate = rounded(value) + " nodes/s";
    rates.push_back({rates.size(), speed.ranked ? value : 0,
                     speed.ranked ? rate
                     : value > 0  ? "at least " + rate + "; unranked, as the round trip hides it"
                                  : "not timed: " + speed.untimed});
  }
  return fastest_first(std::move(rates));
}

std::vector<Rate> request_rates(const Timings& timings) {
  std::vector<Rate> rates;
  for (std::size_t engine = 0; engine < timings.speeds.size(); ++engine) {
    if (const std::optional<double> rate = timings.speeds[engine].requests_per_second) {
      rates.push_back({engine, *rate, rounded(*rate) + " requests/s"});
    }
  }
  return fastest_first(std::move(rates));
}

std::string perft_caption(const Timings& timings) {
  if (timings.question.steps.empty()) return "Perft inside each engine. None could be timed.";
  return fmt::format("Perft inside each engine, less the round trip: {} on {}, {}.",
                     counted(timings.question.steps.back().shapes.size(), "piece"),
                     timings.question.setup().rules.name(), counted(timings.nodes(), "node"));
}

}  // namespace gridlaw
