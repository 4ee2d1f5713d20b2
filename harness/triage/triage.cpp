#include "harness/triage/triage.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "harness/support/interrupt.hpp"
#include "harness/support/limits.hpp"
#include "harness/triage/causes.hpp"
#include "harness/triage/grouping.hpp"
#include "harness/triage/shrink/simplifier.hpp"
#include "harness/triage/variants.hpp"

namespace gridlaw {
namespace {

constexpr std::string_view flaky_symptom = "flaky";

/// A later sighting of a symptom gets less, since it is most likely the same fault again.
constexpr ShrinkBudget budget_for_repeats{.steps = 12'000, .restarts = 20, .time = Duration(3000)};

/// A second fault can hide behind the symptom of the first, so some repeats are looked into:
/// the first few, and then ever fewer.
bool deserves_a_look(std::uint64_t times) { return times <= 8 || std::has_single_bit(times); }

/// Any long game has had a rejection, a refill and a clear, so there these tell nothing.
bool can_be_told_by(const Conditions& needs, const Case& script) {
  return !needs.empty() &&
         (script.steps.size() <= 6 || std::ranges::none_of(needs, &Condition::is_of_the_past));
}

Finding finding_of(const Trial& trial, const Failure& failure, std::string_view symptom) {
  return {evidence_of(trial.offer(), failure.script, failure.transcript, failure.violation),
          failure.violation.severity, std::string(symptom)};
}

bool is_simpler(const Evidence& a, const Evidence& b) {
  return weight_of(a.script) < weight_of(b.script);
}

bool shows_law(const Finding& finding, const Law* law) {
  return finding.law == law || std::ranges::count(finding.variants, law, &Evidence::law) > 0;
}

Case joined(const std::vector<Case>& history, const Case& last) {
  Case whole;
  for (const Case& script : history)
    whole.steps.insert(whole.steps.end(), script.steps.begin(), script.steps.end());
  whole.steps.insert(whole.steps.end(), last.steps.begin(), last.steps.end());
  return whole;
}

}  // namespace

Triage::Triage(Trial& trial, std::filesystem::path folder)
    : trial_(trial), diagnostician_(trial), archive_(std::move(folder)) {}

void Triage::add(const Sighting& sighting, Origin origin) {
  try {
    credit(classify(sighting, origin), sighting, origin);
  } catch (const std::exception&) {
    add_unshrunk(sighting, origin);
    throw;
  }
}

void Triage::credit(std::size_t index, const Sighting& sighting, Origin origin) {
  Finding& finding = findings_[index];
  if (origin == Origin::search) ++finding.sightings;
  // Accepting a robustness finding must not accept a rule finding that it leads to.
  if (origin == Origin::known && finding.severity >= sighting.violation.severity)
    finding.known = true;
}

void Triage::add_unshrunk(const Sighting& sighting, Origin origin) {
  const Uninterrupted shield;
  const Violation& violation = sighting.violation;
  const Failure failure(sighting.script, sighting.transcript, violation);
  std::optional<std::size_t> index = accounted_for(failure);
  const auto seen = seen_.find({violation.law, violation.symptom, violation.severity});
  if (!index && seen != seen_.end()) index = seen->second.finding;
  if (!index) index = keep_unshrunk(failure, violation.symptom);
  credit(*index, sighting, origin);
}

std::size_t Triage::classify(const Sighting& sighting, Origin origin) {
  const Violation& violation = sighting.violation;
  const Failure first(sighting.script, sighting.transcript, violation);
  if (const auto index = accounted_for(first)) return *index;

  const Signature signature{violation.law, violation.symptom, violation.severity};
  const auto seen = seen_.find(signature);
  const bool is_new = seen == seen_.end();
  if (!is_new && origin == Origin::search && !deserves_a_look(++seen->second.times))
    return seen->second.finding;
  const bool costly = first.reply().answer == Answer::hung || trial_.offer().profile().time;
  if (!is_new && costly) return seen->second.finding;

  // Shrinking may be cut short by anything, even SIGKILL.
  Evidence raw = finding_of(trial_, first, violation.symptom);
  save(raw, "unshrunk-");
  const std::size_t index =
      investigate(first, sighting, is_new ? ShrinkBudget{} : budget_for_repeats);
  archive_.discard(raw.file);
  seen_.try_emplace(signature, Seen{.times = 1}).first->second.finding = index;
  return index;
}

Failure Triage::shrunk(const Failure& first, const ShrinkBudget& budget) {
  ShrinkOptions options{budget, first.violation.severity};
  options.belongs_elsewhere = [this](const Failure& failure) {
    return accounted_for(failure).has_value();
  };
  Failure small = shrink(trial_, first, options);
  if (options.severity == Severity::rule || small.violation.law->kind == Law::Kind::courtesy)
    return small;
  // What is odd in the case may have nothing to do with the fault.
  options.severity = Severity::rule;
  return shrink(trial_, std::move(small), options);
}

std::size_t Triage::investigate(const Failure& first, const Sighting& sighting,
                                const ShrinkBudget& budget) {
  const Failure small = shrunk(first, budget);
  if (const std::optional<std::size_t> index = accounted_for(small)) return *index;
  if (const std::optional<Failure> cause = underlying_failure(trial_, small)) {
    const std::optional<std::size_t> known_cause = accounted_for(*cause);
    return known_cause ? *known_cause : investigate(*cause, sighting, budget);
  }
  const std::size_t before = findings_.size();
  const std::optional<std::size_t> index = admit_shrunk(small);
  if (!index) return investigate_state(first, sighting);

  // Shrinking may have drifted to a fault that was not yet known. Now that it is, it can be
  // avoided.
  const Mutant* mutant = findings_[*index].mutant;
  const bool drifted =
      findings_.size() > before && mutant != nullptr && !diagnostician_.touches(*mutant, first);
  return drifted ? investigate(first, sighting, budget) : *index;
}

std::optional<std::size_t> Triage::admit_shrunk(const Failure& small) {
  Finding finding = finding_of(trial_, small, symptom_of(trial_.offer(), small));
  finding.mutant = diagnostician_.diagnose(small);
  finding.shrunk = true;
  for (std::size_t index = 0; index < findings_.size(); ++index) {
    if (findings_[index].severity != finding.severity && subsumes(findings_[index], finding))
      return index;
  }
  std::map<std::size_t, int> others;
  finding.explanation = explain(trial_, small, [&](const Failure& varied) {
    const std::optional<std::size_t> index = accounted_for(varied);
    const bool is_another =
        index && (finding.mutant == nullptr || findings_[*index].mutant != finding.mutant);
    return is_another && ++others[*index] > 0;
  });
  // A case whose variations are mostly one known fault's is a corner of that fault.
  for (const auto& [index, times] : others) {
    if (times > finding.explanation.recurrences && finding.mutant == nullptr &&
        findings_[index].mutant == nullptr)
      return index;
  }
  if (const auto index = find(finding)) {
    const Finding& old = findings_[*index];
    const bool adds = old.mutant == nullptr &&
                      (!shows_law(old, finding.law) || !is_case_of(trial_.offer(), finding, old));
    if (old.severity != finding.severity || (!adds && !is_simpler(finding, old))) return index;
  }
  finding.declaration = explaining_declaration(trial_, small);
  // A game that no seed repeats has only its own record to show.
  if (!trial_.offer().profile().seeded && has_dealt_game(small.script)) {
    finding.confirmed = true;
    return keep(std::move(finding));
  }
  trial_.subject().set_careful(true);
  std::optional<Confirmation> confirmed = confirm(small);
  trial_.subject().set_careful(false);
  if (!confirmed) return std::nullopt;
  finding.confirmed = true;
  finding.output = std::move(confirmed->output);
  finding.got.error = confirmed->replies.back().error;
  finding.got.remarks = confirmed->replies.back().remarks;
  if (finding.severity == Severity::rule)
    finding.suspects = suspect_lines(trial_, small, finding.explanation);
  for (std::size_t i = 0; i < confirmed->replies.size(); ++i) {
    Step& step = finding.script.steps[i];
    if (step.seen) step.seen = std::make_shared<const Reply>(confirmed->replies[i]);
  }
  return keep(std::move(finding));
}

/// Nothing unless the failure happens on a fresh engine every time.
std::optional<Triage::Confirmation> Triage::confirm(const Failure& failure) {
  Confirmation confirmed;
  const auto repeats = [&](int times, bool fresh) {
    for (; times > 0; --times) {
      if (fresh) trial_.subject().restart();
      const std::optional<Failure> again =
          trial_.failure_like(failure.violation, trial_.run(failure.script));
      if (!again || again->violation.step != failure.violation.step) return false;
      // A dealer that ignores its seed is wrong in another way each time.
      if (!has_dealt_game(failure.script) &&
          difference(failure.step().verb, again->reply(), failure.reply()) != nullptr)
        return false;
      confirmed.replies = again->transcript;
    }
    return true;
  };
  if (!repeats(1, true)) return std::nullopt;
  confirmed.output = trial_.subject().output();
  // A warm engine is the cheap way to tell chance from fault, unless its state outlives a load.
  const Answer answer = failure.reply().answer;
  const bool slow = trial_.offer().profile().time.has_value();
  const int more = answer == Answer::hung ? 0 : answer == Answer::crashed || slow ? 1 : 8;
  if (!repeats(more, false) && !repeats(5, true)) return std::nullopt;
  return confirmed;
}

/// For a failure that a fresh engine does not show: it needs earlier cases, or it is chance.
std::size_t Triage::investigate_state(const Failure& first, const Sighting& sighting) {
  const Severity severity = first.violation.severity;
  for (std::size_t index = 0; index < findings_.size(); ++index) {
    const Finding& finding = findings_[index];
    if (covers(finding, severity) && (finding.flaky || finding.symptom == leak_symptom))
      return index;
  }
  const std::size_t longest = trial_.offer().profile().time ? 1 : Sighting::longest_history;
  for (std::size_t most = 0; most <= longest; most = std::max<std::size_t>(1, 4 * most)) {
    const std::vector<Case> history =
        most > 0 && sighting.history ? sighting.history(most) : std::vector<Case>();
    const Case whole = joined(history, first.script);
    if (whole.steps.size() > limits::case_steps) break;
    trial_.subject().restart();
    std::vector<Failure> failures = trial_.failures(whole);
    std::erase_if(failures, [&](const Failure& failure) {
      return failure.violation.law != first.violation.law;
    });
    if (!failures.empty() && confirm(failures.front())) {
      // The earlier cases may be odd ones, though the fault needs nothing odd.
      Failure small = failures.front();
      for (const Severity aim : {small.violation.severity, Severity::rule}) {
        small = shrink(trial_, small, {.severity = aim, .fresh_engines = true});
        if (small.violation.severity == Severity::rule) break;
      }
      if (const auto index = admit_shrunk(small)) return *index;
      // Shrinking is impatient, and may have taken a slow step for the hang. This one is real.
      if (most == 0 && first.reply().answer == Answer::hung)
        return keep_unshrunk(failures.front(), first.violation.symptom);
    }
    if (history.size() < most) break;
  }
  const std::size_t index = keep_unshrunk(first, flaky_symptom);
  if (findings_[index].output.empty()) findings_[index].output = sighting.output;
  findings_[index].flaky = true;
  return index;
}

std::optional<std::size_t> Triage::accounted_for(const Failure& failure) {
  for (std::size_t index = 0; index < findings_.size(); ++index) {
    const Finding& finding = findings_[index];
    if (finding.mutant == nullptr || is_death(failure.reply().answer) ||
        !covers(finding, failure.violation.severity))
      continue;
    // A mutant that only throws is "wrong" on every illegal move, and would hide what else is.
    if (finding.law->kind == Law::Kind::courtesy && failure.violation.law != finding.law) continue;
    if (diagnostician_.touches(*finding.mutant, failure)) return index;
  }
  for (std::size_t index = 0; index < findings_.size(); ++index) {
    const Finding& finding = findings_[index];
    const Conditions& needs = finding.explanation.needs;
    if (finding.mutant == nullptr && finding.symptom == failure.violation.symptom &&
        can_be_told_by(needs, failure.script) && meets(trial_.offer(), failure.script, needs))
      return index;
  }
  return std::nullopt;
}

std::optional<std::size_t> Triage::find(const Finding& like) const {
  const auto found = std::ranges::find_if(findings_, [&](const Finding& finding) {
    return is_same_fault(trial_.offer(), finding, like);
  });
  if (found == findings_.end()) return std::nullopt;
  return found - findings_.begin();
}

std::size_t Triage::keep(Finding finding) {
  save(finding, finding.shrunk ? "" : "unshrunk-");
  const std::optional<std::size_t> index = find(finding);
  if (!index) {
    findings_.push_back(std::move(finding));
    return findings_.size() - 1;
  }
  Finding& old = findings_[*index];
  Evidence other = std::move(finding);
  // The wider of the two, or else the simpler.
  const bool is_wider = old.mutant == nullptr && !is_case_of(trial_.offer(), other, old);
  if (is_wider ||
      (is_simpler(other, old) && (old.mutant != nullptr || is_case_of(trial_.offer(), old, other))))
    std::swap<Evidence>(old, other);
  std::erase_if(old.variants, [&](const Evidence& variant) {
    if (variant.law == old.law) archive_.discard(variant.file);
    return variant.law == old.law;
  });
  if (old.mutant == nullptr && !shows_law(old, other.law)) {
    old.variants.push_back(std::move(other));
  } else {
    archive_.discard(other.file);
  }
  return *index;
}

std::size_t Triage::keep_unshrunk(const Failure& failure, std::string_view symptom) {
  Finding finding = finding_of(trial_, failure, symptom);
  const std::optional<std::size_t> index = find(finding);
  return index ? *index : keep(std::move(finding));
}

void Triage::save(Evidence& evidence, std::string_view prefix) {
  evidence.script.note = std::string(evidence.law->sentence) + " " + evidence.detail;
  evidence.file =
      archive_.save(evidence.script, std::string(prefix) + std::string(evidence.law->name));
}

std::vector<Finding> Triage::findings() const {
  std::vector<Finding> all = findings_;
  for (std::size_t i = all.size(); i-- > 0;) {
    const Finding& part = all[i];
    const auto whole =
        std::ranges::find_if(all, [&](const Finding& other) { return subsumes(other, part); });
    if (whole == all.end()) continue;
    whole->sightings += part.sightings;
    if (whole->severity == part.severity) {
      whole->known = whole->known && part.known;
      whole->variants.push_back(part);
    }
    all.erase(all.begin() + static_cast<std::ptrdiff_t>(i));
  }
  std::ranges::stable_sort(
      all, {}, [](const Finding& finding) { return std::pair(finding.severity, finding.known); });
  return all;
}

}  // namespace gridlaw
