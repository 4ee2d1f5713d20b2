// Shrinking and triage, with a law and an engine small enough to see through.
#include "harness/triage/triage.hpp"

#include <gtest/gtest.h>

#include "harness/subject/reference_engine.hpp"

namespace gridlaw {
namespace {

constexpr Law answers_rightly[] = {{"answers",
                                    "all",
                                    "Legal moves are accepted.",
                                    {Verb::can, Verb::play},
                                    [](const AnsweredStep& step) {
                                      return step.accepted == step.effect.legal()
                                                 ? Ruling::held()
                                                 : Ruling::broken("Refused.");
                                    }}};

/// Refuses a piece of at least three cells in row 5, or one move in so many.
class Picky final : public Engine {
 public:
  explicit Picky(int period) : period_(period) {}

  Profile profile() const override { return narrowed(sound_.profile(), {"8x8"}); }
  RawBoard board() const override { return sound_.board(); }
  void answer(const Step& step, Reply& reply) override {
    static int asked = 0;
    const bool moves = verbs::with_anchor.has(step.verb);
    if (moves &&
        (period_ > 0 ? ++asked % period_ == 0 : step.shape.size() >= 3 && step.at.row == 5)) {
      reply.answer = Answer::no;
    } else {
      sound_.answer(step, reply);
    }
  }

 private:
  ReferenceEngine sound_;
  int period_;
};

std::vector<Finding> triaged(int period, int sightings) {
  const Rulebook book{.laws = answers_rightly};
  const auto make = [=] { return local_subject([=] { return std::make_unique<Picky>(period); }); };
  Trial trial(book, make()->profile(), laws_named(book), make);
  Triage triage(trial, {});
  const RawShape square(Shape{{0, 0}, {0, 1}, {1, 0}, {1, 1}});
  const Rules rules(8, 8);
  const Case script{{load_step({rules, rules.empty_board()}),
                     {Verb::play, square, Cell{0, 0}},
                     {Verb::play, square, Cell{5, 4}}}};
  while (sightings > 0) {
    for (const Failure& failure : trial.failures(script)) {
      triage.add({failure.script, failure.transcript, failure.violation});
      --sightings;
    }
  }
  return triage.findings();
}

TEST(Triage, ShrinksToWhatTheFaultNeedsAndCountsRepeatsAsOne) {
  const std::vector<Finding> findings = triaged(0, 3);
  ASSERT_EQ(findings.size(), 1U);
  const Finding& finding = findings.front();
  EXPECT_EQ(finding.sightings, 3U);
  EXPECT_TRUE(finding.confirmed);
  ASSERT_EQ(finding.script.steps.size(), 2U);
  EXPECT_EQ(finding.script.setup().board.board().count(), 0);
  EXPECT_EQ(finding.script.steps.back().shape.size(), 3U);
  EXPECT_EQ(finding.script.steps.back().at, RawCell(5, 0));
}

TEST(Triage, CallsWhatWillNotRecurFlaky) {
  const std::vector<Finding> findings = triaged(1000, 1);
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_TRUE(findings.front().flaky);
}

}  // namespace
}  // namespace gridlaw
