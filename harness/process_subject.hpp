#pragma once

#include <memory>
#include <string>
#include <vector>

#include "harness/subject.hpp"

namespace gridlaw {

struct ProcessOptions {
  std::vector<std::string> command;
  std::string directory;   ///< Empty for ours.
  Duration timeout{5000};  ///< For each reply, the greeting included.
  /// Rule sets that will be played, for an engine that has its own pieces and offers any.
  std::vector<Rules> wanted_rules;
};

/// Starts the engine and greets it. Throws EngineError, with what it printed, if that fails.
std::unique_ptr<Subject> process_subject(ProcessOptions options);

}  // namespace gridlaw
