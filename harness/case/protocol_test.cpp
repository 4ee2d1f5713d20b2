#include "harness/case/protocol.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "harness/case/hello.hpp"
#include "harness/support/errors.hpp"

namespace gridlaw {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Reply parsed(std::string_view body, Verb verb, const Step& game) {
  Reply reply;
  protocol::parse_reply(body, verb, game, reply);
  return reply;
}

TEST(Protocol, WritesEachArgumentOfARequest) {
  for (const auto& [step, text] : std::vector<std::pair<Step, std::string>>{
           {load_step({Rules(2, 2), RawBoard::parse("#./..")}), "load 2x2 #./.."},
           {new_game_step(Rules(9, 9, true), 7), "new 9x9-boxes 7"},
           {{Verb::play, RawShape(Shape{{0, 0}, {0, 1}}), {-1, 0.5}}, "play 0,0;0,1 -1 0.5"},
           {{.verb = Verb::act, .action = "bomb", .seed = 9}, "act bomb 9"}}) {
    std::string request;
    protocol::append_request(request, step);
    EXPECT_EQ(request, text);
  }
}

TEST(Protocol, ReadsADealtGamesReplyWithItsKeysInAnyOrder) {
  const Reply reply = parsed("yes score=12 new-key=1 tray=0,0|0,0;1,0 board=*./.# broken=coins",
                             Verb::play, new_game_step(Rules(2, 2), 1));
  EXPECT_EQ(reply.answer, Answer::yes);
  EXPECT_EQ(reply.score, 12);
  EXPECT_EQ(reply.tray->size(), 2U);
  EXPECT_EQ(reply.board.lasting()->count(), 1);
  EXPECT_EQ(reply.remarks->broken, "coins");
}

TEST(Protocol, NamesWhatAReplyLacks) {
  const Step game = new_game_step(Rules(2, 2), 1);
  EXPECT_THAT([&] { parsed("yes board=../..", Verb::play, game); },
              ThrowsMessage<InputError>(HasSubstr("tray")));
  EXPECT_THAT([&] { parsed("yes board=../.. tray=-", Verb::hint, game); },
              ThrowsMessage<InputError>(HasSubstr("shape")));
}

TEST(Hello, RefusesASlipForAKeyAndAllowsAHelper) {
  const std::string hello =
      "ok protocol=1 rules=8x8 verbs=can known=load,board,can,play keys=load,";
  EXPECT_NO_THROW(protocol::parse_hello(hello + "board,can,toMatrix"));
  for (const char* slip : {"move", "paly", "Play"})
    EXPECT_ANY_THROW(protocol::parse_hello(hello + slip)) << slip;
}

TEST(Formula, HasEveryVariableAndRoundsHalvesUp) {
  MoveFacts move{};
  std::tie(move.cells, move.lines, move.cleared, move.streak, move.streak_lines) =
      std::tuple(4, 2, 15, 3, 5);
  EXPECT_EQ(Formula::parse("1010").points(move), 34);
  EXPECT_EQ(Formula::parse("lines>1 ? cleared*min(streak,2) : 0").points(move), 30);
  EXPECT_EQ(Formula::parse("round(streak_lines/2) + floor(streak/2) + 9*emptied").points(move), 4);
}

TEST(Formula, IsRefusedByPosition) {
  EXPECT_THAT([] { Formula::parse("cells+10*lnes"); },
              ThrowsMessage<InputError>(testing::AllOf(HasSubstr("lnes"), HasSubstr("10"))));
  EXPECT_THROW(Formula::parse(std::string(1001, '1')), InputError);
}

}  // namespace
}  // namespace gridlaw
