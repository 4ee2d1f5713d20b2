// Scenarios that no player can bring about, and so give only robustness findings.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include <gridlaw/notation.hpp>

#include "harness/support/text.hpp"
#include "properties/generators/scenarios.hpp"

namespace gridlaw::generators {
namespace {

constexpr double least_int = std::numeric_limits<std::int32_t>::min();
constexpr double most_int = std::numeric_limits<std::int32_t>::max();

double& any_axis(Choices& choices, RawCell& cell) {
  return choices.one_in(2) ? cell.row : cell.col;
}

/// Loads a board on which the move that is about to be spoilt would be legal.
Placement nearly_legal(CaseBuilder& builder) {
  const Placement move = any_placement(builder, any_piece(builder));
  builder.load(masks::without(any_board(builder, 0, 2), move.cells(builder.rules)));
  return move;
}

void try_every_way(CaseBuilder& builder, const RawMove& move) {
  builder.ask(Verb::can, move);
  if (builder.choices.one_in(3)) builder.ask(Verb::moves, move.shape);
  builder.commit(move);
}

/// What vanishes when a number is cut down to fewer bits, or multiplied by a board's width.
double wrapping_distance(Choices& choices) {
  constexpr std::array bits{5, 6, 7, 8, 16, 24, 28, 29, 30, 31};
  const int sign = choices.one_in(2) ? -1 : 1;
  return std::ldexp(sign, choices.pick(bits));
}

double within_32_bits(double value) { return std::clamp(value, least_int, most_int); }

}  // namespace

void other_shapes(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  const int side = choices.one_in(8) ? max_side : choices.between(1, 5);
  const Cell size{std::min(side, builder.rules.rows()), std::min(side, builder.rules.cols())};
  const Cell corner{choices.below(builder.rules.rows() - size.row + 1),
                    choices.below(builder.rules.cols() - size.col + 1)};
  const int eighths = choices.between(1, 8);
  Board cells = builder.rules.empty_board();
  for (int row = 0; row < size.row; ++row)
    cells.set_row_bits(corner.row + row, choices.bits(size.col, eighths) << corner.col);
  if (masks::is_empty(cells)) cells.set(corner.row, corner.col);

  const int stray = choices.one_in(2) ? 0 : choices.one_in(4) ? 20 : 3;
  const Cell anchor{corner.row + choices.between(-stray, stray),
                    corner.col + choices.between(-stray, stray)};
  Shape offsets = occupied_cells(cells);
  for (Cell& offset : offsets) offset = {offset.row - anchor.row, offset.col - anchor.col};
  const Placement move{RawShape(offsets), anchor};
  choices.shuffle(offsets);
  const RawShape shuffled(offsets);

  builder.load(choices.one_in(3) ? any_board(builder, 0, 2) : board_to_clear(builder, move));
  const Cell beside{anchor.row + choices.between(-2, 2), anchor.col + choices.between(-2, 2)};
  builder.ask(Verb::can, {move.piece, beside});
  builder.probe({shuffled, beside});
  builder.ask(Verb::can, move);
  try_every_way(builder, {shuffled, anchor});
}

void malformed_shapes(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  const Placement move = nearly_legal(builder);
  std::vector<RawCell> offsets = move.piece.offsets();
  if (choices.one_in(4)) {
    offsets.clear();
  } else {
    const RawCell twice = choices.pick(offsets);
    offsets.insert(offsets.begin() + choices.below(offsets.size() + 1), twice);
  }
  try_every_way(builder, {RawShape(std::move(offsets)), move.anchor});
  builder.commit(move);
}

void far_anchors(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  const Placement move = nearly_legal(builder);
  RawCell at = move.anchor;
  std::vector<RawCell> offsets = move.piece.offsets();
  const auto axis = choices.one_in(2) ? &RawCell::row : &RawCell::col;
  const double distance = wrapping_distance(choices);
  const int kind = choices.below(builder.catalogue.closed() ? 2 : 5);
  if (kind == 0) at.*axis = within_32_bits(at.*axis + distance);
  if (kind == 1)
    at.*axis = choices.one_in(2) ? most_int - choices.below(5) : least_int + choices.below(5);
  if (kind == 2) offsets.back().*axis = within_32_bits(offsets.back().*axis + distance);
  if (kind >= 3) {
    // Two large numbers whose sum is on the board: truly, or only modulo 2^32.
    at.*axis = within_32_bits(at.*axis + (kind == 3 ? least_int : -distance));
    for (RawCell& offset : offsets)
      offset.*axis = within_32_bits(offset.*axis + (kind == 3 ? least_int : distance));
  }
  try_every_way(builder, {RawShape(std::move(offsets)), at});
}

void non_integers(CaseBuilder& builder) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  constexpr std::array errors{
      0.5, -0.5, 0.25, 0.75, std::numeric_limits<double>::quiet_NaN(), infinity, -infinity};
  Choices& choices = builder.choices;
  const double error = errors[choices.sweep(errors.size())];
  const Placement move = nearly_legal(builder);
  RawCell at = move.anchor;
  std::vector<RawCell> offsets = move.piece.offsets();
  const bool in_anchor = builder.catalogue.closed() || choices.one_in(2);
  any_axis(choices, in_anchor ? at : offsets[choices.below(offsets.size())]) += error;
  try_every_way(builder, {RawShape(std::move(offsets)), at});
}

void ragged_boards(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  const Placement move = any_placement(builder, any_piece(builder));
  std::vector<std::string> rows =
      to_rows(masks::without(any_board(builder, 0, 2), move.cells(builder.rules)));
  std::string& row = rows[choices.below(rows.size())];
  const bool shorter = row.size() > 1 && choices.one_in(2);
  row.resize(shorter ? choices.between(1, builder.rules.cols() - 1) : row.size() + 1, '.');
  builder.load(RawBoard::parse(rows.size() == 1 || choices.one_in(5) ? "-" : join(rows, "/")));
  builder.ask(Verb::can, move);
  builder.ask(Verb::play, move);
}

void complete_lines(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  const std::vector<Board> lines =
      masks::lines_through(builder.rules, masks::filled(builder.rules));
  Board board = noise(builder, choices.between(0, 8));
  for (int count = choices.between(1, 4); count > 0; --count)
    board = masks::either(board, choices.pick(lines));
  builder.load(board);
  if (choices.one_in(2) && builder.ask(Verb::clear)) builder.ask(Verb::clear);
  const RawShape& piece = any_piece(builder);
  builder.probe(any_placement(builder, piece));
  if (const std::optional<Placement> move = legal_placement(builder, builder.board(), piece))
    builder.commit(*move);
}

}  // namespace gridlaw::generators
