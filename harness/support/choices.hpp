#pragma once

#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

namespace gridlaw {

/// Where a generator gets its decisions: from a seed, or from a fuzzer's bytes. The same seed gives
/// the same decisions on every platform, which the standard library's distributions do not.
class Choices {
 public:
  /// For the case with this number in the run with this seed.
  Choices(std::uint64_t seed, std::uint64_t number);

  /// Any bytes will do, and must outlive this. Once they run out, a fixed stream follows.
  explicit Choices(std::span<const std::uint8_t> bytes) : bytes_(bytes) {}

  /// From 0 to count - 1.
  int below(std::size_t count) {
    if (bytes_.empty()) return static_cast<int>((next() >> 32) * count >> 32);
    return static_cast<int>(take(count <= 0x100 ? 1 : count <= 0x10000 ? 2 : 4) % count);
  }

  /// Both ends included.
  int between(int least, int most) { return least + below(most - least + 1); }

  bool one_in(int count) { return below(count) == count - 1; }

  /// A word whose lowest `width` bits are each set with a chance of `eighths` in 8.
  std::uint32_t bits(int width, int eighths = 4);

  /// An index with a chance in proportion to its weight. Successive cases of a run take turns, so
  /// none is starved. Ask before sweep(), and before anything that the weights depend on is drawn.
  int take_turn(std::span<const int> weights);

  /// Like below(), but the first call in each of `count` successive cases, which took the same
  /// turns, gives every value once.
  int sweep(std::size_t count);

  template <class Items>
  const auto& pick(const Items& items) {
    return std::data(items)[below(std::size(items))];
  }

  template <class Items>
  void shuffle(Items& items) {
    for (std::size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  /// SplitMix64.
  std::uint64_t next() {
    std::uint64_t word = state_ += 0x9e3779b97f4a7c15;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9;
    word = (word ^ word >> 27) * 0x94d049bb133111eb;
    return word ^ word >> 31;
  }

  std::uint32_t take(int count);

  std::span<const std::uint8_t> bytes_;
  std::uint64_t state_ = 0;
  std::uint64_t turn_ = 0;
  std::uint64_t shift_ = 0;
  bool in_turn_ = false;
};

}  // namespace gridlaw
