// What libFuzzer calls, and how a target keeps in touch with a campaign.
#include <poll.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <thread>

#include "fuzz/common/markers.hpp"
#include "fuzz/driver/target.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr Duration progress_interval(100);

// Never destroyed at exit: libFuzzer leaves from any thread, and from signal handlers.
Target* target = nullptr;
std::optional<Clock::time_point> end_of_round;

/// The whole group goes, because a merge is done by a process that libFuzzer starts.
void die_with_the_campaign() {
  pollfd hangup{STDIN_FILENO, 0, 0};
  while (poll(&hangup, 1, -1) <= 0) {
  }
  kill(0, SIGKILL);
}

void keep_in_touch() {
  static std::uint64_t runs = 0;
  static std::uint64_t runs_told = 0;
  static std::clock_t time_told = 0;
  static Clock::time_point next;
  ++runs;
  // Early runs are told at once, for a target that never lives for a whole interval.
  const bool early = (runs & (runs - 1)) == 0;
  if (!early && Clock::now() < next) return;
  next = Clock::now() + progress_interval;
  target->tell_progress();
  const std::clock_t time = std::clock();
  tell(marker::progress, std::to_string(runs - runs_told) + " " + std::to_string(time - time_told));
  runs_told = runs;
  time_told = time;
  if (Clock::now() < *end_of_round) return;
  delete target;
  tell(marker::finished, "");
  std::_Exit(0);
}

}  // namespace

std::unique_ptr<Target> target_of(void (*check)(Bytes)) {
  struct Function final : Target {
    void (*check)(Bytes) = nullptr;
    bool run(Bytes input) override { return check(input), true; }
  };
  auto function = std::make_unique<Function>();
  function->check = check;
  return function;
}

bool in_campaign() { return end_of_round.has_value(); }

void tell(std::string_view marker, std::string_view text) {
  // A plug-in may have left a line of its own unfinished.
  const std::string line = "\n" + std::string(marker).append(text) + "\n";
  std::fwrite(line.data(), 1, line.size(), stderr);
}

void fail(std::string_view claim, std::string_view evidence) {
  tell(marker::failed, std::string(claim).append("\n").append(evidence));
  std::abort();
}

}  // namespace gridlaw::fuzz

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers choose these names.
extern "C" const char* __asan_default_options() {
  // Inputs are short-lived, so a short quarantine and short allocation stacks are enough.
  return "handle_abort=1:handle_sigill=1:print_legend=0:quarantine_size_mb=8:"
         "malloc_context_size=6";
}

extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }
// NOLINTEND(bugprone-reserved-identifier)

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  using namespace gridlaw::fuzz;
  // Or the symboliser asks a server about each library of a crash, and may wait for minutes.
  unsetenv("DEBUGINFOD_URLS");
  if (std::getenv(variable::tethered) != nullptr) std::thread(die_with_the_campaign).detach();
  target = make_target({*argv, *argv + *argc}).release();
  if (const char* const length = std::getenv(variable::round)) {
    end_of_round = gridlaw::Clock::now() +
                   gridlaw::Duration(gridlaw::parse_number<std::int64_t>(length).value_or(0));
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace gridlaw::fuzz;
  const bool keep = target->run({data, size});
  if (in_campaign()) keep_in_touch();
  target->settle_coverage();
  return keep ? 0 : -1;
}
