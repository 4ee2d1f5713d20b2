#include "fuzz/driver/mutator.hpp"

#include <algorithm>
#include <functional>

#include "fuzz/driver/target.hpp"
#include "harness/support/choices.hpp"

extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size,
                                                      std::size_t room);

namespace gridlaw::fuzz {
namespace {

constexpr std::size_t new_input_bytes = 128;

}  // namespace

std::size_t mutate_or_renew(std::span<std::uint8_t> room, std::size_t size, unsigned seed) {
  Choices choices(seed, 0);
  if (size > 0 && !choices.one_in(8)) return LLVMFuzzerMutate(room.data(), size, room.size());
  room = room.first(std::min(room.size(), new_input_bytes));
  for (std::uint8_t& byte : room) byte = choices.below(256);
  return room.size();
}

std::size_t NeighbourWalk::mutate(std::span<std::uint8_t> room, std::size_t size, unsigned seed) {
  if (size > 0 && met_.insert(std::hash<std::string_view>()(as_text(room.first(size)))).second) {
    by_bits_.push_back({{room.begin(), room.begin() + static_cast<std::ptrdiff_t>(size)}});
    by_bytes_.push_back(by_bits_.back());
  }
  const bool by_bit = !by_bits_.empty();
  std::deque<Walk>& walks = by_bit ? by_bits_ : by_bytes_;
  if (walks.empty() || Choices(seed, 1).one_in(4)) return mutate_or_renew(room, size, seed);

  Walk& walk = walks.back();
  const std::size_t per_byte = by_bit ? 8 : 255;
  const std::size_t change = walk.steps % per_byte;
  size = walk.input.size();
  std::ranges::copy(walk.input, room.begin());
  room[walk.steps / per_byte] ^= by_bit ? 1U << change : change + 1;
  if (++walk.steps == size * per_byte) walks.pop_back();
  return size;
}

}  // namespace gridlaw::fuzz
