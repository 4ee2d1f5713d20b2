#include "fuzz/campaign/rounds.hpp"

#include <algorithm>
#include <fstream>
#include <set>

#include "fuzz/markers.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw::fuzz {
namespace {

namespace fs = std::filesystem;

/// For a fuzzer to start, to meet its timeout and to print a crash, beyond the length of a round.
constexpr Duration grace(90'000);
constexpr std::size_t first_inputs = 16;
constexpr std::size_t most_inputs = 8192;
/// libFuzzer's merge takes a failed write for an input that adds nothing.
constexpr std::uintmax_t room_to_minimise = std::uintmax_t{128} << 20;

std::uint64_t number_after(std::string_view line, std::string_view label) {
  line.remove_prefix(std::min(line.size(), line.find(label)));
  line.remove_prefix(std::min(line.size(), label.size()));
  return parse_number<std::uint64_t>(take_until(line, ' ')).value_or(0);
}

/// Follows one fuzzer's standard error.
class Listener {
 public:
  Listener(Shared& shared, const Target& target) : shared_(shared), target_(target) {}

  bool hear(std::string_view line) try {
    const auto marked = [&](std::string_view marker) {
      const bool is_it = line.starts_with(marker);
      if (is_it) line.remove_prefix(marker.size());
      return is_it;
    };
    if (marked(marker::pulse)) {
      pulse(line);
    } else if (marked(marker::tally)) {
      shared_.ledger.add(target_.name, tally_from(parse_json(line), shared_.rulebook));
    } else if (marked(marker::witness)) {
      shared_.inbox.post(target_, decode_witness(line));
    } else if (marked(marker::finished)) {
      finished_ = true;
    } else if (marked("#")) {
      if (!loading_ && line.find("\tINITED") != std::string_view::npos) loading_ = elapsed();
      shared_.ledger.add({.target = target_.name,
                          .edges = number_after(line, " cov: "),
                          .features = number_after(line, " ft: ")});
    } else {
      return false;
    }
    return true;
  } catch (const InputError& error) {
    throw EngineError(target_.program.string() + " is not understood: " + error.what());
  }

  bool finished() const { return finished_; }
  bool began() const { return began_; }
  Duration elapsed() const { return std::chrono::ceil<Duration>(Clock::now() - start_); }
  Duration loading() const { return loading_.value_or(elapsed()); }

 private:
  void pulse(std::string_view line) {
    const auto runs = parse_number<std::uint64_t>(take_until(line, ' ')).value_or(0);
    const auto micros = parse_number<std::uint64_t>(line).value_or(0);
    const Clock::time_point now = Clock::now();
    shared_.ledger.add({.target = target_.name,
                        .seconds = std::chrono::duration<double>(now - last_).count(),
                        .runs = runs,
                        .cpu_seconds = static_cast<double>(micros) / 1e6});
    last_ = now;
    began_ = true;
  }

  Shared& shared_;
  const Target& target_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_ = start_;
  std::optional<Duration> loading_;
  bool began_ = false;
  bool finished_ = false;
};

/// With no corpus libFuzzer would start from the same input every time, and might die of it.
void add_random_inputs(const fs::path& folder, const Target& target, std::uint64_t seed) {
  for (std::size_t number = 0; number < first_inputs; ++number) {
    Choices choices(seed, number);
    std::string bytes(std::min(target.longest_input, 128), '\0');
    for (char& byte : bytes) byte = static_cast<char>(choices.below(256));
    std::ofstream(folder / ("first-" + std::to_string(number)), std::ios::binary) << bytes;
  }
}

/// For a fuzzer that ended early with no word of a crash.
[[noreturn]] void give_up(const Target& target, const Ending& ending, const Host* host) {
  std::string_view said = ending.errors;
  const std::size_t mark = said.rfind(marker::gave_up);
  std::string cause = target.program.string() + " " + ending.how.value_or("did not stop");
  if (mark != std::string_view::npos) {
    said.remove_prefix(mark + marker::gave_up.size());
    cause = take_until(said, '\n');
  }
  while (said.ends_with('\n')) said.remove_suffix(1);
  if (host == nullptr) throw EngineError(cause, printable(said));
  throw HostLost(
      printable(mark != std::string_view::npos ? cause : said.substr(said.rfind('\n') + 1)));
}

void minimise(Shared& shared, const Target& target, const std::vector<fs::path>& inputs) {
  const fs::path round = shared.folder.open_round(target.name);
  const fs::path kept = round / "corpus";
  const Ending ending =
      run({target.round_command(shared.left() + grace) +
               Words{"-merge=1", "-merge_control_file=" + (round / "merge").string(),
                     "-artifact_prefix=" + round.string() + "/", kept,
                     shared.folder.corpus(target.name)},
           shared.left(), shared.stop.get_token()});
  std::set<fs::path> needed;
  for (const fs::path& file : files_in(kept)) needed.insert(file.filename());
  const bool whole = ending.succeeded() && !needed.empty();
  for (const fs::path& file : files_in(kept)) {
    if (whole) move_into(file, shared.folder.corpus(target.name));
  }
  // Inputs that other jobs have added meanwhile are not among these.
  for (const fs::path& file : inputs) {
    if (whole && !needed.contains(file.filename())) discard(file);
  }
  discard(round);
}

}  // namespace

void play_round(Shared& shared, const Schedule::Round& round, const Host* host) {
  Target target = shared.targets[round.target];
  if (target.engine) target.engine->players_only = round.follows_a_crash;
  const std::uint64_t seed = shared.next_seed++;
  const fs::path corpus = shared.folder.corpus(target.name);
  const fs::path folder = shared.folder.open_round(target.name);
  if (files_in(corpus).size() < first_inputs) add_random_inputs(folder / "corpus", target, seed);

  Listener listener(shared, target);
  // libFuzzer takes 32 bits, and 0 for "any".
  Run fuzzer{
      target.round_command(round.length) + Words{"-seed=" + std::to_string(seed % 0x7fffffff + 1)},
      round.length + grace + (target.engine ? target.engine->process.timeout : Duration(0)),
      shared.stop.get_token(), [&](std::string_view line) { return listener.hear(line); }};
  Ending ending;
  try {
    if (host == nullptr)
      fuzzer.command = fuzzer.command + Words{"-artifact_prefix=" + folder.string() + "/",
                                              folder / "corpus", corpus};
    ending = host != nullptr ? run_on(*host, fuzzer, corpus, folder) : run(fuzzer);
  } catch (const std::exception&) {
    shared.schedule.finish(round, {listener.elapsed()});
    shared.folder.close_round(folder);
    throw;
  }

  // Half a report, from a fuzzer that we ended, would pass for another crash.
  const CrashReport crash =
      listener.finished() || !ending.how ? CrashReport() : read_crash_report(ending.errors);
  const bool crashed = !crash.kind.empty();
  shared.schedule.finish(round,
                         {listener.elapsed(), crashed ? Duration(0) : listener.loading(), crashed});
  // The fuzzer may have died of one of them.
  for (std::size_t number = 0; crashed && number < first_inputs; ++number)
    discard(folder / "corpus" / ("first-" + std::to_string(number)));
  std::vector<fs::path> failing = shared.folder.close_round(folder);
  if (crashed)
    return shared.inbox.post(target, failing.empty() ? fs::path() : failing.front(), crash);

  // One that was killed, by us or for want of memory, has said nothing about the engine.
  const bool killed = !ending.how || ending.how->starts_with("was killed by signal 9");
  if (listener.finished() || (killed && listener.began()) || interrupted() ||
      shared.stop.stop_requested())
    return;
  give_up(target, ending, host);
}

void minimise_if_due(Shared& shared, std::size_t index) {
  const Target& target = shared.targets[index];
  const fs::path corpus = shared.folder.corpus(target.name);
  std::vector<fs::path> inputs = files_in(corpus);
  if (shared.left() <= Duration(0) || !shared.schedule.claim_minimising(index, inputs.size()))
    return;
  std::error_code error;
  if (fs::space(corpus, error).available >= room_to_minimise) minimise(shared, target, inputs);

  // Names are hashes, so this drops a fair sample. Only an engine whose coverage is random gets
  // here.
  for (inputs = files_in(corpus); inputs.size() > most_inputs; inputs.pop_back())
    discard(inputs.back());
  shared.schedule.minimised(index, inputs.size());
}

void sow(const Folder& folder, const Target& target) {
  const fs::path corpus = folder.corpus(target.name);
  if (target.seeds.empty() || !files_in(corpus).empty()) return;
  std::error_code error;
  fs::create_directories(corpus, error);
  for (const fs::path& seed : files_in(target.seeds))
    fs::copy_file(seed, corpus / seed.filename(), error);
}

}  // namespace gridlaw::fuzz
