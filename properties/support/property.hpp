#pragma once

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <optional>
#include <ostream>
#include <vector>

#include <gridlaw/game.hpp>
#include <gridlaw/notation.hpp>

// The words that the properties are written in.
namespace gridlaw::properties {

/// A board, and a move to try on it.
struct Example {
  Rules rules;
  Board board;
  Move move;
};

// Examples are built to be legal or illegal, so no engine is asked which they are.

rc::Gen<Example> legal_move();

/// A legal move that completes at least one line, and often several that cross.
rc::Gen<Example> clearing_move();

/// A move that collides, leaves the board or has a malformed shape.
rc::Gen<Example> illegal_move();

rc::Gen<Example> any_move();

/// The numbers below `count`, in any order.
rc::Gen<std::vector<std::size_t>> permutation(std::size_t count);

/// Nothing here is const, so that an engine is free to break the rule that questions are read-only.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual Board board() = 0;
  virtual bool can(const Move& move) = 0;
  /// The board that play() would leave, or nothing if it would reject the move.
  virtual std::optional<Board> preview(const Move& move) = 0;
  /// Places, and clears nothing.
  virtual bool place(const Move& move) = 0;
  /// Places and clears.
  virtual bool play(const Move& move) = 0;
};

/// The reference or a form of the fast engine, with the example's board. RapidCheck picks which,
/// and names it in a counterexample. GRIDLAW_MUTANT in the environment picks a faulty one instead.
std::unique_ptr<Engine> any_engine(const Example& example);

using Cells = std::vector<Cell>;

/// The cells that a move within the board covers.
Cells cells_of(const Move& move);

/// The cell's row, its column and, where the rules have boxes, its box.
std::vector<Cells> lines_through(const Rules& rules, Cell cell);

std::ostream& operator<<(std::ostream& out, const Example& example);

}  // namespace gridlaw::properties

namespace gridlaw {

/// How RapidCheck prints a board.
void showValue(const Board& board, std::ostream& out);

}  // namespace gridlaw
