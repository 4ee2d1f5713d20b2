#include "properties/mutants/hunt.hpp"

#include "harness/support/interrupt.hpp"

namespace gridlaw::mutants {

Catch hunt(const Rulebook& rulebook, const Offer& offer, const Mutant& mutant,
           const HuntOptions& options) {
  const std::unique_ptr<Subject> subject = local_subject(mutant.make);
  const bool deals = mutant.deals();
  Profile profile = subject->profile();
  profile.rules = offer.profile().rules;
  const Offer own(std::move(profile));
  Judge judge(rulebook, deals ? own : offer, laws_named(rulebook));
  Played played;
  Catch result;
  for (std::uint64_t number = 0; number < options.most_cases; ++number) {
    if (result.cases_without_reference && number >= options.least_cases / (deals ? 32 : 1)) break;
    throw_if_interrupted();
    Choices choices(options.seed, number);
    if (deals) {
      played = options.play(own, choices, *subject);
    } else {
      played.script = options.generate(offer, choices);
      subject->run({&played.script, 1}, {&played.transcript, 1});
    }
    for (const Violation& violation : judge.violations(played.script, played.transcript)) {
      if (!result.cases) result.cases = number + 1;
      if (!result.cases_without_reference && violation.law->kind != Law::Kind::reference)
        result.cases_without_reference = number + 1;
    }
  }
  result.broken = judge.tally().broken;
  return result;
}

}  // namespace gridlaw::mutants
