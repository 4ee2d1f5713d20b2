#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <gridlaw/game.hpp>
#include <gridlaw/reference.hpp>

#include "harness/case/case.hpp"
#include "position/reader.hpp"

// The questions about a position that come before any search.
namespace gridlaw::position {

/// Anchor plus offset, which may be past the range of a Cell.
struct FarCell {
  std::int64_t row;
  std::int64_t col;
};

/// What the rules make of one move.
struct Attempt {
  Move move;
  Board before;
  reference::Verdict verdict;
  std::vector<Cell> free;  ///< The move's cells, by what they land on.
  std::vector<Cell> collisions;
  std::vector<FarCell> off_board;
  std::vector<reference::Line> lines;  ///< Those that it clears.
  Board after;

  bool accepted() const { return verdict == reference::Verdict::legal; }
};

Attempt attempt(const Rules& rules, const Board& board, const Move& move);

/// "row 2", "column 7", "the box at (3, 6)".
std::string line_name(const reference::Line& line);

struct Inspection {
  struct Piece {
    Shape shape;
    std::vector<Cell> anchors;
  };

  Position position;
  std::vector<Piece> tray;
  std::optional<Piece> guest;  ///< The piece asked about, if it is not in the tray.
  /// One way to place the whole tray. Empty if there is none, or no tray.
  std::vector<Attempt> solution;
  std::optional<Attempt> asked;

  bool over() const;
};

/// The anchor counts only with a piece.
Inspection inspect(const Position& position, const std::optional<Shape>& piece,
                   std::optional<Cell> anchor);

/// The same questions as a case with its right answers. Throws InputError if there are none.
Case as_case(const Inspection& inspection);

}  // namespace gridlaw::position
