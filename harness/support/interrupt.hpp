#pragma once

#include <exception>
#include <optional>

#include "harness/support/text.hpp"

// The two reasons to stop early: a signal, and a limit on time.
namespace gridlaw {

/// Unwinds a run to where its partial report is written.
struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

/// Unwinds to whoever set the TimeLimit.
struct OutOfTime : Interrupted {};

/// From now on SIGINT, SIGTERM and SIGHUP only ask for a stop, and SIGPIPE is ignored.
/// Work that cannot stop is ended two seconds after a second signal.
void catch_interrupts();

bool interrupted();

/// Whatever may take long calls this now and then. Throws Interrupted or OutOfTime.
void throw_if_interrupted();

/// While it lives, this thread's work ends at the deadline, or at an earlier one already set.
class TimeLimit {
 public:
  explicit TimeLimit(std::optional<Clock::time_point> deadline);
  TimeLimit(const TimeLimit&) = delete;
  TimeLimit& operator=(const TimeLimit&) = delete;
  ~TimeLimit();

  /// Whether this thread's limit, if it has one, is no further off than this.
  static bool is_within(Duration margin);

 private:
  std::optional<Clock::time_point> outer_;
};

/// While it lives, neither a signal nor a limit stops this thread: what was found is being kept.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

}  // namespace gridlaw
