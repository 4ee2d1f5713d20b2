#pragma once

#include <span>
#include <string>
#include <string_view>

#include "harness/report/report.hpp"

namespace gridlaw {

/// Colour for a terminal. Nothing depends on it.
struct Style {
  bool colour = false;

  std::string bold(std::string_view text) const { return paint("1", text); }
  std::string faint(std::string_view text) const { return paint("2", text); }
  std::string bad(std::string_view text) const { return paint("1;31", text); }
  std::string good(std::string_view text) const { return paint("1;32", text); }
  std::string warning(std::string_view text) const { return paint("1;33", text); }
  std::string accent(std::string_view text) const { return paint("1;36", text); }

 private:
  std::string paint(std::string_view code, std::string_view text) const {
    if (!colour) return std::string(text);
    return "\x1b[" + std::string(code) + "m" + std::string(text) + "\x1b[0m";
  }
};

/// A verdict in the colour of its exit code.
std::string painted(ExitCode code, std::string_view verdict, const Style& style);

/// One line: the engine, its own name for itself, its rules and the seed.
std::string heading_text(const Report& report, const Style& style);

/// The steps of a case, then the board before, expected and got side by side.
std::string evidence_text(const Evidence& evidence, const Style& style);

/// The law, the diagnosis, the evidence and how to replay it.
std::string finding_text(const Report& report, const Finding& finding, const Style& style);

std::string crash_text(const Crash& crash, const Style& style);

/// A table of where each of a campaign's targets has got to.
std::string targets_text(std::span<const CoveragePoint> coverage);

/// "7:59:30".
std::string clock_text(double seconds);

/// All but the error, which belongs on standard error.
std::string report_text(const Report& report, const Style& style);

/// Why something could not be done, and what the engine last printed.
std::string error_text(const std::string& cause, const std::string& output = {});

}  // namespace gridlaw
