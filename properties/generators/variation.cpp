// Cases like one that came near to something, for a fuzzer that is told how near.
#include <algorithm>
#include <array>

#include "properties/generators/generate.hpp"
#include "properties/generators/steering.hpp"

namespace gridlaw {
namespace {

using namespace generators;

constexpr std::size_t pieces_to_choose_from = 7;
constexpr int tries_at_a_legal_move = 32;
constexpr std::size_t steps_worth_a_round_trip = 16;

/// The broad decisions of a variation, which are worth repeating if it got nearer.
class Manner {
  Choices source_;

 public:
  explicit Manner(std::uint8_t number) : source_(number, 0) {}

  const bool excerpts = source_.one_in(2);
  const bool keeps_trays = source_.one_in(2);
  const bool keeps_questions = source_.one_in(4);
  const bool changes_one_step = source_.one_in(3);
  const bool chooses_pieces = !source_.one_in(3);
  /// In steps. A long game would not survive a change to its first board.
  const std::size_t changes_board_within = source_.pick(std::array{0, 0, 4, 4, 8, 24});
  const int boldness = source_.pick(std::array{1, 2, 4, 12, 1000});
  const Aim aim =
      source_.pick(std::array{aims::last_long, aims::big_clears, aims::big_clears, aims::streaks,
                              aims::streaks, aims::empty_board, aims::crowd});
};

class Variation {
 public:
  Variation(CaseBuilder& builder, const Manner& manner, const Case& lead)
      : builder_(builder), manner_(manner), lead_(lead) {}

  void on_another_board() {
    Case loaded = lead_;
    const Setup& setup = lead_.setup();
    loaded.steps.front() = load_step({setup.rules, altered(setup.board.board()), setup.scoring});
    builder_.resume(loaded);
    // What the lead reached may show only in a move.
    if (choices_.one_in(4)) play_on(1);
  }

  void with_another_end() {
    const int length = static_cast<int>(lead_.steps.size());
    const int undone = a_few(length) - (manner_.changes_one_step || choices_.one_in(2) ? 0 : 1);
    const std::span end = std::span(lead_.steps).last(std::min(undone, length - 1));
    builder_.resume({{lead_.steps.data(), end.data()}});
    if (manner_.changes_one_step && !end.empty()) {
      if (!choices_.one_in(8)) ask_otherwise(end.front());
      for (const Step& step : end.subspan(1)) builder_.ask(step);
    } else {
      // Getting here took all the lead's steps, so a long one is worth playing on from.
      play_on(undone + a_few(2 * length + 24) + choices_.below(length / 4 + 1));
    }
  }

 private:
  int a_few(int most) { return choices_.between(1, std::min(manner_.boldness, most)); }

  /// With a few cells changed, often within one row or column.
  Board altered(Board board) {
    Board changed = builder_.rules.empty_board();
    Cell cell{choices_.below(board.rows()), choices_.below(board.cols())};
    const int along = choices_.below(3);
    for (int left = a_few(board.cols()); left > 0; --left) {
      changed.set_row_bits(cell.row, changed.row_bits(cell.row) | 1U << cell.col);
      if (along != 0) cell.row = choices_.below(board.rows());
      if (along != 1) cell.col = choices_.below(board.cols());
    }
    for (int row = 0; row < board.rows(); ++row)
      board.set_row_bits(row, board.row_bits(row) ^ changed.row_bits(row));
    return break_lines(builder_, break_lines(builder_, board, changed),
                       builder_.rules.empty_board());
  }

  /// The move with another piece, in another place, or both.
  void ask_otherwise(const Step& step) {
    if (!step.shape.well_formed()) return play_on(1);
    for (int tries = 0; tries < tries_at_a_legal_move; ++tries) {
      RawMove move{step.shape, step.at};
      const int changes = choices_.between(1, 7);
      if ((changes & 1) != 0 && !model_.dealt()) move.shape = any_piece(builder_);
      if ((changes & 1) != 0 && model_.dealt() && !model_.tray().empty())
        move.shape = choices_.pick(model_.tray());
      if ((changes & 2) != 0) move.at.row = nudged(step.at.row, builder_.rules.rows());
      if ((changes & 4) != 0) move.at.col = nudged(step.at.col, builder_.rules.cols());
      if (!builder_.is_legal(move)) continue;
      if (!model_.dealt() && model_.has_tray() && !model_.holds(move.shape)) {
        std::vector<RawShape> tray = model_.tray_after(step.shape).pieces;
        tray.push_back(move.shape);
        builder_.ask(Verb::tray, std::move(tray));
      }
      if (builder_.commit(move)) return;
    }
  }

  double nudged(double place, int side) {
    return place + (choices_.one_in(2) ? a_few(side) : -a_few(side));
  }

  void play_on(int moves) {
    // Without some carelessness, one aim would make the same moves every time.
    for (int careless = choices_.below(3); moves > 0; --careless) {
      const std::deque<Placement> plan = next_moves(careless > 0);
      if (plan.empty()) return;
      for (const Placement& move : plan) {
        if (moves-- <= 0 || !builder_.commit(move)) return;
        ask_the_question_again();
      }
    }
  }

  /// One careless move, or a few with the aim. Where gridlaw deals, a spent tray is filled first.
  std::deque<Placement> next_moves(bool careless) {
    if (model_.dealt() || !model_.tray().empty()) return moves_with(model_.tray(), careless);
    const std::size_t slots = std::min(tray_size, model_.variant().tray_size);
    const bool chooses = manner_.chooses_pieces && !careless;
    std::vector<RawShape> hand = some_pieces(chooses ? pieces_to_choose_from : slots);
    std::deque<Placement> plan = moves_with(hand, careless);
    plan.resize(std::min(plan.size(), slots));
    if (chooses) std::ranges::transform(plan, hand.begin(), &Placement::piece);
    hand.resize(slots);
    if (model_.has_tray() || model_.profile().needs_tray) builder_.ask(Verb::tray, hand);
    ask_the_question_again();
    return plan;
  }

  std::deque<Placement> moves_with(const std::vector<RawShape>& hand, bool careless) {
    if (careless && !hand.empty()) {
      if (const auto move = legal_placement(builder_, builder_.board(), choices_.pick(hand)))
        return {*move};
    }
    return plan_moves(model_, hand, manner_.aim, choices_);
  }

  /// Often with the piece that came near, and with one piece several times.
  std::vector<RawShape> some_pieces(std::size_t count) {
    const bool recalls =
        choices_.one_in(2) && std::ranges::count(builder_.catalogue.fitting(), nearest_.shape) > 0;
    std::vector<RawShape> pieces{recalls ? nearest_.shape : any_piece(builder_)};
    while (pieces.size() < count)
      pieces.push_back(choices_.one_in(4) ? pieces.back() : any_piece(builder_));
    choices_.shuffle(pieces);
    return pieces;
  }

  void ask_the_question_again() {
    if (!verbs::committing.has(nearest_.verb) && nearest_.verb != Verb::tray && !nearest_.setup)
      builder_.ask(nearest_);
  }

  CaseBuilder& builder_;
  const Manner& manner_;
  const Case& lead_;
  Choices& choices_ = builder_.choices;
  const GameModel& model_ = builder_.model();
  const Step& nearest_ = lead_.steps.back();
};

/// The last steps, or all, as a loaded game. That is quicker to play, and its board and its pieces
/// can be chosen.
std::optional<Case> excerpt_of(const Offer& offer, const Case& lead, const Manner& manner,
                               Choices& choices) {
  const int steps = static_cast<int>(lead.steps.size() - 1);
  if (steps == 0 || !offer.profile().offers(Verb::load)) return std::nullopt;
  const std::size_t first =
      lead.steps.size() - std::min(choices.between(1, manner.boldness), steps);
  std::optional<Case> excerpt = as_loaded(offer, lead, first, manner.keeps_trays);
  if (!excerpt) return std::nullopt;
  for (const Step& step : std::span(lead.steps).subspan(first + 1)) {
    if (manner.keeps_trays || step.verb != Verb::tray) excerpt->steps.push_back(step);
  }
  return excerpt;
}

/// All but the last step, and a hover, on which a drop depends.
void drop_questions(Case& lead) {
  const auto idle = std::ranges::remove_if(
      lead.steps.begin(), lead.steps.end() - 1,
      [](const Step& step) { return verbs::queries.without({Verb::hover}).has(step.verb); });
  lead.steps.erase(idle.begin(), idle.end());
}

}  // namespace

Played vary(const Offer& offer, const Case& lead, std::uint32_t seed, Subject& subject) {
  const Manner manner(seed & manner_bits);
  Choices choices(seed, 0);
  std::optional<Case> base =
      manner.excerpts ? excerpt_of(offer, lead, manner, choices) : std::nullopt;
  if (!base) base = lead;
  if (!manner.keeps_questions) drop_questions(*base);

  const bool dealt = has_dealt_game(*base);
  CaseBuilder builder(offer, base->setup().rules, choices, dealt ? &subject : nullptr);
  builder.keeps_to_the_board = true;
  if (builder.catalogue.fitting().empty()) return {};
  Variation variation(builder, manner, *base);
  const std::size_t steps = base->steps.size();
  for (std::size_t games = dealt ? 1 : 1 + steps_worth_a_round_trip / steps; games > 0; --games) {
    if (!dealt && steps <= manner.changes_board_within) {
      variation.on_another_board();
    } else {
      variation.with_another_end();
    }
  }
  Played played = builder.finish();
  if (!dealt) played.transcript = subject.run_one(played.script);
  return played;
}

}  // namespace gridlaw
