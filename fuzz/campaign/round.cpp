#include "fuzz/campaign/round.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "fuzz/common/markers.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw::fuzz {
namespace {

/// For a fuzzer to start, to meet its timeout and to print a crash, beyond the length of a round.
constexpr Duration grace(90'000);
constexpr std::size_t first_inputs = 16;
constexpr std::size_t most_inputs = 8192;
/// libFuzzer's merge takes a failed write for an input that adds nothing.
constexpr std::uintmax_t room_to_minimise = std::uintmax_t{128} << 20;

std::uint64_t take_number(std::string_view& words) {
  return parse_number<std::uint64_t>(take_until(words, ' ')).value_or(0);
}

std::uint64_t number_after(std::string_view line, std::string_view label) {
  line = after(line, label);
  return take_number(line);
}

/// Follows one fuzzer's standard error.
struct Listener {
  CampaignState& state;
  const Fuzzer& fuzzer;
  Clock::time_point start = Clock::now();
  std::optional<Clock::time_point> last_progress;
  std::optional<Duration> loading;
  bool finished = false;

  Duration elapsed() const { return std::chrono::ceil<Duration>(Clock::now() - start); }

  bool operator()(std::string_view line) try {
    const auto marked = [&](std::string_view marker) {
      const bool is_it = line.starts_with(marker);
      if (is_it) line.remove_prefix(marker.size());
      return is_it;
    };
    if (marked(marker::progress)) {
      const Clock::time_point before = last_progress.value_or(start);
      last_progress = Clock::now();
      state.totals.add({.target = fuzzer.name,
                        .seconds = std::chrono::duration<double>(*last_progress - before).count(),
                        .runs = take_number(line),
                        .cpu_seconds = static_cast<double>(take_number(line)) / 1e6});
    } else if (marked(marker::tally)) {
      state.totals.add(fuzzer.name, tally_from(parse_json(line), state.rulebook));
    } else if (marked(marker::witness)) {
      state.queue.post(fuzzer, decode_witness(line));
    } else if (marked(marker::unguided)) {
      state.silence_of_probes = std::make_shared<const std::string>(as_string(parse_json(line)));
    } else if (marked(marker::finished)) {
      finished = true;
    } else if (marked("#")) {
      if (!loading && line.find("\tINITED") != std::string_view::npos) loading = elapsed();
      state.totals.add({.target = fuzzer.name,
                        .edges = number_after(line, " cov: "),
                        .features = number_after(line, " ft: ")});
    } else {
      return false;
    }
    return true;
  } catch (const InputError& error) {
    throw EngineError(fuzzer.program.string() + " is not understood: " + error.what());
  }
};

/// With no corpus libFuzzer would start from the same input every time, and might die of it.
std::vector<fs::path> write_random_inputs(const fs::path& folder, const Fuzzer& fuzzer,
                                          std::uint64_t seed) {
  std::vector<fs::path> files;
  for (std::size_t number = 0; number < first_inputs; ++number) {
    Choices choices(seed, number);
    std::string bytes(std::min(fuzzer.longest_input, 128), '\0');
    for (char& byte : bytes) byte = static_cast<char>(choices.below(256));
    files.push_back(folder / fmt::format("first-{}", number));
    std::ofstream(files.back(), std::ios::binary) << bytes;
  }
  return files;
}

/// For a fuzzer that ended early with no word of a crash.
[[noreturn]] void give_up(const Fuzzer& fuzzer, const Exit& exit, const Host* host) {
  std::string_view said = exit.errors;
  const std::size_t mark = said.rfind(marker::gave_up);
  std::string cause = fuzzer.program.string() + " " + exit.how.value_or("did not stop");
  if (mark != std::string_view::npos) {
    said.remove_prefix(mark + marker::gave_up.size());
    cause = take_until(said, '\n');
  }
  while (said.ends_with('\n')) said.remove_suffix(1);
  if (host == nullptr) throw EngineError(cause, printable_lines(said));
  throw HostLost(
      printable(mark != std::string_view::npos ? cause : said.substr(said.rfind('\n') + 1)));
}

/// Inputs that other jobs add meanwhile are not among `inputs`, and stay.
void minimise(CampaignState& state, Fuzzer fuzzer, const std::vector<fs::path>& inputs) {
  const fs::path corpus = state.folder.corpus(fuzzer.name);
  const fs::path round = state.folder.open_round(fuzzer.name);
  // To merge, libFuzzer hands its own command line to a shell, unquoted.
  const fs::path alias = state.folder.alias(round);
  std::error_code error;
  fs::create_symlink(std::exchange(fuzzer.program, alias / "fuzzer"), round / "fuzzer", error);
  const Duration left = state.options.time_left();
  const Exit exit = run({fuzzer.round_command(left + grace) +
                             Words{"-merge=1", "-merge_control_file=" + (alias / "merge").string(),
                                   "-artifact_prefix=" + alias.string() + "/", alias / "corpus",
                                   state.folder.alias(corpus)},
                         left, state.stop.get_token()});
  if (const auto needed = files_in(round / "corpus"); exit.succeeded() && !needed.empty()) {
    for (const fs::path& file : inputs) {
      if (!std::ranges::binary_search(needed, round / "corpus" / file.filename())) discard(file);
    }
    for (const fs::path& file : needed) fs::rename(file, corpus / file.filename(), error);
  }
  discard(round);
}

}  // namespace

void play_round(CampaignState& state, const Schedule::Round& round, const Host* host) {
  Fuzzer fuzzer = state.options.fuzzers[round.target];
  if (fuzzer.engine) fuzzer.engine->players_only = round.follows_a_crash;
  const std::uint64_t seed = state.next_seed++;
  const fs::path corpus = state.folder.corpus(fuzzer.name);
  const fs::path folder = state.folder.open_round(fuzzer.name);
  std::vector<fs::path> random_inputs;
  if (files_in(corpus).size() < first_inputs)
    random_inputs = write_random_inputs(folder / "corpus", fuzzer, seed);

  Listener listener{state, fuzzer};
  // libFuzzer takes 32 bits, and 0 for "any".
  Program program{
      fuzzer.round_command(round.length) + Words{fmt::format("-seed={}", seed % 0x7fffffff + 1)},
      round.length + grace + (fuzzer.engine ? fuzzer.engine->process.timeout : Duration(0)),
      state.stop.get_token(), std::ref(listener)};
  if (const std::string words = fuzzer.seeds.string() + ".dict";
      !fuzzer.seeds.empty() && fs::exists(words))
    program.command.push_back("-dict=" + words);
  if (host == nullptr)
    program.command = program.command +
                      Words{"-artifact_prefix=" + folder.string() + "/", folder / "corpus", corpus};
  Exit exit;
  try {
    exit = host != nullptr ? run_on(*host, program, corpus, folder) : run(program);
  } catch (const std::exception&) {
    state.schedule.finish(round, {listener.elapsed()});
    state.folder.close_round(folder);
    throw;
  }

  // Half a report, from a fuzzer that we ended, would pass for another crash.
  const CrashReport crash =
      listener.finished || !exit.how ? CrashReport() : read_crash_report(exit.errors);
  const bool crashed = !crash.kind.empty();
  const Duration spent = listener.elapsed();
  state.schedule.finish(round,
                        {spent, crashed ? Duration(0) : listener.loading.value_or(spent), crashed});
  if (crashed) std::ranges::for_each(random_inputs, discard);  // It may have died of one of them.
  const std::vector<fs::path> failing = state.folder.close_round(folder);
  if (crashed) return state.queue.post(fuzzer, failing.empty() ? fs::path() : failing[0], crash);

  // One that was killed, by us or for want of memory, has said nothing about the engine.
  const bool killed = !exit.how || exit.how->starts_with("was killed by signal 9");
  if (!listener.finished && !(killed && listener.last_progress) && !interrupted() &&
      !state.stop.stop_requested())
    give_up(fuzzer, exit, host);
}

void minimise_if_due(CampaignState& state, std::size_t target) {
  const Fuzzer& fuzzer = state.options.fuzzers[target];
  const fs::path corpus = state.folder.corpus(fuzzer.name);
  std::vector<fs::path> inputs = files_in(corpus);
  if (!state.schedule.claim_minimising(target, inputs.size())) return;
  std::error_code error;
  if (fs::space(corpus, error).available >= room_to_minimise) minimise(state, fuzzer, inputs);

  // Only random coverage gets this far. Names are hashes, so what is dropped is a fair sample.
  for (inputs = files_in(corpus); inputs.size() > most_inputs; inputs.pop_back())
    discard(inputs.back());
  state.schedule.minimised(target, inputs.size());
}

}  // namespace gridlaw::fuzz
