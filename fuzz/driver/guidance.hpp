#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "harness/judge/judge.hpp"

// What tells libFuzzer that a game was new, besides the edges that it counts itself.
namespace gridlaw::fuzz {

/// The situations that a case reached and the laws that judged it. These guide where the engine's
/// code cannot be seen. Each of the first few rule sets has counters of its own.
void count_situations(const Tally& tally, std::size_t rule_set);

/// The edge counters of a plug-in that is loaded. Empty unless it was built for fuzzing.
std::span<const std::uint8_t> counters_of(const std::string& plug_in);

/// libFuzzer cannot tell 32 turns of a loop from 63, and so cannot follow a comparison of a board
/// cell by cell. This makes each exact count a feature.
void count_exactly(std::span<const std::uint8_t> counters);

/// Makes a feature of a goal's distance, to one part in eight.
void count_nearness(std::uint32_t goal, std::uint32_t distance);

/// Leaves libFuzzer only the engine's edges, so that the corpus does not fill with the harness's.
void forget_own_edges();

}  // namespace gridlaw::fuzz
