// What a plug-in's own process costs: the same work with the plug-in in this process and in a
// child. Exits 1 if a check in a child runs at less than a third of the rate.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "harness/search/plan.hpp"
#include "harness/search/search.hpp"
#include "harness/subject/plugin/subject.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw {
namespace {

constexpr int rounds = 9;
constexpr std::uint64_t cases = 12'000;
constexpr std::size_t batch = 32;  ///< As a search sends them.
constexpr double least_share = 1.0 / 3;

/// Returns how many steps it took.
using Work = std::function<std::uint64_t(const SubjectFactory&)>;

std::uint64_t check(const SubjectFactory& make_subject) {
  const Report report = search(rulebook(), make_subject, {.cases = cases});
  if (report.exit_code() != ExitCode::passed)
    throw EngineError("only a sound engine is timed. " + report.verdict() + " " + report.error);
  return report.steps;
}

/// The same cases made beforehand and never judged, which leaves the channel nothing to hide in.
Work bare_steps(const Profile& profile) {
  const Offer offer(profile);
  const Plan plan(rulebook(), offer, 1, cases, cases);
  std::vector<Case> scripts(plan.size() / batch * batch);
  for (std::size_t i = 0; i < scripts.size(); ++i) scripts[i] = plan.make(offer, i);
  return [scripts](const SubjectFactory& make_subject) {
    const std::unique_ptr<Subject> subject = make_subject();
    std::vector<Transcript> transcripts(batch);
    std::uint64_t steps = 0;
    for (std::size_t first = 0; first < scripts.size(); first += batch) {
      subject->run(std::span(scripts).subspan(first, batch), transcripts);
      for (const Transcript& transcript : transcripts) steps += transcript.size() - 1;
    }
    return steps;
  };
}

/// By the wall clock, starting the process included.
double rate(const Work& work, const SubjectFactory& make_subject) {
  const Clock::time_point start = Clock::now();
  const auto steps = static_cast<double>(work(make_subject));
  return steps / std::chrono::duration<double>(Clock::now() - start).count();
}

bool keeps_up(const char* library) {
  const PlugInEntry entry = open_plug_in(library);
  const SubjectFactory inside = [&] {
    return local_subject([&] { return plug_in_engine(entry); });
  };
  const SubjectFactory child = [&] { return plug_in_subject(library, {}); };
  const auto share = [&](const char* name, const Work& work) {
    double best_inside = 0;
    double best_child = 0;
    for (int round = 0; round < rounds; ++round) {
      best_inside = std::max(best_inside, rate(work, inside));
      best_child = std::max(best_child, rate(work, child));
    }
    fmt::print("{}, {}: {:.0f} steps/s in process, {:.0f} in a child, ratio {:.2f}\n", library,
               name, best_inside, best_child, best_child / best_inside);
    return best_child / best_inside;
  };
  const bool fast_enough = share("check", check) >= least_share;
  share("bare steps", bare_steps(inside()->profile()));
  return fast_enough;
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
