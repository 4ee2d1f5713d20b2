#include <fmt/format.h>

#include <algorithm>

#include "doctor/examinations.hpp"
#include "harness/model/masks.hpp"

namespace gridlaw::doctor {
namespace {

constexpr int moves_a_game = 8;

Reply new_game(Questioner& questioner, int seed) {
  const Formula scoring = questioner.profile().scoring.value_or(Formula());
  return questioner.heard(questioner.subject.ask(new_game_step(questioner.rules, seed, scoring)));
}

Result examine_opening(const Questioner& questioner, const Reply& reply) {
  const Board& board = reply.board.board();
  const auto dealt = reply.tray ? std::ssize(*reply.tray) : 0;
  if (reply.answer != Answer::ok) {
    return {Check::deals, Status::problem, "Asked for a new game, it " + outcome_text(reply) + ".",
            "Make `new` do what the New Game button does."};
  }
  if (!questioner.rules.fits(board)) {
    return {Check::board, Status::problem,
            fmt::format("The adapter declares {}, but a new game's board is {}.",
                        questioner.rules.name(),
                        reply.board.regular() ? fmt::format("{}x{}", board.rows(), board.cols())
                                              : "ragged or missing"),
            "Declare the rules that the engine plays. If its array has a border, leave that out.",
            true};
  }
  if (has_complete_line(board) && 2 * board.count() > board.rows() * board.cols()) {
    return {Check::board, Status::problem, "A new game's board is full, or nearly.",
            "The engine's mark for an empty cell is read as occupied: compare each cell with that "
            "mark.",
            true};
  }
  if (dealt != questioner.profile().variant.tray_size) {
    return {Check::deals, Status::problem,
            fmt::format("A new game has {} in its tray, not {}.", counted(dealt, "piece"),
                        questioner.profile().variant.tray_size),
            dealt == 0 ? "Make `new` deal, and `remaining` list the tray of that same game."
                       : fmt::format("If the game is meant to, declare a tray size of {}.", dealt)};
  }
  return {Check::deals, Status::ok, "A new game deals a full tray."};
}

/// Only if two fresh engines differ. Otherwise one game leaks into the next, which is a finding.
bool ignores_the_seed(Questioner& questioner) {
  const auto openings = [&](bool afresh) {
    if (afresh) questioner.subject.restart();
    return Transcript{new_game(questioner, 1), new_game(questioner, 2)};
  };
  const auto differ = [&](bool afresh) {
    return !std::ranges::equal(openings(afresh), openings(afresh),
                               [](const Reply& a, const Reply& b) {
                                 return is_death(a.answer) || is_death(b.answer) ||
                                        difference(Verb::new_game, a, b) == nullptr;
                               });
  };
  return differ(false) && differ(true);
}

/// Legal moves of the tray's own pieces, each from whatever the last one left.
void play_game(Questioner& questioner, int seed, std::vector<Probe>& probes) {
  Reply last = new_game(questioner, seed);
  for (int i = 0; i < moves_a_game && last.tray && !last.tray->empty(); ++i) {
    const Board board = last.board.board();
    const RawShape piece = questioner.choices.pick(*last.tray);
    if (!questioner.rules.fits(board) || !piece.well_formed()) return;
    const std::vector<Cell> anchors = masks::anchors(board, piece);
    if (anchors.empty()) return;
    const Step move{Verb::play, piece, questioner.choices.pick(anchors)};
    last = questioner.heard(questioner.subject.ask(move));
    if (last.answer == Answer::skip) return;
    probes.push_back({board, move, last});
  }
}

}  // namespace

std::vector<Result> examine_dealing(Questioner& questioner, Depth depth) {
  const Profile& profile = questioner.profile();
  const bool slow = profile.time.has_value();
  if (slow && depth == Depth::quick) return {};
  const Result opening = examine_opening(questioner, new_game(questioner, 0));
  if (opening.status != Status::ok) return {opening};
  if (profile.seeded && ignores_the_seed(questioner)) {
    return {{Check::deals, Status::problem,
             "Started twice with one seed, the engine deals other pieces.",
             "In `new`, pass the seed to the game's own source of randomness. If it has none that "
             "can be seeded, declare that the game is not seeded.",
             !profile.promises_seed}};
  }

  std::vector<Probe> probes;
  for (int seed = 1; seed <= (slow ? 3 : 8) && questioner.lives > 0 && profile.offers(Verb::play);
       ++seed)
    play_game(questioner, seed, probes);
  const auto was_taken = [](const Probe& probe) {
    return probe.reply.board.board() != probe.board || probe.reply.answer == Answer::yes;
  };
  if (!probes.empty() && std::ranges::none_of(probes, was_taken)) {
    return {{Check::deals, Status::problem,
             "No piece of its own tray can be played: it " + outcome_text(probes[0].reply) + ".",
             "`play` is given a piece as `remaining` wrote it, so look it up in that form. And "
             "`board` must read the game that `new` started."}};
  }
  std::vector<Result> results = conventions_in(questioner, probes, true);
  results.push_back(opening);
  results.push_back(
      {Check::board, Status::ok, "A new game's board has the size that is declared."});
  return results;
}

}  // namespace gridlaw::doctor
