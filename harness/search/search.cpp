#include "harness/search/search.hpp"

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <future>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

#include "harness/search/worker.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw {
namespace {

// Cases are run in chunks, and chunks in rounds. After each round the chunks are taken in the order
// of their cases, so it does not matter which worker ran which.
constexpr std::uint64_t most_chunks = 512;
constexpr std::size_t many_sightings = 500;

constexpr std::uint64_t traced_steps = 6000;
/// The other workers can be busy with a round this long, and would wait at the end of the run.
constexpr std::size_t chunks_to_trace_beside = 128;

/// Of each symptom: as many sightings as triage looks into at first.
constexpr int tried_alone = 8;

constexpr int usual_restarts = 24;
/// A crash that the user has accepted is no reason to stop, though each restart takes time.
constexpr int restarts_around_a_known_crash = 200;

/// For a run with no limit given, so that a slow engine gets a report too.
constexpr Duration default_time(120'000);
constexpr std::uint64_t endless = std::uint64_t{1} << 62;

Rulebook with_generators(Rulebook rulebook, const SearchOptions& options) {
  if (options.generate) rulebook.generate = options.generate;
  if (options.play) rulebook.play = options.play;
  return rulebook;
}

class Search {
 public:
  Search(const Rulebook& rulebook, const SubjectFactory& make_subject, const SearchOptions& options,
         Report& report, std::vector<std::unique_ptr<Subject>> subjects)
      : rulebook_(rulebook),
        make_subject_(make_subject),
        options_(options),
        report_(report),
        trial_(rulebook, report.profile, options.laws.empty() ? laws_named(rulebook) : options.laws,
               make_subject),
        triage_(trial_, options.folder),
        plan_(with_generators(rulebook, options), trial_.offer(), options.seed,
              options.cases.value_or(options.time ? endless : default_cases(report.profile)),
              options.cases.value_or(default_cases(report.profile))),
        tally_(rulebook) {
    if (options.time || !options.cases)
      stop_ = start_ + options.time.value_or(report.profile.time.value_or(default_time));
    if (options.time) deadline_ = stop_ + time_margin;
    for (std::unique_ptr<Subject>& subject : subjects)
      workers_.emplace_back(rulebook, report.profile, trial_.laws(), plan_, std::move(subject));
  }

  void run() try {
    const TimeLimit limit(deadline_);
    replay_earlier_findings();
    for (std::uint64_t chunks = 1; next_ < plan_.size() && !must_stop();) {
      run_round(std::min(plan_.size(), next_ + chunks * plan_.chunk()));
      // A slow engine's sightings are looked into at once, while there is time.
      if (!report_.profile.time)
        chunks =
            pending_.size() < many_sightings ? std::min(2 * chunks, most_chunks) : (chunks + 1) / 2;
      look_into_pending();
    }
    // Last, so that what earlier runs left does not change which case this one shows.
    for (const auto& [sighting, origin] : earlier_) triage_.add(sighting, origin);
    earlier_.clear();
    find_idle_lines();
    if (!triage_.findings().empty()) report_.idle_lines.clear();
  } catch (const OutOfTime&) {
    report_.notes.emplace_back("The time ran out in the middle of a case.");
  }

  void finish() {
    const Uninterrupted shield;
    for (const Sighting& sighting : pending_) triage_.add_unshrunk(sighting);
    for (const auto& [sighting, origin] : earlier_) triage_.add_unshrunk(sighting, origin);
    report_.findings = triage_.findings();
    std::ranges::copy(triage_.troubles(), std::back_inserter(report_.notes));
    if (budget_.kinds_spent() == 0 && tally_.skipped == 0 && !report_.partial)
      report_.exhaustive = plan_.exhausted_by(next_);
    if (budget_.spent(Severity::robustness) && !budget_.spent(Severity::rule)) {
      report_.notes.emplace_back(
          "Odd input was no longer sent once the engine kept crashing or hanging on it.");
    }
    report_.take(tally_, rulebook_, trial_.laws(), ending());
  }

 private:
  Ending ending() const {
    if (budget_.spent(Severity::rule)) return Ending::restarts_used_up;
    if (options_.time || options_.cases) return Ending::users_limit;
    return next_ < plan_.size() ? Ending::default_limit : Ending::complete;
  }

  std::vector<Failure> replay(const Case& written) {
    const Case script = admit(trial_.offer(), written).script;
    if (script.steps.empty()) return {};
    trial_.subject().restart();
    return trial_.failures(script);
  }

  void remember(Failure failure, Triage::Origin origin) {
    if (origin == Triage::Origin::known && is_death(failure.reply().answer))
      budget_ = DeathBudget(restarts_around_a_known_crash);
    earlier_.emplace_back(Sighting{std::move(failure.script), std::move(failure.transcript),
                                   std::move(failure.violation)},
                          origin);
  }

  void replay_earlier_findings() {
    for (const Case& saved : Archive(options_.folder).cases(report_.notes)) {
      for (Failure& failure : replay(saved)) remember(std::move(failure), Triage::Origin::saved);
    }
    for (std::size_t index = 0; index < options_.known.size(); ++index) {
      const KnownFinding& entry = options_.known[index];
      bool still_fails = false;
      for (Failure& failure : replay(entry.script)) {
        const bool is_it = failure.violation.law->name == entry.law;
        still_fails |= is_it;
        const bool spread = is_it && has_spread(trial_, entry, options_.known, failure);
        if (spread)
          report_.notes.push_back("No longer accepted, since it now fails in more cases: " +
                                  describe(entry, index + 1));
        remember(std::move(failure),
                 is_it && !spread ? Triage::Origin::known : Triage::Origin::saved);
      }
      const bool left_out = std::ranges::count(rulebook_.laws, entry.law, &Law::name) >
                            std::ranges::count(trial_.laws(), entry.law, &Law::name);
      if (!still_fails && !left_out && admit(trial_.offer(), entry.script).omitted.empty())
        report_.fixed.push_back(describe(entry, index + 1));
    }
  }

  /// Tracing is slow, so it sees only a sample of the cases so far, and only once.
  void find_idle_lines() {
    if (!report_.profile.traces || options_.time || !triage_.findings().empty() ||
        std::exchange(traced_, true))
      return;
    report_.idle_lines = idle_lines(trial_.subject(), [&] {
      for (std::uint64_t number = 0, steps = 0; number < next_ && steps < traced_steps; ++number) {
        steps += (plan_.is_game(number) ? plan_.play(trial_.offer(), trial_.subject(), number)
                                        : trial_.run(plan_.make(trial_.offer(), number)))
                     .transcript.size();
      }
    });
  }

  bool must_stop() const {
    return budget_.spent(Severity::rule) || (next_ > 0 && Clock::now() >= stop_);
  }

  void run_round(std::uint64_t end) {
    std::vector<Chunk> chunks((end - next_ + plan_.chunk() - 1) / plan_.chunk());
    const auto start_of = [&](std::size_t chunk) {
      return std::min(end, next_ + chunk * plan_.chunk());
    };
    std::vector<std::exception_ptr> errors(workers_.size());
    std::atomic<std::size_t> taken = 0;
    std::atomic<bool> enough = false;
    std::mutex mutex;
    DeathBudget so_far = budget_;
    const auto work = [&](std::size_t index) {
      try {
        const TimeLimit limit(deadline_);
        workers_[index].forget_history();
        if (index == 0 && chunks.size() >= chunks_to_trace_beside) find_idle_lines();
        for (std::size_t number = 0; !enough && (number = taken++) < chunks.size();) {
          Chunk& chunk = chunks[number];
          chunk.end = start_of(number);
          throw_if_interrupted();
          workers_[index].run(chunk, start_of(number + 1), budget_, stop_);
          if (index == 0) tell_progress(chunk.end);
          const std::scoped_lock lock(mutex);
          for (const DeathBudget::Death death : chunk.deaths) so_far.charge(death);
          if (so_far.kinds_spent() > budget_.kinds_spent() || Clock::now() >= stop_) enough = true;
        }
      } catch (...) {
        errors[index] = std::current_exception();
        enough = true;
      }
    };
    {
      std::vector<std::jthread> threads;
      for (std::size_t index = 1; index < std::min(workers_.size(), chunks.size()); ++index)
        threads.emplace_back(work, index);
      work(0);
    }
    chunks.resize(std::min(taken.load(), chunks.size()));
    if (options_.falls_back && std::min(workers_.size(), chunks.size()) > 1 &&
        !recurs_alone(chunks)) {
      while (workers_.size() > 1) workers_.pop_back();
      workers_.front().restart();
      return run_round(end);
    }
    take_in(chunks);
    for (const std::exception_ptr& error : errors) {
      if (error) std::rethrow_exception(error);
    }
  }

  /// Copies that share a save file can make each other fail. So can what earlier cases left behind,
  /// and then which cases fail would depend on the number of jobs.
  bool recurs_alone(std::span<const Chunk> chunks) {
    for (const Chunk& chunk : chunks) {
      for (const auto& [script, replies, violation, history, output] : chunk.sightings) {
        const int tries = is_death(replies.back().answer) ? 1 : tried_alone;
        if (++times_seen_[violation.symptom] > tries) continue;
        if (!trial_.failure_like(violation, trial_.run(script))) return false;
      }
    }
    return true;
  }

  /// Up to the chunk that spends a budget: whether any later one ran depends on the number of jobs.
  void take_in(std::span<Chunk> chunks) {
    const int spent = budget_.kinds_spent();
    for (Chunk& chunk : chunks) {
      next_ = chunk.end;
      tally_ += chunk.tally;
      std::ranges::move(chunk.sightings, std::back_inserter(pending_));
      for (const DeathBudget::Death death : chunk.deaths) budget_.charge(death);
      if (budget_.kinds_spent() > spent) return;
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
      if (options_.on_first_finding && !told_first_) tell_first_finding();
    }
    if (options_.on_progress) findings_ = triage_.findings().size();
  }

  void tell_first_finding() {
    for (const Finding& finding : triage_.findings()) {
      // An engine that offers `careful` may have misread its own game.
      const bool sure = finding.confirmed || !report_.profile.offers_aside("careful");
      if (sure && report_.fails(finding) && !std::exchange(told_first_, true))
        options_.on_first_finding(finding);
    }
  }

  void tell_progress(std::uint64_t cases) const {
    if (!options_.on_progress) return;
    const double of_cases = static_cast<double>(cases) / static_cast<double>(plan_.size());
    const double of_time = std::chrono::duration<double>(Clock::now() - start_) / (stop_ - start_);
    options_.on_progress({cases, findings_, std::min(1.0, std::max(of_cases, of_time))});
  }

  const Rulebook& rulebook_;
  const SubjectFactory& make_subject_;
  const SearchOptions& options_;
  Report& report_;
  Trial trial_;
  Triage triage_;
  Plan plan_;
  Tally tally_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point stop_ = Clock::time_point::max();  ///< No case is begun after this.
  std::optional<Clock::time_point> deadline_;          ///< Nothing goes on after this.
  std::deque<Worker> workers_;
  DeathBudget budget_{usual_restarts};
  std::uint64_t next_ = 0;
  std::size_t findings_ = 0;
  bool told_first_ = false;
  bool traced_ = false;
  std::map<std::string_view, int> times_seen_;  ///< By symptom.
  std::deque<Sighting> pending_;
  std::vector<std::pair<Sighting, Triage::Origin>> earlier_;
};

/// As many more as are wanted, started side by side. Throws if one does not start.
void add_copies(std::vector<std::unique_ptr<Subject>>& subjects, const SubjectFactory& make_subject,
                int jobs) {
  std::vector<std::future<std::unique_ptr<Subject>>> starting(jobs - 1);
  for (auto& copy : starting) copy = std::async(std::launch::async, make_subject);
  for (auto& copy : starting) subjects.push_back(copy.get());
}

}  // namespace

Report search(const Rulebook& rulebook, const SubjectFactory& make_subject,
              const SearchOptions& options) {
  Report report{.command = "check", .seed = options.seed, .strict = options.strict};
  SubjectFactory make_more = make_subject;
  std::optional<Search> search;
  report.record([&] {
    std::vector<std::unique_ptr<Subject>> subjects;
    report.profile = subjects.emplace_back(make_subject())->profile();
    report.profile = narrowed(report.profile, options.rules);
    // An engine that knows itself to be slow, as a browser does, has work for every processor.
    const bool alone = options.falls_back && report.profile.time;
    try {
      add_copies(subjects, make_subject, alone ? 1 : options.jobs);
    } catch (const EngineError&) {
      if (!options.falls_back) throw;
      report.notes.emplace_back("A second copy of the engine did not start, so one ran alone.");
      subjects.resize(1);
      make_more = taking_turns(std::move(subjects.front()));
      subjects.front() = make_more();
    }
    search.emplace(rulebook, make_more, options, report, std::move(subjects)).run();
  });
  if (search) {
    report.partial |= !report.error.empty();
    search->finish();
  }
  return report;
}

}  // namespace gridlaw
