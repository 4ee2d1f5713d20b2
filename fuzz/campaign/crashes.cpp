#include "fuzz/campaign/crashes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "fuzz/campaign/run.hpp"
#include "fuzz/markers.hpp"
#include "harness/support/files.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr Duration time_for_one_input(180'000);
constexpr Duration time_to_minimise(20'000);

Ending run_alone(const Words& command, const std::function<bool(std::string_view)>& on_line = {}) {
  Ending ending = run({command, time_for_one_input, {}, on_line});
  throw_if_interrupted();
  return ending;
}

/// Cuts out ever smaller pieces. libFuzzer's own minimiser would drift to any other crash.
void minimise(const Lead& lead) {
  const fs::path attempt = lead.file.string() + ".0.partial";
  const Clock::time_point end = Clock::now() + time_to_minimise;
  std::string input = read_file(lead.file);
  for (std::size_t piece = input.size() / 2; piece > 0; piece /= 2) {
    for (std::size_t stop = input.size(); stop >= piece && Clock::now() < end; stop -= piece) {
      const std::string shorter = std::string(input).erase(stop - piece, piece);
      write_file(attempt, shorter);
      if (crash_of(lead.target, attempt).summary() != lead.crash.summary()) continue;
      fs::rename(attempt, lead.file);
      input = shorter;
    }
  }
  discard(attempt);
}

}  // namespace

CrashReport crash_of(const Target& target, const fs::path& input) {
  return read_crash_report(run_alone(target.command() + Words{fs::absolute(input)}).errors);
}

std::optional<Case> case_of(const Target& target, const fs::path& input) {
  std::optional<Case> script;
  run_alone(target.command() + Words{"--describe", fs::absolute(input)},
            [&](std::string_view line) {
              if (line.starts_with(marker::witness))
                script = decode_witness(line.substr(marker::witness.size())).script;
              return true;
            });
  return script;
}

bool Crashes::is_new(const Lead& lead) const {
  return std::ranges::none_of(crashes_, [&](const Crash& crash) {
    return crash.target == lead.target.name && crash.summary == lead.crash.summary();
  });
}

void Crashes::add(const Lead& lead) {
  if (lead.file.empty()) return add_as_it_is(lead);
  if (!is_new(lead)) return discard(lead.file);
  Lead small = lead;
  if (crash_of(lead.target, lead.file).summary() != lead.crash.summary()) {
    small.crash.text += "\nThis input does not fail so alone: the fault needs earlier inputs too.";
  } else if (lead.crash.kind != "timeout") {
    minimise(lead);
    CrashReport again = crash_of(lead.target, lead.file);
    if (again.summary() == lead.crash.summary()) small.crash = std::move(again);
  }
  const fs::path folder = folder_.crashes(lead.target.name);
  if (move_into(lead.file, folder)) small.file = folder / lead.file.filename();
  add_as_it_is(small);
}

void Crashes::add_as_it_is(const Lead& lead) {
  if (!is_new(lead)) return;
  Crash crash{
      .target = lead.target.name, .summary = lead.crash.summary(), .output = lead.crash.text};
  if (!lead.file.empty()) {
    crash.file = printable(lead.file.string());
    crash.input = printable(read_file(lead.file));
    crash.replay = printable(shell_line(lead.target.command() + Words{lead.file}));
  }
  crashes_.push_back(std::move(crash));
}

}  // namespace gridlaw::fuzz
