// What each step may do to the board.
#include <fmt/core.h>

#include "harness/text.hpp"
#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

/// "filled (0, 1) and emptied (2, 3)".
std::string changes_text(const Board& before, const Board& after) {
  const Board filled = masks::without(after, before);
  const Board emptied = masks::without(before, after);
  std::vector<std::string> parts;
  if (!masks::is_empty(filled)) parts.push_back("filled " + cells_text(filled));
  if (!masks::is_empty(emptied)) parts.push_back("emptied " + cells_text(emptied));
  return join(parts, ", and ");
}

/// "row 0, column 3".
std::string lines_text(const masks::Lines& lines) {
  std::vector<std::string> names;
  for (std::uint32_t bits = lines.rows; bits != 0; bits &= bits - 1)
    names.push_back(fmt::format("row {}", std::countr_zero(bits)));
  for (std::uint32_t bits = lines.cols; bits != 0; bits &= bits - 1)
    names.push_back(fmt::format("column {}", std::countr_zero(bits)));
  if (lines.boxes > 0)
    names.push_back(lines.boxes == 1 ? "a box" : fmt::format("{} boxes", lines.boxes));
  return names.empty() ? "no line" : join(names, ", ");
}

Ruling load(const Moment& moment) {
  if (moment.reply.answer != Answer::ok) return Ruling::broken("The board was not taken.");
  if (!moment.kept_size()) return Ruling::broken("The board came back in another size.");
  if (moment.after() == moment.before()) return Ruling::held();
  return Ruling::broken("Loading " + changes_text(moment.before(), moment.after()) + ".");
}

Ruling board_size(const Moment& moment) {
  if (moment.kept_size()) return Ruling::held();
  return Ruling::broken(fmt::format("The board is no longer {} rows of {}.", moment.before().rows(),
                                    moment.before().cols()),
                        "bounds");
}

Ruling changes_nothing(const Moment& moment, std::string_view subject) {
  if (!moment.kept_size()) return {};
  if (moment.after() != moment.before()) {
    return Ruling::broken(
        fmt::format("{} {}.", subject, changes_text(moment.before(), moment.after())));
  }
  if (!shows_other_tray(moment.reply, moment.table.tray())) return Ruling::held();
  return Ruling::broken(fmt::format("{} changed the tray.", subject), "tray-changed");
}

Ruling read_only(const Moment& moment) { return changes_nothing(moment, "The question"); }

Ruling rejection_changes_nothing(const Moment& moment) {
  if (moment.accepted) return {};
  Ruling ruling = changes_nothing(moment, "The rejected move");
  const std::int64_t points = moment.reply.points.value_or(0);
  if (ruling.kind != Ruling::Kind::held || points == 0 || moment.table.scoring() == Scoring::none)
    return ruling;
  return Ruling::broken(fmt::format("The rejected move scored {}.", points), "score");
}

/// The board that the step must leave.
Board outcome(const Moment& moment) {
  const Effect& effect = moment.effect;
  const bool clears = moment.step.verb != Verb::place && effect.lines.count > 0;
  return clears ? masks::without(effect.placed, effect.lines.cells) : effect.placed;
}

Ruling adds_own_cells(const Moment& moment) {
  if (!moment.done()) return {};
  const Board right = outcome(moment);
  if (moment.after() == right) return Ruling::held();
  const bool clears = moment.step.verb != Verb::place;
  // Where older cells went too, it is the clear that went wrong.
  if (clears && !masks::is_subset(masks::both(right, moment.before()), moment.after())) return {};
  const Board extra = masks::without(moment.after(), moment.effect.placed);
  const Board lost = masks::without(right, moment.after());
  if (masks::is_empty(extra) && masks::is_empty(lost)) return Ruling::held();
  return Ruling::broken(masks::is_empty(extra) ? "The move left " + cells_text(lost) + " empty."
                                               : "The move filled " + cells_text(extra) +
                                                     ", which the piece does not cover.",
                        clears && moment.effect.lines.count > 0 ? clear_symptom : "");
}

Ruling clears_complete_lines(const Moment& moment) {
  const masks::Lines& lines = moment.effect.lines;
  if (!moment.done() || lines.count == 0) return {};
  const Board left = masks::both(moment.after(), lines.cells);
  if (masks::is_empty(left)) return Ruling::held();
  return Ruling::broken(
      fmt::format("Complete: {}. Still occupied: {}.", lines_text(lines), cells_text(left)),
      clear_symptom);
}

Ruling clears_nothing_else(const Moment& moment) {
  if (!moment.done()) return {};
  const masks::Lines& lines = moment.effect.lines;
  const Board right = outcome(moment);
  if (moment.after() == right) return Ruling::held();
  const Board outside = masks::without(moment.after(), lines.cells);
  if (outside == right) return Ruling::held();
  return Ruling::broken(fmt::format("Complete: {}. The step also {}.", lines_text(lines),
                                    changes_text(right, outside)),
                        clear_symptom);
}

Ruling line_count(const Moment& moment) {
  if (!moment.done() || !moment.reply.lines) return {};
  if (*moment.reply.lines == moment.effect.lines.count) return Ruling::held();
  return Ruling::broken(fmt::format("Complete: {}. The engine counted {}.",
                                    lines_text(moment.effect.lines), *moment.reply.lines));
}

Ruling preview_shows(const Moment& moment) {
  if (!moment.done() || !moment.reply.shows) return {};
  const Board right = outcome(moment);
  const Board& shown = moment.reply.shows->board();
  if (shown == right) return Ruling::held();
  if (!moment.table.rules().fits(shown)) return Ruling::broken("The preview has another size.");
  return Ruling::broken("Unlike the move, the preview " + changes_text(right, shown) + ".");
}

constexpr Law all[] = {
    {"load", "well-formed", "A board reads back as it was loaded.", {Verb::load}, load},
    {"board-size", "bounds", "The board never changes size.", Verbs::all().without({Verb::load}),
     board_size},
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

std::span<const Law> changes() { return all; }

}  // namespace gridlaw::laws
