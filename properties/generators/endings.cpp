// Scenarios on boards so full that the end of the game hangs on one cell.
#include <algorithm>

#include "harness/support/limits.hpp"
#include "properties/generators/scenarios.hpp"

namespace gridlaw::generators {
namespace {

/// A piece with no room on the board, if a few tries find one. One cell always has room.
RawShape misfit(CaseBuilder& builder, const Board& board) {
  for (int tries = 8;; --tries) {
    const RawShape& piece = any_piece(builder);
    if (tries == 0 || (piece.size() > 1 && !masks::has_room(board, piece))) return piece;
  }
}

/// Opens more cells that help no piece, since some engines only count the empty ones.
Board loosened(CaseBuilder& builder, Board board, std::span<const RawShape> pieces) {
  board = break_lines(builder, board, builder.rules.empty_board(), pieces);
  const int anchors = masks::count_anchors(board, pieces);
  for (int tries = builder.choices.below(3) * 12; tries > 0; --tries) {
    const Cell cell{builder.choices.below(board.rows()), builder.choices.below(board.cols())};
    Board opened = board;
    opened.set(cell.row, cell.col, false);
    if (masks::count_anchors(opened, pieces) == anchors) board = opened;
  }
  return board;
}

void insert_anywhere(CaseBuilder& builder, std::vector<RawShape>& tray, const RawShape& piece) {
  tray.insert(tray.begin() + builder.choices.below(tray.size() + 1), piece);
}

/// Brings about the position, directly or by a move that spends one more piece of the tray.
void arrive(CaseBuilder& builder, const Board& board, std::vector<RawShape> tray) {
  const bool by_a_move = std::ssize(tray) < tray_size && !masks::is_empty(board) &&
                         (builder.profile().over_after_play || !builder.choices.one_in(4));
  const std::optional<Placement> opener =
      by_a_move ? covering(builder, masks::without(masks::filled(builder.rules), board),
                           any_cell(builder.choices, board))
                : std::nullopt;
  builder.load(opener ? masks::without(board, opener->cells(builder.rules)) : board);
  if (opener) insert_anywhere(builder, tray, opener->piece);
  builder.ask(Verb::tray, std::move(tray));
  if (opener) builder.commit(*opener);
  builder.ask(Verb::over);
}

/// A move on the board by a piece that had no room on any of the earlier ones.
std::optional<Placement> newly_possible(CaseBuilder& builder, std::span<const Board> earlier,
                                        const Board& board, bool must_clear) {
  for (int tries = 0; tries < 24; ++tries) {
    const RawShape& piece = any_piece(builder);
    if (std::ranges::any_of(earlier, [&](const Board& old) { return masks::has_room(old, piece); }))
      continue;
    for (const Cell anchor : masks::anchors(board, piece)) {
      if (!must_clear ||
          masks::complete_lines(builder.rules, masks::with_shape(board, piece, anchor)).count > 0)
        return Placement{piece, anchor};
    }
  }
  return std::nullopt;
}

int pieces_left(CaseBuilder& builder) {
  return !builder.profile().over_after_play && builder.choices.one_in(2)
             ? tray_size
             : builder.choices.between(1, tray_size - 1);
}

}  // namespace

void one_fit(CaseBuilder& builder) {
  const int cols = builder.rules.cols();
  const int index = builder.choices.sweep(std::size_t{tray_size} * builder.rules.rows() * cols);
  const int place = index / tray_size;
  const Board full = masks::filled(builder.rules);
  const Placement move =
      placed_near(builder.rules, misfit(builder, full), {place / cols, place % cols});
  const Board board = masks::without(full, move.cells(builder.rules));
  std::vector<RawShape> tray(pieces_left(builder));
  for (RawShape& piece : tray) piece = misfit(builder, board);
  tray[index % tray_size % tray.size()] = move.piece;
  arrive(builder, loosened(builder, board, tray), tray);
  if (builder.choices.one_in(3)) builder.ask(Verb::solve);
  if (builder.choices.one_in(3)) builder.ask(Verb::moves, move.piece);
  if (builder.choices.one_in(2) && builder.commit(move)) builder.ask(Verb::over);
  if (builder.choices.one_in(4) && builder.ask(Verb::undo)) builder.ask(Verb::over);
}

void no_fit(CaseBuilder& builder) {
  // A hole that nearly takes the piece: all but one cell, the part on the board, or another piece.
  Choices& choices = builder.choices;
  Board board = masks::filled(builder.rules);
  std::vector<RawShape> tray(pieces_left(builder));
  for (RawShape& piece : tray) piece = misfit(builder, board);
  const RawShape& piece = choices.pick(tray);
  const int kind = choices.below(4);
  const RawShape& hole = kind == 0 ? any_piece(builder) : piece;
  const Cell spot = any_placement(builder, hole).anchor;
  const Cell at = kind != 1           ? spot
                  : choices.one_in(2) ? Cell{spot.row, board.cols() - hole.most().col}
                                      : Cell{board.rows() - hole.most().row, spot.col};
  const std::size_t spared = kind >= 2 ? choices.below(hole.size()) : hole.size();
  for (std::size_t i = 0; i < hole.size(); ++i) {
    const Cell cell{at.row + hole.cells()[i].row, at.col + hole.cells()[i].col};
    if (i != spared && board.contains(cell.row, cell.col)) board.set(cell.row, cell.col, false);
  }
  arrive(builder, loosened(builder, board, tray), tray);
  if (choices.one_in(3)) builder.ask(Verb::solve);
  if (choices.one_in(3)) builder.ask(Verb::moves, piece);
  if (choices.one_in(3) && builder.ask(Verb::undo)) builder.ask(Verb::over);
}

void clear_makes_room(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  const Placement opener = sweep_placements(builder);
  const Board own = opener.cells(builder.rules);
  const Board line = choices.pick(masks::lines_through(builder.rules, own));
  const Board kept = masks::either(line, own);
  const Board full = masks::filled(builder.rules);

  // The next piece lies partly in the line, and the rest of it is already empty.
  Board placed = full;
  std::vector<RawShape> tray;
  const std::optional<Placement> next =
      covering(builder, masks::without(own, line), any_cell(choices, line));
  if (next && !choices.one_in(5)) {
    placed = masks::without(full, masks::without(next->cells(builder.rules), kept));
    tray.push_back(next->piece);
  }
  if (tray.empty() || choices.one_in(2)) insert_anywhere(builder, tray, misfit(builder, placed));
  builder.load(before_move(builder, break_lines(builder, placed, kept, tray), opener, kept));
  if (choices.one_in(2)) builder.ask(Verb::perft, std::vector{opener.piece, tray.front()});
  insert_anywhere(builder, tray, opener.piece);
  builder.ask(Verb::tray, std::move(tray));
  builder.ask(Verb::solve);
  if (builder.commit(opener)) builder.ask(Verb::over);
  if (next && builder.commit(*next)) builder.ask(Verb::over);
}

void forced_order(CaseBuilder& builder) {
  // Each piece has room only once the one before it has cleared a line.
  const Placement opener = sweep_placements(builder);
  const Board own = opener.cells(builder.rules);
  const Board kept =
      masks::either(own, builder.choices.pick(masks::lines_through(builder.rules, own)));
  builder.load(
      before_move(builder, break_lines(builder, masks::filled(builder.rules), kept), opener, kept));
  std::vector<Placement> chain{opener};
  std::vector<Board> boards{builder.board()};
  while (std::ssize(chain) < tray_size) {
    const Board board =
        masks::after_move(builder.rules, boards.back(), chain.back().piece, chain.back().anchor);
    const std::optional<Placement> next =
        newly_possible(builder, boards, board, std::ssize(chain) + 1 < tray_size);
    if (!next) break;
    chain.push_back(*next);
    boards.push_back(board);
  }
  std::vector<RawShape> pieces(chain.size());
  std::ranges::transform(chain, pieces.begin(), &Placement::piece);
  builder.ask(Verb::perft, pieces);
  builder.choices.shuffle(pieces);
  if (builder.ask(Verb::tray, std::move(pieces))) builder.ask(Verb::solve);
  for (const Placement& move : chain) {
    if (builder.commit(move)) builder.ask(Verb::over);
  }
}

void searches(CaseBuilder& builder) {
  const Placement move = sweep_placements(builder);
  const Board crowd = noise(builder, builder.choices.between(4, 7));
  const Board lines = board_to_clear(builder, move);
  builder.load(before_move(builder, masks::either(lines, crowd), move, lines));
  std::vector<RawShape> pieces{move.piece};
  for (int more = builder.choices.one_in(8) ? 0 : builder.choices.between(1, tray_size - 1);
       more > 0; --more)
    pieces.push_back(any_piece(builder));
  builder.ask(Verb::perft, pieces);
  builder.choices.shuffle(pieces);
  if (builder.offers(Verb::solve) && builder.ask(Verb::tray, std::move(pieces)))
    builder.ask(Verb::solve);
  builder.commit(move);
}

}  // namespace gridlaw::generators
