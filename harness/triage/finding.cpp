#include "harness/triage/finding.hpp"

namespace gridlaw {

std::string Finding::diagnosis() const {
  if (mutant == nullptr) return {};
  const Rules& rules = script.steps[game_start(script, script.steps.size() - 1)].setup->rules;
  return "The engine " + mutant->fault_on(rules) + ".";
}

Evidence evidence_of(const Offer& offer, const Case& script, const Transcript& transcript,
                     const Violation& violation) {
  const std::size_t last = violation.step;
  const Case cut = up_to(script, last);
  const Transcript right = right_replies(offer, cut);
  Evidence evidence{violation.law, violation.detail, expecting(cut, right), right.back(),
                    transcript[last]};
  // Where the rules see nothing wrong, it is the case's own expectation that was not met.
  const Step& step = script.steps[last];
  if (step.expect && difference(step.verb, evidence.expected, evidence.got) == nullptr) {
    evidence.expected = expected_reply(
        *step.expect, last > 0 ? transcript[last - 1].board : step.setup->board, evidence.got);
    evidence.script.steps.back().expect = step.expect;
  }
  return evidence;
}

}  // namespace gridlaw
