// One fault is one finding, and one fault hides no other, with no mutant there to name them.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "harness/report/text.hpp"
#include "harness/search/search.hpp"
#include "harness/subject/recording.hpp"
#include "properties/built_in.hpp"
#include "properties/mutants/mutants.hpp"
#include "properties/mutants/sound_engine.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw {
namespace {

std::vector<Finding> undiagnosed_findings(const EngineFactory& make, const std::string& rules) {
  Rulebook book = rulebook();
  book.mutants = {};
  const auto subject = [&] { return local_subject(make); };
  std::vector<Finding> findings = search(book, subject, {.cases = 3000, .rules = {rules}}).findings;
  std::erase_if(findings, [](const Finding& each) { return each.severity != Severity::rule; });
  return findings;
}

bool fails_on(const Mutant& mutant, const Case& script) {
  const std::unique_ptr<Subject> subject = local_subject(mutant.make);
  const Offer offer(subject->profile());
  const Played played = run_case(offer, *subject, script);
  return !Judge(rulebook(), offer, laws_named(rulebook()))
              .violations(played.script, played.transcript)
              .empty();
}

/// Asks them all, and answers as the first that has gone wrong since the last load.
class SeveralFaults final : public Engine {
 public:
  explicit SeveralFaults(const std::vector<const Mutant*>& faults) {
    for (const Mutant* mutant : faults) engines_.push_back(mutant->make());
  }

  Profile profile() const override { return sound_.profile(); }
  RawBoard board() const override { return wrong_ != nullptr ? wrong_->board() : sound_.board(); }
  void answer(const Step& step, Reply& reply) override {
    if (step.setup) wrong_ = nullptr;
    ask(wrong_ != nullptr ? *wrong_ : sound_, step, reply);
    for (const std::unique_ptr<Engine>& engine : engines_) {
      if (wrong_ != nullptr) return;
      Reply own;
      ask(*engine, step, own);
      if (difference(step.verb, reply, own) == nullptr) continue;
      wrong_ = engine.get();
      reply = own;
    }
  }

 private:
  mutants::SoundEngine sound_;
  std::vector<std::unique_ptr<Engine>> engines_;
  Engine* wrong_ = nullptr;
};

TEST(Grouping, OneFaultIsOneFinding) {
  int faults = 0;
  int single = 0;
  for (const Mutant& mutant : rulebook().mutants) {
    std::vector<Finding> findings = undiagnosed_findings(mutant.make, "8x8");
    if (findings.empty()) findings = undiagnosed_findings(mutant.make, "9x9-boxes");
    faults += findings.empty() ? 0 : 1;
    single += findings.size() == 1 ? 1 : 0;
    for (const Finding& finding : findings.size() > 1 ? findings : std::vector<Finding>()) {
      std::cout << mutant.name << ": " << finding.law->name << " (" << finding.symptom << "). "
                << finding.explanation.sentence() << '\n';
    }
  }
  std::cout << single << " of " << faults << " faults are one finding\n";
  EXPECT_GE(100 * single, 95 * faults);
}

/// Faults are independent if none goes wrong on the smallest case of another.
TEST(Grouping, ThreeIndependentFaultsAreAllReported) {
  std::vector<std::pair<const Mutant*, Case>> smallest;
  for (const Mutant& mutant : rulebook().mutants) {
    if (mutant.deals()) continue;
    const std::vector<Finding> findings = undiagnosed_findings(mutant.make, "8x8");
    if (!findings.empty() && !findings.front().flaky)
      smallest.emplace_back(&mutant, findings.front().script);
  }
  constexpr int triples = 100;
  int whole = 0;
  Choices choices(1, 0);
  for (int tried = 0; tried < triples;) {
    const std::array chosen{choices.pick(smallest), choices.pick(smallest), choices.pick(smallest)};
    int overlaps = 0;
    for (const auto& [mutant, unused] : chosen) {
      for (const auto& [other, script] : chosen) overlaps += fails_on(*mutant, script) ? 1 : 0;
    }
    if (overlaps != 3) continue;
    ++tried;
    const std::vector<const Mutant*> faults{chosen[0].first, chosen[1].first, chosen[2].first};
    const std::vector<Finding> findings =
        undiagnosed_findings([&] { return std::make_unique<SeveralFaults>(faults); }, "8x8");
    const auto lost = std::ranges::find_if(faults, [&](const Mutant* mutant) {
      return std::ranges::none_of(
          findings, [&](const Finding& finding) { return fails_on(*mutant, finding.script); });
    });
    if (lost == faults.end() && findings.size() >= 3) {
      ++whole;
    } else {
      std::cout << faults[0]->name << ", " << faults[1]->name << ", " << faults[2]->name
                << ": lost " << (lost == faults.end() ? "one" : (*lost)->name) << '\n';
    }
  }
  std::cout << whole << " of " << triples << " triples are reported whole\n";
  EXPECT_GE(100 * whole, 90 * triples);
}

TEST(Explanation, SaysWhatTheFaultNeeds) {
  for (const auto& [mutant, rules, sentence] : std::vector<std::array<std::string, 3>>{
           {"rows-before-columns", "8x8",
            "It happens only when a row and a column complete together: anywhere, with any piece."},
           {"last-box-missed", "9x9-boxes",
            "It happens only when the box at rows 6-8, columns 6-8 completes: with any piece."},
           {"last-column-refused", "10x10",
            "It happens only when the piece has a cell in column 9: with any piece."},
           {"no-collisions", "8x8", "It happens anywhere, with any piece."}}) {
    const std::vector<Finding> findings = undiagnosed_findings(mutant_named(mutant).make, rules);
    ASSERT_EQ(findings.size(), 1U) << mutant;
    EXPECT_EQ(findings.front().explanation.sentence(), sentence) << mutant;
  }
}

}  // namespace
}  // namespace gridlaw
