#include "harness/triage/variants.hpp"

#include <vector>

#include "harness/case/hello.hpp"
#include "harness/support/limits.hpp"

namespace gridlaw {

std::string explaining_declaration(const Trial& trial, const Failure& failure) {
  std::vector<std::string> candidates{"refill=each-move", "rotation=yes"};
  for (int count = 1; count <= limits::tray_size; ++count) {
    candidates.push_back("tray-size=" + std::to_string(count));
    candidates.push_back("misses=" + std::to_string(count));
  }
  for (const std::string& declaration : candidates) {
    Profile profile = trial.offer().profile();
    protocol::declare(profile, declaration);
    const Offer offer(profile);
    Judge judge(trial.rulebook(), offer, trial.laws());
    // Only the last step is ruled on, and it must still be one that is judged.
    if (!judge.violations(failure.script, failure.transcript, failure.violation.step).empty())
      continue;
    if (judge.tally().steps > 0 && is_welcome(offer, failure.script)) return declaration;
  }
  return {};
}

}  // namespace gridlaw
