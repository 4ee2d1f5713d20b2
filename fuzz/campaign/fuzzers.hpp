#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fuzz/messages.hpp"

namespace gridlaw::fuzz {

using Words = std::vector<std::string>;

/// One share of a campaign: a fuzzer, and how it is run.
struct Target {
  std::string name;
  std::filesystem::path program;
  int longest_input;
  std::filesystem::path seeds;       ///< Empty to start from nothing.
  std::filesystem::path dictionary;  ///< Empty for none.
  std::optional<EngineSetup> engine;

  /// The fuzzer with its environment and limits. With files after it, it runs just those.
  Words command() const;

  /// The same, for a campaign that will listen for so long.
  Words round_command(Duration length) const;
};

/// The folder of the fuzzers that belong to this program, installed or in a checkout, unless
/// GRIDLAW_FUZZERS names another. Throws EngineError, saying how to get them.
std::filesystem::path find_fuzzers();

/// The program that must host this plug-in, if it was built for fuzzing. Throws as above.
std::optional<std::filesystem::path> host_for(const std::string& plug_in);

/// Every target for gridlaw's own engines and parsers.
std::vector<Target> own_targets(const std::filesystem::path& fuzzers, const EngineSetup& reference);

std::vector<Target> engine_targets(const std::filesystem::path& fuzzers, const EngineSetup& engine);

/// Those with these names, or all for none. Throws InputError for a name that none has.
std::vector<Target> targets_named(std::vector<Target> targets, const Words& names);

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// One line for a shell.
std::string shell_line(const Words& command);

}  // namespace gridlaw::fuzz
