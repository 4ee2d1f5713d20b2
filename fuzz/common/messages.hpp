#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/judge/judge.hpp"
#include "harness/subject/process/process_subject.hpp"
#include "harness/support/json.hpp"

// What a campaign and the `games` fuzzer send each other, each as one line of JSON.
// Decoders throw InputError.
namespace gridlaw::fuzz {

/// Which engine to play, and how. It is a process if there is a command, else a plug-in if there is
/// a path, else built in.
struct EngineSetup {
  std::string built_in = "reference";
  std::string plug_in;
  ProcessOptions process;
  std::vector<std::string> rules;  ///< Rule sets or presets. Empty for all that the engine offers.
  std::vector<std::string> laws;   ///< Empty for all.
  std::vector<std::string> skipped_laws;
  std::string probes;         ///< Their folder, if a JavaScript or Python engine is to be probed.
  bool players_only = false;  ///< Send nothing that a player could not bring about.
  bool literal = false;       ///< Take boards from the input as they stand.
  bool dealt = false;         ///< Play games that the engine deals.
  bool mixed = false;         ///< Play those and loaded ones.

  /// How many bytes of an input the generators are given to read.
  int most_choices() const { return dealt ? 2048 : 512; }
  bool is_process() const { return !process.command.empty(); }
  bool is_plug_in() const { return !is_process() && !plug_in.empty(); }
};

/// How to start the engine with its probes.
ProcessOptions with_probes(const EngineSetup& setup);

/// The laws in force. The reference is not compared with itself.
Laws laws_for(const EngineSetup& setup, const Rulebook& rulebook);

/// A case that broke a law, as the fuzzer saw it.
struct Witness {
  Case script;
  Transcript transcript;
  std::vector<Case> history;  ///< The cases just before it, oldest first.
};

std::string encode(const EngineSetup& setup);
std::string encode(const Witness& witness);

EngineSetup decode_setup(std::string_view line);
Witness decode_witness(std::string_view line);

/// Counts go by name, since laws and situations come and go between versions. Zeros are left out.
Json to_json(const Tally& tally, const Rulebook& rulebook);
Tally tally_from(const Json& object, const Rulebook& rulebook);

}  // namespace gridlaw::fuzz
