#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "fuzz/campaign/fuzzers.hpp"

namespace gridlaw::fuzz {

/// A program to be run to its end.
struct Run {
  Words command;
  Duration patience;
  std::stop_token stop;
  /// Gets each line of its standard error, and returns whether that is dealt with. May be empty.
  std::function<bool(std::string_view line)> on_line;
  bool keeps_output = false;
};

struct Ending {
  /// "exited with status 1". Absent if we had to kill it: out of patience, stopped or interrupted.
  std::optional<std::string> how;
  std::string output;  ///< Its standard output, if that was asked for.
  std::string errors;  ///< The last of the lines that were not dealt with.

  bool succeeded() const { return how == "exited with status 0"; }
};

/// A fuzzer that is run in this way dies with us. Throws EngineError if the program cannot be
/// started.
Ending run(const Run& program);

}  // namespace gridlaw::fuzz
