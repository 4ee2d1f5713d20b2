#include "cli/compare/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/compare/wording.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

constexpr std::size_t column_width = 13;

std::string engines_text(const Comparison& comparison, const Style& style) {
  std::string text;
  for (std::size_t engine = 0; engine < comparison.reports.size(); ++engine) {
    const Report& report = comparison.reports[engine];
    text += style.bold(letter(engine)) + "  " + heading_text(report, style);
    text += "   " + painted(report.exit_code(), report.verdict(), style);
    if (report.cases > 0) text += ", in " + counted(report.steps, "step");
    text += "\n";
    for (const std::string& note : report.notes) text += "   " + note + "\n";
  }
  return text;
}

std::string matrix_text(const Comparison& comparison, const Style& style) {
  const std::vector<const Law*> laws = laws_compared(comparison.reports);
  if (laws.empty()) return {};
  std::size_t width = 0;
  for (const Law* law : laws) width = std::max(width, law->name.size() + 2);
  const auto row = [&](std::string_view name, const auto& cell) {
    std::string line = fmt::format("{:{}}", name, width);
    for (std::size_t engine = 0; engine < comparison.reports.size(); ++engine) {
      const std::string word = cell(engine);
      line += word == "failed"      ? style.bad("FAILED")
              : word == "tolerated" ? style.warning(word)
              : word == "passed"    ? word
              : word.size() == 1    ? style.bold(word)
                                    : style.faint(word);
      line.append(column_width - word.size(), ' ');
    }
    return line.erase(line.find_last_not_of(' ') + 1) + "\n";
  };
  std::string text = "\n" + row("", letter);
  for (const Law* law : laws) {
    text += row(law->name, [&](std::size_t engine) {
      return std::string(standing(comparison.reports[engine], law));
    });
  }
  return text;
}

std::string sides_text(const Disagreement& disagreement, const Style& style) {
  const auto line = [&](const std::string& stance, const std::vector<std::size_t>& engines,
                        const std::string& why) {
    std::vector<std::string> letters(engines.size());
    std::ranges::transform(engines, letters.begin(), letter);
    return fmt::format("     {} {} ({})\n", stance,
                       letters.empty() ? "no engine" : style.bold(join(letters, ", ")), why);
  };
  std::string text;
  for (std::size_t side = 0; side < disagreement.sides.size(); ++side) {
    text += line(side == 0 ? style.good("Right:") : style.bad("Wrong:"),
                 disagreement.sides[side].engines, side_text(disagreement, side));
  }
  for (const auto& [reason, engines] : disagreement.abstentions) {
    text += line("No side:", engines, reason);
  }
  return text;
}

std::string rates_text(std::string_view caption, const std::vector<Rate>& rates,
                       const Style& style) {
  if (rates.empty()) return {};
  std::string text = fmt::format("\n{}\n", caption);
  for (const Rate& rate : rates) {
    text += fmt::format("  {}  {}\n", style.bold(letter(rate.engine)), rate.text);
  }
  return text;
}

}  // namespace

std::string comparison_text(const Comparison& comparison, const Style& style) {
  std::string text = engines_text(comparison, style) + matrix_text(comparison, style);
  int number = 0;
  for (const Disagreement& each : comparison.disagreements) {
    text += fmt::format("\n{:>3}. {}'s {}{}", ++number, style.bold(letter(each.finder)),
                        finding_text(comparison.reports[each.finder], each.finding, style),
                        sides_text(each, style));
  }
  const Timings& timings = comparison.timings;
  return text + rates_text(perft_caption(timings), perft_rates(timings), style) +
         rates_text(request_caption, request_rates(timings), style) + "\n" +
         painted(exit_code(comparison.reports), verdict(comparison), style) + "\n";
}

}  // namespace gridlaw
