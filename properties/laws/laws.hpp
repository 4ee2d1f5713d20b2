#pragma once

#include <span>
#include <string>

#include "harness/judge/law.hpp"

// The laws, by subject. None but `reference` asks the reference: they work from masks.hpp
// or compare the engine with itself, so that they can check the reference too.
namespace gridlaw::laws {

std::span<const Law> timing();
std::span<const Law> dragging();
std::span<const Law> validation();
std::span<const Law> changes();
std::span<const Law> game();
std::span<const Law> scoring();
std::span<const Law> dealing();
std::span<const Law> consistency();
std::span<const Law> replays();
std::span<const Law> last_resort();

std::span<const Situation> situations();

/// "(0, 1), (0, 2) and 3 more".
std::string cells_text(std::span<const Cell> cells);
std::string cells_text(const Board& cells);

/// "filled (0, 1), and emptied (2, 3)".
std::string changes_text(const Board& before, const Board& after);

/// "## fits at (0, 1), (4, 2)", or nothing if no piece does.
std::string room_text(const Board& board, std::span<const RawShape> pieces);

/// "accepted" or "rejected".
const char* verdict_text(bool accepted);

/// The cells of the step's move, which must lie on the board.
Board own_cells(const AnsweredStep& answered);

/// Those of them that are occupied.
Board collisions(const AnsweredStep& answered);

/// The occupied cells within its bounding box.
Board occupied_in_box(const AnsweredStep& answered);

/// Whether the move has a coordinate that no board comes near.
bool is_extreme(const Effect& effect);

/// The board as the engine reported it at the hover which this drop ends.
const Board& board_at_hover(const AnsweredStep& answered);

/// The first of "board", "tray" and "score" that two replies show differently, or null.
const char* state_difference(const Reply& a, const Reply& b);

}  // namespace gridlaw::laws
