#pragma once

#include <span>
#include <string_view>

#include "cli/command.hpp"
#include "harness/report/text.hpp"
#include "harness/support/json.hpp"

namespace gridlaw::cli {

/// --junit and --html.
Flags report_flags();

/// Refuse, before any work is done, a file that could not be written afterwards.
void require_writable(const Arguments& arguments, std::string_view flag);
void require_writable_reports(const Arguments& arguments);

/// Text for people goes to standard output, or to standard error if a report is sent there.
void print(const Arguments& arguments, std::string_view text);
void print_error(std::string_view text);

/// Colour only where print() reaches a terminal, and NO_COLOR is not set.
Style style_for(const Arguments& arguments);

/// Writes to the file that the flag names, or to standard output for "-". Nothing without the flag.
void write_report(const Arguments& arguments, std::string_view flag, std::string_view contents);

void write_json(const Arguments& arguments, const Json& document);

/// In every form that was asked for.
void write_reports(const Arguments& arguments, std::span<const Report> reports);

/// Prints the reports, writes them in every form that was asked for, and gives the exit code.
ExitCode publish(const Arguments& arguments, std::span<const Report> reports);

/// Tells the cause on standard error and in --json, and gives back the code.
ExitCode fail(const Arguments& arguments, ExitCode code, const std::string& cause,
              const std::string& output = {});

/// Asked last, so that a full disk under standard output costs no report that goes elsewhere.
ExitCode unless_output_was_lost(ExitCode code);

/// One line on standard error, rewritten in place and erased at the end. It shows only on a
/// terminal, and only once a run has lasted long enough for anyone to wonder.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();

  void show(std::string_view text);
  /// Prints lines that stay, above this one.
  void keep(const std::string& lines);

  bool is_visible() const { return next_ != Clock::time_point::max(); }

 private:
  Clock::time_point next_;
  bool shown_ = false;
};

}  // namespace gridlaw::cli
