#include "harness/triage/explain/explanation.hpp"

#include <algorithm>
#include <map>

#include "harness/triage/explain/variations.hpp"

namespace gridlaw {
namespace {

constexpr std::size_t most_needs = 2;
constexpr std::size_t nearest_kept = 16;
/// Fewer failing variations of one kind than this are no ground for "any".
constexpr int many = 4;

void keep_common(Conditions& kept, const Conditions& others) {
  std::erase_if(kept, [&](const Condition& each) { return !has_condition(others, each.name); });
}

std::ptrdiff_t lacking(const std::vector<Conditions>& cases, const Condition& condition) {
  return std::ranges::count_if(
      cases, [&](const Conditions& all) { return !has_condition(all, condition.name); });
}

/// Each in turn is the one that rules out most of the passing cases still left. None if many are
/// left in the end: the fault then needs something that no condition names.
Conditions fewest_that_exclude(Conditions candidates, std::vector<Conditions> passing) {
  const std::size_t all_passing = passing.size();
  Conditions chosen;
  while (true) {
    // Only one variation lacks a given earlier step, yet a shrunk case has none that it can spare.
    if (chosen.size() == most_needs)
      std::erase_if(candidates, std::not_fn(&Condition::is_of_the_past));
    const auto excluded = [&](const Condition& condition) { return lacking(passing, condition); };
    const auto best = std::ranges::max_element(candidates, {}, excluded);
    if (best == candidates.end() || excluded(*best) == 0) break;
    chosen.push_back(*best);
    std::erase_if(passing, [&](const Conditions& all) { return !has_condition(all, best->name); });
  }
  return 8 * passing.size() <= all_passing ? chosen : Conditions();
}

}  // namespace

std::string Explanation::sentence() const {
  std::vector<std::string> only(needs.size());
  std::ranges::transform(needs, only.begin(), &Condition::words);
  std::vector<std::string> freely;
  if (anywhere) freely.emplace_back("anywhere");
  if (with_any_piece) freely.emplace_back("with any piece");
  std::vector<std::string> parts;
  if (only.empty() && needs_each_cell) only.emplace_back("each cell shown is occupied");
  if (!only.empty())
    parts.push_back((has_exceptions ? "mostly when " : "only when ") + join(only, " and "));
  if (!freely.empty()) parts.push_back(join(freely, ", "));
  return parts.empty() ? "" : "It happens " + join(parts, ", and then ") + ".";
}

Explanation explain(Trial& trial, const Failure& failure,
                    const std::function<bool(const Failure&)>& belongs_elsewhere) {
  const Offer& offer = trial.offer();
  const Violation& violation = failure.violation;
  if (is_death(failure.reply().answer) || violation.law->kind == Law::Kind::authors) return {};
  Conditions common = conditions_of(offer, failure.script);
  Explanation result{.bounds = common};
  std::vector<Conditions> failing;
  std::vector<Conditions> passing;
  std::map<Variation::Of, int> failed;
  std::map<Variation::Of, int> passed;
  for (auto& [changed, script] : variations_of(offer, failure.script)) {
    const Played played = trial.run(script);
    if (is_death(played.transcript.back().answer)) break;
    const std::vector<Failure> failures = trial.failures(played);
    Conditions held = conditions_of(offer, script);
    if (failures.empty()) {
      Judge judge(trial.rulebook(), offer, {violation.law});
      judge.violations(script, played.transcript, script.steps.size() - 1);
      if (judge.tally().checked[violation.law - trial.rulebook().laws.data()] == 0) continue;
      // Slid off the grid of boxes, a case completes none, and says nothing of its place.
      if (has_condition(held, "box") || !has_condition(result.bounds, "box")) ++passed[changed];
      passing.push_back(std::move(held));
      // Without one of its steps a case skips all of that step's code, whether guilty or not.
      if (changed != Variation::Of::step && result.passing.size() < nearest_kept)
        result.passing.push_back(std::move(script));
    } else if (const Violation& first = failures.front().violation;
               first.step + 1 == script.steps.size() && first.symptom == violation.symptom) {
      keep_common(result.bounds, held);
      if (belongs_elsewhere && belongs_elsewhere(failures.front())) continue;
      ++result.recurrences;
      failing.push_back(std::move(held));
      ++failed[changed];
      if (result.failing.size() < nearest_kept) result.failing.push_back(std::move(script));
    }
  }
  const auto is_free = [&](Variation::Of kind) {
    return failed[kind] >= many && passed[kind] == 0;
  };
  result.anywhere = is_free(Variation::Of::place) && passed[Variation::Of::orientation] == 0;
  result.with_any_piece = is_free(Variation::Of::piece);
  // A few that fail without it may be of another fault, which is yet to be found.
  std::erase_if(common, [&](const Condition& condition) {
    return 8 * lacking(failing, condition) > std::ssize(failing);
  });
  result.needs = fewest_that_exclude(common, std::move(passing));
  result.has_exceptions = std::ranges::any_of(
      result.needs, [&](const Condition& need) { return lacking(failing, need) > 0; });
  result.needs_each_cell = passed[Variation::Of::cell] > 0 && failed[Variation::Of::cell] == 0;
  return result;
}

}  // namespace gridlaw
