#include "harness/report/markdown.hpp"

#include "harness/report/reach.hpp"
#include "harness/report/text.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

/// With every sign that Markdown or HTML could read as its own made plain.
std::string as_prose(std::string_view text) {
  std::string prose;
  for (const char sign : one_line(text)) {
    if (std::string_view("\\`*_{}[]<>#!|~&$@").find(sign) != std::string_view::npos) prose += '\\';
    prose += sign;
  }
  return prose;
}

/// Indented rather than fenced, since text can close a fence.
std::string as_block(std::string_view text) {
  std::string block = "\n";
  for (const std::string_view line : split(text, '\n'))
    block += line.empty() ? "\n" : "    " + printable(line) + "\n";
  return block;
}

}  // namespace

std::string markdown_summary(std::span<const Report> reports) {
  std::string text;
  for (const Report& report : reports) {
    text +=
        "## gridlaw " + as_prose(report.last_line()) + "\n" + as_block(heading_text(report, {}));
    if (!report.error.empty()) text += as_block(error_text(report.error, report.error_output));
    for (const Finding& finding : report.findings) {
      if (!report.fails(finding)) continue;
      const std::string whole = finding_text(report, finding, {});
      text +=
          "### " + as_prose(finding.detail) + "\n" + as_block(whole.substr(whole.find('\n') + 1));
    }
    for (const Crash& crash : report.crashes)
      text += "### " + as_prose(crash.summary) + "\n" + as_block(crash_text(crash, {}));
    for (const std::string& sentence : reach_of(report)) text += as_prose(sentence) + "\n\n";
  }
  return text;
}

}  // namespace gridlaw
