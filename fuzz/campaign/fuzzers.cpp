#include "fuzz/campaign/fuzzers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "fuzz/common/instrumented.hpp"
#include "fuzz/common/markers.hpp"
#include "fuzz/common/programs.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace gridlaw::fuzz {
namespace {

Fuzzer playing(EngineSetup engine, bool dealt) {
  const fs::path unsanitized = own_prefix() / "libexec/gridlaw/fuzz-processes";
  engine.dealt = dealt;
  return {dealt ? "deals" : "games", engine.most_choices(), engine,
          engine.is_process() && exists(unsanitized) ? unsanitized : find_fuzzers() / "fuzz-games"};
}

}  // namespace

bool Fuzzer::suits(const Profile& profile) const {
  return !engine || profile.offers(engine->dealt ? Verb::new_game : Verb::load);
}

Words Fuzzer::command() const {
  // For one input. Far more than any of our own needs, since the machine may be busy.
  std::chrono::seconds timeout(60);
  if (engine && engine->is_plug_in())
    timeout = std::chrono::ceil<std::chrono::seconds>(engine->process.timeout);
  // The harness times each of a process's replies.
  if (engine && engine->is_process()) timeout = {};

  Words words{program, fmt::format("-timeout={}", timeout.count())};
  if (!engine) return words;
  // A game leaves memory in use, and each time libFuzzer would stop to search the heap for it.
  return Words{"env", fmt::format("{}={}", variable::engine, encode(*engine))} + words +
         Words{"-detect_leaks=0"};
}

Words Fuzzer::round_command(Duration length) const {
  // A file that grows too large is a failed write, like any on a full disk, and no crash.
  const Words words = Words{"env", fmt::format("{}={}", variable::round, length.count())} +
                      command() +
                      Words{fmt::format("-max_len={}", longest_input), "-reload=0",
                            "-print_funcs=0", "-handle_xfsz=0"};
  // Quick inputs are favoured, except on the way to a pattern, where the nearest is the slowest.
  if (engine && engine->literal) return words + Words{"-use_value_profile=1", "-mutate_depth=1"};
  return words + Words{"-entropic_scale_per_exec_time=1"};
}

std::vector<Fuzzer> engine_fuzzers(const EngineSetup& engine) {
  std::vector<Fuzzer> fuzzers{playing(engine, false), playing(engine, true)};
  if (engine.is_plug_in() && counter_section(engine.plug_in)) {
    constexpr int largest_board_and_a_move = 140;
    fuzzers.push_back({"boards", largest_board_and_a_move, engine, fuzzers.front().program});
    fuzzers.back().engine->literal = true;
  }
  return fuzzers;
}

void add_probes(std::vector<Fuzzer>& fuzzers) {
  constexpr int longest_lead = 1 << 20;
  std::optional<EngineSetup> engine = fuzzers.front().engine;
  if (!engine) return;
  engine->probes = own_prefix() / "share/gridlaw/adapters/probes";
  // One fuzzer plays both kinds of game, so that a lead from one can be followed in the other.
  engine->mixed = fuzzers.size() > 1;
  fuzzers = {{fuzzers.front().name, longest_lead, engine, fuzzers.front().program}};
}

std::vector<Fuzzer> own_fuzzers(const EngineSetup& reference) {
  const fs::path folder = find_fuzzers();
  std::vector<Fuzzer> fuzzers{playing(reference, false), {"shapes", 192}, {"kernels", 1024},
                              {"notation", 1200},        {"cases", 2048}, {"replies", 512},
                              {"positions", 2048}};
  for (Fuzzer& fuzzer : fuzzers) {
    fuzzer.program = folder / ("fuzz-" + fuzzer.name);
    fuzzer.seeds = folder.parent_path().parent_path() / "share/gridlaw/corpus/fuzz" / fuzzer.name;
  }
  fuzzers.push_back(playing(reference, true));
  return fuzzers;
}

std::vector<Fuzzer> fuzzers_named(std::vector<Fuzzer> fuzzers, const Words& names) {
  Words all(fuzzers.size());
  std::ranges::transform(fuzzers, all.begin(), &Fuzzer::name);
  for (const std::string& name : names) {
    if (std::ranges::count(all, name) == 0)
      throw InputError("there is no target " + excerpt(name) + "; there are " + join(all, ", "));
  }
  std::erase_if(fuzzers, [&](const Fuzzer& fuzzer) {
    return !names.empty() && std::ranges::count(names, fuzzer.name) == 0;
  });
  return fuzzers;
}

}  // namespace gridlaw::fuzz
