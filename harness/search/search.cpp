#include "harness/search/search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <thread>
#include <utility>

#include "harness/search/worker.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw {
namespace {

// Cases are run in chunks, and chunks in rounds. After each round the sightings are looked into in
// the order of their cases, so it does not matter which worker ran which chunk.
constexpr std::uint64_t chunk_cases = 32;
constexpr std::uint64_t most_chunks = 512;
constexpr std::size_t many_sightings = 500;

/// For a run with no limit given, so that a slow engine gets a report too.
constexpr Duration default_time(120'000);
constexpr std::uint64_t endless = std::uint64_t{1} << 62;

Rulebook with_generator(Rulebook rulebook, const Generator& generate) {
  if (generate) rulebook.generate = generate;
  return rulebook;
}

class Search {
 public:
  Search(const Rulebook& rulebook, const SubjectFactory& make_subject, const SearchOptions& options,
         Report& report, std::unique_ptr<Subject> first_subject)
      : rulebook_(rulebook),
        make_subject_(make_subject),
        options_(options),
        report_(report),
        trial_(rulebook, report.profile, options.laws.empty() ? laws_named(rulebook) : options.laws,
               make_subject),
        triage_(trial_, options.folder),
        plan_(with_generator(rulebook, options.generate), trial_.offer(), options.seed,
              options.cases.value_or(options.time ? endless : default_cases(report.profile)),
              options.cases.value_or(default_cases(report.profile))),
        time_(options.time || options.cases ? options.time : default_time) {
    workers_.emplace_back(rulebook, report.profile, trial_.laws(), std::move(first_subject));
  }

  void run() {
    replay_earlier_findings();
    start_ = Clock::now();
    while (std::ssize(workers_) < options_.jobs)
      workers_.emplace_back(rulebook_, report_.profile, trial_.laws(), make_subject_());
    for (std::uint64_t chunks = 1; next_ < plan_.size() && !must_stop();) {
      run_round(std::min(plan_.size(), next_ + chunks * chunk_cases));
      chunks =
          pending_.size() < many_sightings ? std::min(2 * chunks, most_chunks) : (chunks + 1) / 2;
      look_into_pending();
    }
    // Last, so that what earlier runs left does not change which case this one shows.
    for (const auto& [sighting, origin] : earlier_) triage_.add(sighting, origin);
    earlier_.clear();
  }

  void finish() {
    for (const Sighting& sighting : pending_) triage_.add_unshrunk(sighting);
    for (const auto& [sighting, origin] : earlier_) triage_.add_unshrunk(sighting, origin);
    report_.findings = triage_.findings();
    Tally tally(rulebook_);
    for (const Worker& worker : workers_) tally += worker.tally();
    report_.take(tally, rulebook_, trial_.laws());
    if (!deaths_.any_spent() && tally.skipped == 0 && !report_.partial)
      report_.exhaustive = plan_.exhausted_by(next_);
    report_.notes = triage_.troubles();
    if (deaths_.spent(Severity::rule)) {
      report_.notes.emplace_back(
          "The run ended early, because the engine kept crashing or hanging.");
    } else if (deaths_.spent(Severity::robustness)) {
      report_.notes.emplace_back(
          "Odd input was no longer sent once the engine kept crashing or hanging on it.");
    }
    if (!options_.time && next_ < plan_.size() && out_of_time()) {
      report_.notes.push_back(fmt::format(
          "The engine is slow, so the run ended after two minutes. --cases {} runs all of it.",
          default_cases(report_.profile)));
    }
  }

 private:
  std::vector<Failure> replay(const Case& written) {
    const Case script = admit(trial_.offer(), written).script;
    if (script.steps.empty()) return {};
    trial_.subject().restart();
    return trial_.failures(script);
  }

  void remember(Failure failure, Triage::Origin origin) {
    earlier_.emplace_back(Sighting{std::move(failure.script), std::move(failure.transcript),
                                   std::move(failure.violation)},
                          origin);
  }

  void replay_earlier_findings() {
    for (const Case& saved : Archive(options_.folder).cases()) {
      for (Failure& failure : replay(saved)) remember(std::move(failure), Triage::Origin::saved);
    }
    for (std::size_t index = 0; index < options_.known.size(); ++index) {
      const KnownFinding& entry = options_.known[index];
      bool still_fails = false;
      for (Failure& failure : replay(entry.script)) {
        const bool is_it = failure.violation.law->name == entry.law;
        still_fails |= is_it;
        remember(std::move(failure), is_it ? Triage::Origin::known : Triage::Origin::saved);
      }
      const bool in_force = std::ranges::count(trial_.laws(), entry.law, &Law::name) > 0;
      if (!still_fails && in_force && admit(trial_.offer(), entry.script).omitted.empty())
        report_.fixed.push_back(describe(entry, index + 1));
    }
  }

  bool out_of_time() const { return time_ && Clock::now() - start_ >= *time_; }
  // The first chunk always runs, or a short time could pass with nothing checked.
  bool must_stop() const { return deaths_.spent(Severity::rule) || (next_ > 0 && out_of_time()); }

  void run_round(std::uint64_t end) {
    const std::uint64_t chunks = (end - next_ + chunk_cases - 1) / chunk_cases;
    std::vector<std::vector<Sighting>> sightings(chunks);
    std::vector<std::exception_ptr> errors(workers_.size());
    std::atomic<std::uint64_t> taken = 0;
    std::atomic<bool> failed = false;
    const auto work = [&](std::size_t index) {
      try {
        workers_[index].forget_history();
        for (std::uint64_t chunk = 0; !failed && !must_stop() && (chunk = taken++) < chunks;) {
          throw_if_interrupted();
          const std::uint64_t first = next_ + chunk * chunk_cases;
          workers_[index].run(plan_, first, std::min(end, first + chunk_cases), deaths_,
                              sightings[chunk]);
          if (index == 0) tell_progress(first);
        }
      } catch (...) {
        errors[index] = std::current_exception();
        failed = true;
      }
    };
    {
      std::vector<std::jthread> threads;
      for (std::size_t index = 1; index < std::min<std::uint64_t>(workers_.size(), chunks); ++index)
        threads.emplace_back(work, index);
      work(0);
    }
    next_ = std::min(end, next_ + taken * chunk_cases);
    for (std::vector<Sighting>& some : sightings)
      std::ranges::move(some, std::back_inserter(pending_));
    for (const std::exception_ptr& error : errors) {
      if (error) std::rethrow_exception(error);
    }
  }

  void look_into_pending() {
    std::ranges::stable_partition(pending_, [](const Sighting& sighting) {
      return sighting.violation.severity == Severity::rule;
    });
    while (!pending_.empty()) {
      const Sighting sighting = std::move(pending_.front());
      pending_.pop_front();
      triage_.add(sighting);
    }
    if (options_.on_progress) findings_ = triage_.findings().size();
  }

  void tell_progress(std::uint64_t cases) const {
    if (!options_.on_progress) return;
    const double of_cases = static_cast<double>(cases) / static_cast<double>(plan_.size());
    const double of_time =
        time_ ? std::chrono::duration<double>(Clock::now() - start_) / *time_ : 0;
    options_.on_progress({cases, findings_, std::min(1.0, std::max(of_cases, of_time))});
  }

  const Rulebook& rulebook_;
  const SubjectFactory& make_subject_;
  const SearchOptions& options_;
  Report& report_;
  Trial trial_;
  Triage triage_;
  Plan plan_;
  std::optional<Duration> time_;
  Clock::time_point start_ = Clock::now();
  std::deque<Worker> workers_;
  DeathBudget deaths_;
  std::uint64_t next_ = 0;
  std::size_t findings_ = 0;
  std::deque<Sighting> pending_;
  std::vector<std::pair<Sighting, Triage::Origin>> earlier_;
};

}  // namespace

std::uint64_t default_cases(const Profile& profile) {
  return profile.rules.size() == 1 ? 16'000 : 32'000;
}

Report search(const Rulebook& rulebook, const SubjectFactory& make_subject,
              const SearchOptions& options) {
  Report report{.command = "check", .seed = options.seed, .strict = options.strict};
  std::optional<Search> search;
  report.record([&] {
    std::unique_ptr<Subject> subject = make_subject();
    report.profile = subject->profile();
    report.profile = narrowed(report.profile, options.rules);
    search.emplace(rulebook, make_subject, options, report, std::move(subject)).run();
  });
  if (search) {
    report.partial |= !report.error.empty();
    search->finish();
  }
  return report;
}

}  // namespace gridlaw
