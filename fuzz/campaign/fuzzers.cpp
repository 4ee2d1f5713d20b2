#include "fuzz/campaign/fuzzers.hpp"

#include <algorithm>
#include <cstdlib>

#include "fuzz/instrumented.hpp"
#include "fuzz/markers.hpp"
#include "harness/support/errors.hpp"

namespace gridlaw::fuzz {
namespace {

namespace fs = std::filesystem;

/// For one input to a target of our own. Far more than any needs, since the machine may be busy.
constexpr std::chrono::seconds own_timeout(60);
/// One rule set, the largest board and a move.
constexpr int literal_input = 140;

std::string assignment(const char* variable, const std::string& value) {
  return variable + ("=" + value);
}

Target own_target(const fs::path& fuzzers, const std::string& name, int longest_input) {
  const fs::path corpus = fuzzers.parent_path().parent_path() / "share/gridlaw/corpus/fuzz";
  const fs::path dictionary = corpus / (name + ".dict");
  return {name, fuzzers / ("fuzz-" + name), longest_input, corpus / name,
          fs::exists(dictionary) ? dictionary : fs::path()};
}

}  // namespace

Words Target::command() const {
  std::chrono::seconds timeout = own_timeout;
  if (engine && engine->is_plug_in())
    timeout = std::chrono::ceil<std::chrono::seconds>(engine->process.timeout);
  // The harness times each of a process's replies.
  if (engine && engine->is_process()) timeout = {};

  Words words{program, "-timeout=" + std::to_string(timeout.count())};
  if (!engine) return words;
  // A game leaves memory in use, and each time libFuzzer would stop to search the heap for it.
  return Words{"env", assignment(variable::engine, encode(*engine))} + words +
         Words{"-detect_leaks=0"};
}

Words Target::round_command(Duration length) const {
  Words words =
      Words{"env", assignment(variable::round, std::to_string(length.count()))} + command();
  words.push_back("-max_len=" + std::to_string(longest_input));
  if (!dictionary.empty()) words.push_back("-dict=" + dictionary.string());
  words = words + Words{"-reload=0", "-print_funcs=0"};
  // Quick inputs are favoured, except on the way to a pattern, where the nearest is the slowest.
  if (engine && engine->literal) return words + Words{"-use_value_profile=1", "-mutate_depth=1"};
  return words + Words{"-entropic_scale_per_exec_time=1"};
}

fs::path find_fuzzers() {
  std::error_code error;
  const fs::path prefix = fs::read_symlink("/proc/self/exe", error).parent_path().parent_path();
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

std::vector<Target> own_targets(const fs::path& fuzzers, const EngineSetup& reference) {
  std::vector<Target> targets{
      own_target(fuzzers, "games", 512),     own_target(fuzzers, "shapes", 192),
      own_target(fuzzers, "kernels", 1024),  own_target(fuzzers, "notation", 1200),
      own_target(fuzzers, "cases", 2048),    own_target(fuzzers, "replies", 512),
      own_target(fuzzers, "positions", 2048)};
  targets.front().engine = reference;
  return targets;
}

std::vector<Target> engine_targets(const fs::path& fuzzers, const EngineSetup& engine) {
  std::vector<Target> targets{{"games", fuzzers / "fuzz-games", 512, {}, {}, engine}};
  if (engine.is_plug_in() && counter_section(engine.plug_in)) {
    targets.push_back({"boards", fuzzers / "fuzz-games", literal_input, {}, {}, engine});
    targets.back().engine->literal = true;
  }
  return targets;
}

std::vector<Target> targets_named(std::vector<Target> targets, const Words& names) {
  Words all(targets.size());
  std::ranges::transform(targets, all.begin(), &Target::name);
  for (const std::string& name : names) {
    if (std::ranges::count(all, name) == 0)
      throw InputError("there is no target " + excerpt(name) + "; there are " + join(all, ", "));
  }
  std::erase_if(targets, [&](const Target& target) {
    return !names.empty() && std::ranges::count(names, target.name) == 0;
  });
  return targets;
}

std::string shell_line(const Words& command) {
  Words quoted(command.size());
  std::ranges::transform(command, quoted.begin(), shell_quote);
  return join(quoted, " ");
}

}  // namespace gridlaw::fuzz
