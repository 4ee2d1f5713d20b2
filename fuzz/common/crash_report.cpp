#include "fuzz/common/crash_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <vector>

#include "fuzz/common/markers.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::fuzz {
namespace {

using Lines = std::span<const std::string_view>;

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t most_frames = 6;
constexpr std::size_t most_evidence = 60;

bool has(std::string_view text, std::string_view part) { return text.find(part) != npos; }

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

bool is_frame(std::string_view line) {
  const std::size_t mark = line.find_first_not_of(' ');
  return mark != npos && mark > 0 && line[mark] == '#';
}

/// A line of a stack: "#2 0x55d1 in fits(int) /src/game.c:12:3". Without debugging information the
/// place is "(/lib/game.so+0x1a4)", and without a symboliser there is no "in fits(int)".
struct Frame {
  std::string_view text;  ///< Without its number and address.
  std::string_view function;
  std::string_view offset;  ///< "game.so+0x1a4", if there is no source file.

  explicit Frame(std::string_view line) {
    line = before(line, " (BuildId: ");
    const std::size_t place = std::min(line.find(" /"), line.find(" (/"));
    const std::size_t name = line.substr(0, place).find(" in ");
    if (name != npos) function = line.substr(0, place).substr(name + 4);
    text = name != npos ? line.substr(name + 4) : place != npos ? line.substr(place + 1) : "";
    if (has(line, " (/")) offset = before(line.substr(line.rfind('/') + 1), ")");
  }

  bool is_in_fuzzer() const { return offset.starts_with("fuzz-"); }

  /// The C library's sources have relative paths.
  bool is_of_runtime() const {
    constexpr std::array libraries{"libc.so", "libm.so", "libstdc++", "libc++", "libgcc_s"};
    if (function.starts_with("__") || has(text, "/include/c++/")) return true;
    if (offset.empty()) return !has(text, " /");
    return std::ranges::any_of(libraries,
                               [&](const char* name) { return offset.starts_with(name); });
  }
};

void read_stack(Lines lines, CrashReport& report) {
  auto line = lines.begin();
  for (; line != lines.end() && !is_frame(*line); ++line) {
    if (line->starts_with("READ ") || line->starts_with("WRITE "))
      report.text += "\n" + std::string(before(*line, " at "));
  }
  std::vector<Frame> frames;
  for (; line != lines.end() && is_frame(*line); ++line) {
    if (has(*line, "/harness/subject/plugin/") || has(*line, "LLVMFuzzerTestOneInput")) break;
    const Frame frame(*line);
    if (!frame.is_of_runtime() && (!frame.is_in_fuzzer() || frame.function.empty()))
      frames.push_back(frame);
  }
  // Unnamed, the fuzzer's own frames may be a sanitizer's, so it takes several to tell a place.
  const bool only_fuzzer = std::ranges::all_of(frames, &Frame::is_in_fuzzer);
  if (!only_fuzzer) std::erase_if(frames, std::mem_fn(&Frame::is_in_fuzzer));
  for (std::size_t i = 0; i < std::min(frames.size(), most_frames); ++i) {
    const Frame& frame = frames[i];
    if (i == 0) report.site = frame.function.empty() ? frame.offset : frame.function;
    if (only_fuzzer && (i == 1 || i == 2)) report.site.append(" from ").append(frame.offset);
    report.text += fmt::format("\n  #{} {}{}", i, frame.function.empty() ? "" : "in ", frame.text);
  }
}

}  // namespace

std::string_view after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  return at == npos ? "" : text.substr(at + mark.size());
}

CrashReport read_crash_report(std::string_view output) {
  const std::string text = printable_lines(output);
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
