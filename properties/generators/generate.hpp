#pragma once

#include "harness/judge/rulebook.hpp"

namespace gridlaw {

/// A case from one of the scenarios that suit the engine.
Case generate(const Offer& offer, Choices& choices);

/// What a first attempt at a generator would be: even chances for every cell, piece, anchor and
/// verb. It is the yardstick for the other.
Case generate_uniformly(const Offer& offer, Choices& choices);

Enumeration enumerate(const Offer& offer, std::uint64_t cases);

}  // namespace gridlaw
