// The tray, the end of the game, searches, undo and the score.
#include <fmt/core.h>

#include <algorithm>

#include "harness/report/scene.hpp"
#include "harness/text.hpp"
#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

Ruling tray(const Moment& moment) {
  if (moment.step.verb == Verb::tray) {
    if (moment.reply.answer != Answer::ok) return Ruling::broken("The tray was not taken.");
    if (moment.after() != moment.before()) return Ruling::broken("Dealing changed the board.");
    if (!shows_other_tray(moment.reply, moment.step.shapes)) return Ruling::held();
    return Ruling::broken("The tray holds other pieces than were dealt.");
  }
  if (!moment.done() || !moment.reply.tray || moment.table.tray().size() < 2) return {};
  std::vector<RawShape> left = moment.table.tray();
  left.erase(std::ranges::find(left, *moment.effect.shape));
  if (!shows_other_tray(moment.reply, left)) return Ruling::held();
  return Ruling::broken(moment.reply.tray->size() == left.size()
                            ? "The move used up another piece than it played."
                            : fmt::format("The move left {} in the tray, not {}.",
                                          counted(moment.reply.tray->size(), "piece"),
                                          left.size()));
}

Ruling game_over(const Moment& moment) {
  const Answer answer = moment.reply.answer;
  if (answer == Answer::threw) return Ruling::broken("The engine threw instead of answering.");
  for (const RawShape& piece : moment.table.tray()) {
    if (masks::count_anchors(moment.before(), piece) == 0) continue;
    if (answer == Answer::no) return Ruling::held();
    return Ruling::broken(
        fmt::format("The game is said to be over, but {} fits at {}.", drawn(piece),
                    cells_text(masks::anchors(moment.before(), piece))),
        "false-game-over");
  }
  if (answer == Answer::yes) return Ruling::held();
  return Ruling::broken("The game goes on, but no piece fits anywhere.", "missed-game-over");
}

Ruling solve(const Moment& moment) {
  const bool solvable = masks::solvable(moment.table.rules(), moment.before(), moment.table.tray());
  if (moment.reply.answer == yes_or_no(solvable)) return Ruling::held();
  return Ruling::broken(solvable ? "Some order places the whole tray."
                                 : "No order places the whole tray.");
}

Ruling perft(const Moment& moment) {
  const std::uint64_t nodes =
      masks::perft(moment.table.rules(), moment.before(), moment.step.shapes);
  if (moment.reply.nodes == nodes) return Ruling::held();
  return Ruling::broken(fmt::format("The right count is {}.", with_commas(nodes)));
}

Ruling undo(const Moment& moment) {
  const Table::Position* previous = moment.table.undoable();
  if (previous == nullptr) {
    const bool did_nothing =
        moment.reply.answer != Answer::yes && moment.after() == moment.before();
    return did_nothing ? Ruling::held() : Ruling::broken("There was no move to undo.");
  }
  if (moment.reply.answer == Answer::no) return Ruling::broken("The undo was refused.");
  if (moment.after() != previous->board)
    return Ruling::broken("The board is not as it was before the move.");
  if (!shows_other_tray(moment.reply, previous->tray)) return Ruling::held();
  return Ruling::broken("The tray is not as it was before the move.", "undo-tray");
}

/// Written out again, so that the law checks the engine's own table of points.
std::int64_t points_due(Scoring scoring, int cells, int lines, int earlier_clears) {
  if (scoring == Scoring::ten_ten) return cells + 5 * lines * (lines + 1);
  return cells + (lines > 0 ? 28 * lines - 10 + 10 * earlier_clears : 0);
}

Ruling score(const Moment& moment) {
  const Table& table = moment.table;
  if (!moment.done() || !moment.reply.points || table.scoring() == Scoring::none ||
      table.in_halves()) {
    return {};
  }
  const int cells = static_cast<int>(moment.effect.shape->size());
  const int lines = moment.effect.lines.count;
  const std::int64_t due = points_due(table.scoring(), cells, lines, table.streak());
  if (*moment.reply.points == due) return Ruling::held();
  const bool streak_counts = table.scoring() == Scoring::woodoku && lines > 0;
  return Ruling::broken(
      fmt::format("By {} scoring, {} and {}{} make {}.", to_text(table.scoring()),
                  counted(cells, "cell"), counted(lines, "line"),
                  streak_counts ? fmt::format(" in a streak of {}", table.streak() + 1) : "", due));
}

constexpr Law all[] = {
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

std::span<const Law> game() { return all; }

}  // namespace gridlaw::laws
