#include "harness/subject/subject.hpp"

#include <utility>

#include "harness/subject/lending.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw {
namespace {

class LocalSubject final : public Subject {
 public:
  LocalSubject(EngineFactory make_engine, std::optional<Duration> timeout)
      : make_engine_(std::move(make_engine)),
        timeout_(timeout),
        engine_(make_engine_()),
        profile_(engine_->profile()) {}

  const Profile& profile() const override { return profile_; }

  std::size_t run(std::span<const Case> cases, std::span<Transcript> transcripts) override {
    for (std::size_t i = 0; i < cases.size(); ++i) {
      transcribe_in_time(cases[i], transcripts[i]);
      if (is_death(transcripts[i].back().answer)) {
        restart();
        return i + 1;
      }
    }
    return cases.size();
  }

  void restart() override { engine_ = make_engine_(); }

 private:
  void transcribe_in_time(const Case& script, Transcript& transcript) {
    try {
      const TimeLimit limit(timeout_ ? std::optional(Clock::now() + *timeout_) : std::nullopt);
      transcribe(*engine_, script, transcript);
    } catch (const OutOfTime&) {
      throw_if_interrupted();  // The limit may have been the whole run's.
      transcript.back() = {.answer = Answer::hung,
                           .error = "gave no answer within " + in_seconds(*timeout_)};
    }
  }

  EngineFactory make_engine_;
  std::optional<Duration> timeout_;
  std::unique_ptr<Engine> engine_;
  Profile profile_;
};

class Sharer final : public SubjectProxy {
 public:
  Sharer(std::shared_ptr<Subject> only, std::shared_ptr<const Sharer*> holder)
      : SubjectProxy(std::move(only)), holder_(std::move(holder)) {}

  std::size_t run(std::span<const Case> cases, std::span<Transcript> transcripts) override {
    if (std::exchange(*holder_, this) != this) inner->restart();
    return inner->run(cases, transcripts);
  }

 private:
  std::shared_ptr<const Sharer*> holder_;
};

}  // namespace

SubjectFactory taking_turns(std::unique_ptr<Subject> only) {
  return [shared = std::shared_ptr(std::move(only)), holder = std::make_shared<const Sharer*>()] {
    return std::make_unique<Sharer>(shared, holder);
  };
}

std::unique_ptr<Subject> local_subject(EngineFactory make_engine, std::optional<Duration> timeout) {
  return lending_pieces(std::make_unique<LocalSubject>(std::move(make_engine), timeout));
}

}  // namespace gridlaw
