#include "harness/triage/diagnosis.hpp"

#include <algorithm>
#include <cmath>

#include "harness/support/interrupt.hpp"

namespace gridlaw {
namespace {

constexpr std::uint64_t witness_seed = 0x5eed;
constexpr int most_witnesses = 60;
constexpr int most_cases = 4000;
constexpr std::size_t most_witness_steps = 6000;
constexpr std::size_t steps_for_a_restart = 500;

bool same_reply(Verb verb, const Reply& a, const Reply& b) {
  return difference(verb, a, b) == nullptr;
}

}  // namespace

std::optional<Reply> Diagnostician::wrong_reply(const Mutant& mutant, const Case& script) {
  if (has_dealt_game(script)) {
    // A mutant deals other pieces, if any, so it is shown the position alone.
    const std::size_t last = script.steps.size() - 1;
    const bool with_tray = !verbs::with_shape.has(script.steps[last].verb);
    const std::optional<Case> loaded = as_loaded(trial_.offer(), script, last, with_tray);
    return loaded ? wrong_reply(mutant, *loaded) : std::nullopt;
  }
  Transcript transcript;
  transcribe(*mutant.make(), script, transcript);
  if (judge_.violations(script, transcript, script.steps.size() - 1).empty()) return std::nullopt;
  return transcript.back();
}

const Mutant* Diagnostician::diagnose(const Failure& failure) {
  // Each witness of a hang would cost a timeout.
  if (is_death(failure.reply().answer) || has_dealt_game(failure.script)) return nullptr;
  const Verb verb = failure.step().verb;
  const Severity severity = failure.violation.severity;
  // An engine whose state outlives a load would bring the last witness's to the next.
  leaks_ |= game_start(failure.script, failure.violation.step) > 0;
  const bool only_threw = failure.violation.law->kind == Law::Kind::courtesy;
  const Mutant* best = nullptr;
  double best_likeness = 0;
  for (const Mutant& mutant : trial_.rulebook().mutants) {
    const std::optional<Reply> reply = wrong_reply(mutant, failure.script);
    if (!reply || !same_reply(verb, *reply, failure.reply()) ||
        (only_threw && reply->answer != Answer::threw))
      continue;
    const double likeness = testimony(mutant, verb, severity).likeness();
    if (likeness <= best_likeness || has_alibi(mutant, verb, severity)) continue;
    best = &mutant;
    best_likeness = likeness;
  }
  return best;
}

bool Diagnostician::has_alibi(const Mutant& mutant, Verb verb, Severity severity) {
  if (severity != Severity::rule && testimony(mutant, verb, Severity::rule).refutes()) return true;
  for (const Verb simpler : {Verb::can, Verb::play}) {
    if (simpler == verb) return false;
    if (trial_.offer().profile().offers(simpler) && testimony(mutant, simpler, severity).refutes())
      return true;
  }
  return false;
}

double Diagnostician::Testimony::likeness() const {
  if (refutes() || alike < 2 || alike < 2 * unlike || alike < 20 * right) return 0;
  const double agreement = static_cast<double>(alike) / (alike + unlike + 4 * right);
  return std::pow(agreement, 8) * alike / cases;
}

const Diagnostician::Testimony& Diagnostician::testimony(const Mutant& mutant, Verb verb,
                                                         Severity severity) {
  const std::tuple key(&mutant, verb, severity);
  if (const auto heard = testimonies_.find(key); heard != testimonies_.end()) return heard->second;
  Testimony so_far;
  std::size_t steps = 0;
  Transcript transcript;
  while (so_far.cases < most_cases && so_far.alike + so_far.unlike < most_witnesses &&
         steps < most_witness_steps && !so_far.refutes()) {
    throw_if_interrupted();
    Choices choices(witness_seed, so_far.cases++);
    const Case script = trial_.rulebook().generate(trial_.offer(), choices);
    if (std::ranges::count(script.steps, verb, &Step::verb) == 0) continue;
    transcribe(*mutant.make(), script, transcript);
    const std::vector<Violation> found = judge_.violations(script, transcript);
    const auto wrong = std::ranges::find_if(found, [&](const Violation& violation) {
      return script.steps[violation.step].verb == verb && violation.severity == severity;
    });
    if (wrong == found.end()) continue;

    const Case witness = up_to(script, wrong->step);
    steps += witness.steps.size() + (leaks_ ? steps_for_a_restart : 0);
    if (leaks_) trial_.subject().restart();
    const Transcript answers = trial_.subject().run_one(witness);
    if (is_death(answers.back().answer)) break;
    hear(witness, answers, transcript[wrong->step], wrong->law->kind == Law::Kind::courtesy,
         so_far);
  }
  return testimonies_[key] = so_far;
}

void Diagnostician::hear(const Case& witness, const Transcript& answers, const Reply& wrong,
                         bool only_threw, Testimony& testimony) {
  if (answers.size() < witness.steps.size() ||
      std::ranges::count(answers, Answer::skip, &Reply::answer) > 0)
    return;
  const auto is_courtesy = [](const Violation& violation) {
    return violation.law->kind == Law::Kind::courtesy;
  };
  const std::vector<Violation> here = judge_.violations(witness, answers, answers.size() - 1);
  const bool same = same_reply(witness.steps.back().verb, answers.back(), wrong);
  if (!here.empty() && (only_threw || !is_courtesy(here.back()))) {
    ++(same ? testimony.alike : testimony.unlike);
  } else if ((!same || only_threw) &&
             std::ranges::all_of(judge_.violations(witness, answers), is_courtesy)) {
    ++testimony.right;
  }
}

}  // namespace gridlaw
