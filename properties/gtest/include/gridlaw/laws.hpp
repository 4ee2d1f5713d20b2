// Holds an engine that is linked into this program to one law at a time, for any test framework.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <gridlaw/plugin.h>

namespace gridlaw::laws {

/// As the flags of `gridlaw check`.
struct Options {
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> cases = {};
  bool strict = false;
  int timeout_ms = 5000;
  std::string out = {};  ///< Where findings are saved and replayed from. Empty for nowhere.
  /// Asked after each step, in the engine's process: the test framework's own failure since the
  /// last, or nothing. It breaks the law `invariants`.
  std::string (*failed_assertion)() = nullptr;
};

struct Outcome {
  enum class Status { passed, failed, not_offered };

  Status status = Status::passed;
  /// The findings with their boards, or why the engine could not be checked. A law that passes has
  /// only robustness findings here, if any.
  std::string text;
};

std::vector<std::string> names();

using Entry = const gridlaw_plugin* (*)();

/// Runs the engine in a forked copy of this process, so use it while no other thread is at work.
class Checker {
 public:
  explicit Checker(Entry entry, Options options = {})
      : entry_(entry), options_(std::move(options)) {}

  /// The first call runs all the laws, and later ones run again only a law that did not hold.
  /// Throws std::invalid_argument for a name that no law has, or a bad saved case.
  Outcome check(const std::string& law);

 private:
  Entry entry_;
  Options options_;
  std::optional<std::map<std::string, Outcome, std::less<>>> unbroken_;
};

}  // namespace gridlaw::laws
