#pragma once

#include <string>
#include <string_view>

namespace gridlaw::fuzz {

/// What a sanitizer, libFuzzer or a target said as the process died. All text is printable.
struct CrashReport {
  /// "heap-buffer-overflow", "timeout", or the claim that failed. Empty if nothing was said.
  std::string kind;
  /// The innermost function that has a source file and is no part of a runtime. May be empty.
  std::string site;
  /// The headline and the frames that matter. It reads as the same report again.
  std::string text;

  /// Tells one fault from another, whatever the input and the addresses.
  std::string summary() const { return site.empty() ? kind : kind + " in " + site; }
};

CrashReport read_crash_report(std::string_view output);

}  // namespace gridlaw::fuzz
