#include "fuzz/crash_report.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "fuzz/markers.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::fuzz {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t most_frames = 6;
constexpr std::size_t most_evidence = 60;

bool has(std::string_view text, std::string_view part) { return text.find(part) != npos; }

/// Empty if the mark is not there.
std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == npos ? "" : text.substr(at + mark.size());
}

std::string_view before(std::string_view text, std::string_view mark) {
  return text.substr(0, text.find(mark));
}

bool is_headline(std::string_view line) {
  return has(line, "ERROR: libFuzzer: ") || has(line, ": runtime error: ") ||
         (has(line, "ERROR: ") && has(line, "Sanitizer: "));
}

std::string_view kind_of(std::string_view headline) {
  if (has(headline, ": runtime error: ")) return "undefined-behaviour";
  std::string_view kind = after(after(headline, "ERROR: "), ": ");
  for (const char* detail : {" on ", " after ", " (", ":"}) kind = before(kind, detail);
  return kind;
}

/// "    #2 0x55d1 in fits(int) /src/game.c:12:3" without its number and address.
std::optional<std::string_view> frame_of(std::string_view line) {
  const std::size_t mark = line.find_first_not_of(' ');
  if (mark == npos || mark == 0 || line[mark] != '#') return std::nullopt;
  return after(line, " in ");
}

/// The C library's frames have relative paths, and the sanitizers' have none.
bool has_own_source(std::string_view frame) {
  return has(frame, " /") && !has(frame, "/include/c++/") && !frame.starts_with("__");
}

void read_stack(Lines lines, CrashReport& report) {
  std::size_t shown = 0;
  bool begun = false;
  for (const std::string_view line : lines) {
    const std::optional<std::string_view> frame = frame_of(line);
    if (!frame) {
      if (begun) return;
      if (line.starts_with("READ ") || line.starts_with("WRITE "))
        report.text += "\n" + std::string(before(line, " at "));
      continue;
    }
    begun = true;
    const bool in_harness =
        has(*frame, "/harness/subject/plugin/") || has(*frame, "LLVMFuzzerTestOneInput");
    if (in_harness || shown == most_frames) return;
    if (!has_own_source(*frame)) continue;
    if (shown == 0) report.site = before(*frame, " /");
    report.text += "\n  #" + std::to_string(shown++) + " in " + std::string(*frame);
  }
}

}  // namespace

CrashReport read_crash_report(std::string_view output) {
  const std::string text = printable(output);
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto headline = std::ranges::find_if(lines, is_headline);
  const auto claim = std::find_if(lines.begin(), headline, [](std::string_view line) {
    return line.starts_with(marker::failed);
  });

  CrashReport report;
  if (claim != headline) {
    report.kind = after(*claim, marker::failed);
    report.text = *claim;
    const Lines evidence(claim + 1, headline);
    for (const std::string_view line : evidence.first(std::min(evidence.size(), most_evidence))) {
      if (line.starts_with("AddressSanitizer:") || line.starts_with("=====")) break;
      report.text += "\n" + std::string(line);
    }
    return report;
  }
  if (headline == lines.end()) return report;

  report.kind = kind_of(*headline);
  for (const std::string_view line : Lines(lines.begin(), headline)) {
    if (line.starts_with("terminate called") || line.starts_with("  what():"))
      report.text += std::string(line) + "\n";
  }
  // Process ids and addresses differ from run to run.
  const std::size_t start = has(*headline, ": runtime error: ") ? 0 : headline->find("ERROR: ");
  report.text += before(before(headline->substr(start), " on address"), " on unknown address");
  read_stack(Lines(headline + 1, lines.end()), report);
  // These strike wherever the program happens to be.
  if (report.kind == "timeout" || report.kind == "out-of-memory") report.site.clear();
  return report;
}

}  // namespace gridlaw::fuzz
