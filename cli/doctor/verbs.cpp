#include <fmt/format.h>

#include <gridlaw/reference.hpp>

#include "doctor/examinations.hpp"

namespace gridlaw::doctor {
namespace {

/// The least that it takes to ask a verb: the last of these steps.
std::vector<Step> plainest_use(Verb verb, const Profile& profile, const RawShape& piece) {
  const Cell at{-piece.least().row, -piece.least().col};
  const Step play{Verb::play, piece, at};
  const Step deal{.verb = Verb::tray, .shapes = {piece, piece}};
  if (verbs::with_shapes.has(verb)) return {{.verb = verb, .shapes = {piece}}};
  if (verbs::with_anchor.has(verb)) return {{verb, piece, at}};
  if (verb == Verb::moves) return {{verb, piece}};
  if (verb == Verb::drop) return {{Verb::hover, piece, at}, {verb}};
  if (verb == Verb::undo) return {play, {verb}};
  if (verb == Verb::over && profile.over_after_play) return {deal, play, {verb}};
  if (verb == Verb::over || verb == Verb::solve) return {deal, {verb}};
  return {{verb}};
}

bool lists_anchors_as_xy(Questioner& questioner) {
  const RawShape& piece = questioner.pieces().front();
  const Board board = questioner.scattered_board(4);
  const std::optional<Reply> reply = questioner.ask(board, {{Verb::moves, piece}});
  const std::vector<Cell> right = reference::anchors(board, piece.cells());
  std::vector<Cell> swapped = right;
  for (Cell& anchor : swapped) std::swap(anchor.row, anchor.col);
  return reply && reply->anchors != right && reply->anchors == as_set(swapped);
}

}  // namespace

Result examine_verbs(Questioner& questioner) {
  if (questioner.pieces().empty()) return {Check::verbs};
  std::vector<std::string> troubles;
  bool asked = false;
  for (const std::string_view name : verb_names) {
    const Verb verb = *find_verb(name);
    if (verb == Verb::load || !verbs::of_loaded_games.has(verb)) continue;
    const std::optional<Reply> reply =
        questioner.ask(questioner.rules().empty_board(),
                       plainest_use(verb, questioner.profile(), questioner.pieces().front()));
    asked |= reply.has_value();
    if (reply && reply->answer >= Answer::skip) {
      troubles.push_back(
          fmt::format("Asked `{}` on an empty board, it {}.", name, outcome_text(*reply)));
    }
  }
  if (!troubles.empty()) {
    return {Check::verbs, Status::problem, join(troubles, "\n"),
            "Look at the arguments that the adapter passes there, or stop offering that verb."};
  }
  if (lists_anchors_as_xy(questioner)) {
    return {Check::verbs, Status::problem, "`moves` lists anchors with row and column swapped.",
            "Return xy(anchors)."};
  }
  return asked ? Result{Check::verbs, Status::ok, "Each of its verbs is answered."}
               : Result{Check::verbs};
}

}  // namespace gridlaw::doctor
