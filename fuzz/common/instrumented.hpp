#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace gridlaw::fuzz {

/// Where a library's edge counters lie, from the address at which it is loaded.
struct CounterSection {
  std::uint64_t offset;
  std::size_t size;
};

/// Nothing unless the file is a library built with -fsanitize=fuzzer-no-link.
std::optional<CounterSection> counter_section(const std::string& library);

}  // namespace gridlaw::fuzz
