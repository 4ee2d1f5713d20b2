#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <span>
#include <unordered_set>
#include <vector>

// How the inputs of `games` are changed. Each function takes an input of `size` bytes at the start
// of `room`, changes it in place and returns its new size.
namespace gridlaw::fuzz {

/// libFuzzer's own changes, but now and then a new input altogether. The first bytes choose the
/// kind of case, and small changes seldom touch them, so the rare kinds would starve.
std::size_t mutate_or_renew(std::span<std::uint8_t> room, std::size_t size, unsigned seed);

/// Tries every neighbour of each input of the corpus: first each bit, which is a cell, then each
/// value of each byte, which is a row. Chance takes thousands of times as long to climb to a
/// pattern. Needs -mutate_depth=1, so that it is handed nothing but the corpus.
class NeighbourWalk {
 public:
  std::size_t mutate(std::span<std::uint8_t> room, std::size_t size, unsigned seed);

 private:
  struct Walk {
    std::vector<std::uint8_t> input;
    std::size_t steps = 0;
  };

  std::unordered_set<std::size_t> met_;
  /// The newest input is at the back and goes first, since it is likely to have climbed highest.
  std::deque<Walk> by_bits_;
  std::deque<Walk> by_bytes_;
};

}  // namespace gridlaw::fuzz
