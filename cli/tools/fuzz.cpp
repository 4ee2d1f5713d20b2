#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <random>

#include "cli/engines.hpp"
#include "cli/output.hpp"
#include "cli/tools/tools.hpp"
#include "fuzz/campaign/campaign.hpp"
#include "fuzz/common/programs.hpp"
#include "harness/support/files.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::cli {
namespace {

namespace fs = std::filesystem;

constexpr Duration default_time(60'000);

/// On a terminal, one line that is kept up to date. In a log, a line a minute.
class StatusLine {
 public:
  void show(const fuzz::Status& status) {
    const Clock::time_point now = Clock::now();
    if (now < next_) return;
    const double seconds = std::chrono::duration<double>(now - last_).count();
    const auto rate = static_cast<std::uint64_t>(
        static_cast<double>(status.runs - runs_.value_or(status.runs)) / seconds);
    const std::string text = fmt::format(
        "{} runs/s, {}, {}, {}, {} left", with_commas(rate), counted(status.features, "feature"),
        counted(status.situations, "situation"), counted(status.findings, "finding"),
        clock_text(std::chrono::duration<double>(status.left).count()));
    if (runs_ && line_.is_visible()) line_.show(text);
    if (runs_ && !line_.is_visible()) std::fprintf(stderr, "%s\n", text.c_str());
    next_ = now + Duration(line_.is_visible() ? 1000 : runs_ ? 60'000 : 5000);
    last_ = now;
    runs_ = status.runs;
  }

 private:
  ProgressLine line_;
  Clock::time_point last_;
  Clock::time_point next_;
  std::optional<std::uint64_t> runs_;
};

fuzz::EngineSetup setup_of(const NamedEngine& engine, const Arguments& arguments) {
  fuzz::EngineSetup setup{.plug_in = engine.library,
                          .process = engine.process,
                          .rules = arguments.list("--rules"),
                          .laws = arguments.list("--law"),
                          .skipped_laws = arguments.list("--skip-law")};
  if (!setup.is_plug_in() && !setup.is_process()) setup.built_in = engine.name;
  return setup;
}

std::vector<fuzz::Host> read_hosts(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.text("--hosts");
  if (!file) return {};
  const std::string text = read_file(*file);
  return at_place(*file, [&] { return fuzz::parse_hosts(text); });
}

fuzz::CampaignOptions options_for(const NamedEngine& engine, const Arguments& arguments) {
  // The flags that `check` has too are refused in the same words.
  Arguments shared = arguments;
  shared.flags.erase("--jobs");
  const SearchOptions search = suited_to(engine, search_options(shared));
  fuzz::CampaignOptions options{
      .engine_name = engine.name,
      .engine = setup_of(engine, arguments),
      .folder = arguments.text("--out").value_or("gridlaw-fuzz"),
      .end = Clock::now() + search.time.value_or(default_time),
      .hosts = read_hosts(arguments),
      .seed = arguments.has("--seed") ? search.seed : std::random_device()(),
      .strict = search.strict,
      .ends_at_first = arguments.has("--first"),
      .known = read_known(arguments)};
  options.jobs = static_cast<int>(
      arguments.number("--jobs", options.hosts.empty() ? 1 : 0, most_jobs).value_or(processors()));
  if (options.folder.empty()) throw InputError("--out: the name is empty");

  const auto fuzzers_of = arguments.operands.empty() ? fuzz::own_fuzzers : fuzz::engine_fuzzers;
  options.fuzzers = at_place("--target", [&] {
    return fuzz::fuzzers_named(fuzzers_of(options.engine), arguments.list("--target"));
  });
  if (!options.hosts.empty()) fuzz::require_parallel();
  return options;
}

void keep_reports(const fs::path& folder, const Report& report) {
  const std::string error =
      report.error.empty() ? "" : error_text(report.error, report.error_output);
  write_file(folder / "report.txt", error + report_text(report, {}));
  write_reports({.flags = {{"--json", {folder / "report.json"}},
                           {"--junit", {folder / "report.xml"}},
                           {"--html", {folder / "report.html"}}}},
                {&report, 1});
}

ExitCode run_fuzz(const Arguments& arguments) {
  const NamedEngine engine =
      name_engine(arguments.operands.empty() ? "reference" : arguments.operands.front(), arguments);
  fuzz::CampaignOptions options = options_for(engine, arguments);
  const auto labelled = [&](Report report) {
    label(report, engine, arguments);
    if (engine.kind == NamedEngine::Kind::plug_in && report.cases > 0 &&
        !fuzz::host_for(engine.library)) {
      report.notes.emplace_back(
          "This plug-in was not built for fuzzing, so its code gave no guidance and no sanitizer "
          "watched it.\nBuild it with clang -g -fsanitize=address,undefined,fuzzer-no-link, or "
          "with CMake's gridlaw_add_plugin().");
    }
    return report;
  };
  options.on_report = [&](Report report) {
    keep_reports(options.folder, labelled(std::move(report)));
  };
  const Report report = [&] {
    StatusLine line;
    options.on_status = [&](const fuzz::Status& status) { line.show(status); };
    const auto campaign = [&](const std::optional<Profile>& seen) {
      options.profile = seen;
      return fuzz::run_campaign(rulebook(), engine.make, options);
    };
    return labelled(examined_first(engine, options.engine.rules, campaign));
  }();
  return publish(arguments, {&report, 1});
}

Flags shared_with_check() {
  Flags flags = search_flags();
  std::erase_if(flags, [](const Flag& flag) {
    return flag.name != "--rules" && flag.name != "--law" && flag.name != "--skip-law" &&
           flag.name != "--strict";
  });
  return flags + engine_flags() + Flags{known_flag} + report_flags();
}

}  // namespace

Command fuzz_command() {
  return {
      "fuzz",
      "Search for faults with libFuzzer, for a minute or a night, and resume where that ended",
      {"ENGINE", "As for check. With none, gridlaw's own engines and parsers", 0, 1},
      Flags{{"--time", "TIME", "How long to fuzz, such as 8h (default 1m)"},
            {"--first", "", "End at the first finding that fails the run"},
            {"--out", "DIR", "The campaign's corpus, findings and reports (default gridlaw-fuzz)"},
            {"--jobs", "N", "How many fuzzers run on this machine (default: one a processor)"},
            {"--hosts", "FILE", "Run rounds on these hosts too, through GNU parallel and SSH"},
            {"--target", "NAME", "Only these fuzz targets", true},
            {"--seed", "N", "Where the fuzzers' random numbers start (default: anywhere)"}} +
          shared_with_check(),
      run_fuzz};
}

}  // namespace gridlaw::cli
