#pragma once

#include <exception>

namespace gridlaw {

/// Unwinds a run to where its partial report is written.
struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

/// From now on SIGINT, SIGTERM and SIGHUP only ask for a stop, and SIGPIPE is ignored.
/// Work that cannot stop is ended two seconds after a second signal.
void catch_interrupts();

bool interrupted();

void throw_if_interrupted();

}  // namespace gridlaw
