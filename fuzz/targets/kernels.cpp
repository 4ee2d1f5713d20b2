// The reference against the general path, and against every kernel in single calls and batches.
#include <algorithm>

#include <gridlaw/fast.hpp>
#include <gridlaw/presets.hpp>
#include <gridlaw/reference.hpp>

#include "fuzz/driver/target.hpp"
#include "fuzz/targets/draw.hpp"

namespace gridlaw::fuzz {
namespace {

using namespace fast;

/// Mostly a game's piece; else any cells of a 6x6 square, or any offsets at all.
Shape draw_piece(const Rules& rules, Choices& choices) {
  if (!choices.one_in(4)) return choices.pick(preset_for(rules).pieces);
  if (choices.one_in(4)) return draw_shape(choices);
  return occupied_cells(draw_board({choices.between(1, 6), choices.between(1, 6)}, choices));
}

/// With room made for the move half of the time, so that dense boards see legal moves too.
Board board_for(const Rules& rules, const Shape& shape, Cell at, Choices& choices) {
  const bool make_room = choices.one_in(2);
  Board board = draw_board(rules, choices);
  for (const Cell offset : shape) {
    const std::int64_t row = std::int64_t{at.row} + offset.row;
    const std::int64_t col = std::int64_t{at.col} + offset.col;
    if (make_room && board.contains(row, col))
      board.set(static_cast<int>(row), static_cast<int>(col), false);
  }
  return board;
}

void general(Choices& choices) {
  const Rules rules = draw_rules(choices);
  const Shape shape = draw_piece(rules, choices);
  const Cell at = draw_anchor(rules, shape, choices);
  const Board board = board_for(rules, shape, at, choices);
  const auto claim = [&](bool holds, std::string_view what) {
    if (!holds) fail(what, move_text(rules, board, shape, at));
  };

  const Piece piece(shape);
  const auto right = reference::play(rules, board, shape, at);
  Board after = board;
  claim(play(rules, after, piece, at).value_or(-1) == (right ? right->lines : -1) &&
            after == (right ? right->board : board),
        "the general path plays as the reference does");
  Shape listed = occupied_cells(anchors(board, piece));
  for (Cell& cell : listed) cell = {cell.row - piece.corner().row, cell.col - piece.corner().col};
  claim(listed == reference::anchors(board, shape), "the general path lists the legal anchors");
}

/// The answers to a batch. Each vector ends where its memory does, so that ASan sees beyond it.
template <class Engine>
struct Answers {
  explicit Answers(std::size_t size) : can(size), lines(size), anchors(size), after(size) {}

  std::vector<std::uint8_t> can;
  std::vector<std::uint8_t> lines;
  std::vector<typename Engine::Bits> anchors;
  std::vector<typename Engine::Bits> after;
};

/// Fills in the reference's answers to one move, and holds the single calls to them.
template <class Engine>
void single(const Engine& engine, const Board& board, PieceId id, const Shape& shape, Cell at,
            Answers<Engine>& right, std::size_t i) {
  const Rules rules = Engine::rules();
  const auto outcome = reference::play(rules, board, shape, at);
  Board legal = rules.empty_board();
  for (const Cell anchor : reference::anchors(board, shape)) legal.set(anchor.row, anchor.col);
  right.can[i] = outcome.has_value();
  right.lines[i] = outcome ? outcome->lines : 0;
  right.anchors[i] = Engine::pack(legal);
  right.after[i] = Engine::pack(outcome ? outcome->board : board);

  const auto bits = Engine::pack(board);
  const auto played = engine.play(bits, id, at);
  const auto placed = engine.place(bits, id, at);
  const bool agrees =
      engine.can(bits, id, at) == outcome.has_value() && played.legal == outcome.has_value() &&
      played.board == right.after[i] && played.lines == right.lines[i] &&
      engine.anchors(bits, id) == right.anchors[i] &&
      Engine::unpack(placed.board) == reference::place(board, shape, at).value_or(board) &&
      (!placed.legal || Engine::clear(placed.board).board == played.board);
  if (!agrees)
    fail("single calls answer as the reference does", move_text(rules, board, shape, at));
}

template <class Engine>
void batch(Choices& choices) {
  const Rules rules = Engine::rules();
  std::vector<Shape> shapes(choices.one_in(16) ? choices.between(0, 64) : choices.between(1, 4));
  for (Shape& shape : shapes) shape = draw_piece(rules, choices);
  if (shapes.size() > Engine::max_pieces || !std::ranges::all_of(shapes, Engine::holds)) {
    require(!accepts([&] { Engine{shapes}; }), "an engine refuses what it cannot hold");
    std::erase_if(shapes, [](const Shape& shape) { return !Engine::holds(shape); });
    shapes.resize(std::min(shapes.size(), Engine::max_pieces));
  }

  const std::size_t size = choices.between(0, 35);
  std::vector<typename Engine::Bits> boards(size);
  std::vector<PieceId> ids(size);
  std::vector<Cell> at(size);
  Answers<Engine> right(size);
  const Engine best(shapes);
  const Shape no_shape;
  const auto shape_of = [&](PieceId id) -> auto& {
    return id < shapes.size() ? shapes[id] : no_shape;
  };
  for (std::size_t i = 0; i < size; ++i) {
    ids[i] = choices.below(choices.one_in(16) || shapes.empty() ? 256 : shapes.size());
    at[i] = draw_anchor(rules, {}, choices);
    const Board board = board_for(rules, shape_of(ids[i]), at[i], choices);
    boards[i] = Engine::pack(board);
    single(best, board, ids[i], shape_of(ids[i]), at[i], right, i);
  }

  for (const Kernel kernel : Kernel::supported()) {
    const Engine engine(shapes, kernel);
    Answers<Engine> got(size);
    std::vector<std::uint8_t> legal(size);
    std::vector<std::uint8_t> legal_in_place(size);
    auto in_place = boards;
    engine.can(boards, ids, at, got.can);
    engine.anchors(boards, ids, got.anchors);
    engine.play(boards, ids, at, got.after, legal, got.lines);
    engine.play(in_place, ids, at, in_place, legal_in_place);
    for (std::size_t i = 0; i < size; ++i) {
      if (got.can[i] == right.can[i] && legal[i] == right.can[i] &&
          legal_in_place[i] == right.can[i] && got.lines[i] == right.lines[i] &&
          got.anchors[i] == right.anchors[i] && got.after[i] == right.after[i] &&
          in_place[i] == right.after[i]) {
        continue;
      }
      fail("batches answer as the reference does with " + std::string(kernel.name()),
           "element " + std::to_string(i) + " of " + std::to_string(size) + "\n" +
               move_text(rules, Engine::unpack(boards[i]), shape_of(ids[i]), at[i]));
    }
  }
}

/// Whether the moves before the last ply are fewer than the budget.
bool is_small(const Rules& rules, const Board& board, std::span<const Piece> pieces, int budget) {
  for (std::size_t depth = 1; depth < pieces.size() && budget >= 0; ++depth)
    budget -= static_cast<int>(perft(rules, board, pieces.first(depth)));
  return budget >= 0;
}

void count(Choices& choices) {
  const std::array sizes{Tuned<8>::rules(), Tuned<9>::rules(), Tuned<10>::rules(), Rules(3, 4)};
  const Rules rules = choices.pick(sizes);
  std::vector<Shape> shapes(choices.between(0, 6));
  for (Shape& shape : shapes) shape = draw_piece(rules, choices);
  const Board board = draw_board(rules, choices);
  if (choices.one_in(32)) shapes.resize(Tuned<8>::max_pieces + 1);
  const std::vector<Piece> pieces(shapes.begin(), shapes.end());
  if (!is_small(rules, board, pieces, 2000)) return;

  // The general path stands in where the reference would be too slow.
  const std::uint64_t right = is_small(rules, board, pieces, 60)
                                  ? reference::perft(rules, board, shapes)
                                  : perft(rules, board, pieces);
  for (const Kernel kernel : Kernel::supported()) {
    if (perft(rules, board, shapes, kernel) == right) continue;
    std::string evidence;
    for (const Shape& shape : shapes) evidence += move_text(rules, board, shape, {}) + "\n";
    fail("perft counts as the reference does with " + std::string(kernel.name()), evidence);
  }
}

/// Sizes and lengths that do not match are refused, and never read past.
template <class Engine>
void misuse(Choices& choices) {
  const Rules rules = draw_rules(choices);
  const Rules other = choices.one_in(2) ? Engine::rules() : draw_rules(choices);
  Board board = other.empty_board();
  const Piece piece({{0, 0}});
  require(accepts([&] { clear(rules, board); }) == rules.fits(board) &&
              accepts([&] { play(rules, board, piece, {}); }) == rules.fits(board) &&
              accepts([&] { Engine::pack(board); }) == Engine::rules().fits(board),
          "a board of another size is refused");
  require((rules.empty_board() == other.empty_board()) == rules.fits(board) &&
              std::is_eq(rules <=> other) == (rules.name() == other.name()),
          "boards and rule sets differ when their sizes do");
  require(anchors(Board(), piece) == Board(), "the board without cells has no anchors");

  std::vector<typename Engine::Bits> boards(choices.between(0, 2));
  std::vector<PieceId> ids(choices.between(0, 2));
  require(
      accepts([&] { Engine({}).anchors(boards, ids, boards); }) == (boards.size() == ids.size()),
      "spans of different lengths are refused");
}

void check(Bytes input) {
  constexpr std::array parts{general, batch<Tuned<8>>,  batch<Tuned<9>>,  batch<Tuned<10>>,
                             count,   misuse<Tuned<8>>, misuse<Tuned<9>>, misuse<Tuned<10>>};
  constexpr std::array weights{8, 6, 6, 6, 3, 1, 1, 1};
  Choices choices(input);
  parts[choices.take_turn(weights)](choices);
}

}  // namespace

std::unique_ptr<Target> make_target(Arguments) { return target_of(check); }

}  // namespace gridlaw::fuzz
