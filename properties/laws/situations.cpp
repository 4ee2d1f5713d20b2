// The hard situations that reports count, so that a generator cannot quietly stop reaching one.
#include <algorithm>
#include <bit>

#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

using masks::Fit;

// What an engine can be brought to.

template <class Test>
bool some_rules(const Offer& offer, Test test) {
  const Profile& profile = offer.profile();
  return std::ranges::any_of(profile.any_rules() ? varied_rules() : profile.rules, test);
}

bool loads(const Offer& offer) { return offer.profile().offers(Verb::load); }
bool deals_itself(const Offer& offer) { return offer.profile().offers(Verb::new_game); }
bool takes_boards(const Offer& offer) {
  return loads(offer) || offer.profile().offers(Verb::arrange);
}
bool hurries(const Offer& offer) {
  return offer.profile().offers(Verb::hurry) && offer.profile().variant.tray_size > 1;
}
bool has_room(const Offer& offer) {
  return deals_itself(offer) || some_rules(offer, [&](const Rules& rules) {
           return !offer.catalogue(rules).fitting().empty();
         });
}
bool asked_illegal(const Offer& offer) {
  if (offer.profile().snaps > 0) return offer.profile().offers(Verb::can);
  return offer.profile().validates || offer.profile().verbs.has_any({Verb::can, Verb::hover});
}
bool validates(const Offer& offer) { return offer.profile().validates; }
bool takes_far_anchors(const Offer& offer) { return loads(offer) && asked_illegal(offer); }
bool takes_any_shape(const Offer& offer) {
  return loads(offer) &&
         some_rules(offer, [&](const Rules& rules) { return !offer.catalogue(rules).closed(); });
}
bool takes_malformed(const Offer& offer) { return asked_illegal(offer) && takes_any_shape(offer); }
bool takes_non_integers(const Offer& offer) {
  return takes_far_anchors(offer) && offer.profile().non_integers;
}
bool takes_ragged(const Offer& offer) { return offer.profile().ragged_boards; }
bool has_boxes(const Offer& offer) { return some_rules(offer, &Rules::boxes); }
bool any_rules(const Offer& offer) { return offer.profile().any_rules(); }
bool plays(const Offer& offer) { return offer.profile().offers(Verb::play); }
bool takes_trays(const Offer& offer) { return loads(offer) && offer.profile().offers(Verb::tray); }
bool deals(const Offer& offer) { return takes_trays(offer) || deals_itself(offer); }
bool deals_several(const Offer& offer) {
  return deals(offer) && offer.profile().variant.tray_size > 1;
}
bool deals_and_plays(const Offer& offer) { return deals(offer) && plays(offer); }
bool asked_over(const Offer& offer) {
  return offer.profile().over_after_play ? deals_and_plays(offer) : deals(offer);
}
bool drags(const Offer& offer) { return offer.profile().offers(Verb::hover); }
bool drags_and_plays(const Offer& offer) { return loads(offer) && drags(offer) && plays(offer); }
bool drags_and_validates(const Offer& offer) { return drags(offer) && validates(offer); }

// Placing.

/// The cells between a move and each edge of the board: negative where it hangs over.
struct Margins {
  double top, bottom, left, right;
};

Margins margins(const AnsweredStep& answered) {
  const auto& [row, col] = answered.effect.at;
  const RawShape& shape = *answered.effect.shape;
  return {row + shape.least().row, answered.before().rows() - 1 - row - shape.most().row,
          col + shape.least().col, answered.before().cols() - 1 - col - shape.most().col};
}

template <int Edges>
bool touches(const AnsweredStep& answered) {
  if (!answered.effect.legal()) return false;
  const auto [top, bottom, left, right] = margins(answered);
  return int{top == 0 || bottom == 0} + int{left == 0 || right == 0} == Edges;
}

template <double Margins::* Edge>
bool one_past(const AnsweredStep& answered) {
  return answered.effect.fit == Fit::off_board && margins(answered).*Edge == -1;
}

bool one_cell_collision(const AnsweredStep& answered) {
  return answered.effect.fit == Fit::collision && collisions(answered).count() == 1;
}
bool occupied_hole(const AnsweredStep& answered) {
  return answered.effect.legal() && !masks::is_empty(occupied_in_box(answered));
}
bool dense_board(const AnsweredStep& answered) {
  const Board& board = answered.before();
  return answered.effect.legal() && 10 * board.count() >= 7 * board.rows() * board.cols();
}

// Clearing.

bool legal_move(const AnsweredStep& answered) { return answered.effect.legal(); }
template <int Least>
bool lines_cleared(const AnsweredStep& answered) {
  return answered.effect.lines.count >= Least;
}
bool crossing_lines(const AnsweredStep& answered) {
  const masks::Lines& lines = answered.effect.lines;
  return lines.count > 1 && lines.rows != 0 && lines.cols != 0;
}
bool adjacent_lines(const AnsweredStep& answered) {
  const masks::Lines& lines = answered.effect.lines;
  return lines.count > 1 && ((lines.rows & lines.rows >> 1) | (lines.cols & lines.cols >> 1)) != 0;
}
bool line_and_box(const AnsweredStep& answered) {
  const masks::Lines& lines = answered.effect.lines;
  return lines.count > 1 && lines.boxes > 0 && lines.boxes < lines.count;
}
bool most_lines(const AnsweredStep& answered) {
  const int count = answered.effect.lines.count;
  return count > 1 && count >= answered.model.catalogue().most_lines();
}
bool row_one_short(const AnsweredStep& answered) {
  if (!answered.effect.legal()) return false;
  const Board& placed = answered.effect.placed;
  const int row = answered.effect.at.exact()->row + answered.effect.shape->least().row;
  return std::has_single_bit(placed.full_row() & ~placed.row_bits(row));
}
bool board_emptied(const AnsweredStep& answered) {
  return answered.effect.lines.count > 0 && answered.effect.placed == answered.effect.lines.cells;
}

// Games.

const Step& previous_step(const AnsweredStep& answered) {
  return answered.script.steps[answered.index - 1];
}

/// The cells that the step before took off the board.
int just_cleared(const AnsweredStep& answered) {
  if (!verbs::clearing.has(previous_step(answered).verb)) return 0;
  return answered.transcript[answered.index - 2].board.board().count() - answered.before().count();
}

bool after_rejection(const AnsweredStep& answered) {
  return answered.effect.legal() && verbs::committing.has(previous_step(answered).verb) &&
         answered.transcript[answered.index - 2].board == answered.before();
}
bool after_multi_clear(const AnsweredStep& answered) {
  return answered.effect.legal() &&
         just_cleared(answered) >= std::max(answered.before().rows(), answered.before().cols());
}
template <int Length>
bool streak_of(const AnsweredStep& answered) {
  return answered.effect.lines.count > 0 && answered.model.streak() + 1 >= Length;
}
bool long_game(const AnsweredStep& answered) { return answered.model.moves() >= 100; }
bool twin_played(const AnsweredStep& answered) {
  return answered.effect.legal() &&
         std::ranges::count(answered.model.tray(), *answered.effect.shape) > 1;
}
template <int Count>
bool tray_fits(const AnsweredStep& answered) {
  return masks::count_anchors(answered.before(), answered.model.playable()) == Count;
}
bool clear_makes_room(const AnsweredStep& answered) {
  if (answered.effect.lines.count == 0 || answered.model.tray().size() < 2) return false;
  const std::vector<RawShape> left = answered.model.tray_after(*answered.effect.shape).pieces;
  const Board& placed = answered.effect.placed;
  return !masks::has_room(placed, left) &&
         masks::has_room(masks::without(placed, answered.effect.lines.cells), left);
}
bool order_matters(const AnsweredStep& answered) {
  const GameModel& model = answered.model;
  return !masks::has_room(model.board(), model.tray().front()) &&
         model.solvable(model.board(), model.tray());
}
bool interrupted_drag(const AnsweredStep& answered) {
  return answered.model.hovered() && board_at_hover(answered) != answered.before();
}
bool second_drop(const AnsweredStep& answered) {
  return previous_step(answered).verb == Verb::drop;
}
bool undo_of_clear(const AnsweredStep& answered) {
  return answered.model.undoable() != nullptr && answered.model.streak() > 0;
}
bool second_load(const AnsweredStep& answered) { return answered.index > 0; }

// Dealt games.

bool is_the_end(const Reply& reply) {
  return reply.tray && !masks::has_room(reply.board.board(), *reply.tray);
}
bool refilled(const AnsweredStep& answered) { return !answered.freshly_dealt().empty(); }
bool last_piece_barely_fits(const AnsweredStep& answered) {
  return answered.model.tray().size() == 1 && refilled(answered) && tray_fits<1>(answered);
}
bool played_to_the_end(const AnsweredStep& answered) {
  return answered.model.dealt() && answered.done() && is_the_end(answered.reply);
}
bool after_the_end(const AnsweredStep& answered) {
  return answered.index > 0 && is_the_end(answered.transcript[answered.index - 1]);
}
bool mid_streak(const AnsweredStep& answered) { return answered.model.streak() > 0; }
bool during_a_clear(const AnsweredStep& answered) {
  return answered.model.hurried() && mid_streak(answered) &&
         answered.model.now().streak.misses == 0;
}
bool empties_its_tray(const Offer& offer) {
  return deals_itself(offer) && !offer.profile().variant.refills_each_move;
}

// Odd input.

template <Fit Fault>
bool has_fault(const AnsweredStep& answered) {
  return answered.effect.fit == Fault && !answered.model.ragged();
}
bool extreme(const AnsweredStep& answered) {
  return answered.effect.fit == Fit::off_board && is_extreme(answered.effect);
}
bool anchor_off_board(const AnsweredStep& answered) {
  if (!answered.effect.legal()) return false;
  const Cell at = *answered.effect.at.exact();
  return !answered.before().contains(at.row, at.col);
}
bool ragged(const AnsweredStep& answered) { return answered.model.ragged(); }
bool tiny(const AnsweredStep& answered) {
  return std::min(answered.model.rules().rows(), answered.model.rules().cols()) < 3;
}
bool non_square(const AnsweredStep& answered) {
  return answered.model.rules().rows() != answered.model.rules().cols();
}
bool largest(const AnsweredStep& answered) {
  return answered.model.rules() == Rules(max_side, max_side);
}

constexpr Verbs moves = verbs::validating;
constexpr Verbs commits = verbs::committing;

constexpr Situation situations_table[] = {
    {"legal-move", commits, legal_move, has_room, Situation::Rank::essential},
    {"line-cleared", commits, lines_cleared<1>, has_room, Situation::Rank::essential},
    {"edge-contact", moves, touches<1>, nullptr, Situation::Rank::main},
    {"corner-contact", moves, touches<2>, nullptr, Situation::Rank::main},
    {"several-lines", commits, lines_cleared<2>, nullptr, Situation::Rank::main},
    {"one-past-top", moves, one_past<&Margins::top>, asked_illegal},
    {"one-past-bottom", moves, one_past<&Margins::bottom>, asked_illegal},
    {"one-past-left", moves, one_past<&Margins::left>, asked_illegal},
    {"one-past-right", moves, one_past<&Margins::right>, asked_illegal},
    {"one-cell-collision", moves, one_cell_collision, asked_illegal},
    {"occupied-hole", moves, occupied_hole},
    {"dense-board", moves, dense_board, takes_boards},
    {"crossing-lines", commits, crossing_lines},
    {"adjacent-lines", commits, adjacent_lines},
    {"line-and-box", commits, line_and_box, has_boxes},
    {"most-lines", commits, most_lines, loads},
    {"row-one-short", commits, row_one_short},
    {"board-emptied", commits, board_emptied},
    {"move-after-rejection", commits, after_rejection, validates},
    {"move-after-multi-clear", verbs::turns, after_multi_clear},
    {"streak-of-three", verbs::turns, streak_of<3>},
    {"hundredth-move", verbs::turns, long_game},
    {"twin-played", verbs::turns, twin_played, deals_several},
    {"one-fit-left", {Verb::over}, tray_fits<1>, asked_over},
    {"game-over", {Verb::over}, tray_fits<0>, asked_over},
    {"clear-makes-room", verbs::turns, clear_makes_room, deals_several},
    {"order-matters", {Verb::solve}, order_matters, takes_trays},
    {"interrupted-drag", {Verb::drop}, interrupted_drag, drags_and_plays},
    {"second-drop", {Verb::drop}, second_drop, drags_and_validates},
    {"undo-of-clear", {Verb::undo}, undo_of_clear, plays},
    {"second-load", {Verb::load}, second_load},
    {"refill", verbs::turns, refilled, deals_itself},
    {"last-piece-barely-fits", verbs::turns, last_piece_barely_fits, empties_its_tray},
    {"played-to-the-end", verbs::turns, played_to_the_end, deals_itself},
    {"restart-after-the-end", {Verb::new_game}, after_the_end},
    {"reopen-mid-streak", {Verb::reopen}, mid_streak},
    {"reopen-after-the-end", {Verb::reopen}, after_the_end},
    {"move-during-a-clear", {Verb::play}, during_a_clear, hurries},
    {"malformed-shape", moves, has_fault<Fit::malformed>, takes_malformed},
    {"non-integer", moves, has_fault<Fit::non_integer>, takes_non_integers},
    {"extreme-coordinate", moves, extreme, takes_far_anchors},
    {"anchor-off-board", moves, anchor_off_board, takes_any_shape},
    {"ragged-board", {Verb::load}, ragged, takes_ragged},
    {"tiny-board", {Verb::load}, tiny, any_rules},
    {"non-square-board", {Verb::load}, non_square, any_rules},
    {"largest-board", {Verb::load}, largest, any_rules},
};

}  // namespace

std::span<const Situation> situations() { return situations_table; }

}  // namespace gridlaw::laws
