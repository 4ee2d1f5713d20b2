#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include <gridlaw/reference.hpp>

#include "doctor/examinations.hpp"

namespace gridlaw::doctor {
namespace {

/// As far off the board as a player's anchor goes.
constexpr int overshoot = 5;

/// How many rows (or columns) the engine's bounds allow, if it has bounds within reach. A throw is
/// taken for a move that passed them, and then fell off a board that was loaded too small.
std::optional<int> extent(Questioner& questioner, std::int32_t Cell::* axis) {
  const Verb verb = questioner.profile().offers(Verb::can) ? Verb::can : Verb::play;
  const RawShape& piece = questioner.pieces().front();
  const Board empty = questioner.rules.empty_board();
  const int side = Cell{empty.rows(), empty.cols()}.*axis;
  for (Cell at = corner_for(piece); at.*axis < side + overshoot; ++(at.*axis)) {
    const std::optional<Reply> reply = questioner.ask(empty, {{verb, piece, at}});
    if (!reply || is_death(reply->answer)) break;
    if (reply->answer == Answer::no) return at.*axis + piece.most().*axis;
  }
  return std::nullopt;
}

std::optional<Result> examine_size(Questioner& questioner) {
  const Rules& declared = questioner.rules;
  const std::optional<int> rows = extent(questioner, &Cell::row);
  const std::optional<int> cols = extent(questioner, &Cell::col);
  if (!rows || !cols || std::min(*rows, *cols) < box_side) return std::nullopt;
  const int gap = std::max(std::abs(*rows - declared.rows()), std::abs(*cols - declared.cols()));
  const bool size_of_a_game = *rows == *cols && *rows >= 8 && *rows <= 10;
  if (gap == 0 || (gap == 1 && !size_of_a_game)) return std::nullopt;
  // A bound that is off by one, or fixed in an engine of many sizes, is a common fault.
  const bool certain = gap > 1 && questioner.profile().rules.size() == 1;
  return Result{
      Check::rules, certain ? Status::problem : Status::doubt,
      fmt::format("Under {}, the engine has the bounds of {}x{}.", declared.name(), *rows, *cols),
      fmt::format("If that is its size, declare {}x{}. If not, `gridlaw check` shows the fault.",
                  *rows, *cols)};
}

/// Whether the engine empties a rectangle that a move completes. Nothing if that cannot be asked,
/// or if it does something else again.
std::optional<bool> clears(Questioner& questioner, Cell corner, int rows, int cols) {
  const RawShape& piece = questioner.pieces().front();
  const Cell at{corner.row - piece.least().row, corner.col - piece.least().col};
  const Board empty = questioner.rules.empty_board();
  const std::optional<Board> alone = reference::place(empty, piece.cells(), at);
  if (!alone) return std::nullopt;
  Board before = empty;
  Board cleared = *alone;
  for (int row = corner.row; row < corner.row + rows; ++row) {
    for (int col = corner.col; col < corner.col + cols; ++col) {
      before.set(row, col, !alone->occupied(row, col));
      cleared.set(row, col, false);
    }
  }
  const std::optional<Reply> reply =
      questioner.profile().offers(Verb::play)
          ? questioner.ask(before, {{Verb::play, piece, at}})
          : questioner.ask(before, {{Verb::place, piece, at}, {Verb::clear}});
  if (reply && reply->board == RawBoard(cleared)) return true;
  if (reply && reply->board == RawBoard(*reference::place(before, piece.cells(), at))) return false;
  return std::nullopt;
}

std::optional<Result> examine_boxes(Questioner& questioner) {
  const Rules& declared = questioner.rules;
  if (declared.rows() % box_side != 0 || declared.cols() % box_side != 0) return std::nullopt;
  if (std::min(declared.rows(), declared.cols()) == box_side) return std::nullopt;
  // One that clears nothing at all plays by no other rule set.
  if (clears(questioner, {0, 0}, 1, declared.cols()) != true) return std::nullopt;
  for (int row = 0; row < declared.rows(); row += box_side) {
    for (int col = 0; col < declared.cols(); col += box_side) {
      if (clears(questioner, {row, col}, box_side, box_side) != !declared.boxes())
        return std::nullopt;
    }
  }
  const std::string played = Rules(declared.rows(), declared.cols(), !declared.boxes()).name();
  return Result{
      Check::rules, Status::problem,
      fmt::format("The adapter declares {}, but the engine plays by {}: it clears {} 3x3 box.",
                  declared.name(), played, declared.boxes() ? "no" : "every complete"),
      fmt::format("If the game is meant to, declare {}.", played)};
}

}  // namespace

Result examine_rule_set(Questioner& questioner) {
  if (questioner.pieces().empty()) return {Check::rules};
  if (const std::optional<Result> wrong = examine_size(questioner)) return *wrong;
  if (const std::optional<Result> wrong = examine_boxes(questioner)) return *wrong;
  return {Check::rules, Status::ok, "No other rule set fits it better."};
}

}  // namespace gridlaw::doctor
