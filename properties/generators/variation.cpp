// Cases like one that came near to something, for a fuzzer that is told how near.
#include <algorithm>
#include <array>

#include "properties/generators/generate.hpp"
#include "properties/generators/steering.hpp"

namespace gridlaw {
namespace {

using namespace generators;

/// Mostly one or two, and now and then up to `most`.
int a_few(Choices& choices, int most) {
  const std::array bounds{2, 2, 6, 24, most};
  return choices.between(1, std::min(choices.pick(bounds), std::max(most, 1)));
}

/// With a few cells changed, often within one row or column.
Board altered(CaseBuilder& builder, Board board) {
  Choices& choices = builder.choices;
  Board changed = builder.rules.empty_board();
  Cell cell{choices.below(board.rows()), choices.below(board.cols())};
  const int along = choices.below(3);
  for (int left = a_few(choices, board.cols()); left > 0; --left) {
    changed.set_row_bits(cell.row, changed.row_bits(cell.row) | 1U << cell.col);
    if (along != 0) cell.row = choices.below(board.rows());
    if (along != 1) cell.col = choices.below(board.cols());
  }
  for (int row = 0; row < board.rows(); ++row)
    board.set_row_bits(row, board.row_bits(row) ^ changed.row_bits(row));
  return break_lines(builder, break_lines(builder, board, changed), builder.rules.empty_board());
}

/// The tray, or where gridlaw deals and that is spent, some new pieces.
std::vector<RawShape> next_hand(CaseBuilder& builder) {
  if (builder.model().dealt() || !builder.model().tray().empty()) return builder.model().tray();
  std::vector<RawShape> hand(tray_size);
  for (RawShape& piece : hand) piece = any_piece(builder);
  if (builder.model().has_tray()) builder.ask(Verb::tray, hand);
  return hand;
}

/// One careless move, or a few with an aim.
std::deque<Placement> next_moves(CaseBuilder& builder, const Aim& aim, bool careless) {
  const std::vector<RawShape> hand = next_hand(builder);
  if (careless && !hand.empty()) {
    if (const auto move = legal_placement(builder, builder.board(), builder.choices.pick(hand)))
      return {*move};
  }
  return plan_moves(builder.model(), hand, aim, builder.choices);
}

/// After each move the step that came near is tried again, if it is no move itself.
void play_on(CaseBuilder& builder, int moves, const Step& nearest) {
  static constexpr std::array all{aims::last_long, aims::last_long,   aims::big_clears,
                                  aims::streaks,   aims::empty_board, aims::crowd};
  Choices& choices = builder.choices;
  const Aim& aim = choices.pick(all);
  // Without some carelessness, one aim would make the same moves every time.
  for (int careless = choices.below(3); moves > 0; --careless, --moves) {
    for (const Placement& move : next_moves(builder, aim, careless > 0)) {
      if (!builder.commit(move)) return;
      if (!verbs::committing.has(nearest.verb) && !nearest.setup) builder.ask(nearest);
    }
  }
}

/// The step with another piece, in another place, or both.
void ask_otherwise(CaseBuilder& builder, const Step& step) {
  Choices& choices = builder.choices;
  const std::vector<RawShape> hand = next_hand(builder);
  if (hand.empty()) return;
  const bool keeps_piece = step.shape.well_formed() && choices.one_in(2);
  const RawShape piece = keeps_piece ? step.shape : choices.pick(hand);
  if (!keeps_piece && choices.one_in(2) && builder.is_legal({piece, step.at})) {
    builder.commit({piece, step.at});
  } else if (const auto move = legal_placement(builder, builder.board(), piece)) {
    builder.commit(*move);
  }
}

void on_another_board(CaseBuilder& builder, Case loaded) {
  const std::size_t start = game_start(loaded, loaded.steps.size() - 1);
  const Setup setup = *loaded.steps[start].setup;
  loaded.steps[start] =
      load_step({setup.rules, altered(builder, setup.board.board()), setup.scoring});
  builder.resume(loaded);
}

void with_another_end(CaseBuilder& builder, const Case& lead) {
  Choices& choices = builder.choices;
  const Step& nearest = lead.steps.back();
  const int length = static_cast<int>(lead.steps.size() - game_start(lead, lead.steps.size() - 1));
  const auto cut = lead.steps.end() + 1 - a_few(choices, length);
  builder.resume({{lead.steps.begin(), cut}});
  if (builder.catalogue.fitting().empty()) return;
  if (cut != lead.steps.end() && choices.one_in(2)) {
    ask_otherwise(builder, *cut);
    for (const Step& step : std::span(cut + 1, lead.steps.end())) builder.ask(step);
  } else {
    play_on(builder, a_few(choices, std::max(length / 6, 12)), nearest);
    if (!nearest.setup) builder.ask(nearest);
  }
}

/// The last few steps as a loaded game, which is quicker to play, and in which the board and the
/// pieces can be chosen.
std::optional<Case> excerpt_of(const Offer& offer, const Case& lead, Choices& choices) {
  const int steps =
      static_cast<int>(lead.steps.size() - 1 - game_start(lead, lead.steps.size() - 1));
  if (steps == 0 || !offer.profile().offers(Verb::load)) return std::nullopt;
  const std::size_t first = lead.steps.size() - a_few(choices, steps);
  const bool with_trays = choices.one_in(2);
  std::optional<Case> excerpt = as_loaded(offer, lead, first, with_trays);
  if (!excerpt) return std::nullopt;
  for (const Step& step : std::span(lead.steps).subspan(first + 1)) {
    if (with_trays || step.verb != Verb::tray) excerpt->steps.push_back(step);
  }
  return excerpt;
}

}  // namespace

Played vary(const Offer& offer, const Case& lead, Choices& choices, Subject& subject) {
  const std::optional<Case> excerpt =
      choices.one_in(2) ? excerpt_of(offer, lead, choices) : std::nullopt;
  const Case& base = excerpt ? *excerpt : lead;
  const bool dealt = has_dealt_game(base);
  const Rules& rules = base.steps[game_start(base, base.steps.size() - 1)].setup->rules;
  CaseBuilder builder(offer, rules, choices, dealt ? &subject : nullptr);
  builder.keeps_to_the_board = true;
  // A long game would not survive a change to its first board.
  if (!dealt && choices.below(base.steps.size() + 8) < 6) {
    on_another_board(builder, base);
  } else {
    with_another_end(builder, base);
  }
  Played played = builder.finish();
  if (!dealt) played.transcript = subject.run_one(played.script);
  return played;
}

}  // namespace gridlaw
