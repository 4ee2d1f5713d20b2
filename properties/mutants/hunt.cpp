#include "properties/mutants/hunt.hpp"

#include "harness/support/interrupt.hpp"

namespace gridlaw::mutants {

Catch hunt(const Rulebook& rulebook, const Offer& offer, const Mutant& mutant,
           const HuntOptions& options) {
  Judge judge(rulebook, offer, laws_named(rulebook));
  const std::unique_ptr<Engine> engine = mutant.make();
  Transcript transcript;
  Catch result;
  for (std::uint64_t number = 0; number < options.most_cases; ++number) {
    if (result.cases_without_reference && number >= options.least_cases) break;
    throw_if_interrupted();
    Choices choices(options.seed, number);
    const Case script = options.generate(offer, choices);
    transcribe(*engine, script, transcript);
    for (const Violation& violation : judge.violations(script, transcript)) {
      if (!result.cases) result.cases = number + 1;
      if (!result.cases_without_reference && violation.law->kind != Law::Kind::reference)
        result.cases_without_reference = number + 1;
    }
  }
  result.broken = judge.tally().broken;
  return result;
}

}  // namespace gridlaw::mutants
