#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/engines.hpp"
#include "cli/output.hpp"
#include "harness/support/files.hpp"
#include "properties/built_in.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::cli {
namespace {

void write_known(const std::string& file, Report& report, const SearchOptions& options) {
  if (report.partial || !report.error.empty()) {
    report.notes.push_back(printable(file) + " was not written, because the run did not finish.");
    return;
  }
  const std::vector<KnownFinding> entries = as_known(report.findings, options.known);
  write_file(file, format_known(entries));
  report.notes.push_back(fmt::format("Wrote {} to {}. To accept them, pass --known {}",
                                     counted(entries.size(), "finding"), printable(file),
                                     printable(shell_quote(file))));
}

/// Those that play every rule set asked for: a forced kernel has only three.
std::vector<std::string> built_in_names(const SearchOptions& options) {
  const Profile wanted =
      at_place("--rules", [&] { return narrowed(full_profile({}), options.rules); });
  std::vector<std::string> names;
  for (const BuiltIn& engine : built_in_engines()) {
    const Profile profile = engine.make()->profile();
    if (std::ranges::all_of(wanted.rules,
                            [&](const Rules& rules) { return profile.offers(rules); }))
      names.push_back(engine.name);
  }
  return names;
}

ExitCode run_check(const Arguments& arguments) {
  SearchOptions options = search_options(arguments);
  options.known = read_known(arguments);
  const std::optional<std::string> known_file = arguments.text("--write-known");
  if (known_file && arguments.operands.empty()) throw InputError("--write-known needs an ENGINE");
  require_writable(arguments, "--write-known");

  const std::vector<std::string> names =
      arguments.operands.empty() ? built_in_names(options) : arguments.operands;
  if (options.time) *options.time /= std::ssize(names);
  std::vector<Report> reports;
  for (const std::string& name : names) {
    reports.push_back(check_engine(name_engine(name, arguments), options, arguments));
    if (reports.back().partial) break;
  }
  if (known_file) write_known(*known_file, reports.front(), options);
  return publish(arguments, reports);
}

}  // namespace

Command check_command() {
  return {
      "check",
      "Hold an engine to the laws, and show the smallest board on which it breaks one",
      {"ENGINE",
       "A page (.html), an adapter (.py, .js, .mjs, .ts, .dart, .csproj), a plug-in (.so), a "
       "command line in quotes, reference, fast or mutant:NAME. With none, the built-in engines",
       0, 1},
      search_flags() + engine_flags() + Flags{known_flag, write_known_flag} + report_flags(),
      run_check};
}

}  // namespace gridlaw::cli
