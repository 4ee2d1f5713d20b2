#pragma once

#include "harness/model/admission.hpp"
#include "harness/model/game_model.hpp"
#include "harness/subject/subject.hpp"

namespace gridlaw {

/// A case being written step by step. With a subject, each step is asked as it is added, so that
/// the next can depend on what the engine dealt: the case is the record of what was played.
class Recording {
 public:
  explicit Recording(const Offer& offer, Subject* subject = nullptr);

  const GameModel& model() const { return model_; }
  const Case& script() const { return played_.script; }

  /// Adds the step if the engine welcomes it, and has neither died nor skipped one.
  bool add(Step step);

  /// Begins with those steps that the engine welcomes. They are all sent at once, so a dealt game
  /// must be one that it has played before; it ends here if the engine now deals otherwise.
  void resume(const Case& earlier);

  /// Adds the step whatever the model thinks of it. False if the case has ended.
  bool insist(Step step);

  Played finish() { return std::move(played_); }

 private:
  void record(Step step);

  GameModel model_;
  Subject* subject_;
  Played played_;
  bool ended_ = false;
};

/// Runs a case. Its dealt games are recorded afresh, less the steps that no longer suit what the
/// engine deals; those are added to `omitted`.
Played run_case(const Offer& offer, Subject& subject, const Case& script,
                std::vector<Admitted::Omission>* omitted = nullptr);

}  // namespace gridlaw
