// RapidCheck state machines for Game and Drag. Their model places pieces with the fast engine's
// row masks, so it shares no rules with the reference that Game plays by.

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/state.h>

#include <algorithm>
#include <map>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include <gridlaw/drag.hpp>
#include <gridlaw/fast/general.hpp>
#include <gridlaw/game.hpp>
#include <gridlaw/notation.hpp>

namespace gridlaw {
namespace {

struct Position {
  Board board;
  std::optional<std::vector<Shape>> tray;
  std::int64_t score = 0;
  int streak = 0;
};

struct Model {
  Rules rules;
  Scoring scoring = Scoring::none;
  std::vector<Position> positions;  ///< One for each move that can be undone, then the present.
  std::optional<Move> held;
  bool held_was_legal = false;

  const Position& now() const { return positions.back(); }
};

struct Played {
  Position after;
  int lines;
};

Shape sorted(Shape shape) {
  std::ranges::sort(shape);
  return shape;
}

std::optional<Played> played(const Model& model, const Position& before, const Move& move) {
  Position after = before;
  if (after.tray) {
    const auto piece = std::ranges::find(*after.tray, sorted(move.shape), sorted);
    if (piece == after.tray->end()) return std::nullopt;
    after.tray->erase(piece);
  }
  const auto lines = fast::play(model.rules, after.board, fast::Piece(move.shape), move.anchor);
  if (!lines) return std::nullopt;
  after.streak = *lines == 0 ? 0 : after.streak + 1;
  after.score += points(model.scoring, static_cast<int>(move.shape.size()), *lines, after.streak);
  return Played{after, *lines};
}

void commit(Model& model, const Move& move) {
  if (const auto turn = played(model, model.now(), move)) model.positions.push_back(turn->after);
}

/// Every shape here has least row and column 0, so its corners are its anchors.
std::vector<Cell> legal_anchors(const Board& board, const Shape& shape) {
  return occupied_cells(fast::anchors(board, fast::Piece(shape)));
}

bool is_over(const Position& position) {
  int moves = 0;
  for (const Shape& piece : position.tray.value_or(std::vector<Shape>())) {
    moves += static_cast<int>(legal_anchors(position.board, piece).size());
  }
  return position.tray && !position.tray->empty() && moves == 0;
}

bool is_solvable(const Model& model) {
  std::vector<Shape> tray = model.now().tray.value_or(std::vector<Shape>());
  std::ranges::sort(tray);
  do {
    const std::vector<fast::Piece> pieces(tray.begin(), tray.end());
    if (fast::perft(model.rules, model.now().board, pieces) > 0) return true;
  } while (std::ranges::next_permutation(tray).found);
  return false;
}

/// How often each situation came up, so that a machine which wanders nowhere cannot pass.
std::map<std::string, int> met;

/// Unlike a bare inRange, this reaches the far end at every size.
int below(std::size_t limit) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, static_cast<int>(limit)));
}

Shape any_piece() {
  constexpr std::array drawings{"#", "##", "#/#", "###", "#/#/#", ".#/##", "#./.#", "##/##"};
  return parse_shape(drawings[below(drawings.size())]);
}

/// Mostly a legal one, with its offsets in either order; otherwise any piece anywhere.
Move any_move(const Position& position) {
  const auto& [board, tray, score, streak] = position;
  Shape shape = tray && !tray->empty() && below(6) > 0 ? (*tray)[below(tray->size())] : any_piece();
  if (below(2) == 0) std::ranges::reverse(shape);
  const std::vector<Cell> legal = legal_anchors(board, shape);
  if (!legal.empty() && below(4) > 0) return {shape, legal[below(legal.size())]};
  return {shape, {below(board.rows() + 2) - 1, below(board.cols() + 2) - 1}};
}

std::ostream& operator<<(std::ostream& out, const Shape& shape) {
  for (const Cell offset : shape) out << '(' << offset.row << ',' << offset.col << ')';
  return out;
}

std::ostream& operator<<(std::ostream& out, const Move& move) {
  return out << move.shape << " at " << move.anchor.row << ',' << move.anchor.col;
}

struct Table {
  Game game;
  Drag drag;
};

/// Whatever it does, the game must afterwards be where the model is.
struct Command : rc::state::Command<Model, Table> {
  virtual void act(const Model& before, Table& table) const = 0;

  void run(const Model& before, Table& table) const final {
    act(before, table);
    const Position after = nextState(before).now();
    RC_ASSERT(to_text(table.game.board()) == to_text(after.board));
    RC_ASSERT(table.game.tray() == after.tray);
    RC_ASSERT(table.game.score() == after.score);
    RC_ASSERT(table.game.over() == is_over(after));
    met["game over"] += is_over(after) ? 1 : 0;
  }
};

void require_reward(const Model& before, const Move& move, const std::optional<Reward>& reward) {
  const auto expected = played(before, before.now(), move);
  RC_ASSERT(reward.has_value() == expected.has_value());
  met[expected ? "accepted" : "rejected"] += 1;
  if (!expected) return;
  RC_ASSERT(reward->lines == expected->lines);
  RC_ASSERT(reward->points == expected->after.score - before.now().score);
  met["streak"] += expected->after.streak > 1 ? 1 : 0;
  met["twins"] += std::ranges::count(expected->after.tray.value_or(std::vector<Shape>()),
                                     sorted(move.shape)) > 0;
}

void require_preview(const Model& before, const Move& move, const std::optional<Board>& shown) {
  const auto expected = played(before, before.now(), move);
  RC_ASSERT(to_text(shown.value_or(Board())) ==
            to_text(expected ? expected->after.board : Board()));
}

struct Deal : Command {
  std::vector<Shape> pieces = std::vector<Shape>(below(3) + 1);

  Deal() { std::ranges::generate(pieces, any_piece); }
  void apply(Model& model) const override { model.positions.back().tray = pieces; }
  void act(const Model& /*before*/, Table& table) const override { table.game.deal(pieces); }
  void show(std::ostream& out) const override {
    out << "deal";
    for (const Shape& piece : pieces) out << ' ' << piece;
  }
};

struct Play : Command {
  Move move;

  explicit Play(const Model& model) : move(any_move(model.now())) {}
  void apply(Model& model) const override { commit(model, move); }
  void act(const Model& before, Table& table) const override {
    require_preview(before, move, table.game.preview(move));
    require_reward(before, move, table.game.play(move));
  }
  void show(std::ostream& out) const override { out << "play " << move; }
};

struct Undo : Command {
  void apply(Model& model) const override {
    if (model.positions.size() > 1) model.positions.pop_back();
  }
  void act(const Model& before, Table& table) const override {
    RC_ASSERT(table.game.undo() == (before.positions.size() > 1));
    met["undone clear"] += before.now().streak > 0 ? 1 : 0;
  }
  void show(std::ostream& out) const override { out << "undo"; }
};

struct Solve : Command {
  void act(const Model& before, Table& table) const override {
    const auto moves = table.game.solve();
    RC_ASSERT(moves.has_value() == is_solvable(before));
    met["stuck later"] += !moves && !is_over(before.now()) ? 1 : 0;
    if (!moves) return;
    Position position = before.now();
    for (const Move& move : *moves) {
      const auto turn = played(before, position, move);
      RC_ASSERT(turn.has_value());
      position = turn->after;
    }
    RC_ASSERT(!position.tray || position.tray->empty());
  }
  void show(std::ostream& out) const override { out << "solve"; }
};

struct Hover : Command {
  Move move;

  /// Half are aimed at the position before the last move, so that an undo can make them legal.
  explicit Hover(const Model& model)
      : move(any_move(model.positions.rbegin()[model.positions.size() > 1 ? below(2) : 0])) {}
  void apply(Model& model) const override {
    model.held = move;
    model.held_was_legal = played(model, model.now(), move).has_value();
  }
  void act(const Model& before, Table& table) const override {
    require_preview(before, move, table.drag.hover(table.game, move));
  }
  void show(std::ostream& out) const override { out << "hover " << move; }
};

struct Drop : Command {
  void apply(Model& model) const override {
    if (model.held) commit(model, *model.held);
    model.held.reset();
  }
  void act(const Model& before, Table& table) const override {
    const std::optional<Reward> reward = table.drag.drop(table.game);
    // With nothing held it must do as for the empty shape: nothing.
    require_reward(before, before.held.value_or(Move()), reward);
    if (before.held && before.held_was_legal != reward.has_value()) {
      met[reward ? "freed during the drag" : "blocked during the drag"] += 1;
    }
  }
  void show(std::ostream& out) const override { out << "drop"; }
};

struct Cancel : Command {
  void apply(Model& model) const override { model.held.reset(); }
  void act(const Model& /*before*/, Table& table) const override { table.drag.cancel(); }
  void show(std::ostream& out) const override { out << "cancel"; }
};

/// Boards so small that lines clear and games end within a few moves.
template <class... Commands>
void run_machine(std::initializer_list<const char*> situations) {
  met.clear();
  for (const auto& [rules, scoring] : {std::pair{Rules(3, 6, true), Scoring::woodoku},
                                       {Rules(3, 3, true), Scoring::woodoku},
                                       {Rules(4, 3), Scoring::ten_ten},
                                       {Rules(3, 4), Scoring::none}}) {
    const Model start{rules, scoring, {{rules.empty_board()}}};
    ASSERT_TRUE(rc::check(start.rules.name(), [&] {
      Table table{Game(start.rules, start.now().board, start.scoring), {}};
      rc::state::check(start, table, rc::state::gen::execOneOfWithArgs<Commands...>());
    }));
  }
  for (const char* situation : situations) EXPECT_GT(met[situation], 0) << situation;
}

TEST(Game, FollowsItsModel) {
  run_machine<Deal, Play, Play, Play, Undo, Solve>(
      {"accepted", "rejected", "streak", "twins", "undone clear", "game over", "stuck later"});
}

TEST(Drag, FollowsItsModelWhileTheGameChanges) {
  run_machine<Deal, Play, Play, Play, Undo, Undo, Hover, Hover, Drop, Drop, Cancel>(
      {"accepted", "rejected", "freed during the drag", "blocked during the drag"});
}

TEST(Game, RefusesABoardOfAnotherSize) {
  EXPECT_THROW(Game(Rules(8, 8), Board(8, 9)), std::invalid_argument);
}

}  // namespace
}  // namespace gridlaw
