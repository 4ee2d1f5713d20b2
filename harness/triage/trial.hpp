#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "harness/judge/judge.hpp"
#include "harness/subject/subject.hpp"

namespace gridlaw {

/// A case cut after a step that broke a law, and the engine's replies.
struct Failure {
  Case script;
  Transcript transcript;
  Violation violation;

  Failure(const Case& whole, const Transcript& replies, Violation broken);

  const Step& step() const { return script.steps.back(); }
  const Reply& reply() const { return transcript.back(); }
};

/// Tries single cases on an engine of its own, which it starts when that is first needed.
class Trial {
 public:
  Trial(const Rulebook& rulebook, const Profile& profile, Laws laws, SubjectFactory make_subject);
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;

  const Rulebook& rulebook() const { return rulebook_; }
  const Offer& offer() const { return offer_; }
  const Laws& laws() const { return laws_; }
  Subject& subject();

  Played run(const Case& script);

  /// Every way in which the case fails, in order.
  std::vector<Failure> failures(const Played& played);
  std::vector<Failure> failures(const Case& script) { return failures(run(script)); }

  /// The case's failure of the same law, symptom and severity, if it has one.
  std::optional<Failure> failure_like(const Violation& model, const Played& played);

 private:
  const Rulebook& rulebook_;
  Offer offer_;
  Laws laws_;
  Judge judge_;
  SubjectFactory make_subject_;
  std::unique_ptr<Subject> subject_;
};

}  // namespace gridlaw
