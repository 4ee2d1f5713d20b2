#pragma once

#include <string>
#include <string_view>

namespace gridlaw::fuzz {

/// What a sanitizer, libFuzzer or a target said as the process died. All text is printable.
struct CrashReport {
  /// "heap-buffer-overflow", "timeout", or the claim that failed. Empty if nothing was said.
  std::string kind;
  /// The innermost function that is no part of a runtime, or where it has no name, its place in
  /// its library. May be empty.
  std::string site;
  /// The headline and the frames that matter. It reads as the same report again.
  std::string text;

  /// Tells one fault from another, whatever the input and the addresses.
  std::string summary() const { return site.empty() ? kind : kind + " in " + site; }
};

CrashReport read_crash_report(std::string_view output);

/// What follows the mark. Empty if it is not there.
std::string_view after(std::string_view text, std::string_view mark);

}  // namespace gridlaw::fuzz
