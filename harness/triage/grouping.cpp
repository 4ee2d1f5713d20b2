#include "harness/triage/grouping.hpp"

#include <algorithm>

namespace gridlaw {
namespace {

/// A fault in how a move is written down shows under one law if it clears, and another if not.
bool needs_the_same(const Finding& a, const Finding& b) {
  const auto is_miswritten = [](const Finding& each) {
    return verbs::committing.has(each.script.steps.back().verb) &&
           each.expected.board != each.got.board;
  };
  const Conditions& needs = a.explanation.needs;
  return !needs.empty() && is_miswritten(a) && is_miswritten(b) &&
         std::ranges::equal(needs, b.explanation.needs, {}, &Condition::name, &Condition::name);
}

/// Whether they need the same but for rows and columns, or one differs by its piece alone.
bool are_twins(const Finding& a, const Finding& b) {
  const auto either_way = [](const Condition& need) {
    const std::size_t column = need.name.find("column");
    return column == std::string::npos ? need.name
                                       : std::string(need.name).replace(column, 6, "row");
  };
  const Conditions& needs = b.explanation.needs;
  return !needs.empty() &&
         (needs.front().name.starts_with("piece=") ||
          std::ranges::equal(a.explanation.needs, needs, {}, either_way, either_way));
}

}  // namespace

bool covers(const Finding& finding, Severity severity) {
  return finding.severity == Severity::rule || severity == Severity::robustness;
}

bool is_case_of(const Offer& offer, const Evidence& instance, const Evidence& fault) {
  return meets(offer, instance.script, fault.explanation.needs);
}

bool is_same_fault(const Offer& offer, const Finding& old, const Finding& fresh) {
  if (!covers(old, fresh.severity) || old.mutant != fresh.mutant) return false;
  if (fresh.mutant != nullptr) return true;
  if (old.symptom != fresh.symptom) return needs_the_same(old, fresh);
  return is_case_of(offer, fresh, old) || is_case_of(offer, old, fresh) || are_twins(old, fresh);
}

bool subsumes(const Finding& whole, const Finding& part) {
  if (&whole == &part || !covers(whole, part.severity)) return false;
  if (part.mutant == nullptr) {
    if (whole.mutant == nullptr && whole.symptom == part.symptom && are_twins(whole, part))
      return true;
    const bool same_matter =
        part.law->kind == Law::Kind::direct && whole.law->clause == part.law->clause;
    return whole.severity != part.severity && (same_matter || whole.symptom == part.symptom);
  }
  if (whole.mutant == part.mutant) return whole.severity != part.severity;
  return whole.mutant == nullptr && part.mutant->narrow && whole.symptom == part.symptom;
}

}  // namespace gridlaw
