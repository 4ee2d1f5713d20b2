#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace gridlaw {

enum class ExitCode { passed = 0, findings = 1, bad_input = 2, not_checked = 3, interrupted = 130 };

/// A bad flag or file. Parsers throw its base, and whoever knows the file and place adds them.
using InputError = std::invalid_argument;

/// The engine cannot be checked: it did not start, or it broke the protocol.
class EngineError : public std::runtime_error {
 public:
  explicit EngineError(const std::string& cause, std::string output = {})
      : std::runtime_error(cause), output_(std::move(output)) {}

  /// The last of what the engine printed.
  const std::string& output() const { return output_; }

 private:
  std::string output_;
};

/// Runs `read`, and puts the place in front of any InputError from it.
template <class Read>
auto at_place(const std::string& place, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

}  // namespace gridlaw
