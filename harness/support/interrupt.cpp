#include "harness/support/interrupt.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace gridlaw {
namespace {

thread_local int shields = 0;
std::atomic<bool> stop_requested = false;
thread_local std::optional<Clock::time_point> time_limit;

// A second signal does not kill at once: `timeout` and some shells send each one twice.
void request_stop(int /*signal*/) {
  if (stop_requested.exchange(true)) alarm(2);
}

}  // namespace

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup, a closed terminal is no reason to stop.
    if (std::signal(signal, request_stop) == SIG_IGN && signal == SIGHUP) {
      std::signal(signal, SIG_IGN);
    }
  }
  // A closed pipe, or a limit on the size of files, is then a failed write that can be reported.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

bool interrupted() { return stop_requested.load(std::memory_order_relaxed); }

Uninterrupted::Uninterrupted() { ++shields; }
Uninterrupted::~Uninterrupted() { --shields; }

void throw_if_interrupted() {
  if (shields > 0) return;
  if (interrupted()) throw Interrupted();
  if (TimeLimit::is_within(Duration(0))) throw OutOfTime();
}

TimeLimit::TimeLimit(std::optional<Clock::time_point> deadline) : outer_(time_limit) {
  if (deadline && (!outer_ || deadline < outer_)) time_limit = deadline;
}

TimeLimit::~TimeLimit() { time_limit = outer_; }

bool TimeLimit::is_within(Duration margin) {
  return time_limit && Clock::now() + margin >= *time_limit;
}

}  // namespace gridlaw
