#include "cli/output.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

#include "harness/report/html.hpp"
#include "harness/report/json.hpp"
#include "harness/report/junit.hpp"
#include "harness/report/markdown.hpp"
#include "harness/support/files.hpp"

namespace gridlaw::cli {
namespace {

constexpr std::array<std::string_view, 4> report_forms{"--json", "--junit", "--html", "--markdown"};

std::ptrdiff_t reports_on_standard_output(const Arguments& arguments) {
  return std::ranges::count_if(report_forms,
                               [&](std::string_view flag) { return arguments.text(flag) == "-"; });
}

std::FILE* stream_for(const Arguments& arguments) {
  return reports_on_standard_output(arguments) > 0 ? stderr : stdout;
}

/// The errno of the first write to standard output that failed.
int output_error = 0;

void put(std::FILE* stream, std::string_view text) {
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
  // A reader that has seen enough, as `head` has, is no failure.
  if (!written && stream == stdout && errno != EPIPE && output_error == 0) output_error = errno;
}

bool is_terminal(std::FILE* stream) {
  const char* term = std::getenv("TERM");
  return isatty(fileno(stream)) != 0 && (term == nullptr || std::string_view(term) != "dumb");
}

}  // namespace

Flags report_flags() {
  return {{"--junit", "FILE", "Write the report as JUnit XML"},
          {"--html", "FILE", "Write the report as one self-contained page"},
          {"--markdown", "FILE", "Write the report as a summary for a pull request"}};
}

void require_writable(const Arguments& arguments, std::string_view flag) {
  namespace fs = std::filesystem;
  const std::optional<std::string> file = arguments.text(flag);
  if (!file || *file == "-") return;
  const auto refuse = [&](const std::string& cause) {
    throw InputError(std::string(flag) + ": cannot write " + excerpt(*file) + ": " + cause);
  };
  std::error_code ignored;
  if (file->empty()) refuse("the name is empty");
  if (fs::is_directory(*file, ignored)) refuse("it is a folder");
  fs::path nearest = fs::absolute(*file);
  if (fs::exists(nearest, ignored)) {
    if (access(nearest.c_str(), W_OK) != 0) refuse("permission denied");
    return;
  }
  while (!fs::exists(nearest, ignored) && nearest.has_relative_path())
    nearest = nearest.parent_path();
  if (!fs::is_directory(nearest, ignored)) refuse(nearest.string() + " is not a folder");
  if (access(nearest.c_str(), W_OK) != 0) refuse("permission denied");
}

void require_writable_reports(const Arguments& arguments) {
  if (reports_on_standard_output(arguments) > 1)
    throw InputError("only one report can go to standard output");
  for (const std::string_view flag : report_forms) require_writable(arguments, flag);
}

void print(const Arguments& arguments, std::string_view text) { put(stream_for(arguments), text); }

void print_error(std::string_view text) { put(stderr, text); }

Style style_for(const Arguments& arguments) {
  const char* no_colour = std::getenv("NO_COLOR");
  return {(no_colour == nullptr || *no_colour == '\0') && is_terminal(stream_for(arguments))};
}

void write_report(const Arguments& arguments, std::string_view flag, std::string_view contents) {
  const std::optional<std::string> file = arguments.text(flag);
  if (!file) return;
  if (*file != "-") return write_file(*file, contents);
  put(stdout, contents);
}

void write_json(const Arguments& arguments, const Json& document) {
  if (arguments.has("--json")) write_report(arguments, "--json", format_json(document));
}

void write_reports(const Arguments& arguments, std::span<const Report> reports) {
  write_json(arguments, to_json(reports));
  if (arguments.has("--junit")) write_report(arguments, "--junit", junit_xml(reports));
  if (arguments.has("--html")) write_report(arguments, "--html", html_page(reports));
  if (arguments.has("--markdown")) write_report(arguments, "--markdown", markdown_summary(reports));
}

ExitCode publish(const Arguments& arguments, std::span<const Report> reports) {
  for (const Report& report : reports) {
    if (&report != reports.data()) print(arguments, "\n");
    if (!report.error.empty()) print_error(error_text(report.error, report.error_output));
    print(arguments, report_text(report, style_for(arguments)));
  }
  write_reports(arguments, reports);
  return exit_code(reports);
}

ExitCode fail(const Arguments& arguments, ExitCode code, const std::string& cause,
              const std::string& output) {
  print_error(error_text(cause, output));
  try {
    write_json(arguments,
               {{"exit_code", static_cast<int>(code)}, {"error", printable_lines(cause)}});
  } catch (const InputError&) {
    return code;  // The first cause is the one to tell.
  }
  return code;
}

ExitCode unless_output_was_lost(ExitCode code) {
  if (output_error == 0) return code;
  return fail({}, ExitCode::bad_input,
              "cannot write to standard output: " + std::generic_category().message(output_error));
}

ProgressLine::ProgressLine()
    : next_(is_terminal(stderr) ? Clock::now() + Duration(700) : Clock::time_point::max()) {}

ProgressLine::~ProgressLine() {
  if (shown_) put(stderr, "\r\x1b[K");
}

void ProgressLine::keep(const std::string& lines) {
  shown_ = true;
  put(stderr, "\r\x1b[K" + lines);
}

void ProgressLine::show(std::string_view text) {
  if (Clock::now() < next_) return;
  next_ = Clock::now() + Duration(100);
  shown_ = true;
  // With wrapping off, so that a narrow terminal does not scroll.
  put(stderr, "\r\x1b[?7l" + printable(text) + "\x1b[K\x1b[?7h");
}

}  // namespace gridlaw::cli
