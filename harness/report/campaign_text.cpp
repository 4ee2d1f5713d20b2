#include <fmt/format.h>

#include <algorithm>

#include "harness/report/text.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

constexpr std::size_t input_shown = 400;

/// Behind a bar, so that nothing in it can pass for a line of the report.
std::string barred(std::string_view text) {
  std::string lines;
  for (const std::string_view line : split(text, '\n'))
    lines += "     | " + printable(line.substr(0, 300)) + "\n";
  return lines;
}

}  // namespace

std::string crash_text(const Crash& crash, const Style& style) {
  std::string text =
      fmt::format("{} {}\n\n", style.bad("crash of the " + crash.target + " fuzzer:"),
                  style.bold(crash.summary));
  text += barred(crash.output) + "\n";
  if (crash.file.empty()) return text + "     The input could not be saved.\n";
  if (crash.input.size() <= input_shown) text += "     The input:\n" + barred(crash.input);
  return text + "     Replay it:\n     " + style.accent(crash.replay) + "\n";
}

std::string targets_text(std::span<const CoveragePoint> coverage) {
  const auto row = [](const auto&... cells) {
    return fmt::format("{:<10}{:>10}{:>16}{:>16}{:>8}{:>10}\n", cells...);
  };
  std::string text = row("target", "time", "runs", "runs/CPU s", "edges", "features");
  for (auto point = coverage.begin(); point != coverage.end(); ++point) {
    if (std::any_of(point + 1, coverage.end(),
                    [&](const CoveragePoint& later) { return later.target == point->target; }))
      continue;
    const double rate =
        point->cpu_seconds > 0 ? static_cast<double>(point->runs) / point->cpu_seconds : 0;
    text += row(printable(point->target), clock_text(point->seconds), with_commas(point->runs),
                with_commas(static_cast<std::uint64_t>(rate)), with_commas(point->edges),
                with_commas(point->features));
  }
  return text;
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<std::uint64_t>(seconds);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace gridlaw
