#pragma once

#include "properties/generators/boards.hpp"

// Each scenario writes one case into a fresh builder.
namespace gridlaw::generators {

// placing.cpp
void edges(CaseBuilder& builder);
void collisions(CaseBuilder& builder);
void snug_fit(CaseBuilder& builder);
void every_anchor(CaseBuilder& builder);
void lists(CaseBuilder& builder);
void images(CaseBuilder& builder);

// clearing.cpp
void clears(CaseBuilder& builder);
void biggest_clear(CaseBuilder& builder);
void streak(CaseBuilder& builder);
/// Moves that would show damage to what the engine keeps beside its board.
void follow_up(CaseBuilder& builder, const Placement& last);

// endings.cpp
void one_fit(CaseBuilder& builder);
void no_fit(CaseBuilder& builder);
void clear_makes_room(CaseBuilder& builder);
void forced_order(CaseBuilder& builder);
void searches(CaseBuilder& builder);

// games.cpp
void drags(CaseBuilder& builder);
void tangle(CaseBuilder& builder);
void two_games(CaseBuilder& builder);
void last_turns(CaseBuilder& builder);
void short_game(CaseBuilder& builder);
void long_game(CaseBuilder& builder);

// dealt.cpp
void whole_game(CaseBuilder& builder);
void long_dealt_game(CaseBuilder& builder);
void replayed_game(CaseBuilder& builder);
void postponed_clear(CaseBuilder& builder);
void many_actions(CaseBuilder& builder);
void arranged_boards(CaseBuilder& builder);
void random_game(CaseBuilder& builder);
/// What postponed_clear() is, in loaded games.
void idle_before_a_clear(CaseBuilder& builder);

// odd.cpp: what no player can bring about.
void other_shapes(CaseBuilder& builder);
void malformed_shapes(CaseBuilder& builder);
void far_anchors(CaseBuilder& builder);
void non_integers(CaseBuilder& builder);
void ragged_boards(CaseBuilder& builder);
void complete_lines(CaseBuilder& builder);

}  // namespace gridlaw::generators
