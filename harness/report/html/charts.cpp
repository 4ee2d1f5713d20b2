#include "harness/report/html/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "harness/support/text.hpp"

namespace gridlaw::html {
namespace {

/// The plot, in the drawing's own units. Labels lie outside it.
constexpr double width = 400;
constexpr double height = 130;

struct Series {
  const char* name;
  std::uint64_t CoveragePoint::* count;
};

constexpr Series all_series[] = {{"features", &CoveragePoint::features},
                                 {"edges", &CoveragePoint::edges},
                                 {"situations", &CoveragePoint::situations}};

/// The least even number with one or two leading digits that is at least this one.
double axis_top(double most) {
  const double step = 2 * std::pow(10, std::max(0.0, std::floor(std::log10(most / 2))));
  return std::ceil(most / step) * step;
}

std::string time_text(double seconds) {
  if (seconds < 120) return fmt::format("{:.3g} s", seconds);
  return seconds < 7200 ? fmt::format("{:.3g} min", seconds / 60)
                        : fmt::format("{:.3g} h", seconds / 3600);
}

void add_axes(Node svg, double top, double seconds) {
  for (const double share : {0.0, 0.5, 1.0}) {
    const double y = height * (1 - share);
    svg.add("path.grid").set("d", fmt::format("M0 {}h{}", y, width));
    svg.add("text.y", with_commas(std::llround(top * share))).set("x", -8).set("y", y);
    svg.add("text.x", time_text(seconds * share)).set("x", width * share).set("y", height + 16);
  }
}

void add_target(Node parent, const std::vector<CoveragePoint>& points) {
  const CoveragePoint& last = points.back();
  const double seconds = last.seconds > 0 ? last.seconds : 1;
  std::uint64_t most = 1;
  for (const CoveragePoint& point : points) {
    most = std::max({most, point.features, point.edges, point.situations});
  }
  const double top = axis_top(static_cast<double>(most));

  const Node figure = parent.add("figure.card.chart");
  const Node caption = figure.add("figcaption");
  caption.add("strong", last.target);
  caption.add("span", counted(last.runs, "run") + " in " + time_text(last.seconds));
  const Node svg = figure.add("svg").set("role", "img").set("aria-label", "Coverage over time");
  svg.set("viewBox", fmt::format("-56 -10 {} {}", width + 84, height + 36));
  add_axes(svg, top, seconds);
  const Node key = figure.add("ul.key");
  for (const auto& [name, count] : all_series) {
    if (last.*count == 0) continue;
    std::string path = fmt::format("M0 {}", height);
    double drawn_to = -1;
    for (const CoveragePoint& point : points) {
      const double x = width * point.seconds / seconds;
      // A night has far more points than the chart has pixels.
      if (x < drawn_to + 1 && &point != &last) continue;
      path += fmt::format("L{:.1f} {:.1f}", drawn_to = x,
                          height * (1 - static_cast<double>(point.*count) / top));
    }
    const std::string line = fmt::format("path.line.line-{}", name);
    svg.add(line).set("d", path);
    const Node entry = key.add("li");
    entry.add("svg").set("viewBox", "0 0 24 8").set("width", 24).add(line).set("d", "M1 4h22");
    entry.text(fmt::format("{} {}", with_commas(last.*count), name));
  }
}

}  // namespace

void add_bar(Node parent, double share) {
  const Node track = parent.add("div.track").set("aria-hidden", "true");
  if (share > 0) track.add("div.bar").set("style", fmt::format("width:{:.1f}%", 100 * share));
}

void add_coverage(Node parent, std::span<const CoveragePoint> points) {
  std::map<std::string, std::vector<CoveragePoint>> by_target;
  for (const CoveragePoint& point : points) by_target[point.target].push_back(point);
  const Node charts = parent.add("div.charts");
  for (const auto& [target, own] : by_target) add_target(charts, own);
}

}  // namespace gridlaw::html
