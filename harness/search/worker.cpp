#include "harness/search/worker.hpp"

#include <algorithm>
#include <utility>

namespace gridlaw {
namespace {

constexpr Duration quick_batch(100);

}  // namespace

Worker::Worker(const Rulebook& rulebook, const Profile& profile, const Laws& laws, const Plan& plan,
               std::unique_ptr<Subject> subject)
    : offer_(profile), judge_(rulebook, offer_, laws), plan_(plan), subject_(std::move(subject)) {}

void Worker::run(Chunk& chunk, std::uint64_t end, DeathBudget budget, Clock::time_point stop) {
  // The run's first case is tried however short the time.
  for (Clock::time_point now = Clock::now();
       chunk.end < end && !budget.spent(Severity::rule) && (now < stop || chunk.end == 0);) {
    const std::size_t deaths = chunk.deaths.size();
    if (plan_.is_game(chunk.end)) {
      const auto [script, transcript] = plan_.play(offer_, *subject_, chunk.end);
      judge(chunk.end, script, transcript, chunk);
      now = Clock::now();
    } else {
      run_batch(chunk, std::min(end, chunk.end + batch_), budget);
      const Clock::time_point before = std::exchange(now, Clock::now());
      batch_ = now - before < quick_batch ? std::min(2 * batch_, plan_.chunk()) : (batch_ + 1) / 2;
    }
    chunk.tally += judge_.take_tally();
    if (chunk.deaths.size() > deaths) budget.charge(chunk.deaths.back());
  }
}

void Worker::run_batch(Chunk& chunk, std::uint64_t end, const DeathBudget& budget) {
  cases_.clear();
  numbers_.clear();
  std::uint64_t number = chunk.end;
  for (; number < end && !plan_.is_game(number); ++number) {
    Case script = plan_.make(offer_, number);
    if (budget.kinds_spent() > 0 &&
        budget.spent(severity_of(offer_, script, script.steps.size() - 1)))
      continue;
    cases_.push_back(std::move(script));
    numbers_.push_back(number);
  }
  transcripts_.resize(std::max(transcripts_.size(), cases_.size()));
  const std::size_t ran =
      cases_.empty() ? 0 : subject_->run(cases_, std::span(transcripts_).first(cases_.size()));
  const bool died = ran > 0 && is_death(transcripts_[ran - 1].back().answer);
  for (std::size_t i = 0; i < ran; ++i) {
    judge(numbers_[i], cases_[i], transcripts_[i], chunk);
    // One long game would otherwise leave its size behind in every slot.
    if (transcripts_[i].capacity() > 256) transcripts_[i] = Transcript();
  }
  if (!died) chunk.end = number;
}

void Worker::judge(std::uint64_t number, const Case& script, const Transcript& transcript,
                   Chunk& chunk) {
  for (Violation& violation : judge_.violations(script, transcript)) {
    const auto history = [this, born = born_, now = history_.size()](std::size_t most) {
      std::vector<Case> earlier;
      for (const Past& past : std::span(history_).first(now).last(std::min(most, now - born)))
        earlier.push_back(past.game ? *past.game : plan_.make(offer_, past.number));
      return earlier;
    };
    Failure failure(script, transcript, std::move(violation));
    chunk.sightings.push_back({std::move(failure.script), std::move(failure.transcript),
                               std::move(failure.violation), history,
                               is_death(transcript.back().answer) ? subject_->output() : ""});
  }
  history_.push_back({number});
  if (plan_.is_game(number)) {
    Case requests = script;
    for (Step& step : requests.steps) step.seen.reset();
    history_.back().game = std::make_shared<const Case>(std::move(requests));
  }
  chunk.end = number + 1;
  if (!is_death(transcript.back().answer)) return;
  chunk.deaths.push_back(
      {severity_of(offer_, script, transcript.size() - 1), transcript.back().answer});
  born_ = history_.size();
}

void Worker::forget_history() {
  const std::size_t old = history_.size() - std::min(history_.size(), Sighting::longest_history);
  history_.erase(history_.begin(), history_.begin() + static_cast<std::ptrdiff_t>(old));
  born_ -= std::min(born_, old);
}

}  // namespace gridlaw
