// Every law as a RapidCheck property of every built-in engine.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <sstream>

#include "harness/case/case_file.hpp"
#include "harness/judge/judge.hpp"
#include "harness/subject/recording.hpp"
#include "harness/subject/whole_game.hpp"
#include "harness/triage/shrink/simplifier.hpp"
#include "properties/built_in.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw {

void showValue(const Case& script, std::ostream& out) { out << format_case(script); }

namespace {

/// Everything that the shrinker would try next.
class Candidates final : public Simplifier {
 public:
  using Simplifier::Simplifier;

  std::vector<Case> all;

 private:
  bool wants(Case& candidate) override {
    all.push_back(candidate);
    return false;
  }
};

/// Expands a seed and shrinks the case itself: container generators are slower, and their minima
/// differ from run to run.
rc::Gen<Case> cases(const Offer& offer, Subject& subject) {
  return [&](rc::Random random, int /*size*/) {
    const std::uint64_t seed = random.next();
    Choices choices(seed, random.next() >> 32);
    const bool dealt = offer.profile().offers(Verb::new_game) && seed % 32 == 0;
    return rc::shrinkable::shrinkRecur(dealt ? rulebook().play(offer, choices, subject).script
                                             : rulebook().generate(offer, choices),
                                       [&offer](const Case& script) {
                                         Candidates candidates(offer, script);
                                         for (std::size_t last = 1; last + 1 < script.steps.size();
                                              ++last)
                                           candidates.attempt(up_to(script, last));
                                         candidates.round();
                                         return rc::seq::fromContainer(std::move(candidates.all));
                                       });
  };
}

struct Verdict {
  std::string failure;  ///< Empty if the law held.
  std::optional<Case> smallest;
  std::uint64_t checked;
};

Verdict hold_to(const Law& law, const EngineFactory& make,
                const std::vector<std::string>& rules = {}) {
  const std::unique_ptr<Subject> subject = local_subject(make);
  const Offer offer(narrowed(subject->profile(), rules));
  Judge judge(rulebook(), offer, {&law});
  Verdict verdict{};
  rc::detail::TestParams params;
  params.seed = 1;
  params.maxSuccess = 1500;
  const auto property = [&] {
    Case written = *cases(offer, *subject);
    if (law.name == "expect") written = expecting(written, right_replies(offer, written));
    const auto [script, transcript] = run_case(offer, *subject, written);
    for (const Violation& violation : judge.violations(script, transcript)) {
      verdict.smallest = script;
      RC_FAIL(violation.detail);
    }
  };
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  if (!result.is<rc::detail::SuccessResult>()) {
    std::ostringstream text;
    rc::detail::printResultMessage(result, text);
    verdict.failure = text.str();
  }
  verdict.checked = judge.tally().checked[&law - rulebook().laws.data()];
  return verdict;
}

class Holds : public testing::TestWithParam<Law> {};

TEST_P(Holds, ForEveryBuiltInEngine) {
  const Law& law = *std::ranges::find(rulebook().laws, GetParam().name, &Law::name);
  std::vector<BuiltIn> engines = built_in_engines();
  engines.push_back({"promising", "", [] {
                       return std::make_unique<WholeGame>(std::make_unique<ReferenceEngine>(),
                                                          Variant{.deals = Promise::solvable});
                     }});
  std::uint64_t checked = 0;
  for (const BuiltIn& engine : engines) {
    const Verdict verdict = hold_to(law, engine.make);
    EXPECT_EQ(verdict.failure, "") << engine.name;
    checked += verdict.checked;
  }
  // An engine speaks of its own invariants only when one breaks.
  EXPECT_EQ(checked > 0, law.kind != Law::Kind::authors) << "whether a case reached the law";
}

INSTANTIATE_TEST_SUITE_P(Law, Holds,
                         testing::ValuesIn(rulebook().laws.begin(), rulebook().laws.end()),
                         [](const testing::TestParamInfo<Law>& each) {
                           std::string name(each.param.name);
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

TEST(Property, FailsForAMutantAndShrinksToABareCross) {
  const Law& law = *laws_named(rulebook(), {"clears-complete-lines"}).front();
  const Verdict verdict = hold_to(law, mutant_named("rows-before-columns").make, {"8x8"});
  ASSERT_NE(verdict.failure, "");
  EXPECT_EQ(verdict.smallest->steps.size(), 2U);
  const Case& smallest = *verdict.smallest;
  EXPECT_EQ(smallest.setup().board.board().count() + smallest.steps.back().shape.size(), 15U);
}

}  // namespace
}  // namespace gridlaw
