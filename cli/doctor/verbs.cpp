#include <fmt/format.h>

#include <algorithm>

#include <gridlaw/reference.hpp>

#include "doctor/examinations.hpp"

namespace gridlaw::doctor {
namespace {

/// The least that it takes to ask a verb: the last of these steps.
std::vector<Step> plainest_use(Verb verb, const Profile& profile, const RawShape& piece) {
  const Cell at = corner_for(piece);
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

Result examine_need_of_tray(Questioner& questioner) {
  const Verb verb = questioner.profile().offers(Verb::play) ? Verb::play : Verb::can;
  const Board empty = questioner.rules.empty_board();
  const auto takes = [&](const std::vector<Step>& steps) {
    const std::optional<Reply> reply = questioner.ask(empty, steps);
    return reply && (reply->answer == Answer::yes || reply->board.board().count() > 0);
  };
  // A tray that the engine dealt itself may hold a few of them.
  const std::size_t tried = std::min<std::size_t>(questioner.pieces().size(), 8);
  std::size_t only_from_tray = 0;
  for (const RawShape& piece : std::span(questioner.pieces()).first(tried)) {
    const Step move{verb, piece, corner_for(piece)};
    if (!takes({move}) && takes({{.verb = Verb::tray, .shapes = {piece}}, move})) ++only_from_tray;
  }
  if (2 * only_from_tray <= tried) return {Check::tray};
  return {
      Check::tray, Status::problem, "The engine plays a piece only once it is in the tray.",
      "Declare needs_tray (needsTray in JavaScript), and each piece is dealt before it is played.",
      true};
}

Result examine_verbs(Questioner& questioner) {
  if (questioner.pieces().empty()) return {Check::verbs};
  std::vector<std::string> troubles;
  bool asked = false;
  for (const std::string_view name : verb_names) {
    const Verb verb = *find_verb(name);
    if (verb == Verb::load || !verbs::of_loaded_games.has(verb)) continue;
    const std::optional<Reply> reply =
        questioner.ask(questioner.rules.empty_board(),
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
