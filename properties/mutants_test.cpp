// The proof that the laws and generators catch faults, and that reports name them.
#include "properties/mutants/mutants.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <ranges>
#include <set>

#include "harness/report/text.hpp"
#include "harness/search/search.hpp"
#include "harness/subject/reference_engine.hpp"
#include "harness/subject/whole_game.hpp"
#include "properties/built_in.hpp"
#include "properties/generators/generate.hpp"
#include "properties/mutants/hunt.hpp"
#include "properties/mutants/sound_engine.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw {
namespace {

using testing::IsEmpty;

Report check(const EngineFactory& make, const std::vector<std::string>& rules, std::uint64_t cases,
             const Rulebook& book = rulebook()) {
  return search(book, [&] { return local_subject(make); }, {.cases = cases, .rules = rules});
}

Report check_undiagnosed(const EngineFactory& make, const std::string& rules) {
  Rulebook book = rulebook();
  book.mutants = {};
  return check(make, {rules}, 1500, book);
}

TEST(Mutants, GiveUpASearchThatWouldNotEnd) {
  const Rules rules(32, 32);
  const RawShape cell(Shape{{0, 0}});
  const Case script{{load_step({rules, rules.empty_board()}),
                     {.verb = Verb::perft, .shapes = {cell, cell}},
                     {.verb = Verb::perft, .shapes = {cell, cell, cell, cell}}}};
  const Transcript replies = local_subject(mutants::make<mutants::SoundEngine>)->run_one(script);
  EXPECT_EQ(replies[1].nodes, 1024U * 1023);
  EXPECT_EQ(replies[2].answer, Answer::skip);
}

TEST(Mutants, TheirBaseIsSound) {
  const Report report = check(mutants::make<mutants::SoundEngine>, {}, 10'000);
  EXPECT_THAT(report.findings, IsEmpty()) << report_text(report, {});
}

TEST(Mutants, EachIsCaughtOnTwentySeedsWithoutTheReference) {
  const Offer offer(full_profile({}));
  ASSERT_GE(rulebook().mutants.size(), 50U);
  for (const Mutant& mutant : rulebook().mutants) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
      const mutants::Catch result = mutants::hunt(
          rulebook(), offer, mutant, {generate, play_game, seed, default_cases(offer.profile())});
      EXPECT_TRUE(result.cases_without_reference) << mutant.name << " survives seed " << seed;
    }
  }
}

TEST(Mutants, EveryLawCatchesOne) {
  const Offer offer(narrowed(full_profile({}), {"8x8"}));
  Judge judge(rulebook(), offer, laws_named(rulebook()));
  const std::vector<std::uint64_t>& broken = judge.tally().broken;
  Transcript transcript;
  for (std::uint64_t number = 0; number < 2000; ++number) {
    Choices choices(1, number);
    const Case generated = generate(offer, choices);
    if (generated.steps.size() > 8) continue;  // Short ones are enough, and far quicker.
    const Case script = with_expectations(generated);
    for (const Mutant& mutant : rulebook().mutants) {
      transcribe(*mutant.make(), script, transcript);
      judge.violations(script, transcript);
    }
  }
  std::vector<std::uint64_t> caught = broken;
  for (const Mutant& mutant : rulebook().mutants | std::views::filter(&Mutant::deals)) {
    const auto dealt = mutants::hunt(rulebook(), offer, mutant, {generate, play_game, 1, 600});
    std::ranges::transform(caught, dealt.broken, caught.begin(), std::plus());
  }
  for (std::size_t law = 0; law < caught.size(); ++law)
    EXPECT_GT(caught[law], 0U) << rulebook().laws[law].name;
}

TEST(Mutants, SoundGamesOfEveryVariantRaiseNoAlarm) {
  for (const Variant& variant : std::vector<Variant>{{.tray_size = 1},
                                                     {.tray_size = 5},
                                                     {.refills_each_move = true},
                                                     {.rotation = true},
                                                     {.misses = 2},
                                                     {.deals = Promise::each_fits},
                                                     {.deals = Promise::solvable},
                                                     {.tray_size = 2,
                                                      .refills_each_move = true,
                                                      .rotation = true,
                                                      .misses = 1,
                                                      .deals = Promise::one_fits}}) {
    const auto make = [&] {
      return std::make_unique<WholeGame>(std::make_unique<ReferenceEngine>(), variant);
    };
    const Report report =
        check(make, {"8x8", "woodoku"}, make()->profile().offers(Verb::load) ? 2000 : 60);
    EXPECT_EQ(report.verdict(), "PASSED: no findings") << report_text(report, {});
  }
}

TEST(Mutants, HaveDistinctNames) {
  std::set<std::string_view> names;
  for (const Mutant& mutant : rulebook().mutants)
    EXPECT_TRUE(names.insert(mutant.name).second) << mutant.name;
}

struct Headline {
  const char* mutant;
  const char* rules;
  const char* law;
  std::size_t steps;  ///< Of the shrunk case, and the cells occupied at its start.
  int cells;
};

class OneFault : public testing::TestWithParam<Headline> {};

TEST_P(OneFault, IsOneDiagnosedFindingOnTheSmallestBoard) {
  const Headline& expected = GetParam();
  const Report report = check(mutant_named(expected.mutant).make, {expected.rules}, 1500);
  SCOPED_TRACE(report_text(report, {}));
  ASSERT_EQ(report.findings.size(), 1U);
  const Finding& finding = report.findings.front();
  EXPECT_EQ(finding.law->name, expected.law);
  EXPECT_EQ(finding.mutant, &mutant_named(expected.mutant));
  EXPECT_EQ(finding.script.steps.size() - 1, expected.steps);
  EXPECT_EQ(finding.script.setup().board.board().count(), expected.cells);
}

TEST_P(OneFault, IsStillOneFindingWhenNoMutantHasIt) {
  const Report report = check_undiagnosed(mutant_named(GetParam().mutant).make, GetParam().rules);
  ASSERT_EQ(report.findings.size(), 1U) << report_text(report, {});
  EXPECT_EQ(report.findings.front().diagnosis(), "");
}

INSTANTIATE_TEST_SUITE_P(
    Mutant, OneFault,
    testing::Values(Headline{"rows-before-columns", "8x8", "clears-complete-lines", 1, 14},
                    Headline{"half-written", "8x8", "rejection-changes-nothing", 1, 0},
                    Headline{"last-column-refused", "10x10", "legal-accepted", 1, 0},
                    Headline{"partial-overlap", "8x8", "no-overlap", 1, 1},
                    Headline{"last-box-missed", "9x9-boxes", "clears-complete-lines", 1, 8},
                    Headline{"skips-occupied-anchors", "8x8", "all-anchors", 1, 1},
                    Headline{"hover-erases", "8x8", "read-only", 1, 1},
                    Headline{"twins-both-spent", "8x8", "tray", 2, 0},
                    Headline{"undo-keeps-clear", "8x8", "undo", 2, 7},
                    Headline{"history-outlives-load", "8x8", "undo", 3, 0},
                    Headline{"sums-wrap", "8x8", "no-wrap", 1, 0}),
    [](const testing::TestParamInfo<Headline>& each) {
      std::string name = each.param.mutant;
      std::ranges::replace(name, '-', '_');
      return name;
    });

TEST(Explanation, SaysWhatTheFaultNeeds) {
  for (const auto& [mutant, rules, sentence] : std::vector<std::array<std::string, 3>>{
           {"rows-before-columns", "8x8",
            "It happens only when a row and a column complete together, and then anywhere, with "
            "any piece."},
           {"last-box-missed", "9x9-boxes",
            "It happens only when the box at rows 6-8, columns 6-8 completes, and then with any "
            "piece."},
           {"last-column-refused", "10x10",
            "It happens only when the piece has a cell in column 9, and then with any piece."},
           {"rejection-ends-streak", "8x8",
            "It happens only when a line completes and an earlier move cleared and an earlier move "
            "was rejected, and then anywhere."},
           {"no-collisions", "8x8", "It happens anywhere, with any piece."}}) {
    const auto findings = check_undiagnosed(mutant_named(mutant).make, rules).findings;
    ASSERT_FALSE(findings.empty()) << mutant;
    EXPECT_EQ(findings.front().explanation.sentence(), sentence) << mutant;
  }
}

TEST(Diagnosis, NamesTheRulesThatAnEnginePlaysBy) {
  const Report report = check(mutant_named("boxes-undeclared").make, {"9x9"}, 500);
  ASSERT_FALSE(report.findings.empty());
  EXPECT_EQ(report.findings.front().diagnosis(),
            "The engine plays by 9x9-boxes rules, but declares 9x9.");
}

TEST(Diagnosis, IsNotTakenFromAFaultThatOnlyLooksAlikeFromAfar) {
  // A validator that overlooks collisions also never finds the game over.
  std::vector<Mutant> others;
  for (const char* name : {"no-collisions", "only-first-cell-checked", "overhang-anywhere"})
    others.push_back(mutant_named(name));
  Rulebook book = rulebook();
  book.mutants = others;
  const Report report = check(mutant_named("never-over").make, {"8x8"}, 500, book);
  ASSERT_EQ(report.findings.size(), 1U);
  EXPECT_EQ(report.findings.front().diagnosis(), "");
}

/// Both break `clears-complete-lines`, and only one is a known mutant's.
struct TwoClearFaults : mutants::SoundEngine {
  bool is_complete(const Board& board, const Line& line) override {
    return (line.kind != Kind::row || line.index != 5) && SoundEngine::is_complete(board, line);
  }
  void wipe(Board& board, const Line& line) override {
    SoundEngine::wipe(board,
                      line.kind == Kind::column ? Line{line.kind, 0, line.corner, {7, 1}} : line);
  }
};

TEST(Explanation, KeepsARareFaultApartFromACommonOneUnderTheSameLaw) {
  const Report report = check_undiagnosed(mutants::make<TwoClearFaults>, "8x8");
  std::vector<std::string> needs;
  for (const Finding& finding : report.findings) {
    for (const Condition& need : finding.explanation.needs) needs.push_back(need.name);
  }
  EXPECT_THAT(needs, testing::UnorderedElementsAre("column", "row=5")) << report_text(report, {});
}

TEST(Diagnosis, KeepsApartTwoFaultsThatBreakOneLaw) {
  const Report report = check(mutants::make<TwoClearFaults>, {"8x8"}, 1500);
  std::vector<std::string> diagnoses(report.findings.size());
  std::ranges::transform(report.findings, diagnoses.begin(), &Finding::diagnosis);
  EXPECT_THAT(diagnoses, testing::UnorderedElementsAre(
                             "", "The engine leaves the last cell of a cleared column."))
      << report_text(report, {});
}

}  // namespace
}  // namespace gridlaw
