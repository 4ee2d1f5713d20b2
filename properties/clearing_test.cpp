#include <gridlaw/reference.hpp>

#include "support/property.hpp"

namespace gridlaw::properties {

RC_GTEST_PROP(Clearing, TheClearedUnionIsTheSameForEveryOrderOfTheLines, ()) {
  const Example given = *clearing_move();
  const auto engine = any_engine(given);

  Board expected = reference::place(given.board, given.move.shape, given.move.anchor).value();
  const auto lines = reference::complete_lines(given.rules, expected);
  for (const std::size_t i : *permutation(lines.size())) {
    expected = reference::clear(expected, {&lines[i], 1});
  }

  RC_ASSERT(engine->play(given.move));
  RC_ASSERT(engine->board() == expected);
}

RC_GTEST_PROP(Clearing, ACellStaysUnlessItsRowColumnOrBoxIsComplete, ()) {
  const Example given = *clearing_move();
  const auto engine = any_engine(given);

  Board placed = given.board;
  for (const Cell cell : cells_of(given.move)) placed.set(cell.row, cell.col);
  const auto is_occupied = [&](Cell cell) { return placed.occupied(cell.row, cell.col); };
  const auto is_complete = [&](const Cells& line) {
    return std::ranges::all_of(line, is_occupied);
  };

  Board expected = placed;
  for (const Cell cell : occupied_cells(placed)) {
    const bool stays = std::ranges::none_of(lines_through(given.rules, cell), is_complete);
    expected.set(cell.row, cell.col, stays);
  }

  RC_ASSERT(engine->play(given.move));
  RC_ASSERT(engine->board() == expected);
}

}  // namespace gridlaw::properties
