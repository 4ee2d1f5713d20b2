#include "harness/support/choices.hpp"

#include <numeric>

namespace gridlaw {
namespace {

/// Each value below `count` once in `count` turns. A stride near the golden ratio spreads even the
/// first few over the whole range.
int spread(std::uint64_t turn, std::uint64_t shift, std::uint64_t count) {
  std::uint64_t stride = count * 618 / 1000;
  while (std::gcd(stride, count) != 1) ++stride;
  return static_cast<int>((turn % count * stride + shift) % count);
}

}  // namespace

Choices::Choices(std::uint64_t seed, std::uint64_t number)
    : state_(seed), turn_(number), in_turn_(true) {
  shift_ = next() >> 32;
  state_ = next() ^ number;
  state_ = next();
}

std::uint32_t Choices::take(int count) {
  std::uint32_t word = 0;
  for (int i = 0; i < count && !bytes_.empty(); ++i) {
    word |= std::uint32_t{bytes_.front()} << 8 * i;
    bytes_ = bytes_.subspan(1);
  }
  return word;
}

std::uint32_t Choices::bits(int width, int eighths) {
  // Each binary digit of the chance, least first, either halves it or halves its complement.
  std::uint32_t word = eighths >= 8 ? ~0U : 0;
  for (int digit = 1; digit < 8 && eighths < 8; digit *= 2) {
    if (eighths % (2 * digit) == 0) continue;
    const auto even = bytes_.empty() ? static_cast<std::uint32_t>(next()) : take((width + 7) / 8);
    word = (eighths & digit) != 0 ? word | even : word & even;
  }
  return word & static_cast<std::uint32_t>((std::uint64_t{1} << width) - 1);
}

int Choices::take_turn(std::span<const int> weights) {
  const int total = std::accumulate(weights.begin(), weights.end(), 0);
  int slot = in_turn_ ? spread(turn_, shift_, total) : below(total);
  int index = 0;
  while (slot >= weights[index]) slot -= weights[index++];
  turn_ = turn_ / total * weights[index] + slot;
  return index;
}

int Choices::sweep(std::size_t count) {
  return std::exchange(in_turn_, false) ? spread(turn_, shift_, count) : below(count);
}

}  // namespace gridlaw
