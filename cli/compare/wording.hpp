#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/compare/comparison.hpp"

// What the terminal and the page both say of a comparison.
namespace gridlaw {

/// "FAILED: 1 of 3 engines, 2 disagreements".
std::string verdict(const Comparison& comparison);

/// "yes, lines=1, another board": a side's reply, told from the right one.
std::string side_text(const Disagreement& disagreement, std::size_t side);

/// A bar of a chart. Only those of one chart may be set against each other.
struct Rate {
  std::size_t engine;
  double value;  ///< Zero if it is not to be ranked.
  std::string text;
};

/// Fastest first, and the unranked last.
std::vector<Rate> perft_rates(const Timings& timings);
std::vector<Rate> request_rates(const Timings& timings);

std::string perft_caption(const Timings& timings);

inline constexpr std::string_view request_caption =
    "Loads and moves through a pipe. This is mostly the adapter and its language, not the engine.";

}  // namespace gridlaw
