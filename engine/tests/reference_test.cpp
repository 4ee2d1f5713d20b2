#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <stdexcept>

#include <gridlaw/notation.hpp>
#include <gridlaw/reference.hpp>

namespace gridlaw::reference {
namespace {

TEST(Reference, GivesTheSameReasonForAnyOrderOfOffsets) {
  const Board board = parse_board("#./..");
  const auto expect_always = [&](Shape shape, Verdict verdict) {
    do {
      EXPECT_EQ(validate(board, shape, {0, 0}), verdict);
    } while (std::ranges::next_permutation(shape).found);
  };
  expect_always({{0, 0}, {0, 1}, {0, 1}, {0, 2}}, Verdict::malformed);
  expect_always({{0, 0}, {0, 1}, {0, 2}}, Verdict::out_of_bounds);
  expect_always({{0, 0}, {0, 1}}, Verdict::collision);
  expect_always({{0, 1}, {1, 0}}, Verdict::legal);
}

TEST(Reference, NamesItsVerdicts) {
  EXPECT_EQ(to_text(Verdict::legal), "legal");
  EXPECT_EQ(to_text(Verdict::malformed), "malformed");
  EXPECT_EQ(to_text(Verdict::out_of_bounds), "out of bounds");
  EXPECT_EQ(to_text(Verdict::collision), "collision");
}

TEST(Reference, AnEmptyShapeOrBoardIsMalformed) {
  EXPECT_EQ(validate(Board(2, 2), {}, {0, 0}), Verdict::malformed);
  EXPECT_EQ(validate(Board(), {{0, 0}}, {0, 0}), Verdict::malformed);
}

TEST(Reference, SumsDoNotWrap) {
  const Board board(2, 2);
  EXPECT_EQ(validate(board, {{INT_MIN, 0}}, {INT_MIN, 0}), Verdict::out_of_bounds);
  EXPECT_EQ(validate(board, {{0, INT_MIN}}, {0, INT_MIN}), Verdict::out_of_bounds);
  EXPECT_EQ(validate(board, {{INT_MAX, 0}}, {-INT_MAX, 0}), Verdict::legal);
}

TEST(Reference, ListsAnchorsOffTheBoardButNotBeyond32Bits) {
  EXPECT_EQ(anchors(parse_board("#./.#"), {{5, -5}}), (Shape{{-5, 6}, {-4, 5}}));
  EXPECT_EQ(anchors(Board(2, 2), {{-INT_MAX, -INT_MAX}}), (Shape{{INT_MAX, INT_MAX}}));
}

TEST(Reference, ClearsTheSameCellsInAnyOrderOfLines) {
  const Board board = parse_board("######/###.#./###.../#....#/#...../#..#..");
  const std::vector<Line> lines = complete_lines(Rules(6, 6, true), board);
  ASSERT_EQ(lines, (std::vector<Line>{{Line::Kind::row, {0, 0}, 1, 6},
                                      {Line::Kind::column, {0, 0}, 6, 1},
                                      {Line::Kind::box, {0, 0}, 3, 3}}));
  std::array order{0, 1, 2};
  do {
    const std::array reordered{lines[order[0]], lines[order[1]], lines[order[2]]};
    EXPECT_EQ(gridlaw::to_text(clear(board, reordered)),
              "....../....#./....../.....#/....../...#..");
  } while (std::ranges::next_permutation(order).found);
}

TEST(Reference, RefusesABoardOfAnotherSize) {
  const Board board = parse_board("#.");
  EXPECT_THROW(complete_lines(Rules(1, 3), board), std::invalid_argument);
  EXPECT_THROW(play(Rules(2, 2), board, {{0, 0}}, {0, 0}), std::invalid_argument);
  EXPECT_THROW(perft(Rules(2, 2), board, {}), std::invalid_argument);
}

}  // namespace
}  // namespace gridlaw::reference
