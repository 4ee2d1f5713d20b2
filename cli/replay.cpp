#include "harness/search/replay.hpp"

#include "cli/commands.hpp"
#include "cli/engines.hpp"
#include "cli/output.hpp"
#include "harness/case/case_file.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::cli {
namespace {

ExitCode run_replay(const Arguments& arguments) {
  const NamedEngine engine =
      name_engine(arguments.text("--engine").value_or("reference"), arguments);
  const SearchOptions options = suited_to(engine, search_options(arguments));
  std::vector<WrittenCase> cases;
  for (const std::string& path : arguments.operands) {
    for (const std::filesystem::path& file : case_files(path))
      cases.push_back({file, read_case(file)});
  }
  Report report =
      replay(rulebook(), engine.make, options.laws, cases, options.rules, timeout_of(arguments));
  report.strict = options.strict;
  label(report, engine, arguments);
  return publish(arguments, {&report, 1});
}

}  // namespace

Command replay_command() {
  return {"replay",
          "Run case files against their expectations and the laws",
          {"FILE", "Case files, or folders of them", 1, Operands::many},
          Flags{{"--engine", "ENGINE", "As for check (default reference)"},
                {"--rules", "RULES", "Only these rule sets or games", true},
                {"--law", "LAW", "Only these laws", true},
                skip_law_flag,
                {"--strict", "", "Fail on robustness findings too"}} +
              engine_flags() + report_flags(),
          run_replay};
}

}  // namespace gridlaw::cli
