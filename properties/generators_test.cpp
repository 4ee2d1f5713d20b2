#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>
#include <tuple>

#include "harness/case/case_file.hpp"
#include "harness/search/search.hpp"
#include "harness/subject/reference_engine.hpp"
#include "properties/built_in.hpp"
#include "properties/generators/generate.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw {
namespace {

using testing::Contains;
using testing::IsEmpty;

std::vector<Profile> varied_profiles() {
  std::vector<Profile> all;
  const auto add = [&](Verbs verbs, std::vector<Rules> rules) -> Profile& {
    return all.emplace_back(Profile{.rules = std::move(rules), .verbs = verbs | Verbs{Verb::load}});
  };
  all.push_back(full_profile({}));
  add({Verb::can}, {{8, 8}});
  add({Verb::play}, {{10, 10}}).validates = false;
  add({Verb::can, Verb::place, Verb::clear}, {{9, 9, true}});
  add({Verb::play, Verb::tray, Verb::over}, {{8, 8}}).over_after_play = true;
  add(verbs::of_loaded_games, {{8, 8}}).validates = false;
  add(verbs::of_loaded_games, {{9, 9, true}}).own_pieces[{9, 9, true}] =
      preset_for({10, 10}).pieces;
  return all;
}

TEST(Generators, SendOnlyWhatTheEngineWelcomesAndReachEverySituation) {
  for (const Profile& profile : varied_profiles()) {
    const Offer offer(profile);
    const Laws laws = laws_named(rulebook());
    Judge judge(rulebook(), offer, laws);
    ReferenceEngine reference;
    Transcript transcript;
    for (std::uint64_t number = 0; number < 3000; ++number) {
      Choices choices(7, number);
      const Case script = generate(offer, choices);
      ASSERT_TRUE(is_welcome(offer, script)) << format_case(script);
      transcribe(reference, script, transcript);
      ASSERT_THAT(judge.violations(script, transcript), IsEmpty()) << format_case(script);
    }
    Report report{.profile = profile};
    report.take(judge.tally(), rulebook(), laws);
    for (const auto& [situation, reached] : report.situations)
      EXPECT_GT(reached, 0U) << situation->name << " under " << rules_text(profile);
  }
}

/// How often each situation came up in so many games of the reference, by name.
std::map<std::string_view, std::uint64_t> reached_by(const Player& play, std::uint64_t games) {
  const std::unique_ptr<Subject> subject = local_subject(find_built_in("reference"));
  const Offer offer(narrowed(subject->profile(), {"8x8"}));
  Judge judge(rulebook(), offer, laws_named(rulebook()));
  for (std::uint64_t number = 0; number < games; ++number) {
    Choices choices(7, number);
    const auto [script, transcript] = play(offer, choices, *subject);
    EXPECT_THAT(judge.violations(script, transcript), IsEmpty()) << format_case(script);
  }
  std::map<std::string_view, std::uint64_t> reached;
  for (std::size_t i = 0; const Situation& situation : rulebook().situations)
    reached[situation.name] = judge.tally().reached[i++];
  return reached;
}

TEST(Generators, VaryALeadIntoOtherCasesThatTheEngineWelcomes) {
  const std::unique_ptr<Subject> subject = local_subject(find_built_in("reference"));
  const Offer offer(subject->profile());
  Judge judge(rulebook(), offer, laws_named(rulebook()));
  const auto is_players = [&](const Case& script) {
    return severity_of(offer, script, script.steps.size() - 1) == Severity::rule;
  };
  int varied = 0;
  int changed = 0;
  for (std::uint64_t number = 0; number < 200; ++number) {
    Choices choices(7, number);
    const Case lead =
        number % 4 == 0 ? play_game(offer, choices, *subject).script : generate(offer, choices);
    if (!is_players(lead)) continue;
    const auto [script, transcript] = vary(offer, lead, number, *subject);
    ASSERT_TRUE(is_welcome(offer, script)) << format_case(script);
    ASSERT_THAT(judge.violations(script, transcript), IsEmpty()) << format_case(script);
    ++varied;
    changed += format_case(script) != format_case(lead) ? 1 : 0;
  }
  EXPECT_GT(changed, 3 * varied / 4);
}

TEST(Generators, SteerDealtGamesFurtherThanRandomPlay) {
  const auto steered = reached_by(play_game, 200);
  const auto random = reached_by(play_randomly, 200);
  for (const char* name : {"crossing-lines", "streak-of-three", "board-emptied", "hundredth-move",
                           "reopen-mid-streak", "move-during-a-clear", "restart-after-the-end"})
    EXPECT_GT(steered.at(name), 5 * random.at(name)) << name;
  EXPECT_GT(steered.at("last-piece-barely-fits"), 0U);
}

/// scripts/toolchains holds other compilers to the same. It changes whenever a generator does.
TEST(Generators, MakeTheSameCasesWithEveryCompiler) {
  const std::unique_ptr<Subject> subject = local_subject(find_built_in("reference"));
  const Offer offer(subject->profile());
  std::string all;
  for (std::uint64_t number = 0; number < 1000; ++number) {
    Choices choices(1, number);
    all += format_case(number % 50 == 0 ? play_game(offer, choices, *subject).script
                                        : generate(offer, choices));
  }
  EXPECT_EQ(fingerprint(all), 254743355U);
}

TEST(Generators, CopeWithEveryRuleSetAndWithOddCatalogues) {
  std::vector<Profile> profiles;
  for (const Rules& rules : varied_rules())
    profiles.push_back(narrowed(full_profile({}), {rules.name()}));
  for (const Shape& only : {Shape{{0, 0}}, Shape{{-1, -1}, {1, 1}}, Shape{{0, 0}, {0, 20}}}) {
    profiles.push_back(narrowed(full_profile({}), {"8x8"}));
    profiles.back().own_pieces[{8, 8}] = {only};
  }
  for (const Profile& profile : profiles) {
    const Offer offer(profile);
    for (std::uint64_t number = 0; number < 500; ++number) {
      Choices choices(3, number);
      const Case script = generate(offer, choices);
      ASSERT_TRUE(is_welcome(offer, script)) << format_case(script);
    }
  }
}

TEST(Generators, PlayEveryPieceAtEveryAnchorInADefaultRun) {
  const Offer offer(full_profile({}));
  std::set<std::tuple<Rules, std::string, Cell>> played;
  for (std::uint64_t number = 0; number < default_cases(offer.profile()); ++number) {
    Choices choices(1, number);
    const Case script = generate(offer, choices);
    for (const Step& step : script.steps) {
      if (step.verb == Verb::load && &step != script.steps.data()) break;
      const bool moves = verbs::with_anchor.has(step.verb) && step.verb != Verb::can;
      if (moves && step.at.exact())
        played.emplace(script.setup().rules, step.shape.text(), *step.at.exact());
    }
  }
  for (const Rules& rules : standard_rules()) {
    for (const RawShape& piece : offer.catalogue(rules).pieces()) {
      for (const Cell anchor : masks::anchors(rules.empty_board(), piece))
        ASSERT_TRUE(played.contains({rules, piece.text(), anchor}))
            << rules.name() << " " << piece.text();
    }
  }
}

TEST(Generators, LeaveOnlyOnePlaceForEverySlotAndCell) {
  const Offer offer(narrowed(full_profile({}), {"8x8"}));
  std::set<std::pair<std::size_t, Cell>> seen;
  for (std::uint64_t number = 0; number < default_cases(offer.profile()); ++number) {
    Choices choices(1, number);
    GameModel model(offer);
    for (const Step& step : generate(offer, choices).steps) {
      model.apply(step);
      if (step.verb != Verb::over || masks::count_anchors(model.board(), model.tray()) != 1)
        continue;
      for (std::size_t slot = 0; slot < model.tray().size(); ++slot) {
        const RawShape& piece = model.tray()[slot];
        for (const Cell at : masks::anchors(model.board(), piece)) {
          for (const Cell offset : piece.cells())
            seen.insert({slot, {at.row + offset.row, at.col + offset.col}});
        }
      }
    }
  }
  EXPECT_EQ(seen.size(), 3U * 64);
}

TEST(Enumeration, CountsEveryPositionWithinItsBound) {
  Profile profile = full_profile({});
  for (int rows = 1; rows <= 6; ++rows) {
    for (int cols = 1; cols <= 6; ++cols) profile.own_pieces[{rows, cols}] = {{{0, 0}}};
  }
  const Offer offer(profile);
  const Enumeration all = enumerate(offer, 10'000);
  // Without a complete line: the empty board of each of 11 strips, 7 of 2x2, and 25 of 2x3 and 3x2.
  ASSERT_EQ(all.size, 11U + 7 + 25 + 25);
  std::set<std::string> boards;
  for (std::uint64_t index = 0; index < all.size; ++index)
    boards.insert(all.make(offer, index).setup().board.text());
  EXPECT_EQ(boards.size(), all.size);
  EXPECT_THAT(boards, Contains("##./..#"));
}

}  // namespace
}  // namespace gridlaw
