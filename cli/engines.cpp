#include "cli/engines.hpp"

#include <fmt/format.h>
#include <sched.h>

#include <filesystem>

#include <gridlaw/notation.hpp>

#include "cli/languages.hpp"
#include "cli/output.hpp"
#include "cli/page.hpp"
#include "doctor/doctor.hpp"
#include "fuzz/common/programs.hpp"
#include "harness/report/text.hpp"
#include "harness/subject/plugin/subject.hpp"
#include "harness/subject/process/process_subject.hpp"
#include "harness/support/files.hpp"
#include "harness/support/interrupt.hpp"
#include "properties/built_in.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t most_cases = 1'000'000'000'000;

std::vector<Rules> wanted_rules(const Arguments& arguments) {
  std::vector<Rules> all;
  for (const std::string& name : arguments.list("--rules"))
    all.push_back(at_place("--rules", [&] { return parse_rules(name); }));
  return all;
}

std::string working_directory(const Arguments& arguments) {
  const std::optional<std::string> directory = arguments.text("--cwd");
  std::error_code ignored;
  if (directory && !fs::is_directory(*directory, ignored))
    throw InputError("--cwd: " + excerpt(*directory) + " is not a folder");
  return directory.value_or("");
}

bool is_library(const fs::path& file) {
  return file.extension() == ".so" || file.extension() == ".dylib" ||
         file.filename().string().find(".so.") != std::string::npos;
}

}  // namespace

Flags engine_flags() {
  return Flags{{"--timeout", "TIME", "How long to wait for each reply (default 5s)"},
               {"--cwd", "DIR", "The engine's working directory"}} +
         page_flags();
}

Flags search_flags() {
  return {
      {"--rules", "RULES", "Only these rule sets or games, such as 8x8 or woodoku", true},
      {"--seed", "N", "The same seed gives the same report (default 1)"},
      {"--cases", "N", "How many cases to generate"},
      {"--time", "TIME", "Generate cases for this long, such as 30s or 10m, and end within 3s"},
      {"--law", "LAW", "Only these laws", true},
      skip_law_flag,
      {"--strict", "", "Fail on robustness findings too"},
      {"--jobs", "N",
       "Run this many copies of the engine at once (default: one a processor, up to 8)"},
      {"--out", "DIR", "Where findings are saved and replayed from (default gridlaw-findings)"},
  };
}

int processors() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

Duration timeout_of(const Arguments& arguments) {
  return arguments.duration("--timeout").value_or(Duration(5000));
}

NamedEngine name_engine(const std::string& name, const Arguments& arguments) {
  using Kind = NamedEngine::Kind;
  const Duration timeout = timeout_of(arguments);
  const std::string directory = working_directory(arguments);
  const std::vector<Rules> rules = wanted_rules(arguments);
  if (const EngineFactory make = find_built_in(name)) {
    return {name, name.starts_with("mutant:") ? Kind::mutant : Kind::built_in,
            [=] { return local_subject(make, timeout); }};
  }

  if (const auto command = page_command(name, arguments); !command.empty()) {
    const ProcessOptions options{command, directory, std::max(timeout, page_timeout), rules};
    return {name, Kind::process, [options] { return process_subject(options); }, {}, options};
  }

  // A file's name may hold blanks and quotes; anything else is a command line.
  std::error_code ignored;
  const bool is_file = fs::is_regular_file(name, ignored);
  std::vector<std::string> words = is_file ? std::vector{name} : split_command(name);
  if (words.empty()) throw InputError("the engine's name is empty");
  if (words.size() == 1) {
    const fs::path file = words.front();
    if (fs::is_regular_file(file, ignored)) words.front() = fs::absolute(file);
    if (is_library(file)) {
      const std::string library = fs::absolute(file);
      const SubjectFactory make = [=] {
        PlugInOptions options{directory, timeout, rules};
        if (const auto host = fuzz::host_for(library)) options.host = *host;
        return plug_in_subject(library, options);
      };
      return {name, Kind::plug_in, make, library, {{}, directory, timeout}};
    }
    if (auto command = prepare_engine(words.front()); !command.empty()) words = std::move(command);
  }
  const ProcessOptions options{words, directory, timeout, rules};
  return {name, Kind::process, [options] { return process_subject(options); }, {}, options};
}

SearchOptions search_options(const Arguments& arguments) {
  SearchOptions options;
  options.seed = arguments.number("--seed").value_or(options.seed);
  options.cases = arguments.number("--cases", 1, most_cases);
  options.time = arguments.duration("--time");
  options.jobs = static_cast<int>(
      arguments.number("--jobs", 1, most_jobs).value_or(std::min(processors(), 8)));
  options.falls_back = !arguments.has("--jobs");
  options.rules = arguments.list("--rules");
  options.laws = at_place("--law", [&] { return laws_named(rulebook(), arguments.list("--law")); });
  options.laws = at_place("--skip-law", [&] {
    return without_laws(rulebook(), options.laws, arguments.list("--skip-law"));
  });
  options.strict = arguments.has("--strict");
  options.folder = arguments.text("--out").value_or("gridlaw-findings");
  std::error_code ignored;
  if (fs::exists(options.folder, ignored) && !fs::is_directory(options.folder, ignored))
    throw InputError("--out: " + excerpt(options.folder.string()) + " is not a folder");
  return options;
}

std::vector<KnownFinding> read_known(const Arguments& arguments, const Law* own_law) {
  const std::optional<std::string> file = arguments.text("--known");
  if (!file) return {};
  const std::string text = read_file(*file);
  return at_place(*file, [&] {
    std::vector<KnownFinding> entries = parse_known(text);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (entries[i].is_authors || (own_law != nullptr && entries[i].law == own_law->name))
        continue;
      at_place(fmt::format("entry {}", i + 1),
               [&] { return laws_named(rulebook(), {entries[i].law}); });
    }
    return entries;
  });
}

SearchOptions suited_to(const NamedEngine& engine, SearchOptions options) {
  options.strict |= engine.kind == NamedEngine::Kind::built_in;
  if (options.laws.empty()) options.laws = laws_named(rulebook());
  // The reference would agree with itself whatever it did.
  if (engine.name == "reference") options.laws = without_reference(std::move(options.laws));
  return options;
}

void label(Report& report, const NamedEngine& engine, const Arguments& arguments) {
  report.command = arguments.command;
  report.engine = engine.name;
  report.program = arguments.program;
  report.skipped_laws = arguments.list("--skip-law");
  report.engine_flags.clear();
  for (const char* flag : {"--cwd", "--timeout", "--hints"}) {
    if (const auto value = arguments.text(flag))
      report.engine_flags += fmt::format(" {} {}", flag, shell_quote(*value));
  }
  // These decide which pieces a player can be dealt, and which law makes the finding.
  for (const char* flag : {"--rules", "--law", "--skip-law"}) {
    if (arguments.has(flag))
      report.engine_flags +=
          fmt::format(" {} {}", flag, shell_quote(join(arguments.list(flag), ",")));
  }
}

Report examined_first(const NamedEngine& engine, const std::vector<std::string>& rules,
                      const doctor::Run& run, std::optional<Duration> time) {
  const bool has_adapter =
      engine.kind == NamedEngine::Kind::plug_in || engine.kind == NamedEngine::Kind::process;
  return has_adapter ? doctor::examine_then(engine.make, rules, run, time) : run({});
}

Report check_engine(const NamedEngine& engine, SearchOptions options, const Arguments& arguments) {
  ProgressLine line;
  options.on_progress = [&](const Progress& progress) {
    line.show(fmt::format("{:3.0f}%  {}, {}", 100 * progress.done, counted(progress.cases, "case"),
                          counted(progress.findings, "finding")));
  };
  if (line.is_visible()) {
    options.on_first_finding = [&](const Finding& finding) {
      line.keep(fmt::format("Found: {}\n\n{}\nStill searching; Ctrl-C gives the report now.\n\n",
                            finding.detail, evidence_text(finding, {})));
    };
  }
  options = suited_to(engine, std::move(options));
  // The adapter's examination counts towards the time.
  const Clock::time_point start = Clock::now();
  const TimeLimit limit(options.time ? std::optional(start + *options.time + time_margin)
                                     : std::nullopt);
  const auto run = [&](const std::optional<Profile>& /*seen*/) {
    if (options.time) *options.time -= std::chrono::floor<Duration>(Clock::now() - start);
    return search(rulebook(), engine.make, options);
  };
  Report report = examined_first(engine, options.rules, run,
                                 options.time ? std::optional(*options.time / 2) : std::nullopt);
  label(report, engine, arguments);
  return report;
}

}  // namespace gridlaw::cli
