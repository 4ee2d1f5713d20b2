#include <algorithm>

#include "cli/engines.hpp"
#include "cli/output.hpp"
#include "cli/tools/compare/comparison.hpp"
#include "cli/tools/tools.hpp"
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
    options_.known = read_known(arguments, &same_replies);
    for (const std::string& name : arguments.operands)
      engines_.push_back(name_engine(name, arguments));
  }

  Comparison compare() && {
    greet();
    hold_to_the_laws();
    hold_to_each_other();
    if (!arguments_.has("--no-speed")) time();
    result_.disagreements = find_disagreements(result_.reports, subjects_);
    for (Report& report : result_.reports) report.partial |= interrupted();
    if (arguments_.has("--write-known") && !interrupted()) write_known();
    return std::move(result_);
  }

 private:
  std::vector<Entrant> entrants() {
    std::vector<Entrant> all;
    for (std::size_t engine = 0; engine < engines_.size(); ++engine) {
      if (!result_.reports[engine].error.empty()) subjects_[engine].reset();
      if (subjects_[engine]) all.push_back({engine, *subjects_[engine], result_.reports[engine]});
    }
    return all;
  }

  void greet() {
    for (const NamedEngine& engine : engines_) {
      Report& report = result_.reports.emplace_back(Report{.seed = options_.seed});
      std::unique_ptr<Subject>& subject = subjects_.emplace_back();
      label(report, engine, arguments_);
      report.record([&] {
        subject = engine.make();
        report.profile = narrowed(subject->profile(), options_.rules);
      });
    }
  }

  void hold_to_the_laws() {
    const std::vector<Entrant> started = entrants();
    std::vector<Profile> offered(started.size());
    std::ranges::transform(started, offered.begin(),
                           [](const Entrant& each) { return each.report.profile; });
    std::vector<SearchOptions> options(started.size(), options_);
    std::vector<Profile> shared;
    for (std::size_t i = 0; i < started.size(); ++i) {
      if (options_.rules.empty()) options[i].rules = shared_rules(offered, i);
      shared.push_back(narrowed(offered[i], options[i].rules));
    }
    for (std::size_t i = 0; i < started.size() && !interrupted(); ++i) {
      std::erase_if(options[i].known,
                    [](const KnownFinding& entry) { return entry.law == same_replies.name; });
      options[i].generate = shared_generator(rulebook().generate, shared);
      // One folder each, or an engine would start from the findings of those before it.
      options[i].folder /= letter(started[i].index);
      started[i].report = check_engine(engines_[started[i].index], options[i], arguments_);
      // An entry for one engine's fault is not mended by the others' passing it.
      started[i].report.fixed.clear();
    }
  }

  void hold_to_each_other() {
    compare_replies(rulebook(), entrants(), options_);
    Archive archive(options_.folder / "differences");
    for (Report& report : result_.reports) {
      for (Finding& finding : report.findings) {
        if (finding.law == &same_replies)
          finding.file = archive.save(finding.script, finding.symptom);
      }
    }
    std::ranges::copy(archive.troubles(), std::back_inserter(result_.reports.back().notes));
  }

  void time() try {
    throw_if_interrupted();
    const std::vector<Entrant> timed = entrants();
    result_.timings = time_perft(
        result_.reports, subjects_, arguments_.duration("--timeout").value_or(Duration::max()),
        [this](std::size_t engine, const Case& question) { add_miscount(engine, question); });
    for (const auto& [engine, subject, report] : timed) {
      if (engines_[engine].kind == NamedEngine::Kind::process)
        result_.timings.speeds[engine].requests_per_second =
            requests_per_second(subject, report.profile);
    }
  } catch (const Interrupted&) {
    result_.timings = {};
  }

  /// The timed count is deeper than any that the laws ask for, so it can be the only one wrong.
  void add_miscount(std::size_t engine, const Case& question) {
    Report& report = result_.reports[engine];
    if (report.exit_code() == ExitCode::findings) return;
    const WrittenCase written{{}, question};
    const Laws laws = suited_to(engines_[engine], options_).laws;
    for (Finding& finding :
         replay(rulebook(), engines_[engine].make, laws, {&written, 1}).findings) {
      finding.file =
          Archive(options_.folder / letter(engine)).save(finding.script, finding.law->name);
      ++std::ranges::find(report.laws, finding.law, &Report::LawResult::law)->broken;
      report.findings.push_back(std::move(finding));
    }
  }

  void write_known() const {
    std::vector<Finding> findings;
    for (const Report& report : result_.reports)
      findings.insert(findings.end(), report.findings.begin(), report.findings.end());
    write_report(arguments_, "--write-known", format_known(as_known(findings, options_.known)));
  }

  const Arguments& arguments_;
  SearchOptions options_;
  std::vector<NamedEngine> engines_;
  std::vector<std::unique_ptr<Subject>> subjects_;
  Comparison result_;
};

ExitCode run_compare(const Arguments& arguments) {
  require_writable(arguments, "--write-known");
  const Comparison comparison = Run(arguments).compare();
  for (std::size_t engine = 0; const Report& report : comparison.reports) {
    const std::string name = "engine " + letter(engine++);
    if (!report.error.empty())
      print_error(error_text(name + ": " + report.error, report.error_output));
  }
  print(arguments, comparison_text(comparison, style_for(arguments)));
  write_json(arguments, to_json(comparison));
  if (arguments.has("--junit")) write_report(arguments, "--junit", junit_xml(comparison.reports));
  if (arguments.has("--html")) write_report(arguments, "--html", html_page(comparison));
  return exit_code(comparison.reports);
}

}  // namespace

Command compare_command() {
  return {"compare",
          "Run the same cases on several engines: laws by engine, disagreements and speed",
          {"ENGINE", "Two or more, of any kind", 2, most_compared},
          search_flags() + engine_flags() + report_flags() +
              Flags{known_flag,
                    write_known_flag,
                    {"--no-speed", "", "Time nothing, so that a seed gives the same report"}},
          run_compare};
}

}  // namespace gridlaw::cli
