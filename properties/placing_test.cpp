#include "support/property.hpp"

namespace gridlaw::properties {

RC_GTEST_PROP(Placing, ARejectedMoveLeavesTheBoardUnchanged, ()) {
  const Example given = *illegal_move();
  const auto engine = any_engine(given);

  RC_ASSERT_FALSE(engine->play(given.move));
  RC_ASSERT(engine->board() == given.board);
}

RC_GTEST_PROP(Placing, AMoveAddsExactlyItsOwnCells, ()) {
  const Example given = *legal_move();
  const auto engine = any_engine(given);

  Board expected = given.board;
  for (const Cell cell : cells_of(given.move)) expected.set(cell.row, cell.col);

  RC_ASSERT(engine->place(given.move));
  RC_ASSERT(engine->board() == expected);
}

}  // namespace gridlaw::properties
