#include "harness/subject/subject.hpp"

#include <utility>

namespace gridlaw {
namespace {

class LocalSubject final : public Subject {
 public:
  explicit LocalSubject(EngineFactory make_engine)
      : make_engine_(std::move(make_engine)),
        engine_(make_engine_()),
        profile_(engine_->profile()) {}

  const Profile& profile() const override { return profile_; }

  std::size_t run(std::span<const Case> cases, std::span<Transcript> transcripts) override {
    for (std::size_t i = 0; i < cases.size(); ++i) {
      transcribe(*engine_, cases[i], transcripts[i]);
      if (is_death(transcripts[i].back().answer)) {
        restart();
        return i + 1;
      }
    }
    return cases.size();
  }

  void restart() override { engine_ = make_engine_(); }

 private:
  EngineFactory make_engine_;
  std::unique_ptr<Engine> engine_;
  Profile profile_;
};

}  // namespace

std::unique_ptr<Subject> local_subject(EngineFactory make_engine) {
  return std::make_unique<LocalSubject>(std::move(make_engine));
}

}  // namespace gridlaw
