#include "fuzz/common/programs.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include "fuzz/common/instrumented.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::fuzz {

namespace fs = std::filesystem;

fs::path find_fuzzers() {
  std::error_code error;
  const fs::path prefix = own_prefix();
  std::vector<fs::path> places{prefix / "libexec/gridlaw",
                               prefix.parent_path() / "fuzz/libexec/gridlaw"};
  const char* const named = std::getenv("GRIDLAW_FUZZERS");
  if (named != nullptr && *named != '\0')
    places = {fs::weakly_canonical(fs::absolute(named), error)};
  for (const fs::path& place : places) {
    if (fs::exists(place / "fuzz-games", error)) return place;
  }
  throw EngineError(
      "the fuzzers were not built: there are none in " + places.front().string() +
      ".\nThey need clang 19 (on Debian: apt-get install clang-19 libclang-rt-19-dev "
      "llvm-19).\nIn gridlaw's source, `scripts/gridlaw fuzz` installs that and builds "
      "them. Or run\n  cmake --preset fuzz && cmake --build --preset fuzz\n"
      "  cmake --install build/fuzz --component fuzzers --prefix " +
      shell_quote(prefix.string()));
}

std::optional<fs::path> host_for(const std::string& plug_in) {
  if (!counter_section(plug_in)) return std::nullopt;
  return find_fuzzers() / "fuzz-games";
}

}  // namespace gridlaw::fuzz
