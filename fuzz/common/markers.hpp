#pragma once

#include <string_view>

// How a campaign and its fuzzers talk.
namespace gridlaw::fuzz {

/// In a fuzzer's environment. Not arguments, because libFuzzer passes those through a shell.
namespace variable {
/// An EngineSetup as JSON.
inline constexpr const char* engine = "GRIDLAW_FUZZ_ENGINE";
/// How many milliseconds to fuzz for. Set only by a campaign, which is then listening.
inline constexpr const char* round = "GRIDLAW_FUZZ_ROUND";
/// If set, the end of standard input means that the campaign has died, and ends the fuzzer too.
inline constexpr const char* tethered = "GRIDLAW_FUZZ_TETHERED";
}  // namespace variable

/// At the start of a line on a fuzzer's standard error.
namespace marker {
/// Runs and microseconds of processor time, since the last such line.
inline constexpr std::string_view progress = "gridlaw-progress: ";
inline constexpr std::string_view tally = "gridlaw-tally: ";  ///< Likewise since the last.
inline constexpr std::string_view witness = "gridlaw-witness: ";
/// Why the engine's probes say nothing, as a JSON string.
inline constexpr std::string_view unguided = "gridlaw-unguided: ";
inline constexpr std::string_view finished = "gridlaw-finished";
inline constexpr std::string_view failed = "Failed claim: ";
inline constexpr std::string_view gave_up = "Cannot go on: ";  ///< Then what the engine printed.
}  // namespace marker

}  // namespace gridlaw::fuzz
