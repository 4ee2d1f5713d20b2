#include "harness/triage/explain/source_lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "harness/case/protocol.hpp"

namespace gridlaw {
namespace {

using Lines = std::set<std::pair<std::string, int>>;

constexpr std::size_t most_suspects = 6;
constexpr int longest_file = 100'000;

/// One key of the reply to `covered`: "FILE:1-3,7|FILE:2", or "-".
Lines covered(Subject& subject, std::string_view key) {
  Lines lines;
  const std::string reply = subject.ask_aside("covered");
  protocol::for_each_pair(reply, [&](std::string_view name, std::string_view files) {
    for (std::string_view ranges : split(name == key ? files : "", '|')) {
      const std::string file = printable(protocol::percent_decoded(take_until(ranges, ':')));
      for (std::string_view range : split(ranges, ',')) {
        const int first = parse_number<int>(take_until(range, '-')).value_or(longest_file);
        const int end = std::min(parse_number<int>(range).value_or(first), longest_file - 1);
        for (int line = std::max(first, 1); line <= end; ++line) lines.emplace(file, line);
      }
    }
  });
  return lines;
}

/// A short gap is most likely a blank line or a bracket.
std::vector<LineRange> as_ranges(const Lines& lines, int gap) {
  std::vector<LineRange> ranges;
  for (const auto& [file, line] : lines) {
    if (ranges.empty() || ranges.back().file != file || ranges.back().last + gap + 1 < line)
      ranges.push_back({file, line});
    ranges.back().last = line;
  }
  return ranges;
}

class Tracing {
 public:
  explicit Tracing(Subject& subject) : subject_(subject) { subject_.set_tracing(true); }
  Tracing(const Tracing&) = delete;
  Tracing& operator=(const Tracing&) = delete;
  ~Tracing() { subject_.set_tracing(false); }

 private:
  Subject& subject_;
};

}  // namespace

std::string LineRange::text() const {
  return fmt::format("{}:{}", file, first) + (last > first ? fmt::format("-{}", last) : "");
}

Suspects suspect_lines(Trial& trial, const Failure& failure, const Explanation& explanation) {
  const Remarks* remarks = failure.reply().remarks.get();
  if (remarks != nullptr && remarks->where.find(':') != std::string::npos) {
    const std::size_t colon = remarks->where.rfind(':');
    const int line = parse_number<int>(remarks->where.substr(colon + 1)).value_or(1);
    return {{{remarks->where.substr(0, colon), line, line}}};
  }
  if (!trial.offer().profile().traces || is_death(failure.reply().answer) ||
      failure.violation.step == 0)
    return {};
  const Tracing tracing(trial.subject());
  const auto lines_of = [&](const Case& script) {
    covered(trial.subject(), {});
    trial.run(script);
    return covered(trial.subject(), "ran");
  };
  const Lines own = lines_of(failure.script);
  Lines in_failing = own;
  Lines in_passing;
  // With no variation that passes, the nearest case that does is this one less its last step.
  const std::vector<Case> shorter{up_to(failure.script, failure.violation.step - 1)};
  for (const Case& script : explanation.passing.empty() ? shorter : explanation.passing) {
    for (const auto& line : lines_of(script)) {
      in_failing.erase(line);
      if (!own.contains(line)) in_passing.insert(line);
    }
  }
  for (const Case& script : explanation.failing) {
    const Lines ran = lines_of(script);
    std::erase_if(in_failing, [&](const auto& line) { return !ran.contains(line); });
    std::erase_if(in_passing, [&](const auto& line) { return ran.contains(line); });
  }
  using enum Suspects::Clue;
  const Suspects found = in_failing.empty()
                             ? Suspects{as_ranges(in_passing, 2), only_passing}
                             : Suspects{as_ranges(in_failing, 2),
                                        explanation.passing.empty() ? last_step : only_failing};
  return found.lines.size() <= most_suspects ? found : Suspects();
}

std::vector<LineRange> idle_lines(Subject& subject, const std::function<void()>& work) {
  const Tracing tracing(subject);
  work();
  return as_ranges(covered(subject, "idle"), 0);
}

}  // namespace gridlaw
