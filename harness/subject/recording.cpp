#include "harness/subject/recording.hpp"

#include <utility>

namespace gridlaw {

Recording::Recording(const Offer& offer, Subject* subject) : model_(offer), subject_(subject) {
  played_.script.steps.reserve(12);
}

bool Recording::add(Step step) { return model_.welcomes(step) && insist(std::move(step)); }

void Recording::resume(const Case& earlier) {
  if (subject_ == nullptr) {
    for (const Step& step : earlier.steps) add(step);
    return;
  }
  Transcript replies = subject_->run_one(earlier);
  for (std::size_t i = 0; i < replies.size() && !ended_; ++i) {
    ended_ = !model_.welcomes(earlier.steps[i]);
    if (ended_) return;
    played_.transcript.push_back(std::move(replies[i]));
    record(earlier.steps[i]);
  }
}

bool Recording::insist(Step step) {
  if (ended_) return false;
  if (subject_ != nullptr) played_.transcript.push_back(subject_->ask(step));
  record(std::move(step));
  return true;
}

void Recording::record(Step step) {
  if (subject_ != nullptr) {
    const Reply& reply = played_.transcript.back();
    ended_ = reply.answer == Answer::skip || is_death(reply.answer);
    const bool dealt = step.setup ? step.verb == Verb::new_game : model_.dealt();
    step.seen = dealt ? std::make_shared<const Reply>(reply) : nullptr;
  }
  // Of a loaded game's queries only a hover is remembered, and only `over` cares what came last.
  const bool forgettable = verbs::queries.without({Verb::hover}).has(step.verb) && !model_.dealt();
  if (!forgettable || model_.profile().over_after_play) model_.apply(step);
  played_.script.steps.push_back(std::move(step));
}

Played run_case(const Offer& offer, Subject& subject, const Case& script,
                std::vector<Admitted::Omission>* omitted) {
  if (!has_dealt_game(script)) return {script, subject.run_one(script)};
  Recording recording(offer, &subject);
  bool as_written = true;
  for (std::size_t number = 0; number < script.steps.size(); ++number) {
    Step step = script.steps[number];
    const GameModel& model = recording.model();
    as_written |= step.setup != nullptr;
    if (!step.setup && model.dealt() && !model.welcomes(step)) {
      const char* reason = model.refusal(step);
      if (omitted != nullptr)
        omitted->push_back({number, reason != nullptr ? reason : "sound games may differ on it"});
      as_written = false;
      continue;
    }
    if (!as_written) step.expect.reset();
    if (!recording.insist(std::move(step))) break;
  }
  Played played = recording.finish();
  played.script.note = script.note;
  return played;
}

}  // namespace gridlaw
