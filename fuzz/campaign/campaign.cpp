#include "fuzz/campaign/campaign.hpp"

#include <algorithm>

#include "fuzz/campaign/crew.hpp"
#include "fuzz/campaign/inquiry.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr Duration tick(100);
constexpr Duration between_reports(15'000);

class Campaign {
 public:
  Campaign(const Rulebook& rulebook, const SubjectFactory& make_subject,
           const CampaignOptions& options, Folder& folder, Report& report)
      : rulebook_(rulebook),
        options_(options),
        folder_(folder),
        report_(report),
        ledger_(rulebook, encode(options.engine)),
        inbox_(folder.pending()),
        inquiry_(rulebook, report.profile, make_subject, options, folder),
        shared_{rulebook, options.targets,
                folder,   ledger_,
                inbox_,   Schedule(options.targets.size(), options.jobs, options.time)} {}

  void run() {
    // Totals from before a fix would count laws as broken that now hold.
    if (!inquiry_.recall()) ledger_.load(folder_.state());
    for (const Target& target : options_.targets) sow(folder_, target);
    findings_ = inquiry_.count();
    runs_before_ = status().runs;
    // A resumed campaign must not repeat itself.
    shared_.next_seed = options_.seed + runs_before_;
    shared_.end = Clock::now() + options_.time;
    crew_.emplace(shared_, options_.jobs, options_.hosts);
    stop_if_unwritable([this] { supervise(); });
  }

  void finish() {
    if (crew_) crew_->dismiss();
    while (const std::optional<Lead> lead = inbox_.take({})) inquiry_.file_away(*lead);
    if (crew_ && status().runs == runs_before_ && !report_.partial && report_.error.empty())
      report_.error = "nothing was checked: no fuzzer ran";
    // Otherwise earlier findings are not all recalled, and the last report is the better one.
    if (crew_) report_.record([this] { stop_if_unwritable([this] { checkpoint(true); }); });
    report_ = snapshot(true);
  }

 private:
  static void stop_if_unwritable(const std::function<void()>& work) {
    try {
      work();
    } catch (const InputError& error) {
      throw EngineError(std::string("the campaign stopped early: ") + error.what());
    }
  }

  void supervise() {
    Clock::time_point next_report = Clock::now();
    while (true) {
      const bool last_look = !crew_->at_work();
      const std::optional<Lead> lead = inbox_.take(last_look ? Duration(0) : tick);
      if (lead) inquiry_.follow(*lead);
      throw_if_interrupted();
      if (!lead && last_look) break;

      const std::size_t before = findings_;
      if (lead) findings_ = inquiry_.count();
      if (options_.on_status) options_.on_status(status());
      if (findings_ == before && Clock::now() < next_report) continue;
      checkpoint(false);
      next_report = Clock::now() + between_reports;
    }
    crew_->rethrow();
  }

  Status status() const {
    Status now{.left = std::max(Duration(0), shared_.left()), .findings = findings_};
    for (const CoveragePoint& total : ledger_.totals()) {
      now.runs += total.runs;
      now.edges += total.edges;
      now.situations = std::max(now.situations, total.situations);
    }
    return now;
  }

  void checkpoint(bool over) {
    inquiry_.tidy();
    ledger_.save(folder_.state());
    if (options_.on_report) options_.on_report(snapshot(over));
  }

  Report snapshot(bool over) const {
    Report report = report_;
    report.partial |= !over || (crew_ && status().runs > runs_before_ && !report.error.empty());
    if (!over) report.notes.emplace_back("The campaign was still running when this was written.");
    inquiry_.tell(report);
    report.coverage = ledger_.history();
    if (crew_) std::ranges::copy(crew_->notes(), std::back_inserter(report.notes));
    if (const Tally tally = ledger_.tally(); tally.cases > 0)
      report.take(tally, rulebook_, laws_for(options_.engine, rulebook_));

    Words idle;
    for (const Target& target : options_.targets) {
      const auto ran = [&](const CoveragePoint& point) {
        return point.target == target.name && point.runs > 0;
      };
      if (std::ranges::none_of(report.coverage, ran)) idle.push_back(target.name);
    }
    if (!idle.empty() && !report.partial && report.error.empty())
      report.notes.push_back("There was no time for: " + join(idle, ", ") + ".");
    return report;
  }

  const Rulebook& rulebook_;
  const CampaignOptions& options_;
  Folder& folder_;
  Report& report_;
  Ledger ledger_;
  Inbox inbox_;
  Inquiry inquiry_;
  Shared shared_;
  std::optional<Crew> crew_;
  std::uint64_t runs_before_ = 0;
  std::size_t findings_ = 0;
};

}  // namespace

Report run_campaign(const Rulebook& rulebook, const SubjectFactory& make_subject,
                    const CampaignOptions& options) {
  Folder folder(options.folder);
  Report report{.command = "fuzz", .seed = options.seed, .strict = options.strict};
  std::optional<Campaign> campaign;
  report.record([&] {
    report.profile = narrowed(make_subject()->profile(), options.engine.rules);
    campaign.emplace(rulebook, make_subject, options, folder, report).run();
  });
  if (campaign) campaign->finish();
  return report;
}

}  // namespace gridlaw::fuzz
