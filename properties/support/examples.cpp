#include <array>
#include <cstdint>
#include <limits>
#include <numeric>
#include <utility>

#include <gridlaw/presets.hpp>

#include "property.hpp"

namespace gridlaw::properties {
namespace {

namespace gen = rc::gen;

// RapidCheck's numbers start small and grow with each test, which would starve the far edges of
// the board. So these are always drawn at full size.

int between(int least, int most) {
  return *gen::resize(rc::kNominalSize, gen::inRange(least, most + 1));
}

std::uint32_t any_bits() { return *gen::resize(rc::kNominalSize, gen::arbitrary<std::uint32_t>()); }

template <class Range>
auto one_of(const Range& range) {
  return range[between(0, static_cast<int>(std::size(range)) - 1)];
}

Rules any_rules() {
  const bool boxes = between(0, 1) == 1;
  const int unit = boxes ? box_side : 1;
  const int rows = unit * between(1, max_side / unit);
  const int cols = unit * between(1, max_side / unit);
  return {rows, cols, boxes};
}

/// Up to nine cells of the board, which need not touch, as offsets from an anchor on it or near it.
Move any_move_within(const Rules& rules) {
  Move move{.anchor = {between(-2, rules.rows() + 1), between(-2, rules.cols() + 1)}};
  for (int count = between(1, 9); count > 0; --count) {
    const Cell offset{between(0, rules.rows() - 1) - move.anchor.row,
                      between(0, rules.cols() - 1) - move.anchor.col};
    if (std::ranges::count(move.shape, offset) == 0) move.shape.push_back(offset);
  }
  return move;
}

Move piece_within(const Preset& game) {
  const Shape shape = one_of(game.pieces);
  const int last_row = std::ranges::max(shape, {}, &Cell::row).row;
  const int last_col = std::ranges::max(shape, {}, &Cell::col).col;
  return {
      shape,
      {between(0, game.rules.rows() - 1 - last_row), between(0, game.rules.cols() - 1 - last_col)}};
}

/// Picks a move, fills the board at random and `lines` lines through the move, then makes room.
Example legal_example(int lines) {
  Example example;
  if (between(0, 2) == 0) {
    example.rules = any_rules();
    example.move = any_move_within(example.rules);
  } else {
    const Preset& game = presets()[between(0, static_cast<int>(presets().size()) - 1)];
    example.rules = game.rules;
    example.move = piece_within(game);
  }
  auto& [rules, board, move] = example;
  board = rules.empty_board();
  for (int row = 0; row < rules.rows(); ++row) board.set_row_bits(row, any_bits());
  const Cells covered = cells_of(move);
  for (; lines > 0; --lines) {
    const Cells line = one_of(lines_through(rules, one_of(covered)));
    for (const Cell cell : line) board.set(cell.row, cell.col);
  }
  for (const Cell cell : covered) board.set(cell.row, cell.col, false);
  return example;
}

// The ways to spoil a legal move.

void block_a_cell(Example& example) {
  const Cell cell = one_of(cells_of(example.move));
  example.board.set(cell.row, cell.col);
}

void push_a_cell_over_an_edge(Example& example) {
  const Cell offset = one_of(example.move.shape);
  if (between(0, 1) == 0) {
    example.move.anchor.row = one_of(std::array{-1, example.rules.rows()}) - offset.row;
  } else {
    example.move.anchor.col = one_of(std::array{-1, example.rules.cols()}) - offset.col;
  }
}

/// RapidCheck never draws the ends of an integer's range, where sums wrap.
void send_far_away(Example& example) {
  using Limits = std::numeric_limits<std::int32_t>;
  Cell& anchor = example.move.anchor;
  std::int32_t& coordinate = between(0, 1) == 0 ? anchor.row : anchor.col;
  coordinate = one_of(std::array{coordinate + 256, Limits::max(), Limits::min()});
}

void repeat_an_offset(Example& example) {
  example.move.shape.push_back(one_of(example.move.shape));
}

void empty_the_shape(Example& example) { example.move.shape.clear(); }

}  // namespace

rc::Gen<Example> legal_move() {
  return gen::exec([] { return legal_example(between(0, 2)); });
}

rc::Gen<Example> clearing_move() {
  return gen::exec([] { return legal_example(between(1, 6)); });
}

rc::Gen<Example> illegal_move() {
  return gen::exec([] {
    Example example = legal_example(between(0, 2));
    const auto spoil = one_of(std::array{block_a_cell, push_a_cell_over_an_edge, send_far_away,
                                         repeat_an_offset, empty_the_shape});
    spoil(example);
    return example;
  });
}

rc::Gen<Example> any_move() { return gen::oneOf(legal_move(), illegal_move()); }

rc::Gen<std::vector<std::size_t>> permutation(std::size_t count) {
  return gen::exec([count] {
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    for (int i = 1; std::cmp_less(i, count); ++i) std::swap(order[i], order[i - between(0, i)]);
    return order;
  });
}

Cells cells_of(const Move& move) {
  Cells cells;
  for (const Cell offset : move.shape) {
    cells.push_back({move.anchor.row + offset.row, move.anchor.col + offset.col});
  }
  return cells;
}

std::vector<Cells> lines_through(const Rules& rules, Cell cell) {
  const auto rectangle = [](int top, int left, int rows, int cols) {
    Cells cells;
    for (int row = top; row < top + rows; ++row) {
      for (int col = left; col < left + cols; ++col) cells.push_back({row, col});
    }
    return cells;
  };
  std::vector lines{rectangle(cell.row, 0, 1, rules.cols()),
                    rectangle(0, cell.col, rules.rows(), 1)};
  if (rules.boxes()) {
    lines.push_back(rectangle(cell.row - cell.row % box_side, cell.col - cell.col % box_side,
                              box_side, box_side));
  }
  return lines;
}

std::ostream& operator<<(std::ostream& out, const Example& example) {
  const auto& [rules, board, move] = example;
  out << "offsets";
  for (const Cell offset : move.shape) out << " (" << offset.row << ", " << offset.col << ")";
  return out << " at (" << move.anchor.row << ", " << move.anchor.col << ") on " << rules.name()
             << ' ' << to_text(board);
}

}  // namespace gridlaw::properties

void gridlaw::showValue(const Board& board, std::ostream& out) { out << to_text(board); }
