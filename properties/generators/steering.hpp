#pragma once

#include <deque>

#include "properties/generators/boards.hpp"

// Random play dies early and rarely clears, so a dealt game is steered with the fast engine.
namespace gridlaw::generators {

/// What a player is after: the worth of each thing that a move can bring about.
struct Aim {
  int clear;     ///< Of any number of lines.
  int lines;     ///< For each pair of lines cleared together.
  int crossing;  ///< A row and a column together.
  int emptied;
  int cell;      ///< For each that is left occupied.
  int border;    ///< For each side between an occupied and an empty cell.
  int fullness;  ///< For each pair of occupied cells in one row or column.
  int last_fit;  ///< The tray's last piece has one place.
};

namespace aims {

inline constexpr Aim last_long{60, 0, 0, 0, -8, -10, 1, 0};
inline constexpr Aim big_clears{-150, 400, 900, 0, -4, -12, 2, 0};
inline constexpr Aim streaks{350, -250, 0, 0, -4, -9, 2, 0};
inline constexpr Aim empty_board{0, 0, 0, 5000, -40, -12, 3, 0};
inline constexpr Aim crowd{-300, 0, 0, 0, 0, 2, 0, 600};

}  // namespace aims

/// The next moves with these pieces, as many as a short look ahead finds. None if none fits.
std::deque<Placement> plan_moves(const GameModel& model, std::span<const RawShape> tray,
                                 const Aim& aim, Choices& choices);

}  // namespace gridlaw::generators
