#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <climits>
#include <cmath>
#include <stdexcept>

#include <gridlaw/notation.hpp>
#include <gridlaw/pointer.hpp>
#include <gridlaw/presets.hpp>
#include <gridlaw/scoring.hpp>

namespace gridlaw {
namespace {

auto refuses(const std::string& cause) {
  return testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause));
}

TEST(Board, HoldsTheLastCellOfTheLargestSize) {
  Board board(32, 32);
  board.set(31, 31);
  EXPECT_EQ(occupied_cells(board), (Shape{{31, 31}}));
  EXPECT_EQ(board.full_row(), 0xffffffffU);
}

TEST(Board, DropsBitsPastItsLastColumn) {
  Board board(1, 3);
  board.set_row_bits(0, 0xff);
  EXPECT_EQ(board, parse_board("###"));
  EXPECT_EQ(board.count(), 3);
}

TEST(Board, RefusesSizesPastTheLimit) {
  for (const Cell size : {Cell{0, 1}, {1, 0}, {33, 1}, {1, 33}}) {
    EXPECT_THAT([&] { return Board(size.row, size.col); }, refuses("32x32"));
  }
}

TEST(Notation, BoardsSurviveARoundTrip) {
  EXPECT_EQ(to_text(parse_board("#../.#.")), "#../.#.");
  EXPECT_THAT(to_rows(parse_board("#../.#.")), testing::ElementsAre("#..", ".#."));
  EXPECT_EQ(to_text(Board()), "");
}

TEST(Notation, BadDrawingsNameTheirCause) {
  EXPECT_THAT([] { parse_board(""); }, refuses("empty"));
  EXPECT_THAT([] { parse_board("../."); }, refuses("row 1 has 1 cells, but row 0 has 2"));
  EXPECT_THAT([] { parse_board("../.x"); }, refuses("row 1, column 1"));
  EXPECT_THAT([] { parse_shape("../.."); }, refuses("no '#'"));
}

TEST(Notation, RulesAreSizesOrPresets) {
  EXPECT_EQ(parse_rules("6x9-boxes"), Rules(6, 9, true));
  EXPECT_EQ(parse_rules("woodoku").name(), "9x9-boxes");
  EXPECT_THAT([] { parse_rules("9x8-boxes"); }, refuses("multiples of 3"));
  EXPECT_THAT([] { parse_rules("8x9-boxes"); }, refuses("multiples of 3"));
  for (const char* text : {"8", "8x", "x8", "8x8x", "8x99999999999"}) {
    EXPECT_THAT([&] { parse_rules(text); }, refuses("not a rule set"));
  }
}

TEST(Presets, AreChosenBySize) {
  EXPECT_EQ(preset_for(Rules(10, 10)).name, "1010");
  EXPECT_EQ(preset_for(Rules(9, 9)).name, "woodoku");
  EXPECT_EQ(preset_for(Rules(10, 9)).name, "block-blast");
}

TEST(ExactCell, NeverRounds) {
  EXPECT_EQ(exact_cell(INT_MIN, INT_MAX), (Cell{INT_MIN, INT_MAX}));
  for (const double value : {1.5, std::nan(""), HUGE_VAL, INT_MAX + 1.0, INT_MIN - 1.0}) {
    EXPECT_FALSE(exact_cell(value, 0)) << value;
    EXPECT_FALSE(exact_cell(0, value)) << value;
  }
}

TEST(Scoring, FollowsEachProfile) {
  EXPECT_EQ(points(Scoring::ten_ten, 4, 0, 0), 4);
  EXPECT_EQ(points(Scoring::ten_ten, 4, 3, 2), 64);
  EXPECT_EQ(points(Scoring::woodoku, 4, 0, 0), 4);
  EXPECT_EQ(points(Scoring::woodoku, 4, 1, 1), 22);
  EXPECT_EQ(points(Scoring::woodoku, 4, 3, 3), 98);
  EXPECT_EQ(points(Scoring::none, 4, 3, 3), 0);
}

TEST(Scoring, CountsBeyond32Bits) {
  EXPECT_EQ(points(Scoring::ten_ten, 1, 100'000, 1), 50'000'500'001);
  EXPECT_EQ(points(Scoring::woodoku, 1, 1, 1'000'000'001), 10'000'000'019);
}

TEST(Scoring, IsNamedAsInTheProtocol) {
  EXPECT_EQ(parse_scoring("1010"), Scoring::ten_ten);
  EXPECT_EQ(parse_scoring("woodoku"), Scoring::woodoku);
  EXPECT_EQ(to_text(Scoring::none), "none");
  EXPECT_THAT([] { parse_scoring("block-blast"); }, refuses("1010 and woodoku"));
}

constexpr Layout layout{.origin = {100, 200}, .cell_size = 40};

TEST(Pointer, ABorderBelongsToTheCellAfterIt) {
  EXPECT_EQ(cell_at(layout, {139.99, 279.99}), (Cell{1, 0}));
  EXPECT_EQ(cell_at(layout, {140, 280}), (Cell{2, 1}));
}

// Truncating toward zero would put these on the board.
TEST(Pointer, JustLeftOfOrAboveTheBoardIsNegative) {
  EXPECT_EQ(cell_at(layout, {99.5, 200}), (Cell{0, -1}));
  EXPECT_EQ(cell_at(layout, {100, 199.5}), (Cell{-1, 0}));
}

TEST(Pointer, WhatIsNoPositionGivesNoAnchor) {
  for (const double value : {std::nan(""), HUGE_VAL, -HUGE_VAL, 1e30}) {
    EXPECT_FALSE(cell_at(layout, {value, 0})) << value;
    EXPECT_FALSE(anchor_centred_on(layout, {0, value}, parse_shape("#"))) << value;
  }
  for (const double size : {0.0, -40.0, HUGE_VAL}) {
    EXPECT_FALSE(cell_at({.cell_size = size}, {1, 1})) << size;
  }
  EXPECT_FALSE(anchor_centred_on(layout, {0, 0}, {}));
}

TEST(Pointer, AnOddPieceMovesOnAtCellBorders) {
  const Shape bar = parse_shape("###");
  EXPECT_EQ(anchor_centred_on(layout, {179, 220}, bar), (Cell{0, 0}));
  EXPECT_EQ(anchor_centred_on(layout, {180, 220}, bar), (Cell{0, 1}));
}

// The centre of an even piece is a grid line, which is nearest until the middle of a cell.
TEST(Pointer, AnEvenPieceMovesOnAtCellMiddles) {
  const Shape square = parse_shape("##/##");
  EXPECT_EQ(anchor_centred_on(layout, {119, 259}, square), (Cell{0, -1}));
  EXPECT_EQ(anchor_centred_on(layout, {120, 260}, square), (Cell{1, 0}));
}

TEST(Pointer, CentresOnTheCellsWhereverTheOffsetsStart) {
  EXPECT_EQ(anchor_centred_on(layout, {120, 220}, {{-3, 4}, {-1, 4}}), (Cell{2, -4}));
}

}  // namespace
}  // namespace gridlaw
