// Holds an engine that is linked into this program to one law at a time, for any test framework.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gridlaw/plugin.h>

namespace gridlaw::laws {

/// As the flags of `gridlaw check`.
struct Options {
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> cases = {};  ///< For each law.
  bool strict = false;
  int timeout_ms = 5000;
  std::string out = {};  ///< Where findings are saved and replayed from. Empty for nowhere.
};

struct Outcome {
  enum class Status { passed, failed, not_offered };

  Status status;
  /// The findings with their boards, or why the engine could not be checked. A law that passes has
  /// only robustness findings here, if any.
  std::string text;
};

std::vector<std::string> names();

/// Runs the engine in a forked copy of this process, so call it while no other thread is at work.
/// Throws std::invalid_argument for a name that no law has, or a bad saved case.
Outcome check(const gridlaw_plugin* (*entry)(), const std::string& law,
              const Options& options = {});

}  // namespace gridlaw::laws
