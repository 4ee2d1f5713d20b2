#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "harness/case/case.hpp"
#include "harness/case/profile.hpp"
#include "harness/subject/engine.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {

/// An engine under test: built in, a plug-in or a process. Laws cannot tell which.
/// Any call may throw EngineError or Interrupted.
class Subject {
 public:
  virtual ~Subject() = default;

  virtual const Profile& profile() const = 0;

  /// Runs cases in order, filling a transcript for each, and returns how many it ran: all, or up to
  /// one on which the engine died. The next call then has a fresh engine.
  virtual std::size_t run(std::span<const Case> cases, std::span<Transcript> transcripts) = 0;

  /// The next case will be the first that its engine sees.
  virtual void restart() = 0;

  /// Waits no longer than this for a reply, even if the timeout is longer; zero lifts that.
  virtual void limit_wait(Duration /*patience*/) {}

  /// Has an engine that offers `careful` use its slow, sure way from the next case on.
  virtual void set_careful(bool /*careful*/) {}

  /// Has an engine that `traces` answer `covered` from the next case on, which slows it down.
  virtual void set_tracing(bool /*tracing*/) {}

  /// Sends one of the profile's asides, and returns what follows the `ok` of its reply.
  virtual std::string ask_aside(const std::string& /*request*/) { return {}; }

  /// The last of what the engine printed besides its replies. Printable.
  virtual std::string output() const { return {}; }

  Transcript run_one(const Case& script) {
    Transcript transcript;
    run({&script, 1}, {&transcript, 1});
    return transcript;
  }

  /// One more step of the game that is under way, or the first of another.
  Reply ask(const Step& step) { return std::move(run_one({{step}}).back()); }
};

/// A subject that passes every call to another, but for those that it overrides.
class SubjectProxy : public Subject {
 public:
  explicit SubjectProxy(std::shared_ptr<Subject> behind) : inner(std::move(behind)) {}

  const Profile& profile() const override { return inner->profile(); }
  std::size_t run(std::span<const Case> cases, std::span<Transcript> transcripts) override {
    return inner->run(cases, transcripts);
  }
  void restart() override { inner->restart(); }
  void limit_wait(Duration patience) override { inner->limit_wait(patience); }
  void set_careful(bool careful) override { inner->set_careful(careful); }
  void set_tracing(bool tracing) override { inner->set_tracing(tracing); }
  std::string ask_aside(const std::string& request) override { return inner->ask_aside(request); }
  std::string output() const override { return inner->output(); }

 protected:
  const std::shared_ptr<Subject> inner;
};

using SubjectFactory = std::function<std::unique_ptr<Subject>()>;

/// For an engine of which no two copies can run. The subjects all share this one, which is
/// restarted whenever it changes hands, so they must be used by one thread.
SubjectFactory taking_turns(std::unique_ptr<Subject> only);

/// The subject for an engine in this process. The timeout is for each case.
std::unique_ptr<Subject> local_subject(EngineFactory make_engine,
                                       std::optional<Duration> timeout = std::nullopt);

}  // namespace gridlaw
