#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/inbox.hpp"
#include "harness/report/report.hpp"

// Inputs that a fuzzer died of. Whatever runs one may throw Interrupted.
namespace gridlaw::fuzz {

/// How the input fails in a fresh fuzzer. Its kind is empty if it does not.
CrashReport crash_of(const Target& target, const std::filesystem::path& input);

/// The case that an input of `games` stands for.
std::optional<Case> case_of(const Target& target, const std::filesystem::path& input);

/// The crashes that no case can show: for each, the smallest input.
class Crashes {
 public:
  explicit Crashes(const Folder& folder) : folder_(folder) {}

  /// Minimises the input and moves it to the folder, or removes it if it is a repeat.
  void add(const Lead& lead);

  /// Leaves the input as and where it is.
  void add_as_it_is(const Lead& lead);

  const std::vector<Crash>& all() const { return crashes_; }

 private:
  bool is_new(const Lead& lead) const;

  const Folder& folder_;
  std::vector<Crash> crashes_;
};

}  // namespace gridlaw::fuzz
