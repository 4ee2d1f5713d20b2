#include "harness/triage/shrink/shrink.hpp"

#include <algorithm>
#include <utility>

#include "harness/support/interrupt.hpp"
#include "harness/triage/shrink/simplifier.hpp"

namespace gridlaw {
namespace {

/// How long a candidate may take before it counts as the same hang. What results is confirmed with
/// the whole timeout.
constexpr Duration patience_with_hangs(250);

/// Of a run's limit on time, for confirming what shrinking has come to.
constexpr Duration time_to_confirm(1500);
constexpr Duration time_to_confirm_slowly(9000);

/// Other games that are played in the hope of a shorter way to the same failure.
constexpr std::uint64_t other_games = 200;

/// The same wrong reply to the same step on the same board is the same fault, whatever led there.
bool ends_alike(const Failure& a, const Failure& b) {
  const Step& step = a.step();
  const auto board_before = [](const Failure& failure) {
    return failure.transcript.size() < 2 ? RawBoard() : failure.transcript.end()[-2].board;
  };
  return step.verb == b.step().verb && step.shape == b.step().shape && step.at == b.step().at &&
         board_before(a) == board_before(b) &&
         difference(step.verb, a.reply(), b.reply()) == nullptr;
}

/// Ends a game after so many steps, as if the engine had skipped the next.
class Impatient final : public Subject {
 public:
  Impatient(Subject& inner, std::size_t steps) : inner_(inner), steps_(steps) {}

  const Profile& profile() const override { return inner_.profile(); }
  void restart() override { inner_.restart(); }
  std::size_t run(std::span<const Case> cases, std::span<Transcript> transcripts) override {
    if (steps_-- > 0) return inner_.run(cases, transcripts);
    transcripts.front() = {{.answer = Answer::skip}};
    return 1;
  }

 private:
  Subject& inner_;
  std::size_t steps_;
};

class Shrinker final : public Simplifier {
 public:
  Shrinker(Trial& trial, Failure& failure, const ShrinkOptions& options)
      : Simplifier(trial.offer(), failure.script),
        trial_(trial),
        failure_(failure),
        options_(options),
        model_(failure.violation),
        deadline_(Clock::now() + options.budget.time) {
    model_.severity = options.severity;
    // A candidate may hang whatever the failure is.
    const bool hung = failure.reply().answer == Answer::hung;
    if (!offer().profile().time) trial_.subject().limit_wait((hung ? 1 : 4) * patience_with_hangs);
  }
  Shrinker(const Shrinker&) = delete;
  Shrinker& operator=(const Shrinker&) = delete;
  ~Shrinker() override { trial_.subject().limit_wait(Duration(0)); }

  bool spent() const override {
    return steps_ >= options_.budget.steps || restarts_ >= options_.budget.restarts ||
           Clock::now() >= deadline_ ||
           TimeLimit::is_within(offer().profile().time ? time_to_confirm_slowly : time_to_confirm);
  }

  /// A dealt game can seldom lose a move, since every later tray then falls on another board.
  /// Another seed may get there sooner.
  void try_other_games() {
    for (std::uint64_t number = 0;
         number < other_games && best().steps.size() > 4 && !spent() && has_dealt_game(best());
         ++number) {
      Choices choices(0, number);
      Impatient impatient(trial_.subject(), best().steps.size() - 1);
      const Played played = trial_.rulebook().play(offer(), choices, impatient);
      steps_ += played.transcript.size();
      if (takes(trial_.failure_like(model_, played))) adopt(failure_.script);
    }
  }

 private:
  bool wants(Case& candidate) override {
    if (!offer().profile().seeded && has_dealt_game(candidate)) return false;
    // Where steps are skipped, only running the case tells its severity.
    const bool any_case_will_do =
        model_.law->kind == Law::Kind::courtesy ||
        std::ranges::count(failure_.transcript, Answer::skip, &Reply::answer) > 0;
    if (!any_case_will_do &&
        severity_of(offer(), candidate, candidate.steps.size() - 1) != model_.severity)
      return false;
    if (options_.fresh_engines) trial_.subject().restart();
    steps_ += candidate.steps.size();
    if (!takes(trial_.failure_like(model_, trial_.run(candidate)))) return false;
    candidate = failure_.script;
    return true;
  }

  bool takes(std::optional<Failure> failure) {
    if (options_.fresh_engines || (failure && is_death(failure->reply().answer))) ++restarts_;
    if (!failure) return false;
    if (options_.belongs_elsewhere && !ends_alike(*failure, failure_) &&
        options_.belongs_elsewhere(*failure)) {
      return false;
    }
    failure_ = std::move(*failure);
    return true;
  }

  Trial& trial_;
  Failure& failure_;
  const ShrinkOptions& options_;
  Violation model_;
  Clock::time_point deadline_;
  std::uint64_t steps_ = 0;
  int restarts_ = 0;
};

}  // namespace

Failure shrink(Trial& trial, Failure failure, const ShrinkOptions& options) {
  Shrinker shrinker(trial, failure, options);
  simplify::games(shrinker);
  // A slow engine's time is better spent on the case in hand.
  if (!options.fresh_engines && !trial.offer().profile().time) shrinker.try_other_games();
  while (shrinker.round()) {
  }
  return failure;
}

}  // namespace gridlaw
