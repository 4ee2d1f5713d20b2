// Scenarios about moves that complete lines, and what such moves leave behind.
#include "properties/generators/scenarios.hpp"

namespace gridlaw::generators {
namespace {

/// Plays into the line until it clears, which a miscounted line does too early or not at all.
void fill(CaseBuilder& builder, const Board& line) {
  for (int moves = 0; moves < 12; ++moves) {
    const Board vacant = masks::without(line, builder.board());
    if (masks::is_empty(vacant)) return;
    const int before = builder.board().count();
    const std::optional<Placement> move =
        covering(builder, builder.board(), any_cell(builder.choices, vacant));
    if (!move || !builder.commit(*move) || builder.board().count() <= before) return;
  }
}

}  // namespace

void follow_up(CaseBuilder& builder, const Placement& last) {
  Choices& choices = builder.choices;
  if (masks::complete_lines(builder.rules, builder.board()).count > 0) return;
  const Board own = last.cells(builder.rules);
  const std::vector<Board> lines = masks::lines_through(builder.rules, own);
  const Board& line = choices.pick(lines);
  switch (choices.below(8)) {
    case 0: fill(builder, line); break;
    case 1: fill(builder, choices.pick(masks::lines_through(builder.rules, line))); break;
    case 2:
      if (builder.ask(Verb::undo) && builder.commit(last)) break;
      [[fallthrough]];
    case 3:
      // The smallest piece lists most of what the engine believes to be empty.
      if (builder.ask(Verb::moves, builder.pieces().front())) break;
      [[fallthrough]];
    case 4:
      builder.probe(last);
      builder.commit(last);
      break;
    default:
      for (const Board& cells : {own, line}) {
        const Cell cell = any_cell(choices, cells);
        const std::optional<Placement> move = covering(builder, builder.board(), cell);
        if (!move || !builder.commit(*move))
          builder.probe(move.value_or(placed_near(builder.rules, builder.pieces().front(), cell)));
      }
  }
}

void clears(CaseBuilder& builder) {
  const Placement move = sweep_placements(builder);
  builder.load(board_to_clear(builder, move));
  if (builder.choices.one_in(6)) builder.ask(Verb::can, move);
  if (!builder.commit(move)) builder.probe(move);
  if (builder.choices.one_in(2)) follow_up(builder, move);
}

void biggest_clear(CaseBuilder& builder) {
  const std::vector<BiggestClear>& all = builder.catalogue.biggest_clears();
  if (all.empty()) return clears(builder);
  const BiggestClear& clear = all[builder.choices.sweep(all.size())];
  // Moving by whole boxes keeps the number of lines.
  const int period = builder.rules.boxes() ? box_side : 1;
  const auto shift = [&](int room) { return period * builder.choices.below(room / period + 1); };
  const Cell by{shift(builder.rules.rows() - 1 - clear.anchor.row - clear.piece.most().row),
                shift(builder.rules.cols() - 1 - clear.anchor.col - clear.piece.most().col)};
  const Placement move{clear.piece, {clear.anchor.row + by.row, clear.anchor.col + by.col}};
  const Board lines = masks::rolled(clear.board, by);
  const Board placed = masks::either(lines, noise(builder, builder.choices.between(0, 3)));
  builder.load(before_move(builder, placed, move, lines));
  builder.commit(move);
  follow_up(builder, move);
}

void streak(CaseBuilder& builder) {
  // Rows that are each one short, among empty ones that keep columns and boxes from completing.
  Choices& choices = builder.choices;
  const int rows = builder.rules.rows() - 1;
  Board board = builder.rules.empty_board();
  std::vector<Cell> gaps;
  for (int row = rows; row-- > 0;) {
    if (builder.rules.boxes() && row % box_side == box_side - 1) continue;
    gaps.push_back({row, choices.below(builder.rules.cols())});
    board.set_row_bits(row, ~(1U << gaps.back().col));
  }
  builder.load(board);
  const bool deals = choices.one_in(4);
  for (const Cell gap : gaps) {
    const std::optional<Placement> move = covering(builder, builder.board(), gap);
    if (!move) continue;
    if (choices.one_in(8)) builder.probe(placed_near(builder.rules, any_piece(builder), {0, 0}));
    if (choices.one_in(12))
      builder.commit(placed_near(builder.rules, move->piece, {rows, gap.col}));
    if (deals) builder.ask(Verb::tray, std::vector{move->piece});
    builder.commit(*move);
    if (choices.one_in(8) && builder.ask(Verb::undo)) builder.commit(*move);
  }
}

}  // namespace gridlaw::generators
