#include "harness/report/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/report/reach.hpp"
#include "harness/report/scene.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t output_lines = 12;

/// Broken at blanks, with later lines indented.
std::string wrapped(std::string_view text, std::size_t indent = 2) {
  std::string lines;
  std::size_t column = 0;
  for (const std::string_view word : split(text, ' ')) {
    if (column > indent && column + 1 + word.size() > line_width) {
      lines += "\n" + std::string(column = indent, ' ');
    } else if (column > 0) {
      lines += ' ';
      ++column;
    }
    lines += word;
    column += word.size();
  }
  return lines + "\n";
}

/// Behind a bar, so that nothing an engine prints can pass for a line of the report.
std::string quoted_output(const std::string& output, std::size_t most_lines,
                          const std::string& indent) {
  if (output.empty()) return {};
  const std::vector<std::string_view> lines = split(output, '\n');
  std::string text = indent + "The engine printed:\n";
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), most_lines))) {
    text += indent + "| " + printable(line.substr(0, 300)) + "\n";
  }
  return text;
}

}  // namespace

std::string painted(ExitCode code, std::string_view verdict, const Style& style) {
  return code == ExitCode::passed     ? style.good(verdict)
         : code == ExitCode::findings ? style.bad(verdict)
                                      : style.warning(verdict);
}

std::string heading_text(const Report& report, const Style& style) {
  std::string text = style.bold(printable(report.engine));
  if (!report.profile.name.empty()) {
    if (report.profile.name != report.engine) text += " (" + report.profile.name + ")";
    text += ": " + rules_text(report.profile);
    if (report.seed) text += fmt::format(", seed {}", *report.seed);
  }
  return text + "\n";
}

std::string finding_text(const Report& report, const Finding& finding, const Style& style) {
  const auto paragraph = [](const std::string& words) {
    return words.empty() ? "" : "     " + wrapped(words, 5);
  };
  const std::string kind = fmt::format("{}{} finding:",
                                       finding.known   ? "known "
                                       : finding.flaky ? "flaky "
                                                       : "",
                                       to_text(finding.severity));
  std::string text = style.bold(finding.detail) + "\n";
  text += fmt::format("     {} {}\n", report.fails(finding) ? style.bad(kind) : style.warning(kind),
                      finding.law->name);
  text += paragraph(finding.explanation.sentence());
  if (finding.mutant != nullptr) text += "     " + finding.diagnosis() + "\n";
  if (!finding.declaration.empty())
    text +=
        paragraph("If that is how your game is meant to be, declare " + finding.declaration + ".");
  if (finding.flaky)
    text += paragraph(
        "It did not happen again on a fresh engine. This is the first evidence, unshrunk.");
  if (!finding.known) {
    text += "\n" + evidence_text(finding, style) + "\n";
    text += quoted_output(finding.output, output_lines, "     ");
    text += paragraph(suspects_caption(finding));
    // scripts/action makes an annotation of each such line.
    for (const LineRange& lines : finding.suspects.lines)
      text += "     --> " + style.accent(lines.text()) + "\n";
    text += paragraph("The rule: " + std::string(finding.law->sentence));
  }
  if (report.command == "replay") return text + "     In " + printable(finding.file) + "\n";
  const std::string seen =
      finding.sightings > 0 ? "Seen " + counted(finding.sightings, "time") : "Seen in a saved case";
  text += "     " + seen +
          (finding.file.empty()
               ? ".\n"
               : ". Replay it:\n     " +
                     style.accent(printable(report.replay_command(finding, finding))) + "\n");
  for (const Evidence& variant : finding.variants) {
    text += "     " + wrapped(fmt::format("Probably the same fault, as {}: {}", variant.law->name,
                                          variant.detail),
                              5);
    if (!variant.file.empty())
      text += "     " + printable(report.replay_command(finding, variant)) + "\n";
  }
  return text;
}

std::string report_text(const Report& report, const Style& style) {
  std::string text = heading_text(report, style);
  int number = 0;
  std::vector<std::string> folded;
  for (const Finding& finding : report.findings) {
    if (finding.severity == Severity::rule || report.strict || report.command == "replay") {
      text += fmt::format("\n{:>3}. {}", ++number, finding_text(report, finding, style));
    } else if (!finding.known && std::ranges::count(folded, finding.law->name) == 0) {
      folded.emplace_back(finding.law->name);
    }
  }
  for (const Crash& crash : report.crashes)
    text += fmt::format("\n{:>3}. {}", ++number, crash_text(crash, style));
  if (number > 0) text += "\n";
  if (!report.coverage.empty()) text += targets_text(report.coverage) + "\n";
  for (const std::string& sentence : reach_of(report)) text += wrapped(sentence);
  for (const std::string& entry : report.fixed)
    text += "Now passes, and can leave the known findings: " + entry + "\n";
  for (const std::string& note : report.notes) text += note + "\n";
  if (!folded.empty()) {
    text += wrapped("Robustness findings, which no player can meet: " + join(folded, ", ") +
                    ". --strict shows them, and fails on them.");
  }
  return text + painted(report.exit_code(), report.last_line(), style) + "\n";
}

std::string error_text(const std::string& cause, const std::string& output) {
  std::string text;
  for (const std::string_view line : split(cause, '\n'))
    text += "gridlaw: " + printable(line) + "\n";
  return text + quoted_output(output, 3 * output_lines, "");
}

}  // namespace gridlaw
