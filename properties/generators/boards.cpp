#include "properties/generators/boards.hpp"

#include <algorithm>
#include <array>

namespace gridlaw::generators {
namespace {

/// How many rows and columns the corner of a piece can take.
Cell room_for(const Rules& rules, const RawShape& piece) {
  return {rules.rows() - (piece.most().row - piece.least().row),
          rules.cols() - (piece.most().col - piece.least().col)};
}

}  // namespace

const RawShape& any_piece(Draft& draft) { return draft.choices.pick(draft.catalogue.fitting()); }

Placement placed_near(const Rules& rules, const RawShape& piece, Cell corner) {
  const Cell room = room_for(rules, piece);
  return {piece,
          {std::clamp(corner.row, 0, room.row - 1) - piece.least().row,
           std::clamp(corner.col, 0, room.col - 1) - piece.least().col}};
}

Placement any_placement(Draft& draft, const RawShape& piece) {
  const Cell room = room_for(draft.rules, piece);
  return placed_near(draft.rules, piece,
                     {draft.choices.below(room.row), draft.choices.below(room.col)});
}

Placement sweep_placements(Draft& draft) {
  const auto places = [&](const RawShape& piece) {
    const Cell room = room_for(draft.rules, piece);
    return room.row * room.col;
  };
  int total = 0;
  for (const RawShape& piece : draft.catalogue.fitting()) total += places(piece);
  int index = draft.choices.sweep(total);
  auto piece = draft.catalogue.fitting().begin();
  while (index >= places(*piece)) index -= places(*piece++);
  const int width = room_for(draft.rules, *piece).col;
  return placed_near(draft.rules, *piece, {index / width, index % width});
}

std::optional<Placement> covering(Draft& draft, const Board& board, Cell cell) {
  const std::vector<RawShape>& pieces = draft.catalogue.fitting();
  // Ever smaller pieces, down to the smallest.
  for (std::size_t among = pieces.size(); among > 0; among = among * 2 / 3) {
    const RawShape& piece = pieces[draft.choices.below(among)];
    const std::size_t first = draft.choices.below(piece.size());
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const Cell offset = piece.cells()[(first + i) % piece.size()];
      const Cell anchor{cell.row - offset.row, cell.col - offset.col};
      if (masks::fit(board, piece, anchor) == masks::Fit::legal) return Placement{piece, anchor};
    }
  }
  return std::nullopt;
}

std::optional<Placement> legal_placement(Draft& draft, const Board& board, const RawShape& piece) {
  const std::vector<Cell> anchors = masks::anchors(board, piece);
  if (anchors.empty()) return std::nullopt;
  return Placement{piece, draft.choices.pick(anchors)};
}

Cell any_cell(Choices& choices, const Board& cells) {
  int index = choices.below(cells.count());
  for (int row = 0;; ++row) {
    for (std::uint32_t bits = cells.row_bits(row); bits != 0; bits &= bits - 1) {
      if (index-- == 0) return {row, std::countr_zero(bits)};
    }
  }
}

Board noise(Draft& draft, int eighths) {
  Board board = draft.rules.empty_board();
  for (int row = 0; row < board.rows() && eighths > 0; ++row)
    board.set_row_bits(row, draft.choices.bits(board.cols(), eighths));
  return board;
}

Board break_lines(Draft& draft, Board board, const Board& kept, std::span<const RawShape> pieces) {
  int anchors = masks::count_anchors(board, pieces);
  for (;;) {
    const masks::Lines lines = masks::complete_lines(draft.rules, board);
    if (lines.count == 0) return board;
    const Board choosable = masks::without(lines.cells, kept);
    if (masks::is_empty(choosable)) return board;
    for (int tries = 6;; --tries) {
      const Cell cell = any_cell(draft.choices, choosable);
      board.set(cell.row, cell.col, false);
      const int more = masks::count_anchors(board, pieces);
      if (more == anchors || tries == 0) {
        anchors = more;
        break;
      }
      board.set(cell.row, cell.col);
    }
  }
}

Board any_board(Draft& draft, int least_eighths, int most_eighths) {
  return break_lines(draft, noise(draft, draft.choices.between(least_eighths, most_eighths)),
                     draft.rules.empty_board());
}

Board before_move(Draft& draft, const Board& placed, const Placement& move, const Board& kept) {
  const Board before = break_lines(draft, masks::without(placed, move.cells(draft.rules)), kept);
  return break_lines(draft, before, draft.rules.empty_board());
}

Board board_to_clear(Draft& draft, const Placement& move) {
  Choices& choices = draft.choices;
  const Board own = move.cells(draft.rules);
  std::vector<Board> lines = masks::lines_through(draft.rules, own);
  choices.shuffle(lines);
  const std::size_t complete = choices.one_in(12) ? 0 : 1 + choices.below(lines.size());
  Board kept = own;
  for (const Board& line : std::span(lines).first(complete)) kept = masks::either(kept, line);

  constexpr std::array densities{0, 0, 1, 2, 4, 4, 6, 7};
  Board placed = masks::either(kept, noise(draft, choices.pick(densities)));
  for (const Board& line : std::span(lines).subspan(complete)) {
    const Board free = masks::without(line, kept);
    if (masks::is_empty(free) || !choices.one_in(2)) continue;
    const Cell gap = any_cell(choices, free);
    placed = masks::either(placed, line);
    placed.set(gap.row, gap.col, false);
  }
  return before_move(draft, placed, move, kept);
}

}  // namespace gridlaw::generators
