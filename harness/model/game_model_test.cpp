#include "harness/model/game_model.hpp"

#include <gtest/gtest.h>

#include "harness/model/admission.hpp"

namespace gridlaw {
namespace {

RawShape bar(int length) {
  Shape cells;
  for (int col = 0; col < length; ++col) cells.push_back({0, col});
  return RawShape(cells);
}

Step play(int length, int row, int col) { return {Verb::play, bar(length), Cell{row, col}}; }

GameModel after(const Offer& offer, const std::vector<Step>& steps) {
  GameModel model(offer);
  model.apply(load_step({Rules(3, 3), RawBoard::parse("##./.../...")}));
  for (const Step& step : steps) model.apply(step);
  return model;
}

TEST(GameModel, ARejectedMoveKeepsTheStreakAndAnIdleOneEndsIt) {
  const Offer offer(full_profile({}));
  EXPECT_EQ(after(offer, {play(1, 0, 2), play(3, 1, 0)}).streak(), 2);
  EXPECT_EQ(after(offer, {play(1, 0, 2), play(3, 1, 1)}).streak(), 1);
  EXPECT_EQ(after(offer, {play(1, 0, 2), play(2, 1, 1)}).streak(), 0);
}

TEST(GameModel, AStreakSurvivesAsManyMissesAsAreDeclared) {
  Profile profile = full_profile({});
  profile.variant.misses = 1;
  const Offer offer(profile);
  EXPECT_EQ(after(offer, {play(1, 0, 2), play(1, 1, 1)}).streak(), 1);
  EXPECT_EQ(after(offer, {play(1, 0, 2), play(1, 1, 1), play(1, 2, 2)}).streak(), 0);
}

TEST(GameModel, HurriesOnlyAGameThatCouldRefuseTheNextMove) {
  for (const bool validates : {true, false}) {
    const Offer offer({.verbs = Verbs::all(), .validates = validates});
    Step start = new_game_step(Rules(3, 3), 1, {});
    start.seen = std::make_shared<const Reply>(
        Reply{{.tray = std::vector{bar(1)}}, Answer::ok, Board(3, 3)});
    EXPECT_EQ(after(offer, {start}).welcomes({Verb::hurry, bar(1), Cell{0, 0}}), validates);
  }
}

TEST(GameModel, UndoBringsBackTheClearedLineAndThePiece) {
  const Offer offer(full_profile({}));
  const Step tray{.verb = Verb::tray, .shapes = {bar(1), bar(2)}};
  const GameModel model = after(offer, {tray, play(1, 0, 2), {Verb::undo}});
  EXPECT_EQ(RawBoard(model.board()).text(), "##./.../...");
  EXPECT_EQ(model.tray(), tray.shapes);
}

TEST(GameModel, RefusesAPieceThatIsNotInTheTray) {
  const Offer offer(full_profile({}));
  const GameModel model = after(offer, {{.verb = Verb::tray, .shapes = {bar(2)}}});
  EXPECT_TRUE(model.welcomes(play(2, 1, 0)));
  EXPECT_FALSE(model.welcomes(play(1, 1, 0)));
}

TEST(Severity, IsRuleUpToTheFirstStepThatNoPlayerCanMake) {
  const Offer offer(full_profile({}));
  const Rules rules(8, 8);
  const Case script{{load_step({rules, rules.empty_board()}), play(2, 0, 7), play(0, 0, 0)}};
  EXPECT_EQ(severity_of(offer, script, 1), Severity::rule);
  EXPECT_EQ(severity_of(offer, script, 2), Severity::robustness);
}

}  // namespace
}  // namespace gridlaw
