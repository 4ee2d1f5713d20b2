#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <random>

#include <gridlaw/notation.hpp>
#include <gridlaw/presets.hpp>
#include <gridlaw/reference.hpp>

#include "harness/case/case_file.hpp"
#include "harness/subject/process/child.hpp"
#include "theorems.hpp"

namespace gridlaw::proofs {
namespace {

std::vector<Shape> pieces_of_every_preset() {
  std::vector<Shape> shapes;
  for (const Preset& preset : presets()) {
    for (const Shape& shape : preset.pieces) {
      if (std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
    }
  }
  return shapes;
}

testing::AssertionResult proved(const std::optional<Case>& found) {
  if (!found) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "false: gridlaw replay --engine fast " << save_case(GRIDLAW_CASES_DIR, "proof", *found);
}

/// Saves the case, and says how the command exits on it.
std::string replay(const Case& script) {
  const std::string file = save_case(GRIDLAW_CASES_DIR, "planted", script);
  Child command({GRIDLAW_COMMAND, "replay", file, "--engine", "fast"}, GRIDLAW_CASES_DIR);
  while (!command.exchange().ended) {
  }
  return command.await_exit(std::chrono::minutes(1)).value_or("still running");
}

template <class G>
class Proof : public testing::Test {
 protected:
  const Rules rules = fast::Tuned<G::side>::rules();
  const std::vector<Shape> shapes = pieces_of_every_preset();
  const shipped::PieceTable table = shipped::prepare_pieces<G::side>(shapes);
  const Shape domino = parse_shape("##");
  const shipped::PieceTable one_domino = shipped::prepare_pieces<G::side>({&domino, 1});

  static auto pack(const RawBoard& board) { return fast::Tuned<G::side>::pack(board.board()); }
};

using Sizes = testing::Types<shipped::Geometry<8>, shipped::Geometry<9>, shipped::Geometry<10>>;
TYPED_TEST_SUITE(Proof, Sizes, );

TYPED_TEST(Proof, Clear) { EXPECT_TRUE(proved(refute_clear<TypeParam>())); }

TYPED_TEST(Proof, Validator) {
  for (std::size_t id = 0; id < this->shapes.size(); ++id) {
    EXPECT_TRUE(proved(refute_validator<TypeParam>(this->shapes[id], this->table.footprint(id))))
        << "piece " << id;
  }
}

TYPED_TEST(Proof, PreparedMoves) { EXPECT_TRUE(prepared_moves_are_right<TypeParam>()); }

TYPED_TEST(Proof, Anchors) {
  for (std::size_t id = 0; id < this->shapes.size(); ++id) {
    EXPECT_TRUE(proved(refute_anchors<TypeParam>(this->shapes[id], this->table.stencil(id))))
        << "piece " << id;
  }
}

// With a fault planted, each proof must give a case on which the faulty code goes wrong, and which
// the shipped code passes.

template <class G>
struct WithoutTheTopRow : G {
  static constexpr std::uint64_t low_first_column = G::low_first_column & (G::low_first_column - 1);
};

TYPED_TEST(Proof, FailsOnAClearThatForgetsARow) {
  using Faulty = WithoutTheTopRow<TypeParam>;
  const std::optional<Case> found = refute_clear<Faulty>();
  ASSERT_TRUE(found);
  EXPECT_NE((shipped::cleared<Faulty, std::uint64_t>(this->pack(found->setup().board))),
            this->pack(reference_replies(*found)[1].board));
  EXPECT_EQ(replay(*found), "exited with status 0");
}

/// On 8x8, this mask only counts columns, so every cell is still cleared as it should be.
struct WithoutAMarkForTheLastColumn : shipped::Geometry<8> {
  static constexpr std::uint64_t first_row = 0x7f;
};

TEST(ProofOfTheCount, FailsOnAClearThatMiscounts) {
  using Faulty = WithoutAMarkForTheLastColumn;
  const std::optional<Case> found = refute_clear<Faulty>();
  ASSERT_TRUE(found);
  const std::uint64_t board = fast::Tuned<8>::pack(found->setup().board.board());
  const auto marks = shipped::complete_lines<Faulty, std::uint64_t>(board).marks;
  EXPECT_EQ(found->steps[1].expect->lines, static_cast<std::int64_t>(count_bits(marks)) + 1);
  EXPECT_EQ(replay(*found), "exited with status 0");
}

TYPED_TEST(Proof, FailsOnAValidatorThatPassesTheRightEdge) {
  auto faulty = this->one_domino.footprint(0);
  faulty.limits += shipped::as_word({0, 1});
  const std::optional<Case> found = refute_validator<TypeParam>(this->domino, faulty);
  ASSERT_TRUE(found);
  const std::uint64_t at = shipped::as_word(found->steps[1].at.exact().value());
  EXPECT_EQ(shipped::obstacles<TypeParam>(this->pack(found->setup().board), faulty, at), 0U);
  EXPECT_EQ(found->steps[1].expect->answer, Answer::no);
  EXPECT_EQ(replay(*found), "exited with status 0");
}

using TenByTen = shipped::Geometry<10>;

auto attempt_on_the_low_word(shipped::TwoWords<Word> board, shipped::TwoWords<Word> cells) {
  return shipped::Attempt<TenByTen, Word>{board, board | cells, board.low & cells.low};
}

TEST(ProofOfPreparedMoves, FailsOnOneThatIgnoresTheLowerRows) {
  EXPECT_FALSE((prepared_moves_are_right<TenByTen, attempt_on_the_low_word>()));
}

TYPED_TEST(Proof, FailsOnAnchorsThatSkipACell) {
  auto faulty = this->one_domino.stencil(0);
  faulty.shifts[0] = faulty.shifts[1];
  const std::optional<Case> found = refute_anchors<TypeParam>(this->domino, faulty);
  ASSERT_TRUE(found);
  const auto anchors = shipped::anchors<TypeParam>(this->pack(found->setup().board), faulty);
  EXPECT_NE(occupied_cells(fast::Tuned<TypeParam::side>::unpack(anchors)),
            found->steps[1].expect->anchors.value());
  EXPECT_EQ(replay(*found), "exited with status 0");
}

// The proofs are against Grid, so Grid must say what the reference says.
TYPED_TEST(Proof, FormulasAgreeWithTheReference) {
  const Rules& size = this->rules;
  const z3::model nothing(context());
  std::mt19937 random(1);
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  int legal = 0;
  int lines = 0;
  for (const Shape& shape : this->shapes) {
    for (const int percent : {10, 90}) {
      Board board = size.empty_board();
      for (int cell = 0; cell < size.rows() * size.cols(); ++cell) {
        board.set(cell / size.cols(), cell % size.cols(), below(100) < percent);
      }
      const Grid grid = Grid::of(size, board);
      const auto complete = reference::complete_lines(size, board);
      ASSERT_EQ(grid.cleared().in(nothing), reference::clear(board, complete));
      const auto is_complete = [&](const Grid::Line& line) {
        return nothing.eval(line.complete).is_true();
      };
      ASSERT_EQ(std::ranges::count_if(grid.lines(), is_complete), std::ssize(complete));
      ASSERT_EQ(occupied_cells(grid.anchors(shape).in(nothing)), reference::anchors(board, shape));

      const Cell anchor{below(size.rows() + 1) - 1, below(size.cols() + 1) - 1};
      const auto placed = reference::place(board, shape, anchor);
      ASSERT_EQ(nothing.eval(grid.allows(shape, Anchor::of(anchor))).is_true(), placed.has_value());
      if (placed) {
        ASSERT_EQ(grid.placed(shape, Anchor::of(anchor)).in(nothing), *placed);
      }
      legal += placed ? 1 : 0;
      lines += static_cast<int>(complete.size());
    }
  }
  EXPECT_GT(legal, 10);
  EXPECT_GT(lines, 100);
}

}  // namespace
}  // namespace gridlaw::proofs
