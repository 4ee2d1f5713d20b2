// The tray, the end of the game, searches, undo and the score.
#include <fmt/format.h>

#include <algorithm>

#include "harness/report/scene.hpp"
#include "harness/support/text.hpp"
#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

Ruling tray(const AnsweredStep& answered) {
  if (answered.step.verb == Verb::tray) {
    if (answered.reply.answer != Answer::ok) return Ruling::broken("The tray was not taken.");
    if (answered.after() != answered.before()) return Ruling::broken("Dealing changed the board.");
    if (!shows_other_tray(answered.reply, answered.step.shapes)) return Ruling::held();
    return Ruling::broken("The tray holds other pieces than were dealt.");
  }
  if (!answered.done() || !answered.reply.tray || answered.model.tray().size() < 2) return {};
  std::vector<RawShape> left = answered.model.tray();
  left.erase(std::ranges::find(left, *answered.effect.shape));
  if (!shows_other_tray(answered.reply, left)) return Ruling::held();
  return Ruling::broken(answered.reply.tray->size() == left.size()
                            ? "The move used up another piece than it played."
                            : fmt::format("The move left {} in the tray, not {}.",
                                          counted(answered.reply.tray->size(), "piece"),
                                          left.size()));
}

Ruling game_over(const AnsweredStep& answered) {
  const Answer answer = answered.reply.answer;
  if (answer == Answer::threw) return Ruling::broken("The engine threw instead of answering.");
  for (const RawShape& piece : answered.model.tray()) {
    if (masks::count_anchors(answered.before(), piece) == 0) continue;
    if (answer == Answer::no) return Ruling::held();
    return Ruling::broken(
        fmt::format("The game is said to be over, but {} fits at {}.", drawn(piece),
                    cells_text(masks::anchors(answered.before(), piece))),
        "false-game-over");
  }
  if (answer == Answer::yes) return Ruling::held();
  return Ruling::broken("The game goes on, but no piece fits anywhere.", "missed-game-over");
}

Ruling solve(const AnsweredStep& answered) {
  const bool solvable =
      masks::solvable(answered.model.rules(), answered.before(), answered.model.tray());
  if (answered.reply.answer == yes_or_no(solvable)) return Ruling::held();
  return Ruling::broken(solvable ? "Some order places the whole tray."
                                 : "No order places the whole tray.");
}

Ruling perft(const AnsweredStep& answered) {
  const std::uint64_t nodes =
      masks::perft(answered.model.rules(), answered.before(), answered.step.shapes);
  if (answered.reply.nodes == nodes) return Ruling::held();
  return Ruling::broken(fmt::format("The right count is {}.", with_commas(nodes)));
}

Ruling undo(const AnsweredStep& answered) {
  const GameModel::Position* previous = answered.model.undoable();
  if (previous == nullptr) {
    const bool did_nothing =
        answered.reply.answer != Answer::yes && answered.after() == answered.before();
    return did_nothing ? Ruling::held() : Ruling::broken("There was no move to undo.");
  }
  if (answered.reply.answer == Answer::no) return Ruling::broken("The undo was refused.");
  if (answered.after() != previous->board)
    return Ruling::broken("The board is not as it was before the move.");
  if (!shows_other_tray(answered.reply, previous->tray)) return Ruling::held();
  return Ruling::broken("The tray is not as it was before the move.", "undo-tray");
}

/// Written out again, so that the law checks the engine's own table of points.
std::int64_t points_due(Scoring scoring, int cells, int lines, int earlier_clears) {
  if (scoring == Scoring::ten_ten) return cells + 5 * lines * (lines + 1);
  return cells + (lines > 0 ? 28 * lines - 10 + 10 * earlier_clears : 0);
}

Ruling score(const AnsweredStep& answered) {
  const GameModel& model = answered.model;
  if (!answered.done() || !answered.reply.points || model.scoring() == Scoring::none ||
      model.in_halves()) {
    return {};
  }
  const int cells = static_cast<int>(answered.effect.shape->size());
  const int lines = answered.effect.lines.count;
  const std::int64_t due = points_due(model.scoring(), cells, lines, model.streak());
  if (*answered.reply.points == due) return Ruling::held();
  const bool streak_counts = model.scoring() == Scoring::woodoku && lines > 0;
  return Ruling::broken(
      fmt::format("By {} scoring, {} and {}{} make {}.", to_text(model.scoring()),
                  counted(cells, "cell"), counted(lines, "line"),
                  streak_counts ? fmt::format(" in a streak of {}", model.streak() + 1) : "", due));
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
    {"score", "scoring", "A move scores what the declared profile gives it.", verbs::turns, score},
};

}  // namespace

std::span<const Law> game() { return game_laws; }

}  // namespace gridlaw::laws
