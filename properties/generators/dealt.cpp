// Scenarios for an engine that deals. Each step is asked as it is added, so the next can depend on
// what was dealt.
#include <algorithm>
#include <array>
#include <limits>

#include "properties/generators/scenarios.hpp"
#include "properties/generators/steering.hpp"

namespace gridlaw::generators {
namespace {

/// How one game is played. Leaving whole features out of some games lets the others run deeper.
struct Habits {
  int calm = 1000;  ///< About one move in so many is interrupted.
  bool acts = false;
  bool reopens = false;
  bool hurries = false;
};

Habits any_habits(Choices& choices) {
  return {choices.between(2, 8), choices.one_in(3), choices.one_in(2), choices.one_in(2)};
}

const Aim& any_aim(Choices& choices) {
  static constexpr std::array all{aims::big_clears, aims::streaks, aims::empty_board};
  return all[choices.sweep(all.size())];
}

std::int32_t any_seed(Choices& choices) {
  constexpr std::array awkward{0, std::numeric_limits<std::int32_t>::max()};
  return choices.one_in(16) ? choices.pick(awkward) : choices.below(100'000);
}

int places_left(const CaseBuilder& builder) {
  return masks::count_anchors(builder.board(), builder.model().playable());
}

bool would_clear(const CaseBuilder& builder, const Placement& move) {
  return masks::clears(builder.rules, builder.board(), move.piece, move.anchor);
}

void act(CaseBuilder& builder) {
  if (!builder.offers(Verb::act) || builder.profile().actions.empty()) return;
  const std::string& name = builder.choices.pick(builder.profile().actions);
  for (int times = builder.choices.one_in(4) ? builder.choices.between(2, 5) : 1; times > 0;
       --times)
    builder.ask({.verb = Verb::act, .action = name, .seed = any_seed(builder.choices)});
}

/// A step or two that leave the game as it is, unless it has the habit of actions.
void interrupt(CaseBuilder& builder, const Habits& habits) {
  Choices& choices = builder.choices;
  if (!builder.look_at_tray()) return;
  const RawShape piece = any_piece(builder);
  if (habits.acts && choices.one_in(2)) return act(builder);
  switch (choices.below(10)) {
    case 0: builder.ask(Verb::moves, piece); break;
    case 1: builder.ask(choices.one_in(2) ? Verb::over : Verb::solve); break;
    case 2:
    case 3: builder.ask(Verb::hint); break;
    case 4:
    case 5:
      if (habits.reopens) builder.ask(Verb::reopen);
      break;
    default: builder.probe(anywhere(builder, piece));
  }
}

/// Makes the move in haste, and at once another, if possible into the cells that it clears.
bool play_in_haste(CaseBuilder& builder, const Placement& move, std::optional<Placement> next) {
  const Board after = masks::after_move(builder.rules, builder.board(), move.piece, move.anchor);
  const Board freed = masks::without(builder.board(), after);
  for (const RawShape& piece : builder.model().tray_after(move.piece).pieces) {
    for (const Cell anchor : next ? std::vector<Cell>() : masks::anchors(after, piece)) {
      const Placement other{piece, anchor};
      const bool into = !masks::is_empty(masks::both(other.cells(builder.rules), freed));
      if (builder.choices.one_in(into ? 2 : 30)) next = other;
    }
  }
  return next && builder.model().tray().size() > 1 && builder.ask(Verb::hurry, move) &&
         builder.ask(Verb::play, *next);
}

/// Asks whether the game is over wherever a wrong answer is likely.
void ask_if_over(CaseBuilder& builder, bool cleared) {
  const bool fresh = std::ssize(builder.model().tray()) == builder.model().variant().tray_size;
  if (cleared || fresh || places_left(builder) <= 2) builder.ask(Verb::over);
}

/// Returns the moves made, which are fewer if the game ends.
std::vector<Placement> steer(CaseBuilder& builder, const Aim& aim, int moves, Habits habits = {}) {
  Choices& choices = builder.choices;
  std::vector<Placement> made;
  std::deque<Placement> plan;
  for (; moves > 0; --moves) {
    if (choices.one_in(habits.calm)) interrupt(builder, habits);
    if (plan.empty() || !builder.model().holds(plan.front().piece) ||
        !builder.is_legal(plan.front()))
      plan = plan_moves(builder.model(), builder.model().tray(), aim, choices);
    if (plan.empty()) break;
    const Placement move = plan.front();
    plan.pop_front();
    const bool cleared = would_clear(builder, move);
    const bool hurried = habits.hurries && choices.one_in(cleared ? 2 : 20) &&
                         play_in_haste(builder, move, std::nullopt);
    if (!hurried && !builder.commit(move)) break;
    made.push_back(move);
    ask_if_over(builder, cleared);
    if (cleared && habits.reopens && choices.one_in(4)) builder.ask(Verb::reopen);
    if (choices.one_in(4 * habits.calm) && builder.ask(Verb::undo)) plan.clear();
  }
  return made;
}

void play_to_the_end(CaseBuilder& builder, const Habits& habits) {
  steer(builder, aims::crowd, 60, habits);
  builder.ask(Verb::hint);
  if (habits.reopens && builder.ask(Verb::reopen)) builder.ask(Verb::over);
  interrupt(builder, habits);
}

/// A move that clears nothing, leaves the other as it was, and is not made with its piece.
void idle_before(CaseBuilder& builder, const Placement& move) {
  const auto lines_after = [&](const Board& board) {
    return masks::complete_lines(builder.rules, masks::either(board, move.cells(builder.rules)));
  };
  const std::vector<RawShape> others =
      builder.model().dealt() ? builder.model().tray_after(move.piece).pieces : builder.pieces();
  const Board taken = masks::either(builder.board(), move.cells(builder.rules));
  for (int tries = 0; tries < 6 && !others.empty(); ++tries) {
    const auto idle = legal_placement(builder, taken, builder.choices.pick(others));
    if (idle && lines_after(masks::either(builder.board(), idle->cells(builder.rules))).cells ==
                    lines_after(builder.board()).cells) {
      builder.commit(*idle);
      return;
    }
  }
}

/// A full board on which the move fits, and the rest of the tray only just, after its clear, or
/// not.
void last_chance(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  const Placement move = any_placement(builder, any_piece(builder));
  const Board own = move.cells(builder.rules);
  const Board line = choices.pick(masks::lines_through(builder.rules, own));
  const Board kept = choices.one_in(3) ? own : masks::either(own, line);
  const std::vector<RawShape> rest = builder.model().tray_after(move.piece).pieces;
  Board placed = masks::filled(builder.rules);
  if (!rest.empty() && !choices.one_in(4)) {
    const RawShape& piece = choices.pick(rest);
    const Placement next = placed_near(builder.rules, piece, any_cell(choices, line));
    if (std::ranges::count(builder.pieces(), piece) > 0)
      placed = masks::without(placed, masks::without(next.cells(builder.rules), kept));
  }
  builder.load(before_move(builder, break_lines(builder, placed, kept, rest), move, kept));
  builder.commit(move);
  builder.ask(Verb::over);
}

void hasty_clear(CaseBuilder& builder) {
  const Placement move = any_placement(builder, any_piece(builder));
  builder.load(board_to_clear(builder, move));
  if (!builder.is_legal(move) || !play_in_haste(builder, move, std::nullopt)) builder.commit(move);
  builder.ask(Verb::over);
}

}  // namespace

void whole_game(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  const Aim& aim = any_aim(choices);
  const Habits habits = any_habits(choices);
  builder.start(any_seed(choices));
  steer(builder, aim, choices.between(0, 50), habits);
  play_to_the_end(builder, habits);
  builder.start(any_seed(choices));
  builder.ask(Verb::over);
  steer(builder, aims::last_long, 4, habits);
}

void long_dealt_game(CaseBuilder& builder) {
  builder.start(any_seed(builder.choices));
  steer(builder, aims::last_long, 300, {.calm = 20, .reopens = true});
}

void replayed_game(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  const std::int32_t seed = any_seed(choices);
  builder.start(seed);
  const std::vector<Placement> moves = steer(builder, aims::streaks, choices.between(1, 18));
  // What the game leaves behind must not reach the next: its end, a streak, or a pending timer.
  if (choices.one_in(4)) play_to_the_end(builder, {});
  const std::deque<Placement> last =
      plan_moves(builder.model(), builder.model().tray(), aims::streaks, choices);
  if (!last.empty() && choices.one_in(2)) builder.ask(Verb::hurry, last.front());

  builder.start(seed);
  Habits habits = any_habits(choices);
  habits.acts = false;
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (choices.one_in(2)) interrupt(builder, habits);
    if (!builder.is_legal(moves[i])) return;
    const bool cleared = would_clear(builder, moves[i]);
    if (habits.hurries && cleared && i + 1 < moves.size() &&
        play_in_haste(builder, moves[i], moves[i + 1])) {
      ++i;
    } else if (!builder.commit(moves[i])) {
      return;
    }
    if (cleared && habits.reopens) builder.ask(Verb::reopen);
  }
}

void postponed_clear(CaseBuilder& builder) {
  const std::int32_t seed = any_seed(builder.choices);
  builder.start(seed);
  const std::vector<Placement> moves = steer(builder, aims::streaks, 16);
  builder.start(seed);
  for (const Placement& move : moves) {
    if (!builder.is_legal(move)) return;
    const bool now = would_clear(builder, move) && builder.model().tray().size() > 2;
    if (now) idle_before(builder, move);
    if (!builder.commit(move) || now) return;
  }
}

void idle_before_a_clear(CaseBuilder& builder) {
  const Placement move = sweep_placements(builder);
  const Board board = board_to_clear(builder, move);
  for (const bool idles : {false, true}) {
    builder.load(board);
    if (idles) idle_before(builder, move);
    builder.commit(move);
  }
}

void many_actions(CaseBuilder& builder) {
  builder.start(any_seed(builder.choices));
  const Habits habits{.calm = 1, .acts = true, .reopens = builder.choices.one_in(2)};
  steer(builder, aims::last_long, builder.choices.between(3, 40), habits);
  if (builder.choices.one_in(2)) play_to_the_end(builder, habits);
}

void arranged_boards(CaseBuilder& builder) {
  constexpr std::array<void (*)(CaseBuilder&), 9> scenes{clears,      clears,      clears,
                                                         hasty_clear, hasty_clear, last_chance,
                                                         last_chance, edges,       collisions};
  builder.start(any_seed(builder.choices));
  for (int left = 12; left > 0 && places_left(builder) > 0 && builder.look_at_tray(); --left) {
    builder.choices.pick(scenes)(builder);
    if (builder.choices.one_in(8)) builder.ask(Verb::reopen);
  }
}

void random_game(CaseBuilder& builder) {
  builder.start(any_seed(builder.choices));
  while (places_left(builder) > 0 && builder.model().moves() < 300 && builder.look_at_tray()) {
    const auto move = legal_placement(builder, builder.board(), any_piece(builder));
    if (move && !builder.ask(Verb::play, *move)) return;
    if (move) builder.ask(Verb::over);
  }
}

}  // namespace gridlaw::generators
