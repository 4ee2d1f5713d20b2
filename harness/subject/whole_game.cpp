#include "harness/subject/whole_game.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <gridlaw/presets.hpp>

namespace gridlaw {
namespace {

constexpr int most_redeals = 400;

bool is_solvable(const Rules& rules, const Board& board, const std::vector<RawShape>& pieces) {
  std::vector<Shape> shapes(pieces.size());
  std::ranges::transform(pieces, shapes.begin(), &RawShape::cells);
  Game game(rules, board);
  game.deal(std::move(shapes));
  return game.solve().has_value();
}

}  // namespace

WholeGame::WholeGame(std::unique_ptr<Engine> board_engine, Variant house_rules)
    : variant(house_rules), inner_(std::move(board_engine)) {}

Profile WholeGame::profile() const {
  Profile profile = inner_->profile();
  profile.verbs = profile.verbs | Verbs::all().without(verbs::of_loaded_games) | Verbs{Verb::over};
  profile.actions = {"bomb", "reroll"};
  profile.variant = variant;
  // The board's engine knows only the usual rules.
  if (variant != Variant{.deals = variant.deals})
    profile.verbs = profile.verbs.without({Verb::load, Verb::solve});
  return profile;
}

void WholeGame::answer(const Step& step, Reply& reply) {
  if (step.setup) deals_ = step.verb == Verb::new_game;
  if (!deals_) return inner_->answer(step, reply);
  answer_in_dealt_game(step, reply);
  reply.tray = now.tray;
  reply.score = now.score;
}

void WholeGame::answer_in_dealt_game(const Step& step, Reply& reply) {
  switch (step.verb) {
    case Verb::new_game: setup = *step.setup; return start(step.seed);
    case Verb::play:
    case Verb::hurry: return move(step, step.shape, reply);
    case Verb::drop: return move(step, hovered_, reply);
    case Verb::over: reply.answer = yes_or_no(over()); return;
    case Verb::solve:
      reply.answer = yes_or_no(is_solvable(setup.rules, board().board(), now.tray));
      return;
    case Verb::hint: {
      const std::optional<Move> found = hint();
      reply.answer = yes_or_no(found.has_value());
      if (found) reply.shape = RawShape(found->shape);
      if (found) reply.at = found->anchor;
      return;
    }
    case Verb::reopen: return reopen();
    case Verb::act: return act(step);
    case Verb::arrange: return lay_out(*step.arranged);
    case Verb::hover: hovered_ = step.shape; break;
    case Verb::undo:
      if (previous_) now = *std::exchange(previous_, std::nullopt);
      break;
    default: break;
  }
  inner_->answer(step, reply);
}

void WholeGame::lay_out(const Board& board) {
  Reply ignored;
  inner_->answer(load_step({setup.rules, board}), ignored);
  previous_.reset();
}

void WholeGame::start(std::int32_t seed) {
  lay_out(setup.rules.empty_board());
  now = {.dice = {static_cast<std::uint64_t>(seed), 0}};
  refill();
}

RawShape WholeGame::draw() { return RawShape(now.dice.pick(preset_for(setup.rules).pieces)); }

bool WholeGame::keeps_promise(const Pieces& fresh) {
  Pieces tray = now.tray;
  tray.insert(tray.end(), fresh.begin(), fresh.end());
  const auto fits = [this](const RawShape& piece) { return find_move({piece}).has_value(); };
  switch (variant.deals) {
    case Promise::none: break;
    case Promise::each_fits: return std::ranges::all_of(fresh, fits);
    case Promise::one_fits: return std::ranges::any_of(tray, fits);
    case Promise::solvable: return is_solvable(setup.rules, board().board(), tray);
  }
  return true;
}

void WholeGame::refill() {
  Pieces fresh(variant.tray_size - now.tray.size());
  for (int tries = 0; tries < most_redeals; ++tries) {
    std::ranges::generate(fresh, [this] { return draw(); });
    if (keeps_promise(fresh)) break;
    // No piece has room more often than the smallest.
    const auto& all = preset_for(setup.rules).pieces;
    std::ranges::fill(fresh, RawShape(std::ranges::min(all, {}, &Shape::size)));
  }
  now.tray.insert(now.tray.end(), fresh.begin(), fresh.end());
}

WholeGame::Pieces WholeGame::ways_to_hold(const RawShape& piece) {
  return variant.rotation ? turns_of(piece) : Pieces{piece};
}

void WholeGame::spend(const RawShape& shape) {
  const auto piece = std::ranges::find_if(now.tray, [&](const RawShape& held) {
    return std::ranges::count(WholeGame::ways_to_hold(held), shape) > 0;
  });
  if (piece != now.tray.end()) now.tray.erase(piece);
  if (now.tray.empty() || variant.refills_each_move) refill();
}

void WholeGame::extend_streak(int lines) {
  now.misses = lines > 0 ? 0 : now.misses + 1;
  now.streak += lines > 0 ? 1 : 0;
  now.streak_lines += lines;
  if (now.misses > variant.misses) now.streak = now.streak_lines = 0;
}

std::int64_t WholeGame::earn(const MoveFacts& move) {
  return std::llround(setup.scoring.points(move));
}

void WholeGame::move(const Step& step, const RawShape& shape, Reply& reply) {
  const int occupied = board().board().count();
  Step unhurried = step;
  if (step.verb == Verb::hurry) unhurried.verb = Verb::play;
  inner_->answer(unhurried, reply);
  if (reply.answer != Answer::yes) return;

  previous_ = now;
  const int lines = static_cast<int>(reply.lines.value_or(0));
  const int cells = static_cast<int>(shape.size());
  const int left = board().board().count();
  extend_streak(lines);
  reply.points = earn({.lines = lines,
                       .streak = now.streak,
                       .streak_lines = now.streak_lines,
                       .cells = cells,
                       .cleared = occupied + cells - left,
                       .emptied = left == 0 ? 1 : 0});
  now.score += *reply.points;
  spend(shape);
}

std::optional<Move> WholeGame::find_move(const Pieces& pieces) {
  for (const RawShape& piece : pieces) {
    for (const RawShape& shape : ways_to_hold(piece)) {
      Reply listed;
      inner_->answer({.verb = Verb::moves, .shape = shape}, listed);
      if (!listed.anchors->empty()) return Move{shape.cells(), listed.anchors->front()};
    }
  }
  return std::nullopt;
}

std::optional<Move> WholeGame::hint() { return find_move(now.tray); }

void WholeGame::reopen() { lay_out(board().board()); }

void WholeGame::act(const Step& step) {
  Board cells = board().board();
  if (step.action == "bomb") cells.set_row_bits(step.seed % cells.rows(), 0);
  lay_out(cells);
  if (step.action != "reroll") return;
  now.tray.clear();
  refill();
}

}  // namespace gridlaw
