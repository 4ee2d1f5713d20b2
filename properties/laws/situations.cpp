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

bool asked_illegal(const Offer& offer) {
  return offer.profile().validates || offer.profile().verbs.has_any({Verb::can, Verb::hover});
}
bool validates(const Offer& offer) { return offer.profile().validates; }
bool takes_any_shape(const Offer& offer) {
  return some_rules(offer, [&](const Rules& rules) { return !offer.catalogue(rules).closed(); });
}
bool takes_malformed(const Offer& offer) { return asked_illegal(offer) && takes_any_shape(offer); }
bool takes_non_integers(const Offer& offer) {
  return asked_illegal(offer) && offer.profile().non_integers;
}
bool takes_ragged(const Offer& offer) { return offer.profile().ragged_boards; }
bool has_boxes(const Offer& offer) { return some_rules(offer, &Rules::boxes); }
bool any_rules(const Offer& offer) { return offer.profile().any_rules(); }
bool plays(const Offer& offer) { return offer.profile().offers(Verb::play); }
bool deals(const Offer& offer) { return offer.profile().offers(Verb::tray); }
bool deals_and_plays(const Offer& offer) { return deals(offer) && plays(offer); }
bool asked_over(const Offer& offer) {
  return offer.profile().over_after_play ? deals_and_plays(offer) : deals(offer);
}
bool drags(const Offer& offer) { return offer.profile().offers(Verb::hover); }
bool drags_and_plays(const Offer& offer) { return drags(offer) && plays(offer); }
bool drags_and_validates(const Offer& offer) { return drags(offer) && validates(offer); }

// Placing.

/// The cells between a move and each edge of the board: negative where it hangs over.
struct Margins {
  double top, bottom, left, right;
};

Margins margins(const Moment& moment) {
  const auto& [row, col] = moment.effect.at;
  const RawShape& shape = *moment.effect.shape;
  return {row + shape.least().row, moment.before().rows() - 1 - row - shape.most().row,
          col + shape.least().col, moment.before().cols() - 1 - col - shape.most().col};
}

template <int Edges>
bool touches(const Moment& moment) {
  if (!moment.effect.legal()) return false;
  const auto [top, bottom, left, right] = margins(moment);
  return int{top == 0 || bottom == 0} + int{left == 0 || right == 0} == Edges;
}

template <double Margins::* Edge>
bool one_past(const Moment& moment) {
  return moment.effect.fit == Fit::off_board && margins(moment).*Edge == -1;
}

bool one_cell_collision(const Moment& moment) {
  return moment.effect.fit == Fit::collision && collisions(moment).count() == 1;
}
bool occupied_hole(const Moment& moment) {
  return moment.effect.legal() && !masks::is_empty(occupied_in_box(moment));
}
bool dense_board(const Moment& moment) {
  const Board& board = moment.before();
  return moment.effect.legal() && 10 * board.count() >= 7 * board.rows() * board.cols();
}

// Clearing.

bool crossing_lines(const Moment& moment) {
  const masks::Lines& lines = moment.effect.lines;
  return lines.count > 1 && lines.rows != 0 && lines.cols != 0;
}
bool adjacent_lines(const Moment& moment) {
  const masks::Lines& lines = moment.effect.lines;
  return lines.count > 1 && ((lines.rows & lines.rows >> 1) | (lines.cols & lines.cols >> 1)) != 0;
}
bool line_and_box(const Moment& moment) {
  const masks::Lines& lines = moment.effect.lines;
  return lines.count > 1 && lines.boxes > 0 && lines.boxes < lines.count;
}
bool most_lines(const Moment& moment) {
  const int count = moment.effect.lines.count;
  return count > 1 && count >= moment.table.catalogue().most_lines();
}
bool row_one_short(const Moment& moment) {
  if (!moment.effect.legal()) return false;
  const Board& placed = moment.effect.placed;
  const int row = moment.effect.at.exact()->row + moment.effect.shape->least().row;
  return std::has_single_bit(placed.full_row() & ~placed.row_bits(row));
}
bool board_emptied(const Moment& moment) {
  return moment.effect.lines.count > 0 && moment.effect.placed == moment.effect.lines.cells;
}

// Games.

const Step& previous_step(const Moment& moment) { return moment.script.steps[moment.index - 1]; }

/// The cells that the step before took off the board.
int just_cleared(const Moment& moment) {
  if (!verbs::clearing.has(previous_step(moment).verb)) return 0;
  return moment.transcript[moment.index - 2].board.board().count() - moment.before().count();
}

bool after_rejection(const Moment& moment) {
  return moment.effect.legal() && verbs::committing.has(previous_step(moment).verb) &&
         moment.transcript[moment.index - 2].board == moment.before();
}
bool after_multi_clear(const Moment& moment) {
  return moment.effect.legal() &&
         just_cleared(moment) >= std::max(moment.before().rows(), moment.before().cols());
}
bool streak_of_three(const Moment& moment) {
  return moment.effect.lines.count > 0 && moment.table.streak() >= 2;
}
bool long_game(const Moment& moment) { return moment.table.moves() >= 100; }
bool twin_played(const Moment& moment) {
  return moment.effect.legal() && std::ranges::count(moment.table.tray(), *moment.effect.shape) > 1;
}
template <int Count>
bool tray_fits(const Moment& moment) {
  return masks::count_anchors(moment.before(), moment.table.tray()) == Count;
}
bool clear_makes_room(const Moment& moment) {
  if (moment.effect.lines.count == 0 || moment.table.tray().size() < 2) return false;
  std::vector<RawShape> left = moment.table.tray();
  left.erase(std::ranges::find(left, *moment.effect.shape));
  const Board& placed = moment.effect.placed;
  return masks::count_anchors(placed, left) == 0 &&
         masks::count_anchors(masks::without(placed, moment.effect.lines.cells), left) > 0;
}
bool order_matters(const Moment& moment) {
  const Table& table = moment.table;
  return masks::count_anchors(table.board(), table.tray().front()) == 0 &&
         masks::solvable(table.rules(), table.board(), table.tray());
}
bool interrupted_drag(const Moment& moment) {
  return moment.table.hovered() && board_at_hover(moment) != moment.before();
}
bool second_drop(const Moment& moment) { return previous_step(moment).verb == Verb::drop; }
bool undo_of_clear(const Moment& moment) {
  return moment.table.undoable() != nullptr && moment.table.streak() > 0;
}
bool second_load(const Moment& moment) { return moment.index > 0; }

// Odd input.

template <Fit Fault>
bool has_fault(const Moment& moment) {
  return moment.effect.fit == Fault && !moment.table.ragged();
}
bool extreme(const Moment& moment) {
  return moment.effect.fit == Fit::off_board && is_extreme(moment.effect);
}
bool anchor_off_board(const Moment& moment) {
  if (!moment.effect.legal()) return false;
  const Cell at = *moment.effect.at.exact();
  return !moment.before().contains(at.row, at.col);
}
bool ragged(const Moment& moment) { return moment.table.ragged(); }
bool tiny(const Moment& moment) {
  return std::min(moment.table.rules().rows(), moment.table.rules().cols()) < 3;
}
bool non_square(const Moment& moment) {
  return moment.table.rules().rows() != moment.table.rules().cols();
}
bool largest(const Moment& moment) { return moment.table.rules() == Rules(max_side, max_side); }

constexpr Verbs moves = verbs::validating;
constexpr Verbs commits = verbs::committing;

constexpr Situation all[] = {
    {"edge-contact", moves, touches<1>},
    {"corner-contact", moves, touches<2>},
    {"one-past-top", moves, one_past<&Margins::top>, asked_illegal},
    {"one-past-bottom", moves, one_past<&Margins::bottom>, asked_illegal},
    {"one-past-left", moves, one_past<&Margins::left>, asked_illegal},
    {"one-past-right", moves, one_past<&Margins::right>, asked_illegal},
    {"one-cell-collision", moves, one_cell_collision, asked_illegal},
    {"occupied-hole", moves, occupied_hole},
    {"dense-board", moves, dense_board},
    {"crossing-lines", commits, crossing_lines},
    {"adjacent-lines", commits, adjacent_lines},
    {"line-and-box", commits, line_and_box, has_boxes},
    {"most-lines", commits, most_lines},
    {"row-one-short", commits, row_one_short},
    {"board-emptied", commits, board_emptied},
    {"move-after-rejection", commits, after_rejection, validates},
    {"move-after-multi-clear", verbs::turns, after_multi_clear},
    {"streak-of-three", verbs::turns, streak_of_three},
    {"hundredth-move", verbs::turns, long_game},
    {"twin-played", verbs::turns, twin_played, deals},
    {"one-fit-left", {Verb::over}, tray_fits<1>, asked_over},
    {"game-over", {Verb::over}, tray_fits<0>, asked_over},
    {"clear-makes-room", verbs::turns, clear_makes_room, deals},
    {"order-matters", {Verb::solve}, order_matters, deals},
    {"interrupted-drag", {Verb::drop}, interrupted_drag, drags_and_plays},
    {"second-drop", {Verb::drop}, second_drop, drags_and_validates},
    {"undo-of-clear", {Verb::undo}, undo_of_clear, plays},
    {"second-load", {Verb::load}, second_load},
    {"malformed-shape", moves, has_fault<Fit::malformed>, takes_malformed},
    {"non-integer", moves, has_fault<Fit::non_integer>, takes_non_integers},
    {"extreme-coordinate", moves, extreme, asked_illegal},
    {"anchor-off-board", moves, anchor_off_board, takes_any_shape},
    {"ragged-board", {Verb::load}, ragged, takes_ragged},
    {"tiny-board", {Verb::load}, tiny, any_rules},
    {"non-square-board", {Verb::load}, non_square, any_rules},
    {"largest-board", {Verb::load}, largest, any_rules},
};

}  // namespace

std::span<const Situation> situations() { return all; }

}  // namespace gridlaw::laws
