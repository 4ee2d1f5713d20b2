#include "cli/tools/compare/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

constexpr std::size_t column_width = 13;

std::string engines_text(const Comparison& comparison, const Style& style) {
  std::string text;
  for (std::size_t engine = 0; engine < comparison.reports.size(); ++engine) {
    const Report& report = comparison.reports[engine];
    text += style.bold(letter(engine)) + "  " + heading_text(report, style);
    text += "   " + painted(report.exit_code(), report.last_line(), style);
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

std::string stance_text(const Stance& stance, const Style& style) {
  std::string word = std::string(stance.word) + ":";
  word[0] = static_cast<char>(std::toupper(word[0]));
  std::vector<std::string> letters(stance.engines.size());
  std::ranges::transform(stance.engines, letters.begin(), letter);
  return fmt::format("     {} {} ({})\n",
                     stance.word == "right"   ? style.good(word)
                     : stance.word == "wrong" ? style.bad(word)
                                              : word,
                     letters.empty() ? "no engine" : style.bold(join(letters, ", ")), stance.why);
}

}  // namespace

std::string comparison_text(const Comparison& comparison, const Style& style) {
  std::string text = engines_text(comparison, style) + matrix_text(comparison, style);
  for (int number = 0; const Disagreement& each : comparison.disagreements) {
    text += fmt::format("\n{:>3}. {}'s {}", ++number, style.bold(letter(each.finder)),
                        finding_text(comparison.reports[each.finder], each.finding, style));
    for (const Stance& stance : stances(each)) text += stance_text(stance, style);
  }
  for (const auto& [caption, bars] : charts(comparison.timings)) {
    text += "\n" + caption + "\n";
    for (const Chart::Bar& bar : bars)
      text += fmt::format("  {}  {}\n", style.bold(letter(bar.engine)), bar.text);
  }
  return text + "\n" + painted(exit_code(comparison.reports), verdict(comparison), style) + "\n";
}

}  // namespace gridlaw
