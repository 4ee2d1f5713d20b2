// Scenarios about moves that complete lines, and what such moves leave behind.
#include "properties/generators/scenarios.hpp"

namespace gridlaw::generators {
namespace {

/// Plays into the line until it clears, which a miscounted line does too early or not at all.
void fill(Draft& draft, const Board& line) {
  for (int moves = 0; moves < 12; ++moves) {
    const Board vacant = masks::without(line, draft.board());
    if (masks::is_empty(vacant)) return;
    const int before = draft.board().count();
    const std::optional<Placement> move =
        covering(draft, draft.board(), any_cell(draft.choices, vacant));
    if (!move || !draft.commit(*move) || draft.board().count() <= before) return;
  }
}

}  // namespace

void follow_up(Draft& draft, const Placement& last) {
  Choices& choices = draft.choices;
  if (masks::complete_lines(draft.rules, draft.board()).count > 0) return;
  const Board own = last.cells(draft.rules);
  const std::vector<Board> lines = masks::lines_through(draft.rules, own);
  const Board& line = choices.pick(lines);
  switch (choices.below(8)) {
    case 0: fill(draft, line); break;
    case 1: fill(draft, choices.pick(masks::lines_through(draft.rules, line))); break;
    case 2:
      if (draft.ask(Verb::undo) && draft.commit(last)) break;
      [[fallthrough]];
    case 3:
      // The smallest piece lists most of what the engine believes to be empty.
      if (draft.ask(Verb::moves, draft.catalogue.fitting().front())) break;
      [[fallthrough]];
    case 4:
      draft.probe(last);
      draft.commit(last);
      break;
    default:
      for (const Board& cells : {own, line}) {
        const Cell cell = any_cell(choices, cells);
        const std::optional<Placement> move = covering(draft, draft.board(), cell);
        if (!move || !draft.commit(*move))
          draft.probe(
              move.value_or(placed_near(draft.rules, draft.catalogue.fitting().front(), cell)));
      }
  }
}

void clears(Draft& draft) {
  const Placement move = sweep_placements(draft);
  draft.load(board_to_clear(draft, move));
  if (draft.choices.one_in(6)) draft.ask(Verb::can, move);
  if (!draft.commit(move)) draft.probe(move);
  if (draft.choices.one_in(2)) follow_up(draft, move);
}

void biggest_clear(Draft& draft) {
  const std::vector<BiggestClear>& all = draft.catalogue.biggest_clears();
  if (all.empty()) return clears(draft);
  const BiggestClear& clear = all[draft.choices.sweep(all.size())];
  // Moving by whole boxes keeps the number of lines.
  const int period = draft.rules.boxes() ? box_side : 1;
  const auto shift = [&](int room) { return period * draft.choices.below(room / period + 1); };
  const Cell by{shift(draft.rules.rows() - 1 - clear.anchor.row - clear.piece.most().row),
                shift(draft.rules.cols() - 1 - clear.anchor.col - clear.piece.most().col)};
  const Placement move{clear.piece, {clear.anchor.row + by.row, clear.anchor.col + by.col}};
  const Board lines = masks::rolled(clear.board, by);
  const Board placed = masks::either(lines, noise(draft, draft.choices.between(0, 3)));
  draft.load(before_move(draft, placed, move, lines));
  draft.commit(move);
  follow_up(draft, move);
}

void streak(Draft& draft) {
  // Rows that are each one short, among empty ones that keep columns and boxes from completing.
  Choices& choices = draft.choices;
  const int rows = draft.rules.rows() - 1;
  Board board = draft.rules.empty_board();
  std::vector<Cell> gaps;
  for (int row = rows; row-- > 0;) {
    if (draft.rules.boxes() && row % box_side == box_side - 1) continue;
    gaps.push_back({row, choices.below(draft.rules.cols())});
    board.set_row_bits(row, ~(1U << gaps.back().col));
  }
  draft.load(board);
  const bool deals = choices.one_in(4);
  for (const Cell gap : gaps) {
    const std::optional<Placement> move = covering(draft, draft.board(), gap);
    if (!move) continue;
    if (choices.one_in(8)) draft.probe(placed_near(draft.rules, any_piece(draft), {0, 0}));
    if (choices.one_in(12)) draft.commit(placed_near(draft.rules, move->piece, {rows, gap.col}));
    if (deals) draft.ask(Verb::tray, std::vector{move->piece});
    draft.commit(*move);
    if (choices.one_in(8) && draft.ask(Verb::undo)) draft.commit(*move);
  }
}

}  // namespace gridlaw::generators
