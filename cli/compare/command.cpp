#include <algorithm>

#include "cli/commands.hpp"
#include "cli/compare/disagreements.hpp"
#include "cli/compare/json.hpp"
#include "cli/compare/shared_cases.hpp"
#include "cli/compare/speed.hpp"
#include "cli/compare/text.hpp"
#include "cli/engines.hpp"
#include "cli/output.hpp"
#include "harness/report/junit.hpp"
#include "harness/search/replay.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/triage/archive.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::cli {
namespace {

/// The stages of a comparison. An engine that cannot be checked has no subject, and is left out of
/// those that follow.
class Run {
 public:
  explicit Run(const Arguments& arguments)
      : arguments_(arguments), options_(search_options(arguments)) {
    for (const std::string& name : arguments.operands) {
      engines_.push_back(name_engine(name, arguments));
    }
  }

  Comparison compare() && {
    greet();
    check();
    if (!arguments_.has("--no-speed")) time();
    result_.disagreements = find_disagreements(result_.reports, subjects_);
    for (Report& report : result_.reports) report.partial |= interrupted();
    return std::move(result_);
  }

 private:
  void greet() {
    for (const NamedEngine& engine : engines_) {
      Report& report = result_.reports.emplace_back(Report{.seed = options_.seed});
      std::unique_ptr<Subject>& kept = subjects_.emplace_back();
      label(report, engine, arguments_);
      report.record([&] {
        std::unique_ptr<Subject> subject = engine.make();
        report.profile = narrowed(subject->profile(), options_.rules);
        kept = std::move(subject);
      });
    }
  }

  void check() {
    std::vector<std::size_t> started;
    std::vector<Profile> offered;
    for (std::size_t engine = 0; engine < engines_.size(); ++engine) {
      if (!subjects_[engine]) continue;
      started.push_back(engine);
      offered.push_back(result_.reports[engine].profile);
    }
    std::vector<SearchOptions> options(started.size(), options_);
    std::vector<Profile> shared;
    for (std::size_t i = 0; i < started.size(); ++i) {
      if (options_.rules.empty()) options[i].rules = shared_rules(offered, i);
      shared.push_back(narrowed(offered[i], options[i].rules));
    }
    for (std::size_t i = 0; i < started.size() && !interrupted(); ++i) {
      const std::size_t engine = started[i];
      options[i].generate = shared_generator(rulebook().generate, shared);
      options[i].folder = folder(engine);
      result_.reports[engine] = check_engine(engines_[engine], options[i], arguments_);
      if (!result_.reports[engine].error.empty()) subjects_[engine].reset();
    }
  }

  void time() {
    try {
      throw_if_interrupted();
      result_.timings = time_perft(
          result_.reports, subjects_, arguments_.duration("--timeout").value_or(Duration::max()),
          [this](std::size_t engine, const Case& question) { add_miscount(engine, question); });
      for (std::size_t engine = 0; engine < engines_.size(); ++engine) {
        if (!subjects_[engine] || engines_[engine].kind != NamedEngine::Kind::process) continue;
        result_.timings.speeds[engine].requests_per_second =
            requests_per_second(*subjects_[engine], result_.reports[engine].profile);
      }
    } catch (const Interrupted&) {
      result_.timings = {};
    }
  }

  /// The timed count is deeper than any that the laws ask for, so it can be the only one wrong.
  void add_miscount(std::size_t engine, const Case& question) {
    Report& report = result_.reports[engine];
    if (report.exit_code() == ExitCode::findings) return;
    Laws laws(report.laws.size());
    std::ranges::transform(report.laws, laws.begin(), &Report::LawResult::law);
    const WrittenCase written{{}, question};
    for (Finding& finding :
         replay(rulebook(), engines_[engine].make, laws, {&written, 1}).findings) {
      finding.file = Archive(folder(engine)).save(finding.script, finding.law->name);
      ++std::ranges::find(report.laws, finding.law, &Report::LawResult::law)->broken;
      report.findings.push_back(std::move(finding));
    }
  }

  /// One each, or an engine would start from the findings of those before it.
  std::filesystem::path folder(std::size_t engine) const {
    return options_.folder / letter(engine);
  }

  const Arguments& arguments_;
  SearchOptions options_;
  std::vector<NamedEngine> engines_;
  std::vector<std::unique_ptr<Subject>> subjects_;
  Comparison result_;
};

ExitCode publish(const Arguments& arguments, const Comparison& comparison) {
  for (std::size_t engine = 0; engine < comparison.reports.size(); ++engine) {
    const Report& report = comparison.reports[engine];
    if (report.error.empty()) continue;
    print_error(error_text("engine " + letter(engine) + ": " + report.error, report.error_output));
  }
  print(arguments, comparison_text(comparison, style_for(arguments)));
  write_json(arguments, to_json(comparison));
  if (arguments.has("--junit")) write_report(arguments, "--junit", junit_xml(comparison.reports));
  if (arguments.has("--html")) write_report(arguments, "--html", html_page(comparison));
  return exit_code(comparison.reports);
}

ExitCode run_compare(const Arguments& arguments) {
  return publish(arguments, Run(arguments).compare());
}

}  // namespace

Command compare_command() {
  return {"compare",
          "Run the same cases on several engines: laws by engine, disagreements and speed",
          {"ENGINE", "Two or more, of any kind", 2, most_compared},
          search_flags() + engine_flags() + report_flags() +
              Flags{{"--no-speed", "", "Time nothing, so that a seed gives the same report"}},
          run_compare};
}

}  // namespace gridlaw::cli
