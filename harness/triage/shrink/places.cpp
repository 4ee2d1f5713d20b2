// Everything nearer the top-left corner, so that one fault comes to one case.
#include <algorithm>
#include <cmath>

#include "harness/model/masks.hpp"
#include "harness/triage/shrink/simplifier.hpp"

namespace gridlaw::simplify {
namespace {

Case rolled(Case script, std::size_t load, Cell by) {
  const Board old = script.steps[load].setup->board.board();
  const Board board =
      masks::rolled(old, {(old.rows() - by.row) % old.rows(), (old.cols() - by.col) % old.cols()});
  for (Step& step : std::span(script.steps).subspan(load)) {
    if (verbs::with_anchor.has(step.verb)) step.at = {step.at.row - by.row, step.at.col - by.col};
  }
  return with_board(std::move(script), load, board);
}

bool roll(Simplifier& simplifier) {
  const Case script = simplifier.best();
  const std::size_t load = game_start(script, script.steps.size() - 1);
  const Board& board = script.steps[load].setup->board.board();
  if (is_dealt(script, load)) return false;
  // Nibbling at a huge anchor would go on for as long as the budget.
  const RawCell at = script.steps.back().at;
  if (!(std::max(std::abs(at.row), std::abs(at.col)) <= 2 * max_side)) return false;
  for (const int by : {12, 6, 3, 2, 1}) {
    if (by < board.rows() && simplifier.attempt(rolled(script, load, {by, 0}))) return true;
    if (by < board.cols() && simplifier.attempt(rolled(script, load, {0, by}))) return true;
  }
  return false;
}

bool move_last_anchor(Simplifier& simplifier) {
  const Case script = simplifier.best();
  if (!verbs::with_anchor.has(script.steps.back().verb)) return false;
  for (double RawCell::* const axis : {&RawCell::row, &RawCell::col}) {
    const double old = script.steps.back().at.*axis;
    const double neighbour =
        std::abs(old) <= 2 * max_side ? std::trunc(old - std::copysign(1, old)) : 0;
    for (const double nearer : {0.0, 0.5, std::trunc(old / 2), neighbour}) {
      Case moved = script;
      moved.steps.back().at.*axis = nearer + 0.0;  // Never minus zero.
      if (simplifier.attempt(std::move(moved))) return true;
    }
  }
  return false;
}

}  // namespace

void places(Simplifier& simplifier) {
  while (roll(simplifier) || move_last_anchor(simplifier)) {
  }
}

}  // namespace gridlaw::simplify
