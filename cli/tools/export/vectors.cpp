#include "cli/tools/export/vectors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "harness/model/game_model.hpp"
#include "harness/subject/reference_engine.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

using Mutants = std::vector<const Mutant*>;

/// Generated cases for each rule set: those that every mutant meets, and the most that one does.
constexpr std::uint64_t cases_for_all = 500;
constexpr std::uint64_t cases_for_the_elusive = 6000;
/// A case of more steps than this would outweigh dozens of others, so a mutant gets only one.
constexpr std::size_t long_case = 64;
constexpr std::size_t most_faults_in_a_note = 3;

/// Case files take it as read that a load and a tray arrive whole. A plain runner has to be told.
Case with_all_expectations(Case script) {
  script = with_expectations(script);
  for (Step& step : std::span(script.steps).subspan(1)) {
    Expectation whole{.answer = Answer::ok};
    if (step.verb == Verb::tray) whole.tray = step.shapes;
    if (step.setup && step.setup->board.regular()) whole.board = step.setup->board;
    if (whole.tray || whole.board) step.expect = std::make_shared<const Expectation>(whole);
  }
  return script;
}

/// The first step at which a fresh mutant fails its expectation.
std::optional<std::size_t> failing_step(const Mutant& mutant, const Case& script) {
  const std::unique_ptr<Engine> engine = mutant.make();
  RawBoard board;
  for (std::size_t i = 0; i < script.steps.size(); ++i) {
    const Step& step = script.steps[i];
    Reply got;
    ask(*engine, step, got);
    if (step.setup) board = step.setup->board;
    if (is_death(got.answer)) return i;
    if (!board.regular()) {
      // A ragged board need not be read back: it is enough that no move is taken on it.
      if (got.answer == Answer::yes) return i;
    } else if (step.expect) {
      if (difference(step.verb, expected_reply(*step.expect, board, got), got) != nullptr) return i;
      board = got.board;
    }
  }
  return std::nullopt;
}

/// A mutant, and the verb that is to expose it. Real engines have a path for each verb, so a fault
/// in `can` is not looked for by `play` alone.
struct Target {
  const Mutant* mutant;
  Verb verb;

  friend auto operator<=>(const Target&, const Target&) = default;
};

class Chooser {
 public:
  explicit Chooser(const Profile& profile) : offer_(profile) {}

  /// Keeps the shortest case that a player could meet for each target, or else the shortest.
  void search(const Rulebook& rulebook, Mutants mutants, std::uint64_t seed) {
    for (std::uint64_t number = 0; number < cases_for_the_elusive && !mutants.empty(); ++number) {
      throw_if_interrupted();
      Choices choices(seed, number);
      const Case script = with_all_expectations(rulebook.generate(offer_, choices));
      for (const Mutant* mutant : mutants) try_on(*mutant, script);
      if (number < cases_for_all) continue;
      std::erase_if(mutants, [&](const Mutant* mutant) { return met_by_a_player_[mutant]; });
    }
  }

  /// The rarest targets first, since their cases tend to catch the common ones too.
  std::vector<TestVector> choose(Mutants& uncaught) const {
    std::vector<std::pair<Target, Catch>> targets(catches_.begin(), catches_.end());
    std::ranges::stable_sort(targets, {}, [](const auto& target) { return target.second.times; });
    std::vector<TestVector> chosen;
    for (const auto& entry : targets) {
      const Target& target = entry.first;
      const Catch& best = entry.second;
      auto vector = std::ranges::find_if(chosen, [&](const TestVector& each) {
        return each.severity == best.severity && exposes(each.script, target);
      });
      if (vector == chosen.end()) {
        const Case script = shortened(best, target);
        const bool caught = std::ranges::count(uncaught, target.mutant) == 0;
        if (caught && script.steps.size() > long_case) continue;
        vector = chosen.insert(chosen.end(), {script, severity(script)});
      }
      std::erase(uncaught, target.mutant);
      if (std::ranges::count(vector->catches, target.mutant) == 0) {
        vector->catches.push_back(target.mutant);
      }
    }
    return chosen;
  }

 private:
  struct Catch {
    Case script;
    Severity severity = Severity::robustness;
    std::uint64_t times = 0;
  };

  Severity severity(const Case& script) const {
    return severity_of(offer_, script, script.steps.size() - 1);
  }

  static bool exposes(const Case& script, const Target& target) {
    const std::optional<std::size_t> step = failing_step(*target.mutant, script);
    return step && script.steps[*step].verb == target.verb;
  }

  void try_on(const Mutant& mutant, const Case& script) {
    const std::optional<std::size_t> step = failing_step(mutant, script);
    if (!step || *step == 0) return;
    Catch& best = catches_[{&mutant, script.steps[*step].verb}];
    const Severity found = severity_of(offer_, script, *step);
    met_by_a_player_[&mutant] |= found == Severity::rule;
    if (best.times++ == 0 ||
        std::pair(found, *step + 1) < std::pair(best.severity, best.script.steps.size())) {
      best.script = up_to(script, *step);
      best.severity = found;
    }
  }

  /// Without the steps that play no part. The board stays as busy as it was, for a bare one would
  /// catch this mutant and little else.
  Case shortened(const Catch& best, const Target& target) const {
    Case script = best.script;
    const auto adopt = [&](Case shorter) {
      if (!is_welcome(offer_, shorter) || severity(shorter) > best.severity) return false;
      shorter = with_all_expectations(std::move(shorter));
      if (!exposes(shorter, target)) return false;
      script = std::move(shorter);
      return true;
    };
    for (auto first = std::ssize(script.steps) - 1; first > 1; --first) {
      const GameModel model = model_before(offer_, script, first);
      if (model.ragged()) continue;
      Case later{{load_step({model.rules(), model.board(), model.scoring()})}};
      if (!model.tray().empty())
        later.steps.push_back({.verb = Verb::tray, .shapes = model.tray()});
      later.steps.insert(later.steps.end(), script.steps.begin() + first, script.steps.end());
      if (adopt(later)) break;
    }
    for (auto step = std::ssize(script.steps) - 2; step > 0; --step) {
      Case shorter = script;
      shorter.steps.erase(shorter.steps.begin() + step);
      adopt(shorter);
    }
    return script;
  }

  Offer offer_;
  std::map<Target, Catch> catches_;
  std::map<const Mutant*, bool> met_by_a_player_;
};

std::string note_for(const TestVector& vector) {
  const Rules& rules = vector.script.setup().rules;
  std::vector<std::string> faults(vector.catches.size());
  std::ranges::transform(vector.catches, faults.begin(),
                         [&](const Mutant* mutant) { return mutant->fault_on(rules); });
  const std::size_t others = faults.size() - std::min(faults.size(), most_faults_in_a_note);
  faults.resize(faults.size() - others);
  return "Catches an engine that " + join(faults, "; or that ") +
         (others > 0 ? "; and " + counted(others, "other fault") : "") + ".";
}

}  // namespace

VectorSet choose_vectors(const Rulebook& rulebook, const Profile& profile, std::uint64_t seed) {
  VectorSet set;
  for (const Mutant& mutant : rulebook.mutants) {
    if (!mutant.deals()) set.uncaught.push_back(&mutant);
  }
  const Mutants all = set.uncaught;
  const auto cover = [&](const std::vector<Rules>& rules, const Mutants& mutants) {
    Profile narrow = profile;
    narrow.rules = rules;
    Chooser chooser(narrow);
    chooser.search(rulebook, mutants, seed);
    for (TestVector& vector : chooser.choose(set.uncaught)) {
      vector.script.note = note_for(vector);
      set.vectors.push_back(std::move(vector));
    }
  };
  for (const Rules& rules : profile.any_rules() ? standard_rules() : profile.rules) {
    cover({rules}, all);
  }
  if (profile.any_rules()) cover({}, set.uncaught);
  return set;
}

}  // namespace gridlaw
