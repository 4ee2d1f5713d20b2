// The tray, the end of the game, searches and undo.
#include <fmt/format.h>

#include <algorithm>

#include "harness/report/scene.hpp"
#include "harness/support/text.hpp"
#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

Ruling tray(const AnsweredStep& answered) {
  const GameModel& model = answered.model;
  if (answered.step.verb == Verb::tray) {
    if (answered.reply.answer != Answer::ok) return Ruling::broken("The tray was not taken.");
    if (answered.after() != answered.before()) return Ruling::broken("Dealing changed the board.");
    if (!model.shows_other_tray(answered.reply, {answered.step.shapes})) return Ruling::held();
    return Ruling::broken("The tray holds other pieces than were dealt.");
  }
  if (!answered.done() || !answered.reply.tray || model.tray().size() < 2) return {};
  const Tray left = model.tray_after(*answered.effect.shape);
  if (!model.shows_other_tray(answered.reply, left)) return Ruling::held();
  const std::size_t shown = answered.reply.tray->size();
  // A game that has ended may put its pieces away.
  if (shown == 0 && !masks::has_room(answered.after(), left.pieces)) return {};
  return Ruling::broken(shown == left.pieces.size() || left.partial
                            ? "The move used up another piece than it played."
                            : fmt::format("The move left {} in the tray, not {}.",
                                          counted(shown, "piece"), left.pieces.size()));
}

Ruling game_over(const AnsweredStep& answered) {
  const Answer answer = answered.reply.answer;
  if (answer == Answer::threw) return Ruling::broken("The engine threw instead of answering.");
  const std::vector<RawShape> pieces = answered.model.playable();
  if (answer == yes_or_no(!masks::has_room(answered.before(), pieces))) return Ruling::held();
  if (answer == Answer::no)
    return Ruling::broken("The game goes on, but no piece fits anywhere.", "missed-game-over");
  return Ruling::broken(
      "The game is said to be over, but " + room_text(answered.before(), pieces) + ".",
      "false-game-over");
}

Ruling solve(const AnsweredStep& answered) {
  const bool solvable = answered.model.solvable(answered.before(), answered.model.tray());
  if (answered.reply.answer == yes_or_no(solvable)) return Ruling::held();
  if (solvable)
    return Ruling::broken("The tray is said to be unsolvable, but some order places it.");
  for (const RawShape& piece : answered.model.tray()) {
    if (!masks::has_room(answered.before(), piece)) {
      return Ruling::broken("The tray is said to be solvable, but no order places it: " +
                            drawn(piece) + " fits nowhere to begin with.");
    }
  }
  return Ruling::broken("The tray is said to be solvable, but no order places it.");
}

Ruling perft(const AnsweredStep& answered) {
  const std::uint64_t nodes =
      masks::perft(answered.model.rules(), answered.before(), answered.step.shapes);
  if (answered.reply.nodes == nodes) return Ruling::held();
  return Ruling::broken(
      fmt::format("The count of ways is wrong: there are {}.", with_commas(nodes)));
}

Ruling undo(const AnsweredStep& answered) {
  const GameModel::Position* previous = answered.model.undoable();
  if (previous == nullptr) {
    const bool did_nothing =
        answered.reply.answer != Answer::yes && answered.after() == answered.before();
    return did_nothing ? Ruling::held()
                       : Ruling::broken("Undo did something, though there was no move to undo.");
  }
  if (answered.reply.answer == Answer::no) return Ruling::broken("The undo was refused.");
  if (answered.after() != previous->board) return Ruling::broken("Undo did not restore the board.");
  if (answered.model.shows_other_tray(answered.reply, previous->tray))
    return Ruling::broken("Undo did not restore the tray.", "undo-tray");
  if (!previous->score || answered.reply.score == previous->score) return Ruling::held();
  return Ruling::broken("Undo did not restore the score.", "undo-score");
}

constexpr Law game_laws[] = {
    {"tray", "tray", "The tray holds what was dealt, less one matching piece for each move.",
     verbs::turns | Verbs{Verb::tray}, tray},
    {"game-over",
     "tray",
     "The game is over exactly when, after the clear, no piece left fits.",
     {Verb::over},
     game_over},
    {"solve",
     "tray",
     "A tray is solvable exactly when some order places it, clears included.",
     {Verb::solve},
     solve},
    {"perft",
     "clear",
     "Perft counts the ways to place the shapes in order, clearing after each.",
     {Verb::perft},
     perft},
    {"undo",
     "undo",
     "Undo restores the game to before the last accepted move.",
     {Verb::undo},
     undo},
};

}  // namespace

std::span<const Law> game() { return game_laws; }

}  // namespace gridlaw::laws
