#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "harness/judge/rulebook.hpp"

namespace gridlaw {

struct PointsSeen {
  double least;
  double most;

  void include(const PointsSeen& more) {
    *this = {std::min(least, more.least), std::max(most, more.most)};
  }
};

/// What has been judged so far.
struct Tally {
  std::uint64_t cases = 0;
  std::uint64_t steps = 0;           ///< Not counting the load that opens each case.
  std::uint64_t skipped = 0;         ///< Cases that ended at a `skip`.
  std::uint64_t skipped_moves = 0;   ///< Those of them in which it answered a legal move.
  std::uint64_t skipped_clears = 0;  ///< Those in which that move would have cleared.
  /// Steps, by the rulebook's laws and situations.
  std::vector<std::uint64_t> checked;
  std::vector<std::uint64_t> broken;
  std::vector<std::uint64_t> reached;
  /// What moves scored, where no formula says what they should.
  std::map<MoveFacts, PointsSeen> points;
  /// How often each of the engine's own pieces was in a fresh tray.
  std::map<Shape, std::uint64_t> dealt;

  Tally() = default;
  explicit Tally(const Rulebook& rulebook);
  Tally& operator+=(const Tally& more);
};

}  // namespace gridlaw
