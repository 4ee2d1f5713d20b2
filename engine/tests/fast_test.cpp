#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <climits>
#include <random>
#include <stdexcept>

#include <gridlaw/fast.hpp>
#include <gridlaw/fast/prepared_move.hpp>
#include <gridlaw/notation.hpp>
#include <gridlaw/presets.hpp>
#include <gridlaw/reference.hpp>

namespace gridlaw::fast {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

class Dice {
 public:
  int between(int least, int most) {
    return least + static_cast<int>(random_() % static_cast<unsigned>(most - least + 1));
  }

  /// From nearly empty to nearly full, with complete lines on the fuller ones.
  Board board(const Rules& rules) { return board(rules, between(5, 98)); }

  Board board(const Rules& rules, int percent) {
    Board board = rules.empty_board();
    for (int row = 0; row < rules.rows(); ++row) {
      for (int col = 0; col < rules.cols(); ++col) board.set(row, col, between(0, 99) < percent);
    }
    return board;
  }

  /// Mostly near the board; otherwise a value that a careless product or sum wraps onto it.
  std::int32_t coordinate(int side) {
    constexpr std::array far{INT_MIN, INT_MAX, 1 << 29, 1 << 16, 256, 64, -64};
    return between(0, 15) == 0 ? far[between(0, far.size() - 1)] : between(-1, side);
  }

  /// Makes room for the move half of the time, so that dense boards see legal moves too.
  void perhaps_make_room(Board& board, const Shape& shape, Cell anchor) {
    if (between(0, 1) == 0) return;
    for (const Cell offset : shape) {
      const std::int64_t row = std::int64_t{anchor.row} + offset.row;
      const std::int64_t col = std::int64_t{anchor.col} + offset.col;
      if (board.contains(row, col)) board.set(static_cast<int>(row), static_cast<int>(col), false);
    }
  }

 private:
  std::mt19937 random_{1};
};

Shape anchors_of(const Board& corners, Cell corner) {
  Shape cells = occupied_cells(corners);
  for (Cell& cell : cells) cell = {cell.row - corner.row, cell.col - corner.col};
  return cells;
}

TEST(FastKernel, IsListedAndFoundByName) {
  EXPECT_EQ(Kernel::supported().back().name(), "scalar");
  for (const Kernel kernel : Kernel::supported()) {
    EXPECT_EQ(Kernel::named(kernel.name()).name(), kernel.name());
  }
  EXPECT_THAT([] { Kernel::named("mmx"); },
              ThrowsMessage<std::invalid_argument>(AllOf(HasSubstr("'mmx'"), HasSubstr("scalar"))));
}

TEST(FastGeneral, AgreesWithTheReferenceOnAnyRulesAndShape) {
  Dice dice;
  int lines = 0;
  for (int round = 0; round < 4000; ++round) {
    const Rules rules = round % 3 == 0
                            ? Rules(3 * dice.between(1, 10), 3 * dice.between(1, 10), true)
                            : Rules(dice.between(1, 32), dice.between(1, 32));
    Shape shape(dice.between(0, 6));
    for (Cell& offset : shape) offset = {dice.between(-2, 2), dice.between(-2, 2)};
    const Cell anchor{dice.coordinate(rules.rows()), dice.coordinate(rules.cols())};
    Board board = dice.board(rules);
    dice.perhaps_make_room(board, shape, anchor);

    const Piece piece(shape);
    const auto expected = reference::play(rules, board, shape, anchor);
    ASSERT_EQ(can(board, piece, anchor), expected.has_value()) << round;
    ASSERT_EQ(anchors_of(anchors(board, piece), piece.corner()), reference::anchors(board, shape));
    Board after = board;
    ASSERT_EQ(play(rules, after, piece, anchor).value_or(-1), expected ? expected->lines : -1);
    ASSERT_EQ(after, expected ? expected->board : board) << round;
    lines += expected ? expected->lines : 0;
  }
  EXPECT_GT(lines, 500);
}

TEST(FastGeneral, HandlesTheEndsOfItsRanges) {
  const Board two(2, 2);
  EXPECT_FALSE(can(two, Piece({{INT_MIN, 0}}), {INT_MIN, 0}));
  EXPECT_TRUE(can(two, Piece({{INT_MAX, 0}}), {-INT_MAX, 0}));
  EXPECT_FALSE(can(two, Piece({{INT_MIN, 0}, {INT_MAX, 0}}), {0, 0}));
  EXPECT_EQ(anchors(two, Piece({{-INT_MAX, -INT_MAX}})), parse_board("#./.."));
  EXPECT_EQ(anchors(two, Piece({{0, INT_MIN}})), two);
  EXPECT_EQ(anchors(Board(32, 32), Piece({{0, 0}, {31, 31}})).count(), 1);
  EXPECT_EQ(anchors(Board(32, 32), Piece({{0, 0}, {0, 32}})).count(), 0);
  EXPECT_FALSE(can(Board(), Piece({{0, 0}}), {0, 0}));
  EXPECT_EQ(anchors(Board(), Piece({{0, 0}})), Board());
}

TEST(FastGeneral, RefusesABoardOfAnotherSize) {
  Board board(2, 2);
  EXPECT_THROW(clear(Rules(), board), std::invalid_argument);
  EXPECT_THROW(play(Rules(), board, Piece({{0, 0}}), {0, 0}), std::invalid_argument);
  EXPECT_THROW(perft(Rules(), board, std::span<const Shape>()), std::invalid_argument);
  EXPECT_EQ(board.count(), 0);
}

TEST(FastPerft, AgreesWithTheReferenceOnEveryPathAndDepth) {
  Dice dice;
  std::uint64_t total = 0;
  for (const Rules rules : {Rules(8, 8), Rules(9, 9, true), Rules(10, 10), Rules(9, 9)}) {
    const auto& pieces = preset_for(rules).pieces;
    for (int round = 0; round < 42; ++round) {
      // Deeper searches get fuller boards, to keep them quick. Depth 3 overflows the buffers.
      const int depth = round % 7;
      const Board board = dice.board(rules, depth <= 3 ? 15 : 10 * depth - 5);
      std::vector<Shape> shapes(depth);
      for (Shape& shape : shapes)
        shape = pieces[dice.between(0, static_cast<int>(pieces.size()) - 1)];
      const std::uint64_t nodes =
          perft(rules, board, std::vector<Piece>(shapes.begin(), shapes.end()));
      if (nodes < 20'000) {
        ASSERT_EQ(nodes, reference::perft(rules, board, shapes));
      }
      for (const Kernel kernel : Kernel::supported()) {
        ASSERT_EQ(perft(rules, board, shapes, kernel), nodes) << kernel.name() << to_text(board);
      }
      total += depth > 4 ? nodes : 0;
    }
  }
  EXPECT_GT(total, 100'000U);
}

template <class Engine>
class FastTuned : public testing::Test {
 protected:
  /// The most that an engine takes: malformed shapes, every preset's pieces, and a sparse one.
  static std::vector<Shape> full_catalogue() {
    std::vector<Shape> shapes{{}, {{0, 0}, {0, 0}}};
    for (const Preset& preset : presets()) {
      for (const Shape& shape : preset.pieces) {
        if (std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
      }
    }
    shapes.resize(Engine::max_pieces, parse_shape("....#/...../..#../...../#...#"));
    return shapes;
  }

  Dice dice;
};

using Engines = testing::Types<Tuned<8>, Tuned<9>, Tuned<10>>;
TYPED_TEST_SUITE(FastTuned, Engines, );

TYPED_TEST(FastTuned, SingleCallsAgreeWithTheReference) {
  const Rules rules = TypeParam::rules();
  const auto shapes = this->full_catalogue();
  const TypeParam engine(shapes);
  int lines = 0;
  for (int round = 0; round < 5000; ++round) {
    const auto id = static_cast<PieceId>(round % shapes.size());
    const Cell anchor{this->dice.coordinate(rules.rows()), this->dice.coordinate(rules.cols())};
    Board board = this->dice.board(rules);
    this->dice.perhaps_make_room(board, shapes[id], anchor);
    const auto bits = engine.pack(board);

    const auto expected = reference::play(rules, board, shapes[id], anchor);
    const auto played = engine.play(bits, id, anchor);
    ASSERT_EQ(engine.can(bits, id, anchor), expected.has_value()) << round;
    ASSERT_EQ(played.legal, expected.has_value()) << round;
    ASSERT_EQ(played.board, engine.pack(expected ? expected->board : board)) << round;
    ASSERT_EQ(played.lines, expected ? expected->lines : 0) << round;
    const auto placed = engine.place(bits, id, anchor);
    ASSERT_EQ(engine.unpack(placed.board),
              reference::place(board, shapes[id], anchor).value_or(board));
    if (placed.legal) {
      ASSERT_EQ(engine.clear(placed.board).board, played.board);
      ASSERT_EQ(engine.clear(placed.board).lines, played.lines);
    }
    lines += played.lines;
  }
  EXPECT_GT(lines, 500);
}

template <int Side>
auto prepare(const Tuned<Side>& engine, PieceId piece, Cell anchor) {
  return PreparedMove<Side>::of(engine, piece, anchor);
}

TYPED_TEST(FastTuned, PreparedMovesAgreeWithTheReference) {
  const Rules rules = TypeParam::rules();
  const auto shapes = this->full_catalogue();
  const TypeParam engine(shapes);
  EXPECT_FALSE(prepare(engine, 255, {0, 0}));
  int lines = 0;
  for (int round = 0; round < 3000; ++round) {
    const auto id = static_cast<PieceId>(round % shapes.size());
    const Cell anchor{this->dice.coordinate(rules.rows()), this->dice.coordinate(rules.cols())};
    const auto move = prepare(engine, id, anchor);
    const auto alone = reference::place(rules.empty_board(), shapes[id], anchor);
    ASSERT_EQ(move.has_value(), alone.has_value()) << round;
    if (!move) continue;

    Board board = this->dice.board(rules);
    this->dice.perhaps_make_room(board, shapes[id], anchor);
    const auto expected = reference::play(rules, board, shapes[id], anchor);
    const auto played = move->play(engine.pack(board));
    ASSERT_EQ(move->fits(engine.pack(board)), expected.has_value()) << round;
    ASSERT_EQ(played.legal, expected.has_value()) << round;
    ASSERT_EQ(played.board, engine.pack(expected ? expected->board : board)) << round;
    ASSERT_EQ(played.lines, expected ? expected->lines : 0) << round;
    lines += played.lines;
  }
  EXPECT_GT(lines, 300);
}

// The proofs cover the presets' pieces; this covers the preparation of all the others.
TYPED_TEST(FastTuned, HoldsEveryShapeOfUpToFiveCellsWithinFiveByFive) {
  std::vector<Shape> shapes;
  Shape shape;
  const auto grow = [&](const auto& self, int from) -> void {
    if (!shape.empty() && Piece(shape).corner() == Cell{}) shapes.push_back(shape);
    for (int cell = from; cell < 25 && shape.size() < 5; ++cell) {
      shape.push_back({cell / 5, cell % 5});
      self(self, cell + 1);
      shape.pop_back();
    }
  };
  grow(grow, 0);
  ASSERT_EQ(shapes.size(), 31'891U);

  for (std::span<const Shape> rest = shapes; !rest.empty();) {
    const auto some = rest.first(std::min(rest.size(), TypeParam::max_pieces));
    rest = rest.subspan(some.size());
    const TypeParam engine(some);
    Board board = TypeParam::rules().empty_board();
    for (int i = 0; i < 12; ++i) board.set(this->dice.between(0, 7), this->dice.between(0, 7));
    for (std::size_t id = 0; id < some.size(); ++id) {
      ASSERT_EQ(engine.anchors(engine.pack(board), id),
                engine.pack(anchors(board, Piece(some[id]))));
    }
  }
}

TYPED_TEST(FastTuned, BatchesAgreeWithSingleCallsAtEveryLengthAndAlignment) {
  using Bits = typename TypeParam::Bits;
  const Rules rules = TypeParam::rules();
  const auto shapes = this->full_catalogue();
  for (const Kernel kernel : Kernel::supported()) {
    const TypeParam engine(shapes, kernel);
    for (std::size_t round = 0; round < std::size_t{27} * 8; ++round) {
      // The spans end where their memory does, so that a sanitizer sees any access beyond.
      const std::size_t skip = round % 8;
      const std::size_t size = skip + round / 8;
      std::vector<Bits> boards(size), moves(size), after(size);
      std::vector<PieceId> ids(size);
      std::vector<Cell> at(size);
      std::vector<std::uint8_t> can(size), legal(size), lines(size);
      for (std::size_t i = skip; i < size; ++i) {
        ids[i] = this->dice.between(0, i % 8 == 3 ? 255 : 64);
        at[i] = {this->dice.coordinate(rules.rows()), this->dice.coordinate(rules.cols())};
        Board board = this->dice.board(rules);
        if (ids[i] < shapes.size()) this->dice.perhaps_make_room(board, shapes[ids[i]], at[i]);
        boards[i] = engine.pack(board);
      }
      const auto tail = [&](auto& all) { return std::span(all).subspan(skip); };
      engine.can(tail(boards), tail(ids), tail(at), tail(can));
      engine.anchors(tail(boards), tail(ids), tail(moves));
      engine.play(tail(boards), tail(ids), tail(at), tail(after), tail(legal), tail(lines));
      for (std::size_t i = skip; i < size; ++i) {
        SCOPED_TRACE(testing::Message() << kernel.name() << ", " << i << " of " << size);
        const auto played = engine.play(boards[i], ids[i], at[i]);
        ASSERT_EQ(can[i], played.legal);
        ASSERT_EQ(legal[i], played.legal);
        ASSERT_EQ(after[i], played.board);
        ASSERT_EQ(lines[i], played.lines);
        ASSERT_EQ(moves[i], engine.anchors(boards[i], ids[i]));
        if (ids[i] >= shapes.size()) {
          ASSERT_TRUE(!played.legal && moves[i] == Bits{});
        }
      }
      engine.play(tail(boards), tail(ids), tail(at), tail(boards), tail(legal));
      ASSERT_EQ(boards, after) << "in place, with " << kernel.name();
      ASSERT_EQ(legal, can);
    }
  }
}

// Each kernel has its own lookup of pieces and may have its own position of an anchor. Neither is
// proved, so both are tried on all their inputs.
TYPED_TEST(FastTuned, BatchesPlaceEveryPieceAtEveryAnchor) {
  const int side = TypeParam::rules().rows();
  std::vector<PieceId> ids;
  std::vector<Cell> at;
  for (int id = 0; id < 256; ++id) {
    for (int cell = 0; cell < side * side; ++cell) {
      ids.push_back(id);
      at.push_back({cell / side, cell % side});
    }
  }
  std::vector<typename TypeParam::Bits> empty(ids.size()), after(ids.size()), moves(ids.size());
  std::vector<std::uint8_t> legal(ids.size());
  for (const Kernel kernel : Kernel::supported()) {
    const TypeParam engine(this->full_catalogue(), kernel);
    engine.play(empty, ids, at, after, legal);
    engine.anchors(empty, ids, moves);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const auto played = engine.play({}, ids[i], at[i]);
      ASSERT_TRUE(after[i] == played.board && legal[i] == played.legal &&
                  moves[i] == engine.anchors({}, ids[i]))
          << kernel.name() << ", piece " << +ids[i] << " at " << at[i].row << "," << at[i].col;
    }
  }
}

TYPED_TEST(FastTuned, RefusesWhatItCannotHold) {
  for (const Shape& shape : {parse_shape("######"), parse_shape("###/#.#/###"),
                             parse_shape("####/####"), Shape{{0, -1}}, Shape{{1, 0}}}) {
    EXPECT_FALSE(TypeParam::holds(shape));
    EXPECT_THAT(([&] { TypeParam engine(std::vector<Shape>{{{0, 0}}, shape}); }),
                ThrowsMessage<std::invalid_argument>(HasSubstr("shape 1 needs fast::Piece")));
  }
  EXPECT_THAT([] { TypeParam engine(std::vector<Shape>(64)); },
              ThrowsMessage<std::invalid_argument>(HasSubstr("limit of 63")));
  EXPECT_THROW(TypeParam::pack(Board(7, 7)), std::invalid_argument);

  const TypeParam engine(this->full_catalogue());
  std::vector<typename TypeParam::Bits> boards(3);
  std::vector<PieceId> ids(3);
  std::vector<Cell> at(3);
  std::vector<std::uint8_t> three(3), two(2);
  EXPECT_THROW(engine.can(boards, ids, at, two), std::invalid_argument);
  EXPECT_THROW(engine.anchors(boards, two, boards), std::invalid_argument);
  EXPECT_THROW(engine.play(boards, ids, at, boards, three, two), std::invalid_argument);
}

}  // namespace
}  // namespace gridlaw::fast
