#include "fuzz/common/instrumented.hpp"

#include <link.h>

#include <array>
#include <cstring>
#include <fstream>

namespace gridlaw::fuzz {

std::optional<CounterSection> counter_section(const std::string& library) {
  std::ifstream file(library, std::ios::binary);
  const auto read = [&](std::uint64_t at, auto value) {
    file.seekg(static_cast<std::streamoff>(at)).read(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  };
  const auto header = read(0, ElfW(Ehdr){});
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0) return std::nullopt;
  const auto section = [&](std::uint64_t index) {
    return read(header.e_shoff + index * sizeof(ElfW(Shdr)), ElfW(Shdr){});
  };

  constexpr std::array wanted = std::to_array("__sancov_cntrs");
  const std::uint64_t names = section(header.e_shstrndx).sh_offset;
  for (int index = 0; index < header.e_shnum && file; ++index) {
    const auto found = section(index);
    if (read(names + found.sh_name, std::array<char, wanted.size()>{}) == wanted)
      return CounterSection{found.sh_addr, found.sh_size};
  }
  return std::nullopt;
}

}  // namespace gridlaw::fuzz
