#pragma once

#include <filesystem>
#include <optional>

#include "fuzz/campaign/program.hpp"
#include "fuzz/common/messages.hpp"

namespace gridlaw::fuzz {

namespace fs = std::filesystem;

/// A fuzz target's program, and how a campaign runs it.
struct Fuzzer {
  std::string name;
  int longest_input;
  std::optional<EngineSetup> engine;
  fs::path program;
  fs::path seeds;  ///< Empty to start from nothing. Its dictionary, if any, is SEEDS.dict.

  /// Whether an engine with this profile can play the kind of game that it makes.
  bool suits(const Profile& profile) const;

  bool is_probed() const { return engine && !engine->probes.empty(); }

  /// With its environment and limits. With files after it, it runs just those.
  Words command() const;

  /// The same, for a campaign that will listen for so long.
  Words round_command(Duration length) const;
};

/// Those of an engine; or of gridlaw's own engines and parsers, with the setup of the reference.
/// They are this program's, installed or in a checkout, unless GRIDLAW_FUZZERS names a folder.
/// Throws EngineError, saying how to get them.
std::vector<Fuzzer> engine_fuzzers(const EngineSetup& engine);
std::vector<Fuzzer> own_fuzzers(const EngineSetup& reference);

/// Lets the branches and comparisons of a JavaScript or Python engine guide its fuzzers.
void add_probes(std::vector<Fuzzer>& fuzzers);

/// Those with these names, or all for none. Throws InputError for a name that none has.
std::vector<Fuzzer> fuzzers_named(std::vector<Fuzzer> fuzzers, const Words& names);

}  // namespace gridlaw::fuzz
