#pragma once

#include <optional>
#include <span>

#include "properties/generators/case_builder.hpp"

// Boards and moves, built backwards from what they are to bring about. No board from here has a
// complete line, and every piece is the catalogue's, which must have one that fits.
namespace gridlaw::generators {

inline constexpr int tray_size = 3;

/// A move that lies on the board.
struct Placement {
  RawShape piece;
  Cell anchor;

  operator RawMove() const { return {piece, anchor}; }
  Board cells(const Rules& rules) const {
    return masks::with_shape(rules.empty_board(), piece, anchor);
  }
};

const RawShape& any_piece(CaseBuilder& builder);

/// With the corner of its bounding box on this cell, or as near as it stays on the board.
Placement placed_near(const Rules& rules, const RawShape& piece, Cell corner);

Placement any_placement(CaseBuilder& builder, const RawShape& piece);

/// Legal or not, and perhaps a little off the board.
RawMove anywhere(CaseBuilder& builder, const RawShape& piece);

/// Successive cases of a scenario go through every piece in every place.
Placement sweep_placements(CaseBuilder& builder);

/// A piece that covers this cell and is legal on the board, if a few tries find one.
std::optional<Placement> covering(CaseBuilder& builder, const Board& board, Cell cell);

/// Any legal placement of the piece.
std::optional<Placement> legal_placement(CaseBuilder& builder, const Board& board,
                                         const RawShape& piece);

/// One of the cells, of which there must be some.
Cell any_cell(Choices& choices, const Board& cells);

/// Each cell occupied with a chance of so many eighths. It may have complete lines.
Board noise(CaseBuilder& builder, int eighths);

/// Empties a cell of each complete line that has one outside `kept`, making room for none of the
/// pieces where that can be helped.
Board break_lines(CaseBuilder& builder, Board board, const Board& kept,
                  std::span<const RawShape> pieces = {});

Board any_board(CaseBuilder& builder, int least_eighths = 0, int most_eighths = 7);

/// A board on which the move is legal, completes some of its lines and leaves others one short.
Board board_to_clear(CaseBuilder& builder, const Placement& move);

/// The board from which the move leads to `placed`, or as near as a player could meet it.
Board before_move(CaseBuilder& builder, const Board& placed, const Placement& move,
                  const Board& kept);

}  // namespace gridlaw::generators
