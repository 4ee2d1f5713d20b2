#include "harness/report/text.hpp"

#include <fmt/format.h>

#include <algorithm>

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

std::string coverage_text(const Report& report) {
  using Status = Report::LawResult::Status;
  const auto count = [&](Status status) {
    return std::ranges::count(report.laws, status, &Report::LawResult::status);
  };
  std::string text =
      fmt::format("Checked {} in {}: {} held", counted(report.steps, "step"),
                  counted(report.cases, "case"), counted(count(Status::passed), "law"));
  if (count(Status::failed) > 0) text += fmt::format(", {} broke", count(Status::failed));
  std::vector<std::string> unjudged;
  for (const Report::LawResult& result : report.laws) {
    if (result.status() == Status::not_offered) unjudged.emplace_back(result.law->name);
  }
  text += ".\n";
  if (report.command != "replay" && !unjudged.empty())
    text += wrapped("Nothing to judge for: " + join(unjudged, ", ") + ".");
  if (report.skipped > 0)
    text += fmt::format("The engine answered `skip` in {}.\n", counted(report.skipped, "case"));
  if (!report.exhaustive.empty()) text += wrapped("Exhaustive: " + report.exhaustive + ".");
  if (report.situations.empty()) return text;

  std::vector<std::string> missed;
  for (const auto& [situation, reached] : report.situations) {
    if (reached == 0) missed.emplace_back(situation->name);
  }
  const auto rarest = std::ranges::min(report.situations, {}, &Report::SituationResult::reached);
  if (missed.empty()) {
    return text + wrapped(fmt::format("Reached all {} hard situations; the rarest, {}, {}.",
                                      report.situations.size(), rarest.situation->name,
                                      counted(rarest.reached, "time")));
  }
  const bool cut_short = !report.findings.empty() || report.skipped > 0;
  return text +
         wrapped(fmt::format("Reached {} of {} hard situations. Never reached: {}.{}",
                             report.situations.size() - missed.size(), report.situations.size(),
                             join(missed, ", "),
                             cut_short ? " (A game ends at a wrong board or a `skip`.)" : ""));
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
  const std::string kind = fmt::format("{}{} finding:",
                                       finding.known   ? "known "
                                       : finding.flaky ? "flaky "
                                                       : "",
                                       to_text(finding.severity));
  std::string text =
      fmt::format("{} {}\n", report.fails(finding) ? style.bad(kind) : style.warning(kind),
                  style.bold(finding.law->name));
  text += "     " + wrapped(finding.law->sentence, 5);
  if (finding.mutant != nullptr) text += "     " + style.bold(finding.diagnosis()) + "\n";
  if (!finding.declaration.empty())
    text += "     If that is how your game is meant to be, declare " + finding.declaration + ".\n";
  if (finding.flaky)
    text +=
        "     It did not happen again on a fresh engine. This is the first evidence, unshrunk.\n";
  if (!finding.known) {
    text += "\n" + evidence_text(finding, style) + "\n";
    text += quoted_output(finding.output, output_lines, "     ");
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
  for (std::size_t i = 0; i < report.findings.size(); ++i) {
    text += fmt::format("\n{:>3}. {}", i + 1, finding_text(report, report.findings[i], style));
  }
  for (std::size_t number = report.findings.size(); const Crash& crash : report.crashes)
    text += fmt::format("\n{:>3}. {}", ++number, crash_text(crash, style));
  if (!report.findings.empty() || !report.crashes.empty()) text += "\n";
  if (!report.coverage.empty()) text += targets_text(report.coverage) + "\n";
  if (report.cases > 0) text += coverage_text(report);
  for (const std::string& entry : report.fixed)
    text += "Now passes, and can leave the known findings: " + entry + "\n";
  for (const std::string& note : report.notes) text += note + "\n";
  if (std::ranges::any_of(report.findings, [&](const Finding& finding) {
        return !finding.known && !report.fails(finding);
      })) {
    text +=
        "Robustness findings break no rule that a player can meet, and fail a run only with "
        "--strict.\n";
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
