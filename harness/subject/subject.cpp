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

}  // namespace

std::unique_ptr<Subject> local_subject(EngineFactory make_engine, std::optional<Duration> timeout) {
  return lending_pieces(std::make_unique<LocalSubject>(std::move(make_engine), timeout));
}

}  // namespace gridlaw
