#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include <gridlaw/notation.hpp>
#include <gridlaw/presets.hpp>
#include <gridlaw/reference.hpp>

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

testing::AssertionResult proved(const std::optional<Counterexample>& found) {
  if (!found) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "false on " << to_text(found->board) << " at "
                                     << found->anchor.row << "," << found->anchor.col;
}

template <class G>
class Proof : public testing::Test {
 protected:
  const Rules rules = fast::Tuned<G::side>::rules();
  const std::vector<Shape> shapes = pieces_of_every_preset();
  const shipped::PieceTable table = shipped::prepare_pieces<G::side>(shapes);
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

TYPED_TEST(Proof, Anchors) {
  for (std::size_t id = 0; id < this->shapes.size(); ++id) {
    EXPECT_TRUE(proved(refute_anchors<TypeParam>(this->shapes[id], this->table.stencil(id))))
        << "piece " << id;
  }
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
