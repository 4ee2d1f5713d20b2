#include "fuzz/driver/guidance.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <unordered_map>

#include "fuzz/common/instrumented.hpp"
#include "harness/support/choices.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
extern "C" [[gnu::weak, gnu::visibility("hidden")]] std::uint8_t __start___sancov_cntrs[];
extern "C" [[gnu::weak, gnu::visibility("hidden")]] std::uint8_t __stop___sancov_cntrs[];
// NOLINTEND(bugprone-reserved-identifier)

namespace gridlaw::fuzz {
namespace {

constexpr std::size_t rule_sets_told_apart = 4;

/// libFuzzer clears these before each run, and reads them as it does edges.
[[gnu::section("__libfuzzer_extra_counters"),
  gnu::used]] alignas(64) std::array<std::uint8_t, 16'384> extra;

}  // namespace

void count_situations(const Tally& tally, std::size_t rule_set) {
  std::size_t next =
      std::min(rule_set, rule_sets_told_apart - 1) * extra.size() / rule_sets_told_apart;
  for (const auto* counts : {&tally.reached, &tally.checked}) {
    for (const std::uint64_t steps : *counts) extra[next++] = std::min<std::uint64_t>(steps, 255);
  }
}

std::span<const std::uint8_t> counters_of(const std::string& plug_in) {
  const std::optional<CounterSection> section = counter_section(plug_in);
  void* const library = dlopen(plug_in.c_str(), RTLD_NOW | RTLD_NOLOAD);
  const link_map* loaded = nullptr;
  if (!section || library == nullptr ||
      dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) != 0)
    return {};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives its address as a number.
  return {reinterpret_cast<const std::uint8_t*>(loaded->l_addr + section->offset), section->size};
}

void count_exactly(std::span<const std::uint8_t> counters) {
  // Handed out in turn and not hashed: one collision is a missing rung, and the climb ends there.
  static std::unordered_map<std::size_t, std::size_t> slots;
  for (std::size_t edge = 0; edge < counters.size(); ++edge) {
    if (counters[edge] <= 3) continue;
    extra[slots.try_emplace(edge << 8 | counters[edge], slots.size()).first->second %
          extra.size()] = 1;
  }
}

void count_nearness(std::uint32_t goal, std::uint32_t distance) {
  const int dropped = std::max(28 - std::countl_zero(distance), 0);  // Four bits are kept.
  Choices hash(goal, distance >> dropped << dropped);
  extra[hash.below(extra.size())] = 1 << hash.below(8);
}

void forget_own_edges() {
  if (const std::size_t size = __stop___sancov_cntrs - __start___sancov_cntrs)
    std::memset(__start___sancov_cntrs, 0, size);
}

}  // namespace gridlaw::fuzz
