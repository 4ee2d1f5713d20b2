// What only a game that deals for itself can get wrong: restarts, trays, saves, hints and timers.
#include <fmt/format.h>

#include <algorithm>

#include "harness/report/scene.hpp"
#include "harness/support/text.hpp"
#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

Ruling timers(const AnsweredStep& answered) {
  const GameModel& model = answered.model;
  if (!model.hurried() || !answered.kept_size()) return {};
  const bool taken = answered.done();
  const Board right = taken ? answered.effect.cleared() : answered.before();
  const Tray tray = taken ? model.tray_after(*answered.effect.shape) : model.now().tray;
  const std::string opening =
      fmt::format("A move was {} while the last one's timers were pending", verdict_text(taken));
  if (answered.after() != right)
    return Ruling::broken(opening + ", and the game then " + changes_text(right, answered.after()) +
                          ".");
  if (!model.shows_other_tray(answered.reply, tray)) return Ruling::held();
  return Ruling::broken(opening + (taken ? ", and its piece did not leave the tray, or not alone."
                                         : ", and the tray did not get its piece back."),
                        "tray");
}

Ruling is_full(const AnsweredStep& answered, std::string_view subject) {
  const std::size_t size = answered.reply.tray ? answered.reply.tray->size() : 0;
  const int full = answered.model.variant().tray_size;
  if (std::cmp_equal(size, full)) return Ruling::held();
  return Ruling::broken(
      fmt::format("{} has {} in the tray, not {}.", subject, counted(size, "piece"), full));
}

Ruling new_game(const AnsweredStep& answered) {
  if (answered.reply.answer != Answer::ok) return Ruling::broken("The game did not start.");
  if (!answered.kept_size()) return Ruling::broken("The new game's board has another size.");
  if (const std::int64_t score = answered.reply.score.value_or(0); score != 0)
    return Ruling::broken(fmt::format("The new game starts with a score of {}.", score), "restart");
  return is_full(answered, "The new game");
}

Ruling refill(const AnsweredStep& answered) {
  const GameModel& model = answered.model;
  if (!model.dealt() || !answered.done() || !model.tray_after(*answered.effect.shape).partial)
    return {};
  Ruling ruling = is_full(answered, "A refill is due, and the game");
  ruling.symptom = "tray";
  return ruling;
}

Ruling dealt_pieces(const AnsweredStep& answered) {
  const std::vector<RawShape> fresh = answered.freshly_dealt();
  if (fresh.empty()) return {};
  const Catalogue& catalogue = answered.model.catalogue();
  const auto is_listed = [&](const RawShape& way) { return catalogue.lookalike(way) != nullptr; };
  for (const RawShape& piece : fresh) {
    if (!piece.well_formed())
      return Ruling::broken("The game dealt " + drawn(piece) + ", which names one cell twice.");
    const bool turns = answered.model.variant().rotation;
    if (catalogue.closed() &&
        std::ranges::none_of(turns ? turns_of(piece) : std::vector{piece}, is_listed))
      return Ruling::broken("The game dealt " + drawn(piece) + ", which `pieces` does not list.");
  }
  return Ruling::held();
}

/// Those that the engine lists, or else has been seen to deal.
std::vector<RawShape> known_pieces(const AnsweredStep& answered) {
  if (answered.model.catalogue().closed()) return answered.model.catalogue().fitting();
  std::vector<RawShape> seen;
  for (std::size_t i = answered.game; i <= answered.index; ++i) {
    for (const RawShape& piece : answered.transcript[i].tray.value_or(std::vector<RawShape>())) {
      if (std::ranges::count(seen, piece) == 0) seen.push_back(piece);
    }
  }
  return seen;
}

bool keeps_promise(const GameModel& model, const Board& board, std::vector<RawShape> tray,
                   const std::vector<RawShape>& fresh) {
  const auto fits = [&](const RawShape& piece) { return model.solvable(board, {&piece, 1}); };
  if (model.variant().deals == Promise::each_fits) return std::ranges::all_of(fresh, fits);
  tray.insert(tray.end(), fresh.begin(), fresh.end());
  return model.variant().deals == Promise::one_fits ? std::ranges::any_of(tray, fits)
                                                    : model.solvable(board, tray);
}

Ruling deal_promise(const AnsweredStep& answered) {
  const GameModel& model = answered.model;
  const Promise promise = model.variant().deals;
  // To try every order of more pieces than this would take too long.
  const bool searchable = model.variant().tray_size <= 4 && !answered.reply.board.lasting();
  if (promise == Promise::none || (promise == Promise::solvable && !searchable)) return {};
  const std::vector<RawShape> fresh = answered.freshly_dealt();
  if (fresh.empty() || !answered.kept_size()) return {};
  const std::vector<RawShape> kept = answered.step.setup
                                         ? std::vector<RawShape>()
                                         : model.tray_after(*answered.effect.shape).pieces;
  if (keeps_promise(model, answered.after(), kept, fresh)) return Ruling::held();
  for (const RawShape& piece : known_pieces(answered)) {
    if (!keeps_promise(model, answered.after(), kept, std::vector(fresh.size(), piece))) continue;
    return Ruling::broken(fmt::format(
        "The game dealt {}, and {}. Dealing {} would have kept the promise.", drawn(fresh),
        promise == Promise::each_fits  ? "not each of them fits"
        : promise == Promise::one_fits ? "no piece fits"
                                       : "no order places the tray",
        drawn(piece)));
  }
  return {};
}

Ruling reopen(const AnsweredStep& answered) {
  const Reply& saved = answered.transcript[answered.index - 1];
  const Reply& restored = answered.reply;
  if (restored.answer != Answer::ok) return Ruling::broken("The game was not restored.");
  const char* lost = state_difference(saved, restored);
  if (lost == nullptr) return Ruling::held();
  // Many games delete the save of a game that has ended.
  const bool had_ended = !masks::has_room(answered.before(), answered.model.playable());
  if (had_ended && restored.score.value_or(0) == 0 && masks::is_empty(answered.after())) return {};
  return Ruling::broken(fmt::format("The restored game has another {} than was saved.", lost));
}

Ruling hint(const AnsweredStep& answered) {
  const Reply& reply = answered.reply;
  const std::vector<RawShape> pieces = answered.model.playable();
  if (reply.answer != Answer::yes) {
    const std::string room = room_text(answered.before(), pieces);
    return room.empty() ? Ruling::held() : Ruling::broken("No move was hinted, but " + room + ".");
  }
  const std::string move =
      fmt::format("The hint is {} at {}", drawn(*reply.shape), to_text(*reply.at));
  const auto is_it = [&](const RawShape& piece) { return piece.same_outline(*reply.shape); };
  if (std::ranges::none_of(pieces, is_it))
    return Ruling::broken(move + ", but that piece is not in the tray.");
  if (masks::fit(answered.before(), *reply.shape, *reply.at) == masks::Fit::legal)
    return Ruling::held();
  return Ruling::broken(move + ", where it does not fit.");
}

Ruling arrange(const AnsweredStep& answered) {
  if (answered.reply.answer == Answer::ok && answered.after() == *answered.step.arranged &&
      !answered.model.shows_other_tray(answered.reply, answered.model.now().tray))
    return Ruling::held();
  return Ruling::broken("The game does not show the board that it was given, with its old tray.");
}

constexpr Verbs dealing_verbs = verbs::turns | Verbs{Verb::new_game};

constexpr Law timing_laws[] = {
    {"timers",
     "atomic",
     "A move made while timers are pending is refused whole, or played as any other.",
     {Verb::play},
     timers},
};

constexpr Law dealing_laws[] = {
    {"new-game",
     "dealing",
     "A new game has a score of 0 and a full tray.",
     {Verb::new_game},
     new_game},
    {"refill", "dealing", "The tray is refilled when that is due.", verbs::turns, refill},
    {"dealt-pieces", "dealing", "A dealt piece is well-formed, and one of those listed.",
     dealing_verbs, dealt_pieces},
    {"deal-promise", "dealing", "A fresh tray keeps the declared promise, where any tray could.",
     dealing_verbs, deal_promise},
    {"reopen",
     "saving",
     "A saved game is restored with its board, tray and score.",
     {Verb::reopen},
     reopen},
    {"hint",
     "tray",
     "A hint is a legal move of a tray piece, and is given if there is one.",
     {Verb::hint},
     hint},
    {"arrange",
     "well-formed",
     "An arranged board reads back, and the tray stays.",
     {Verb::arrange},
     arrange},
};

}  // namespace

std::span<const Law> timing() { return timing_laws; }
std::span<const Law> dealing() { return dealing_laws; }

}  // namespace gridlaw::laws
