// What a plug-in's own process costs: the same check with the plug-in in this process and in a
// child. Exits 1 if the child manages less than a third of the rate.
#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "harness/plugin/subject.hpp"
#include "harness/search.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw {
namespace {

constexpr int rounds = 9;
constexpr std::uint64_t cases = 30'000;
constexpr double least_share = 1.0 / 3;

/// Steps a second by the wall clock, starting the process included.
double rate(const SubjectFactory& make_subject) {
  const Clock::time_point start = Clock::now();
  const Report report = search(rulebook(), make_subject, {.cases = cases});
  const std::chrono::duration<double> time = Clock::now() - start;
  if (report.exit_code() != ExitCode::passed)
    throw EngineError("only a sound engine is timed. " + report.verdict() + " " + report.error);
  return static_cast<double>(report.steps) / time.count();
}

bool keeps_up(const char* library) {
  const PlugInEntry entry = open_plug_in(library);
  double inside = 0;
  double child = 0;
  for (int round = 0; round < rounds; ++round) {
    inside = std::max(inside,
                      rate([&] { return local_subject([&] { return plug_in_engine(entry); }); }));
    child = std::max(child, rate([&] { return plug_in_subject(library, {}); }));
  }
  fmt::print("{}: {:.0f} steps/s in process, {:.0f} in a child, ratio {:.2f}\n", library, inside,
             child, child / inside);
  return child / inside >= least_share;
}

}  // namespace
}  // namespace gridlaw

int main(int argc, char** argv) try {
  gridlaw::host_plug_in_if_asked(argc, argv);
  if (argc < 2) throw gridlaw::InputError("usage: gridlaw_plugin_rate LIBRARY...");
  bool all_keep_up = true;
  for (const char* library : std::span(argv, argc).subspan(1))
    all_keep_up &= gridlaw::keeps_up(library);
  return all_keep_up ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
