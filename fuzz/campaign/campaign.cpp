#include "fuzz/campaign/campaign.hpp"

#include <algorithm>

#include "fuzz/campaign/jobs.hpp"
#include "fuzz/campaign/triage.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr Duration tick(100);
constexpr Duration between_reports(15'000);

/// Starts an empty corpus from the inputs that come with gridlaw.
void copy_seeds(const Fuzzer& fuzzer, const fs::path& corpus) {
  if (fuzzer.seeds.empty() || !files_in(corpus).empty()) return;
  std::error_code error;
  fs::create_directories(corpus, error);
  fs::copy(fuzzer.seeds, corpus, error);
}

void stop_if_unwritable(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw EngineError(std::string("the campaign stopped early: ") + error.what());
  }
}

class Campaign {
 public:
  Campaign(CampaignState& state, const SubjectFactory& make_subject, Report& report)
      : state_(state),
        options_(state.options),
        report_(report),
        history_(state.rulebook, state.folder, printable(options_.engine_name)),
        triage_(state, report.profile, make_subject) {}

  void run() {
    // Totals from before a fix would count laws as broken that now hold.
    if (!history_.passed(triage_.retry_saved(history_), options_.engine.laws))
      state_.totals.load(state_.folder.totals());
    for (const Fuzzer& fuzzer : options_.fuzzers)
      copy_seeds(fuzzer, state_.folder.corpus(fuzzer.name));
    findings_ = triage_.count();
    runs_before_ = status().runs;
    state_.next_seed = options_.seed + runs_before_;  // A resumed campaign must not repeat itself.
    stop_if_unwritable([this] {
      checkpoint(false);
      jobs_.emplace(state_);
      supervise();
    });
  }

  void finish() {
    if (jobs_) jobs_->stop();
    const Uninterrupted shield;
    while (const std::optional<RawFinding> found = state_.queue.take({}))
      triage_.add_as_it_is(*found);
    if (jobs_ && status().runs == runs_before_ && !report_.partial && report_.error.empty())
      report_.error = "nothing was checked: no fuzzer ran a case to its end";
    // Otherwise earlier findings are not all retried, and the last report is the better one.
    if (jobs_) report_.record([this] { stop_if_unwritable([this] { checkpoint(true); }); });
    report_ = snapshot(true);
  }

 private:
  void supervise() {
    while (true) {
      const bool last_look = !jobs_->running();
      const std::optional<RawFinding> found = state_.queue.take(last_look ? Duration(0) : tick);
      if (found) triage_.add(*found);
      throw_if_interrupted();
      if (!found && last_look) break;

      const std::size_t before = findings_;
      if (found) findings_ = triage_.count();
      if (options_.on_status) options_.on_status(status());
      if (findings_ != before || Clock::now() >= next_checkpoint_) checkpoint(false);
      if (findings_ != before && options_.ends_at_first &&
          snapshot(true).exit_code() == ExitCode::findings)
        break;
    }
    jobs_->rethrow();
  }

  Status status() const {
    Status now{.left = std::max(Duration(0), options_.time_left()), .findings = findings_};
    for (const Fuzzer& fuzzer : options_.fuzzers) {
      const CoveragePoint total = state_.totals.latest(fuzzer.name);
      now.runs += total.runs;
      now.features += total.features;
      now.situations = std::max(now.situations, total.situations);
    }
    return now;
  }

  void checkpoint(bool over) {
    triage_.remove_merged_files();
    Report report = snapshot(over);
    history_.save();
    state_.totals.save(state_.folder.totals());
    if (options_.on_report) options_.on_report(std::move(report));
    next_checkpoint_ = Clock::now() + between_reports;
  }

  Report snapshot(bool over) {
    Report report = report_;
    report.partial |= !over || (jobs_ && status().runs > runs_before_ && !report.error.empty());
    if (!over) report.notes.emplace_back("The campaign was still running when this was written.");
    triage_.fill(report);
    report.coverage = state_.totals.history();
    history_.complete(report, state_.totals);
    if (jobs_) report.notes = report.notes + jobs_->notes();
    if (const auto cause = state_.silence_of_probes.load())
      report.notes.push_back("The engine's code gave no guidance: " + *cause);
    if (const Tally tally = state_.totals.tally(); tally.cases > 0)
      report.take(tally, state_.rulebook, laws_for(options_.engine, state_.rulebook));

    Words idle;
    for (const Fuzzer& fuzzer : options_.fuzzers) {
      if (state_.totals.latest(fuzzer.name).runs == 0) idle.push_back(fuzzer.name);
    }
    if (!idle.empty() && !report.partial && report.error.empty())
      report.notes.push_back("There was no time for: " + join(idle, ", ") + ".");
    return report;
  }

  CampaignState& state_;
  const CampaignOptions& options_;
  Report& report_;
  History history_;
  CampaignTriage triage_;
  std::optional<Jobs> jobs_;
  Clock::time_point next_checkpoint_;
  std::uint64_t runs_before_ = 0;
  std::size_t findings_ = 0;
};

}  // namespace

Report run_campaign(const Rulebook& rulebook, const SubjectFactory& make_subject,
                    CampaignOptions options) {
  Folder folder(options.folder);
  std::optional<CampaignState> state;
  Report report{.command = "fuzz", .seed = options.seed, .strict = options.strict};
  std::optional<Campaign> campaign;
  report.record([&] {
    report.profile = narrowed(options.profile ? *options.profile : make_subject()->profile(),
                              options.engine.rules);
    std::erase_if(options.fuzzers, [&](const Fuzzer& one) { return !one.suits(report.profile); });
    if (options.fuzzers.empty())
      throw EngineError("the engine plays no kind of game that those targets make");
    if (report.profile.traces) add_probes(options.fuzzers);
    campaign.emplace(state.emplace(rulebook, options, folder), make_subject, report).run();
  });
  if (campaign) campaign->finish();
  return report;
}

}  // namespace gridlaw::fuzz
