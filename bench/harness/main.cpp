// The harness's own speed, in steps a second, beside what it must beat.
#include <benchmark/benchmark.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <rapidcheck.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

#include <gridlaw/reference.hpp>

#include "harness/search/search.hpp"
#include "harness/subject/process/process_subject.hpp"
#include "harness/subject/reference_engine.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw {
namespace {

void time_check(benchmark::State& state, const SubjectFactory& make_subject,
                const SearchOptions& options) {
  std::int64_t steps = 0;
  while (state.KeepRunning()) {
    const Report report = search(rulebook(), make_subject, options);
    if (report.exit_code() != ExitCode::passed) state.SkipWithError(report.verdict().c_str());
    steps += static_cast<std::int64_t>(report.steps);
  }
  state.SetItemsProcessed(steps);
}

/// The reference, offering only some verbs.
class Offering final : public Engine {
 public:
  explicit Offering(Verbs verbs) : verbs_(verbs) {}

  Profile profile() const override {
    Profile profile = reference_.profile();
    profile.verbs = verbs_;
    return profile;
  }
  void answer(const Step& step, Reply& reply) override { reference_.answer(step, reply); }
  RawBoard board() const override { return reference_.board(); }

 private:
  Verbs verbs_;
  ReferenceEngine reference_;
};

/// With every verb, this is `gridlaw check reference --rules 8x8` less its dealt games.
void in_process(benchmark::State& state, Verbs verbs) {
  time_check(state,
             [=] { return local_subject([=] { return std::make_unique<Offering>(verbs); }); },
             {.cases = 200'000,
              .jobs = static_cast<int>(state.range(0)),
              .rules = {"8x8"},
              .laws = without_reference(laws_named(rulebook()))});
}

/// The floor: the same engine on cases that are ready, with nothing judged.
void engine_alone(benchmark::State& state) {
  ReferenceEngine engine;
  const Offer offer(narrowed(engine.profile(), {"8x8"}));
  std::vector<Case> cases;
  for (std::uint64_t number = 0; number < 4000; ++number) {
    Choices choices(1, number);
    cases.push_back(rulebook().generate(offer, choices));
  }
  Transcript transcript;
  std::int64_t steps = 0;
  while (state.KeepRunning()) {
    for (const Case& script : cases) {
      transcribe(engine, script, transcript);
      steps += std::ssize(transcript) - 1;  // As in a report, the first load is no step.
    }
  }
  state.SetItemsProcessed(steps);
}

/// One move on the same engine, from container generators, held to one law.
void conventional(benchmark::State& state) {
  const Rules rules(8, 8);
  const auto coordinate = [](int least, int end) {
    return rc::gen::resize(100, rc::gen::inRange(least, end));
  };
  const auto rows = rc::gen::container<std::vector<std::vector<bool>>>(
      8, rc::gen::container<std::vector<bool>>(8, rc::gen::arbitrary<bool>()));
  const auto shapes = rc::gen::elementOf(preset_for(rules).pieces);
  const auto anchors = rc::gen::construct<Cell>(coordinate(-1, 9), coordinate(-1, 9));
  const auto property = [&] {
    const std::vector<std::vector<bool>> cells = *rows;
    Board board = rules.empty_board();
    for (int i = 0; i < 64; ++i) board.set(i / 8, i % 8, cells[i / 8][i % 8]);
    const Shape shape = *shapes;
    const std::optional<Board> placed = reference::place(board, shape, *anchors);
    RC_ASSERT(!placed || placed->count() == board.count() + std::ssize(shape));
  };
  rc::detail::TestParams params;
  params.maxSuccess = 20'000;
  while (state.KeepRunning()) {
    if (!rc::detail::checkTestable(property, rc::detail::TestMetadata(), params)
             .is<rc::detail::SuccessResult>())
      state.SkipWithError("the property failed");
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(state.iterations()) * params.maxSuccess);
}

void over_a_pipe(benchmark::State& state, const std::string& program, const std::string& adapter) {
  time_check(state, [&] { return process_subject({{program, adapter}}); }, {});
}

/// The cheapest request, sent to the same child, with nothing done but to wait for each reply.
void lock_step(benchmark::State& state, std::string program, std::string adapter) {
  std::array<int, 2> requests{};
  std::array<int, 2> replies{};
  if (pipe2(requests.data(), O_CLOEXEC) != 0 || pipe2(replies.data(), O_CLOEXEC) != 0)
    return state.SkipWithError("no pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, requests[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, replies[1], STDOUT_FILENO);
  const std::array<char*, 3> words{program.data(), adapter.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(requests[0]);
  close(replies[1]);

  std::int64_t id = 0;
  const auto ask = [&](std::string_view request) {
    const std::string line = fmt::format("{} {}\n", ++id, request);
    if (write(requests[1], line.data(), line.size()) < 0) return false;
    std::array<char, 4096> reply{};
    for (ssize_t size = 0; (size = read(replies[0], reply.data(), reply.size())) > 0;) {
      if (reply[size - 1] == '\n') return true;
    }
    return false;
  };
  if (error != 0 || !ask("hello 1") || !ask("load 8x8 " + RawBoard(Board(8, 8)).text()))
    state.SkipWithError("the adapter did not start");
  while (state.KeepRunning()) {
    if (!ask("can 0,0 0 0")) state.SkipWithError("the adapter ended");
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(state.iterations()));
  close(requests[1]);
  close(replies[0]);
  if (error == 0) waitpid(child, nullptr, 0);
}

BENCHMARK(conventional)->Name("check/8x8/rapidcheck")->UseRealTime();
BENCHMARK(engine_alone)->Name("check/8x8/engine-alone")->UseRealTime();
BENCHMARK_CAPTURE(in_process, , Verbs({Verb::load, Verb::can, Verb::play}))
    ->Name("check/8x8/can-and-play")
    ->ArgName("jobs")
    ->Arg(1)
    ->UseRealTime();
BENCHMARK_CAPTURE(in_process, , verbs::of_loaded_games)
    ->Name("check/8x8/every-verb")
    ->ArgName("jobs")
    ->Arg(1)
    ->Arg(2)
    ->UseRealTime();

}  // namespace
}  // namespace gridlaw

int main(int argc, char** argv) {
  const std::string adapters = GRIDLAW_SOURCE_DIR "/adapters/";
  for (const auto& [program, adapter] : {std::pair("node", "javascript/examples/sound.mjs"),
                                         std::pair("python3", "python/examples/sound.py")}) {
    const std::string rest = std::string("/8x8/") + program;
    benchmark::RegisterBenchmark(("check" + rest).c_str(), gridlaw::over_a_pipe, program,
                                 adapters + adapter)
        ->UseRealTime();
    benchmark::RegisterBenchmark(("echo" + rest).c_str(), gridlaw::lock_step, program,
                                 adapters + adapter)
        ->UseRealTime();
  }
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  return benchmark::RunSpecifiedBenchmarks() == 0 ? 2 : 0;
}
