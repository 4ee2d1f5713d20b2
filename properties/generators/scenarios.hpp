#pragma once

#include "properties/generators/boards.hpp"

// Each scenario writes one case into a fresh draft.
namespace gridlaw::generators {

// placing.cpp
void edges(Draft& draft);
void collisions(Draft& draft);
void snug_fit(Draft& draft);
void every_anchor(Draft& draft);
void lists(Draft& draft);
void images(Draft& draft);

// clearing.cpp
void clears(Draft& draft);
void biggest_clear(Draft& draft);
void streak(Draft& draft);
/// Moves that would show damage to what the engine keeps beside its board.
void follow_up(Draft& draft, const Placement& last);

// endings.cpp
void one_fit(Draft& draft);
void no_fit(Draft& draft);
void clear_makes_room(Draft& draft);
void forced_order(Draft& draft);
void searches(Draft& draft);

// games.cpp
void drags(Draft& draft);
void tangle(Draft& draft);
void two_games(Draft& draft);
void last_turns(Draft& draft);
void short_game(Draft& draft);
void long_game(Draft& draft);

// odd.cpp: what no player can bring about.
void other_shapes(Draft& draft);
void malformed_shapes(Draft& draft);
void far_anchors(Draft& draft);
void non_integers(Draft& draft);
void ragged_boards(Draft& draft);
void complete_lines(Draft& draft);

}  // namespace gridlaw::generators
