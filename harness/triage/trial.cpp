#include "harness/triage/trial.hpp"

#include <utility>

#include "harness/subject/recording.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw {

Failure::Failure(const Case& whole, const Transcript& replies, Violation broken)
    : script(up_to(whole, broken.step)),
      transcript(replies.begin(), replies.begin() + static_cast<std::ptrdiff_t>(broken.step) + 1),
      violation(std::move(broken)) {}

Trial::Trial(const Rulebook& rulebook, const Profile& profile, Laws laws,
             SubjectFactory make_subject)
    : rulebook_(rulebook),
      offer_(profile),
      laws_(std::move(laws)),
      judge_(rulebook, offer_, laws_),
      make_subject_(std::move(make_subject)) {}

Subject& Trial::subject() {
  if (!subject_) subject_ = make_subject_();
  return *subject_;
}

Played Trial::run(const Case& script) {
  throw_if_interrupted();
  return run_case(offer_, subject(), script);
}

std::vector<Failure> Trial::failures(const Played& played) {
  std::vector<Failure> all;
  for (Violation& violation : judge_.violations(played.script, played.transcript))
    all.emplace_back(played.script, played.transcript, std::move(violation));
  return all;
}

std::optional<Failure> Trial::failure_like(const Violation& model, const Played& played) {
  for (Failure& failure : failures(played)) {
    const Violation& found = failure.violation;
    if (found.law == model.law && found.symptom == model.symptom &&
        found.severity == model.severity)
      return std::move(failure);
  }
  return std::nullopt;
}

}  // namespace gridlaw
