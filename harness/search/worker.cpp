#include "harness/search/worker.hpp"

#include <algorithm>
#include <utility>

namespace gridlaw {

Worker::Worker(const Rulebook& rulebook, const Profile& profile, const Laws& laws,
               std::unique_ptr<Subject> subject)
    : offer_(profile), judge_(rulebook, offer_, laws), subject_(std::move(subject)) {}

void Worker::run(const Plan& plan, std::uint64_t first, std::uint64_t end, DeathBudget& deaths,
                 std::vector<Sighting>& sightings) {
  const auto severity = [this](const Case& script, std::size_t steps) {
    return severity_of(offer_, script, steps - 1);
  };
  while (first < end) {
    cases_.clear();
    numbers_.clear();
    for (; first < end; ++first) {
      Case script = plan.make(offer_, first);
      if (deaths.any_spent() && deaths.spent(severity(script, script.steps.size()))) continue;
      cases_.push_back(std::move(script));
      numbers_.push_back(first);
    }
    if (cases_.empty()) return;
    transcripts_.resize(std::max(transcripts_.size(), cases_.size()));
    const std::size_t ran = subject_->run(cases_, std::span(transcripts_).first(cases_.size()));
    const Transcript& last = transcripts_[ran - 1];
    const bool died = is_death(last.back().answer);
    if (died) deaths.charge(severity(cases_[ran - 1], last.size()), last.back().answer);
    for (std::size_t index = 0; index < ran; ++index) judge(plan, index, sightings);
    if (!died) return;
    born_ = history_.size();
    first = numbers_[ran - 1] + 1;
  }
}

void Worker::judge(const Plan& plan, std::size_t index, std::vector<Sighting>& sightings) {
  for (Violation& violation : judge_.violations(cases_[index], transcripts_[index])) {
    const auto history = [this, &plan, born = born_, now = history_.size()](std::size_t most) {
      std::vector<Case> earlier;
      for (std::size_t i = now - std::min(most, now - born); i < now; ++i)
        earlier.push_back(plan.make(offer_, history_[i]));
      return earlier;
    };
    Failure failure(cases_[index], transcripts_[index], std::move(violation));
    sightings.push_back({std::move(failure.script), std::move(failure.transcript),
                         std::move(failure.violation), history});
  }
  history_.push_back(numbers_[index]);
  // One long game would otherwise leave its size behind in every slot.
  if (transcripts_[index].capacity() > 256) transcripts_[index] = Transcript();
}

void Worker::forget_history() {
  const std::size_t old = history_.size() - std::min(history_.size(), Sighting::longest_history);
  history_.erase(history_.begin(), history_.begin() + static_cast<std::ptrdiff_t>(old));
  born_ -= std::min(born_, old);
}

}  // namespace gridlaw
