#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "harness/support/text.hpp"

namespace gridlaw::fuzz {

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// One line for a shell.
std::string shell_line(const Words& command);

struct Program {
  Words command;
  Duration patience;
  std::stop_token stop;
  /// Gets each line of its standard error, and returns whether that is dealt with. May be empty.
  std::function<bool(std::string_view line)> on_line;
  bool keeps_output = false;
};

struct Exit {
  /// "exited with status 1". Absent if we had to kill it: out of patience, stopped or interrupted.
  std::optional<std::string> how;
  std::string output;  ///< Its standard output, if that was asked for.
  std::string errors;  ///< The last of the lines that were not dealt with.

  bool succeeded() const { return how == "exited with status 0"; }
};

/// Runs it to its end. A fuzzer dies with us. Throws EngineError if it cannot be started.
Exit run(const Program& program);

}  // namespace gridlaw::fuzz
