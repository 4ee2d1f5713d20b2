// Laws that compare a game with an earlier one that began in the same way.
#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

/// A step that moved the game on.
struct Event {
  std::size_t index;
  std::optional<RawMove> move;  ///< However it was made.
  std::optional<Board> cleared;
  std::optional<double> earned;
  bool ends_the_tray = false;
  /// A restored game, or one played in haste, need not draw the same random numbers from here on.
  bool disturbed = false;
};

std::vector<Event> events_of(const AnsweredStep& answered, std::size_t game) {
  std::vector<Event> events{{game}};
  GameModel model = model_before(answered.model.offer(), answered.script, game);
  bool disturbed = false;
  Effect effect;
  for (std::size_t i = game + 1; i <= answered.index && !answered.script.steps[i].setup; ++i) {
    const Step& step = answered.script.steps[i];
    const Reply& reply = answered.transcript[i];
    if (verbs::queries.without({Verb::hover}).has(step.verb)) continue;
    disturbed |= step.verb == Verb::reopen || step.verb == Verb::hurry;
    model.foresee(step, effect);
    if (effect.shape == nullptr) {
      if (step.verb != Verb::reopen && step.verb != Verb::drop)
        events.push_back({.index = i, .disturbed = disturbed});
    } else if (step.verb != Verb::hover &&
               was_accepted(step, effect, model.rules(), model.board(), reply)) {
      const AnsweredStep then{answered.script, answered.transcript, i, game, step, reply, model,
                              effect};
      events.push_back({i, RawMove{*effect.shape, effect.at},
                        effect.lines.count > 0 ? std::optional(effect.lines.cells) : std::nullopt,
                        then.earned(), model.tray().size() == 1, disturbed});
    }
    model.apply(step, effect);
  }
  return events;
}

/// The latest game before this one with the same first step.
std::optional<std::size_t> twin_of(const AnsweredStep& answered) {
  const Step& ours = answered.script.steps[answered.game];
  for (std::size_t game = answered.game; game-- > 0;) {
    const Step& step = answered.script.steps[game];
    if (step.verb == ours.verb && step.seed == ours.seed &&
        step.setup->rules == ours.setup->rules && step.setup->board == ours.setup->board &&
        step.setup->scoring == ours.setup->scoring)
      return game;
  }
  return std::nullopt;
}

bool same_request(const Case& script, const Event& a, const Event& b) {
  if (a.move || b.move) return a.move == b.move;
  const Step& first = script.steps[a.index];
  const Step& second = script.steps[b.index];
  return first.verb == second.verb && first.verb != Verb::arrange && first.seed == second.seed &&
         first.action == second.action;
}

Ruling same_game(const AnsweredStep& answered) {
  if (!answered.model.dealt() || !answered.model.profile().seeded) return {};
  const std::optional<std::size_t> twin = twin_of(answered);
  if (!twin) return {};
  const std::vector<Event> ours = events_of(answered, answered.game);
  const std::vector<Event> theirs = events_of(answered, *twin);
  if (ours.back().index != answered.index || theirs.size() < ours.size()) return {};
  const auto was_shown = [&](const Event& event) {
    return answered.script.steps[event.index].verb != Verb::hurry;
  };
  for (std::size_t i = 0; i < ours.size(); ++i) {
    if (!same_request(answered.script, ours[i], theirs[i])) return {};
    if (!was_shown(ours[i]) || !was_shown(theirs[i])) continue;
    const char* key =
        state_difference(answered.transcript[theirs[i].index], answered.transcript[ours[i].index]);
    if (key == nullptr) continue;
    const bool by_chance = !ours[i].move || key != std::string_view("score");
    if (i + 1 < ours.size() || (by_chance && (ours[i].disturbed || theirs[i].disturbed))) return {};
    const std::optional<std::int64_t>& first = answered.transcript[theirs[i].index].score;
    return Ruling::broken(
        key == std::string_view("score")
            ? fmt::format("The score is {}, but the same seed and moves gave {} at step {}.",
                          *answered.reply.score, *first, theirs[i].index)
            : fmt::format("The same seed{} gave another {} at step {}.", i > 0 ? " and moves" : "",
                          key, theirs[i].index));
  }
  return Ruling::held();
}

Ruling idle_move(const AnsweredStep& answered) {
  if (answered.game == 0 || !answered.done() || answered.effect.lines.count == 0 ||
      !answered.earned())
    return {};
  const std::optional<std::size_t> twin = twin_of(answered);
  if (!twin) return {};
  const std::vector<Event> ours = events_of(answered, answered.game);
  const std::vector<Event> theirs = events_of(answered, *twin);
  // This game must be that one, with moves put in that clear nothing.
  std::size_t matched = 0;
  for (const Event& event : std::span(ours).subspan(1)) {
    if (!event.move || event.disturbed || matched + 1 == theirs.size()) return {};
    const Event& next = theirs[matched + 1];
    const bool same = event.move == next.move && event.cleared == next.cleared;
    if (!same && event.cleared) return {};
    matched += same ? 1 : 0;
  }
  const Event& without = theirs[matched];
  // Some games pay for using up the tray.
  if (matched + 1 == ours.size() || !without.earned || without.disturbed ||
      ours.back().ends_the_tray)
    return {};
  if (*answered.earned() <= *without.earned) return Ruling::held();
  return Ruling::broken(
      fmt::format("This clear scored {}. At step {}, with fewer moves before it that cleared "
                  "nothing, it scored {}.",
                  *answered.earned(), without.index, *without.earned));
}

constexpr Law replay_laws[] = {
    {"same-game", "dealing",
     "The same seed and moves give the same game, whatever came before or was asked in between.",
     verbs::turns | Verbs{Verb::new_game, Verb::act}, same_game, Law::Kind::cross_check},
    {"idle-move", "scoring", "A move that clears nothing never makes a later clear worth more.",
     verbs::turns, idle_move, Law::Kind::cross_check},
};

}  // namespace

std::span<const Law> replays() { return replay_laws; }

}  // namespace gridlaw::laws
