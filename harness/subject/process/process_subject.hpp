#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/subject/subject.hpp"
#include "harness/support/errors.hpp"

namespace gridlaw {

struct ProcessOptions {
  std::vector<std::string> command;
  std::string directory;   ///< Empty for ours.
  Duration timeout{5000};  ///< For each reply, the greeting included.
  /// Rule sets that will be played, for an engine that has its own pieces and offers any.
  std::vector<Rules> wanted_rules;
  /// Even a single case is sent all at once. That is quicker, unless the engine often dies.
  bool eager = false;
};

/// A reply that was left in the engine's buffer.
class UnflushedReply : public EngineError {
 public:
  static constexpr std::string_view mend =
      "Flush standard output after every reply, and answer each line without waiting for the next.";

  UnflushedReply(const std::string& seen, std::string output)
      : EngineError(seen + " " + std::string(mend), std::move(output)) {}

  /// The message without the way to mend it.
  std::string seen() const {
    const std::string message = what();
    return message.substr(0, message.size() - mend.size() - 1);
  }
};

/// Starts the engine and greets it. Throws EngineError, with what it printed, if that fails.
std::unique_ptr<Subject> process_subject(ProcessOptions options);

}  // namespace gridlaw
