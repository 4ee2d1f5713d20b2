#include "harness/triage/shrink/shrink.hpp"

#include <utility>

#include "harness/triage/shrink/simplifier.hpp"

namespace gridlaw {
namespace {

/// How long a candidate may take before it counts as the same hang. What results is confirmed with
/// the whole timeout.
constexpr Duration patience_with_hangs(250);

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
    trial_.subject().limit_wait(failure.reply().answer == Answer::hung ? patience_with_hangs
                                                                       : 4 * patience_with_hangs);
  }
  Shrinker(const Shrinker&) = delete;
  Shrinker& operator=(const Shrinker&) = delete;
  ~Shrinker() override { trial_.subject().limit_wait(Duration(0)); }

  bool spent() const override {
    return steps_ >= options_.budget.steps || restarts_ >= options_.budget.restarts ||
           Clock::now() >= deadline_;
  }

 private:
  bool wants(Case& candidate) override {
    const bool any_case_will_do = model_.law->kind == Law::Kind::courtesy;
    if (!any_case_will_do &&
        severity_of(offer(), candidate, candidate.steps.size() - 1) != model_.severity)
      return false;
    if (options_.fresh_engines) trial_.subject().restart();
    steps_ += candidate.steps.size();
    std::optional<Failure> failure = trial_.failure_like(model_, candidate);
    if (options_.fresh_engines || (failure && is_death(failure->reply().answer))) ++restarts_;
    if (!failure) return false;
    if (options_.belongs_elsewhere && !ends_alike(*failure, failure_) &&
        options_.belongs_elsewhere(*failure)) {
      return false;
    }
    failure_ = std::move(*failure);
    candidate = failure_.script;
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
  for (Shrinker shrinker(trial, failure, options); shrinker.round();) {
  }
  return failure;
}

}  // namespace gridlaw
