#pragma once

#include "harness/judge/rulebook.hpp"

namespace gridlaw {

/// A case from one of the scenarios that suit the engine.
Case generate(const Offer& offer, Choices& choices);

/// What a first attempt at a generator would be: even chances for every cell, piece, anchor and
/// verb. It is the yardstick for the other.
Case generate_uniformly(const Offer& offer, Choices& choices);

/// A game from one of the scenarios that suit an engine which deals.
Played play_game(const Offer& offer, Choices& choices, Subject& subject);

/// Any legal move, until there is none. The yardstick for the other.
Played play_randomly(const Offer& offer, Choices& choices, Subject& subject);

/// Seeds that agree in these bits vary a case in the same manner.
inline constexpr std::uint32_t manner_bits = 0xff;

/// Games like one that came near to something at its last step: on a board with a few cells
/// changed, or with another end. The engine must welcome the lead's first step.
Played vary(const Offer& offer, const Case& lead, std::uint32_t seed, Subject& subject);

Enumeration enumerate(const Offer& offer, std::uint64_t cases);

}  // namespace gridlaw
