#include "harness/diagnosis.hpp"

#include <algorithm>
#include <cmath>

#include "harness/interrupt.hpp"

namespace gridlaw {
namespace {

// A witness is a generated case on which the mutant is wrong. The engine is asked each one.
constexpr std::uint64_t witness_seed = 0x5eed;
constexpr int most_witnesses = 60;
constexpr int most_cases = 6000;
constexpr std::size_t most_witness_steps = 6000;

bool same_reply(Verb verb, const Reply& a, const Reply& b) {
  return difference(verb, a, b) == nullptr;
}

}  // namespace

std::optional<Reply> Diagnostician::wrong_reply(const Mutant& mutant, const Case& script) {
  Transcript transcript;
  transcribe(*mutant.make(), script, transcript);
  if (judge_.violations(script, transcript, script.steps.size() - 1).empty()) return std::nullopt;
  return transcript.back();
}

const Mutant* Diagnostician::diagnose(const Failure& failure) {
  // Each witness of a hang would cost a timeout.
  if (is_death(failure.reply().answer)) return nullptr;
  const Verb verb = failure.step().verb;
  const bool only_threw = failure.violation.law->kind == Law::Kind::courtesy;
  const Mutant* best = nullptr;
  double best_likeness = 0;
  for (const Mutant& mutant : trial_.rulebook().mutants) {
    const std::optional<Reply> reply = wrong_reply(mutant, failure.script);
    if (!reply || !same_reply(verb, *reply, failure.reply()) ||
        (only_threw && reply->answer != Answer::threw))
      continue;
    const auto [entry, is_new] =
        likenesses_.try_emplace({&mutant, verb, failure.violation.severity});
    if (is_new) entry->second = likeness(mutant, verb, failure.violation.severity);
    if (entry->second <= best_likeness) continue;
    best = &mutant;
    best_likeness = entry->second;
  }
  return best;
}

double Diagnostician::likeness(const Mutant& mutant, Verb verb, Severity severity) {
  int alike = 0;
  int unlike = 0;
  int refuted = 0;
  int cases = 0;
  std::size_t steps = 0;
  Transcript transcript;
  for (; cases < most_cases && alike + unlike < most_witnesses && steps < most_witness_steps;
       ++cases) {
    throw_if_interrupted();
    Choices choices(witness_seed, cases);
    const Case script = trial_.rulebook().generate(trial_.offer(), choices);
    transcribe(*mutant.make(), script, transcript);
    const std::vector<Violation> found = judge_.violations(script, transcript);
    const auto wrong = std::ranges::find_if(found, [&](const Violation& violation) {
      return script.steps[violation.step].verb == verb && violation.severity == severity;
    });
    if (wrong == found.end()) continue;

    const Case witness = up_to(script, wrong->step);
    steps += witness.steps.size();
    const Transcript answers = trial_.subject().run_one(witness);
    if (is_death(answers.back().answer)) break;
    if (answers.size() < witness.steps.size() || answers.back().answer == Answer::skip) continue;
    const std::vector<Violation> own = judge_.violations(witness, answers);
    const bool only_threw = wrong->law->kind == Law::Kind::courtesy;
    const bool wrong_here = !own.empty() && own.back().step == wrong->step &&
                            (only_threw || own.back().law->kind != Law::Kind::courtesy);
    const bool same = same_reply(verb, answers.back(), transcript[wrong->step]);
    if (wrong_here) {
      ++(same ? alike : unlike);
    } else if ((!same || only_threw) && std::ranges::all_of(own, [](const Violation& v) {
                 return v.law->kind == Law::Kind::courtesy;
               })) {
      // A second fault can cancel the first, but not often.
      if (++refuted > 1) return 0;
    }
  }
  if (alike < 2 || alike < 2 * unlike || alike < 20 * refuted) return 0;
  const double agreement = static_cast<double>(alike) / (alike + unlike + 4 * refuted);
  return std::pow(agreement, 8) * alike / cases;
}

}  // namespace gridlaw
