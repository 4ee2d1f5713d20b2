#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include <gridlaw/game.hpp>

#include "harness/subject/subject.hpp"
#include "harness/triage/finding.hpp"

namespace gridlaw {

struct PerftCounts {
  std::map<Cell, std::uint64_t> by_anchor;  ///< Of the first shape.
  std::uint64_t total = 0;
};

/// The right counts. There must be a shape.
PerftCounts perft_by_anchor(const Rules& rules, const Board& board, std::span<const Shape> shapes);

/// The first place in the tree of moves at which an engine leaves the rules.
struct Divergence {
  std::vector<Move> path;  ///< From the root to the board of the finding.
  Finding finding;         ///< Cites no law, and is not yet saved.
};

struct EnginePerft {
  /// Absent if the engine died, and then there is a divergence.
  std::optional<PerftCounts> counts;
  std::optional<Divergence> divergence;
};

/// Counts with the engine's `perft`, or else by walking the tree with its other verbs, and descends
/// from a wrong count. Throws EngineError if the engine cannot be asked, or is too slow to count.
EnginePerft perft_on(Subject& subject, const Rules& rules, const Board& board,
                     std::span<const Shape> shapes);

}  // namespace gridlaw
