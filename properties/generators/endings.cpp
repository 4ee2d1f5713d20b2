// Scenarios on boards so full that the end of the game hangs on one cell.
#include <algorithm>

#include "harness/limits.hpp"
#include "properties/generators/scenarios.hpp"

namespace gridlaw::generators {
namespace {

constexpr int tray_size = limits::tray_pieces;

/// A piece with no room on the board, if a few tries find one. One cell always has room.
RawShape misfit(Draft& draft, const Board& board) {
  for (int tries = 8;; --tries) {
    const RawShape& piece = any_piece(draft);
    if (tries == 0 || (piece.size() > 1 && masks::count_anchors(board, piece) == 0)) return piece;
  }
}

/// Opens more cells that help no piece, since some engines only count the empty ones.
Board loosened(Draft& draft, Board board, std::span<const RawShape> pieces) {
  board = break_lines(draft, board, draft.rules.empty_board(), pieces);
  const int anchors = masks::count_anchors(board, pieces);
  for (int tries = draft.choices.below(3) * 12; tries > 0; --tries) {
    const Cell cell{draft.choices.below(board.rows()), draft.choices.below(board.cols())};
    Board opened = board;
    opened.set(cell.row, cell.col, false);
    if (masks::count_anchors(opened, pieces) == anchors) board = opened;
  }
  return board;
}

void insert_anywhere(Draft& draft, std::vector<RawShape>& tray, const RawShape& piece) {
  tray.insert(tray.begin() + draft.choices.below(tray.size() + 1), piece);
}

/// Brings about the position, directly or by a move that spends one more piece of the tray.
void arrive(Draft& draft, const Board& board, std::vector<RawShape> tray) {
  const bool by_a_move = std::ssize(tray) < tray_size && !masks::is_empty(board) &&
                         (draft.profile().over_after_play || !draft.choices.one_in(4));
  const std::optional<Placement> opener =
      by_a_move ? covering(draft, masks::without(masks::filled(draft.rules), board),
                           any_cell(draft.choices, board))
                : std::nullopt;
  draft.load(opener ? masks::without(board, opener->cells(draft.rules)) : board);
  if (opener) insert_anywhere(draft, tray, opener->piece);
  draft.ask(Verb::tray, std::move(tray));
  if (opener) draft.commit(*opener);
  draft.ask(Verb::over);
}

/// A move on the board by a piece that had no room on any of the earlier ones.
std::optional<Placement> newly_possible(Draft& draft, std::span<const Board> earlier,
                                        const Board& board, bool must_clear) {
  for (int tries = 0; tries < 24; ++tries) {
    const RawShape& piece = any_piece(draft);
    if (std::ranges::any_of(earlier,
                            [&](const Board& old) { return masks::count_anchors(old, piece) > 0; }))
      continue;
    for (const Cell anchor : masks::anchors(board, piece)) {
      if (!must_clear ||
          masks::complete_lines(draft.rules, masks::with_shape(board, piece, anchor)).count > 0)
        return Placement{piece, anchor};
    }
  }
  return std::nullopt;
}

int pieces_left(Draft& draft) {
  return !draft.profile().over_after_play && draft.choices.one_in(2)
             ? tray_size
             : draft.choices.between(1, tray_size - 1);
}

}  // namespace

void one_fit(Draft& draft) {
  const int cols = draft.rules.cols();
  const int index = draft.choices.sweep(std::size_t{tray_size} * draft.rules.rows() * cols);
  const int place = index / tray_size;
  const Board full = masks::filled(draft.rules);
  const Placement move =
      placed_near(draft.rules, misfit(draft, full), {place / cols, place % cols});
  const Board board = masks::without(full, move.cells(draft.rules));
  std::vector<RawShape> tray(pieces_left(draft));
  for (RawShape& piece : tray) piece = misfit(draft, board);
  tray[index % tray_size % tray.size()] = move.piece;
  arrive(draft, loosened(draft, board, tray), tray);
  if (draft.choices.one_in(3)) draft.ask(Verb::solve);
  if (draft.choices.one_in(3)) draft.ask(Verb::moves, move.piece);
  if (draft.choices.one_in(2) && draft.commit(move)) draft.ask(Verb::over);
  if (draft.choices.one_in(4) && draft.ask(Verb::undo)) draft.ask(Verb::over);
}

void no_fit(Draft& draft) {
  // A hole that nearly takes the piece: all but one cell, the part on the board, or another piece.
  Choices& choices = draft.choices;
  Board board = masks::filled(draft.rules);
  std::vector<RawShape> tray(pieces_left(draft));
  for (RawShape& piece : tray) piece = misfit(draft, board);
  const RawShape& piece = choices.pick(tray);
  const int kind = choices.below(4);
  const RawShape& hole = kind == 0 ? any_piece(draft) : piece;
  const Cell spot = any_placement(draft, hole).anchor;
  const Cell at = kind != 1           ? spot
                  : choices.one_in(2) ? Cell{spot.row, board.cols() - hole.most().col}
                                      : Cell{board.rows() - hole.most().row, spot.col};
  const std::size_t spared = kind >= 2 ? choices.below(hole.size()) : hole.size();
  for (std::size_t i = 0; i < hole.size(); ++i) {
    const Cell cell{at.row + hole.cells()[i].row, at.col + hole.cells()[i].col};
    if (i != spared && board.contains(cell.row, cell.col)) board.set(cell.row, cell.col, false);
  }
  arrive(draft, loosened(draft, board, tray), tray);
  if (choices.one_in(3)) draft.ask(Verb::solve);
  if (choices.one_in(3)) draft.ask(Verb::moves, piece);
  if (choices.one_in(3) && draft.ask(Verb::undo)) draft.ask(Verb::over);
}

void clear_makes_room(Draft& draft) {
  Choices& choices = draft.choices;
  const Placement opener = sweep_placements(draft);
  const Board own = opener.cells(draft.rules);
  const Board line = choices.pick(masks::lines_through(draft.rules, own));
  const Board kept = masks::either(line, own);
  const Board full = masks::filled(draft.rules);

  // The next piece lies partly in the line, and the rest of it is already empty.
  Board placed = full;
  std::vector<RawShape> tray;
  const std::optional<Placement> next =
      covering(draft, masks::without(own, line), any_cell(choices, line));
  if (next && !choices.one_in(5)) {
    placed = masks::without(full, masks::without(next->cells(draft.rules), kept));
    tray.push_back(next->piece);
  }
  if (tray.empty() || choices.one_in(2)) insert_anywhere(draft, tray, misfit(draft, placed));
  draft.load(before_move(draft, break_lines(draft, placed, kept, tray), opener, kept));
  if (choices.one_in(2)) draft.ask(Verb::perft, std::vector{opener.piece, tray.front()});
  insert_anywhere(draft, tray, opener.piece);
  draft.ask(Verb::tray, std::move(tray));
  draft.ask(Verb::solve);
  if (draft.commit(opener)) draft.ask(Verb::over);
  if (next && draft.commit(*next)) draft.ask(Verb::over);
}

void forced_order(Draft& draft) {
  // Each piece has room only once the one before it has cleared a line.
  const Placement opener = sweep_placements(draft);
  const Board own = opener.cells(draft.rules);
  const Board kept = masks::either(own, draft.choices.pick(masks::lines_through(draft.rules, own)));
  draft.load(
      before_move(draft, break_lines(draft, masks::filled(draft.rules), kept), opener, kept));
  std::vector<Placement> chain{opener};
  std::vector<Board> boards{draft.board()};
  while (std::ssize(chain) < tray_size) {
    const Board board =
        masks::after_move(draft.rules, boards.back(), chain.back().piece, chain.back().anchor);
    const std::optional<Placement> next =
        newly_possible(draft, boards, board, std::ssize(chain) + 1 < tray_size);
    if (!next) break;
    chain.push_back(*next);
    boards.push_back(board);
  }
  std::vector<RawShape> pieces(chain.size());
  std::ranges::transform(chain, pieces.begin(), &Placement::piece);
  draft.ask(Verb::perft, pieces);
  draft.choices.shuffle(pieces);
  if (draft.ask(Verb::tray, std::move(pieces))) draft.ask(Verb::solve);
  for (const Placement& move : chain) {
    if (draft.commit(move)) draft.ask(Verb::over);
  }
}

void searches(Draft& draft) {
  const Placement move = sweep_placements(draft);
  const Board crowd = noise(draft, draft.choices.between(4, 7));
  const Board lines = board_to_clear(draft, move);
  draft.load(before_move(draft, masks::either(lines, crowd), move, lines));
  std::vector<RawShape> pieces{move.piece};
  for (int more = draft.choices.one_in(8) ? 0 : draft.choices.between(1, tray_size - 1); more > 0;
       --more)
    pieces.push_back(any_piece(draft));
  draft.ask(Verb::perft, pieces);
  draft.choices.shuffle(pieces);
  if (draft.offers(Verb::solve) && draft.ask(Verb::tray, std::move(pieces))) draft.ask(Verb::solve);
  draft.commit(move);
}

}  // namespace gridlaw::generators
