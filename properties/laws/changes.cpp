// What each step may do to the board.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include <gridlaw/notation.hpp>

#include "harness/support/text.hpp"
#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

std::vector<Board> full_lines(const AnsweredStep& answered) {
  std::vector<Board> lines =
      masks::lines_through(answered.model.rules(), answered.effect.lines.cells);
  std::erase_if(lines,
                [&](const Board& line) { return !masks::is_subset(line, answered.effect.placed); });
  return lines;
}

/// "row 0, column 3 and the box at (3, 3)".
std::string lines_text(const std::vector<Board>& lines) {
  std::string text;
  for (const Board& line : lines) {
    const std::vector<Cell> cells = occupied_cells(line);
    const auto [row, col] = cells.front();
    text += text.empty() ? "" : &line == &lines.back() ? " and " : ", ";
    text += cells.back().row == row   ? fmt::format("row {}", row)
            : cells.back().col == col ? fmt::format("column {}", col)
                                      : fmt::format("the box at ({}, {})", row, col);
  }
  return text.empty() ? "no line" : text;
}

Ruling load(const AnsweredStep& answered) {
  if (answered.reply.answer != Answer::ok) return Ruling::broken("The board was not taken.");
  if (!answered.kept_size()) return Ruling::broken("The board came back in another size.");
  if (answered.after() == answered.before()) return Ruling::held();
  return Ruling::broken("Loading " + changes_text(answered.before(), answered.after()) + ".");
}

Ruling board_size(const AnsweredStep& answered) {
  if (answered.kept_size()) return Ruling::held();
  return Ruling::broken(fmt::format("The board is no longer {} rows of {}.",
                                    answered.before().rows(), answered.before().cols()),
                        "bounds");
}

Ruling changes_nothing(const AnsweredStep& answered, std::string_view subject) {
  if (!answered.kept_size()) return {};
  if (answered.after() != answered.before()) {
    return Ruling::broken(
        fmt::format("{} {}.", subject, changes_text(answered.before(), answered.after())));
  }
  if (answered.model.shows_other_tray(answered.reply, answered.model.now().tray))
    return Ruling::broken(fmt::format("{} changed the tray.", subject), "tray-changed");
  const double gain = answered.gain().value_or(0);
  if (gain == 0) return Ruling::held();
  // The points of a hurried move are first seen with the step after it.
  return Ruling::broken(answered.model.hurried()
                            ? fmt::format("The score is off by {} after the hurried move.", gain)
                            : fmt::format("{} changed the score by {}.", subject, gain),
                        "score");
}

Ruling read_only(const AnsweredStep& answered) {
  return changes_nothing(answered,
                         answered.step.verb == Verb::hover ? "The hover" : "The question");
}

Ruling rejection_changes_nothing(const AnsweredStep& answered) {
  if (answered.accepted) return {};
  Ruling ruling = changes_nothing(answered, "The rejected move");
  const std::int64_t points = answered.reply.points.value_or(0);
  if (ruling.kind != Ruling::Kind::held || points == 0 || !answered.model.scoring() ||
      answered.model.hurried())
    return ruling;
  return Ruling::broken(fmt::format("The rejected move scored {}.", points), "score");
}

/// The board that the step must leave.
Board outcome(const AnsweredStep& answered) {
  return answered.step.verb == Verb::place ? answered.effect.placed : answered.effect.cleared();
}

Ruling adds_own_cells(const AnsweredStep& answered) {
  if (!answered.done()) return {};
  const Board right = outcome(answered);
  if (answered.after() == right) return Ruling::held();
  const bool clears = answered.step.verb != Verb::place;
  // Where older cells went too, it is the clear that went wrong.
  if (clears && !masks::is_subset(masks::both(right, answered.before()), answered.after()))
    return {};
  const Board extra = masks::without(answered.after(), answered.effect.placed);
  const Board lost = masks::without(right, answered.after());
  if (masks::is_empty(extra) && masks::is_empty(lost)) return Ruling::held();
  return Ruling::broken(masks::is_empty(extra) ? "The move left " + cells_text(lost) + " empty."
                                               : "The move filled " + cells_text(extra) +
                                                     ", which the piece does not cover.",
                        clears && answered.effect.lines.count > 0 ? clear_symptom : "");
}

Ruling clears_complete_lines(const AnsweredStep& answered) {
  const masks::Lines& lines = answered.effect.lines;
  if (!answered.done() || lines.count == 0) return {};
  const Board left = masks::both(answered.after(), lines.cells);
  if (masks::is_empty(left)) return Ruling::held();
  // A line was passed over if all is still there that no other clear would take.
  const std::vector<Board> full = full_lines(answered);
  std::vector<Board> kept;
  for (const Board& line : full) {
    Board own = line;
    for (const Board& other : full) own = other == line ? own : masks::without(own, other);
    if (!masks::is_empty(own) && masks::is_subset(own, left)) kept.push_back(line);
  }
  if (kept.empty()) {
    return Ruling::broken(
        fmt::format("The clear of {} left {} behind.", lines_text(full), cells_text(left)),
        clear_symptom);
  }
  std::string detail = fmt::format("{0} {1} full and {1} not cleared.", lines_text(kept),
                                   kept.size() > 1 ? "were" : "was");
  detail[0] = static_cast<char>(std::toupper(detail[0]));
  return Ruling::broken(detail, clear_symptom);
}

Ruling clears_nothing_else(const AnsweredStep& answered) {
  if (!answered.done()) return {};
  const masks::Lines& lines = answered.effect.lines;
  const Board right = outcome(answered);
  if (answered.after() == right) return Ruling::held();
  const Board outside = masks::without(answered.after(), lines.cells);
  if (outside == right) return Ruling::held();
  return Ruling::broken(fmt::format("The step completed {}, but also {}.",
                                    lines_text(full_lines(answered)), changes_text(right, outside)),
                        clear_symptom);
}

Ruling line_count(const AnsweredStep& answered) {
  if (!answered.done() || !answered.reply.lines || answered.model.hurried()) return {};
  if (*answered.reply.lines == answered.effect.lines.count) return Ruling::held();
  return Ruling::broken(fmt::format("The step completed {}, but the engine counted {}.",
                                    lines_text(full_lines(answered)), *answered.reply.lines));
}

Ruling preview_shows(const AnsweredStep& answered) {
  if (!answered.done() || !answered.reply.shows) return {};
  const Board right = outcome(answered);
  const Board& shown = answered.reply.shows->board();
  if (shown == right) return Ruling::held();
  if (!answered.model.rules().fits(shown)) return Ruling::broken("The preview has another size.");
  return Ruling::broken("Unlike the move, the preview " + changes_text(right, shown) + ".");
}

constexpr Law changes_laws[] = {
    {"load", "well-formed", "A board reads back as it was loaded.", {Verb::load}, load},
    {"board-size", "bounds", "The board never changes size.",
     Verbs::all().without(verbs::opening | Verbs{Verb::hurry}), board_size},
    {"read-only", "read-only", "Validating, previewing, listing and searching change nothing.",
     verbs::queries, read_only},
    {"rejection-changes-nothing", "atomic", "A rejected move changes nothing.", verbs::committing,
     rejection_changes_nothing},
    {"adds-own-cells", "atomic", "An accepted move adds exactly its own cells.", verbs::committing,
     adds_own_cells},
    {"clears-complete-lines", "clear",
     "Every line that is complete once the piece is down is emptied, in whatever order.",
     verbs::clearing, clears_complete_lines},
    {"clears-nothing-else", "clear", "A clear changes no cell outside the complete lines.",
     verbs::clearing, clears_nothing_else},
    {"line-count", "clear", "Each complete row, column and box counts as one line.",
     verbs::clearing, line_count},
    {"preview-shows",
     "preview",
     "A preview shows the board that the move would leave.",
     {Verb::hover},
     preview_shows},
};

}  // namespace

std::span<const Law> changes() { return changes_laws; }

}  // namespace gridlaw::laws
