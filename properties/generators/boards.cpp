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

const RawShape& any_piece(CaseBuilder& builder) { return builder.choices.pick(builder.pieces()); }

Placement placed_near(const Rules& rules, const RawShape& piece, Cell corner) {
  const Cell room = room_for(rules, piece);
  return {piece,
          {std::clamp(corner.row, 0, room.row - 1) - piece.least().row,
           std::clamp(corner.col, 0, room.col - 1) - piece.least().col}};
}

Placement any_placement(CaseBuilder& builder, const RawShape& piece) {
  const Cell room = room_for(builder.rules, piece);
  return placed_near(builder.rules, piece,
                     {builder.choices.below(room.row), builder.choices.below(room.col)});
}

RawMove anywhere(CaseBuilder& builder, const RawShape& piece) {
  if (builder.keeps_to_the_board) return any_placement(builder, piece);
  return {piece, Cell{builder.choices.between(-1, builder.rules.rows() - 1),
                      builder.choices.between(-1, builder.rules.cols() - 1)}};
}

Placement sweep_placements(CaseBuilder& builder) {
  const auto places = [&](const RawShape& piece) {
    const Cell room = room_for(builder.rules, piece);
    return room.row * room.col;
  };
  int total = 0;
  for (const RawShape& piece : builder.pieces()) total += places(piece);
  int index = builder.choices.sweep(total);
  auto piece = builder.pieces().begin();
  while (index >= places(*piece)) index -= places(*piece++);
  const int width = room_for(builder.rules, *piece).col;
  return placed_near(builder.rules, *piece, {index / width, index % width});
}

std::optional<Placement> covering(CaseBuilder& builder, const Board& board, Cell cell) {
  const std::vector<RawShape>& pieces = builder.pieces();
  // Ever smaller pieces, down to the smallest.
  for (std::size_t among = pieces.size(); among > 0; among = among * 2 / 3) {
    const RawShape& piece = pieces[builder.choices.below(among)];
    const std::size_t first = builder.choices.below(piece.size());
    for (std::size_t i = 0; i < piece.size(); ++i) {
      const Cell offset = piece.cells()[(first + i) % piece.size()];
      const Cell anchor{cell.row - offset.row, cell.col - offset.col};
      if (masks::fit(board, piece, anchor) == masks::Fit::legal) return Placement{piece, anchor};
    }
  }
  return std::nullopt;
}

std::optional<Placement> legal_placement(CaseBuilder& builder, const Board& board,
                                         const RawShape& piece) {
  const std::vector<Cell> anchors = masks::anchors(board, piece);
  if (anchors.empty()) return std::nullopt;
  return Placement{piece, builder.choices.pick(anchors)};
}

Cell any_cell(Choices& choices, const Board& cells) {
  int index = choices.below(cells.count());
  for (int row = 0;; ++row) {
    for (std::uint32_t bits = cells.row_bits(row); bits != 0; bits &= bits - 1) {
      if (index-- == 0) return {row, std::countr_zero(bits)};
    }
  }
}

Board noise(CaseBuilder& builder, int eighths) {
  Board board = builder.rules.empty_board();
  for (int row = 0; row < board.rows() && eighths > 0; ++row)
    board.set_row_bits(row, builder.choices.bits(board.cols(), eighths));
  return board;
}

Board break_lines(CaseBuilder& builder, Board board, const Board& kept,
                  std::span<const RawShape> pieces) {
  int anchors = masks::count_anchors(board, pieces);
  for (;;) {
    const masks::Lines lines = masks::complete_lines(builder.rules, board);
    if (lines.count == 0) return board;
    const Board choosable = masks::without(lines.cells, kept);
    if (masks::is_empty(choosable)) return board;
    for (int tries = 6;; --tries) {
      const Cell cell = any_cell(builder.choices, choosable);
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

Board any_board(CaseBuilder& builder, int least_eighths, int most_eighths) {
  return break_lines(builder, noise(builder, builder.choices.between(least_eighths, most_eighths)),
                     builder.rules.empty_board());
}

Board before_move(CaseBuilder& builder, const Board& placed, const Placement& move,
                  const Board& kept) {
  const Board before =
      break_lines(builder, masks::without(placed, move.cells(builder.rules)), kept);
  return break_lines(builder, before, builder.rules.empty_board());
}

Board board_to_clear(CaseBuilder& builder, const Placement& move) {
  Choices& choices = builder.choices;
  const Board own = move.cells(builder.rules);
  std::vector<Board> lines = masks::lines_through(builder.rules, own);
  choices.shuffle(lines);
  const std::size_t complete = choices.one_in(12) ? 0 : 1 + choices.below(lines.size());
  Board kept = own;
  for (const Board& line : std::span(lines).first(complete)) kept = masks::either(kept, line);

  constexpr std::array densities{0, 0, 1, 2, 4, 4, 6, 7};
  Board placed = masks::either(kept, noise(builder, choices.pick(densities)));
  for (const Board& line : std::span(lines).subspan(complete)) {
    const Board free = masks::without(line, kept);
    if (masks::is_empty(free) || !choices.one_in(2)) continue;
    const Cell gap = any_cell(choices, free);
    placed = masks::either(placed, line);
    placed.set(gap.row, gap.col, false);
  }
  return before_move(builder, placed, move, kept);
}

}  // namespace gridlaw::generators
