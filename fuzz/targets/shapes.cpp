// Malformed shapes and boards into the validators, against the clauses worked out here afresh.
#include <algorithm>
#include <bit>
#include <cmath>

#include <gridlaw/drag.hpp>
#include <gridlaw/fast/general.hpp>
#include <gridlaw/pointer.hpp>
#include <gridlaw/reference.hpp>

#include "fuzz/driver/target.hpp"
#include "fuzz/targets/draw.hpp"
#include "harness/support/text.hpp"

namespace gridlaw::fuzz {
namespace {

using reference::Verdict;

/// Sorts the shape. Doubles hold every sum of two 32-bit integers exactly.
Verdict clauses(const Board& board, Shape& shape, Cell anchor) {
  std::ranges::sort(shape);
  if (board.rows() == 0 || shape.empty() || std::ranges::adjacent_find(shape) != shape.end())
    return Verdict::malformed;
  bool collides = false;
  for (const Cell offset : shape) {
    const double row = 1.0 * anchor.row + offset.row;
    const double col = 1.0 * anchor.col + offset.col;
    if (row < 0 || col < 0 || row >= board.rows() || col >= board.cols())
      return Verdict::out_of_bounds;
    collides |= board.occupied(static_cast<int>(row), static_cast<int>(col));
  }
  return collides ? Verdict::collision : Verdict::legal;
}

void move(const Rules& rules, Shape shape, Choices& choices) {
  const Cell anchor = draw_anchor(rules, shape, choices);
  const Board board = choices.one_in(32) ? Board() : draw_board(rules, choices);
  const auto claim = [&](bool holds, std::string_view what) {
    if (!holds) fail(what, move_text(rules, board, shape, anchor));
  };

  const std::optional<Board> placed = reference::place(board, shape, anchor);
  Board stamped = board;
  const bool took = fast::place(stamped, fast::Piece(shape), anchor);
  const Verdict right = clauses(board, shape, anchor);
  claim(reference::validate(board, shape, anchor) == right, "the reference gives the right reason");
  claim(placed.has_value() == (right == Verdict::legal), "the order of offsets does not matter");
  claim(took == placed.has_value(), "the fast validator takes exactly the legal moves");
  claim(stamped == placed.value_or(board), "both engines place the same cells, or none");
  claim(!placed || placed->count() == board.count() + std::ssize(shape),
        "a move adds one cell for each offset");
  claim((to_text(right) == "legal") == took, "only a legal move is called legal");
}

/// Up to more offsets than the largest board has cells.
void huge_move(Choices& choices) {
  Shape shape(choices.between(0, 1100));
  for (int i = 0; i < std::ssize(shape); ++i) shape[i] = {i / max_side, i % max_side};
  if (!shape.empty() && choices.one_in(2)) shape.back() = choices.pick(shape);
  move({max_side, max_side}, shape, choices);
}

/// Rows of any length, none included, make a board only if they are even and within the limits.
void rows(Choices& choices) {
  const int count = choices.between(0, max_side + 1);
  const int width = choices.between(0, max_side + 1);
  const int odd_row = choices.between(0, max_side);
  const int odd_width = choices.between(0, max_side + 1);
  std::string text;
  for (int row = 0; row < count; ++row)
    text.append(row > 0 ? "/" : "").append(row == odd_row ? odd_width : width, '#');
  const int cols = odd_row == 0 ? odd_width : width;
  const bool even = count == 1 || odd_row >= count || odd_width == width;
  const bool sound = even && std::min(count, cols) >= 1 && std::max(count, cols) <= max_side;
  Board board;
  if (accepts([&] { board = parse_board(text); }) != sound ||
      board.count() != (sound ? count * cols : 0)) {
    fail("only even rows within the limits make a board", text);
  }
}

double draw_number(Choices& choices) {
  if (!choices.one_in(4))
    return draw_coordinate(choices, -64, 64) / (choices.one_in(2) ? 4.0 : 1.0);
  const std::uint64_t high = choices.bits(32);
  return std::bit_cast<double>(high << 32 | choices.bits(32));
}

/// Numbers that are not 32-bit integers never become a cell, from a caller or from a pointer.
void numbers(Choices& choices) {
  const Point at{draw_number(choices), draw_number(choices)};
  const auto whole = [](double x) { return x == std::floor(x) && x >= -0x1p31 && x < 0x1p31; };
  const std::optional<Cell> cell = exact_cell(at.y, at.x);
  require(cell ? cell->row == at.y && cell->col == at.x : !whole(at.y) || !whole(at.x),
          "a cell is made of 32-bit integers, and never rounded");
  require(cell_at({}, at) == exact_cell(std::floor(at.y), std::floor(at.x)),
          "a pointer is floored");

  const Layout layout{{}, draw_number(choices)};
  const Shape shape = draw_shape(choices);
  const bool drawable = std::isfinite(layout.cell_size) && layout.cell_size > 0;
  require(!anchor_centred_on(layout, at, shape) || (drawable && !shape.empty()),
          "there is no anchor without a shape and a cell size");
}

/// The same move in a game, whose tray may hold it, lack it or be empty.
void turn(Choices& choices) {
  const Rules rules(choices.between(1, 4), choices.between(1, 4));
  const Board board = draw_board(rules, choices);
  Game game(rules, board);
  Move move{draw_shape(choices), {}};
  move.anchor = draw_anchor(rules, move.shape, choices);
  const std::array<std::vector<Shape>, 3> trays{{{}, {move.shape}, {{{9, 9}}}}};
  const int tray = choices.below(trays.size() + 1);
  if (tray < std::ssize(trays)) game.deal(trays[tray]);
  const bool held = tray == 1 || !game.tray();
  const bool legal = clauses(board, move.shape, move.anchor) == Verdict::legal;
  const auto claim = [&](bool holds, std::string_view what) {
    if (!holds) fail(what, move_text(rules, board, move.shape, move.anchor));
  };
  claim(game.over() != game.solve().has_value(), "with one piece at most, over is unsolvable");
  Drag drag;
  claim(drag.hover(game, move).has_value() == (legal && held), "a preview shows only legal moves");
  claim(drag.drop(game).has_value() == (legal && held), "a game takes only legal moves");
  claim(game.undo() == (legal && held) && game.board() == board && game.score() == 0,
        "a game is as it was after a rejection or an undo");
}

/// The costly parts are rationed by a hash. If a byte chose them, every mutant of such an input
/// would choose them too, and they would take nearly all the time.
void check(Bytes input) {
  Choices choices(input);
  const std::size_t lot = fingerprint(as_text(input)) % 16'384;
  if (lot == 0) return huge_move(choices);
  if (lot < 64) return rows(choices);
  if (lot < 320) return numbers(choices);
  if (lot < 576) return turn(choices);
  const Rules rules = draw_rules(choices);
  move(rules, draw_shape(choices), choices);
}

}  // namespace

std::unique_ptr<Target> make_target(Arguments) { return target_of(check); }

}  // namespace gridlaw::fuzz
