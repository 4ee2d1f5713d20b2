// Dealt games, whose pieces cannot be changed: the same position by a shorter way.
#include <algorithm>
#include <limits>

#include "harness/model/game_model.hpp"
#include "harness/triage/shrink/simplifier.hpp"

namespace gridlaw::simplify {
namespace {

constexpr std::int32_t seeds_tried = 12;

/// One board and one step are the least that there is to read.
bool restate(Simplifier& simplifier) {
  const Case script = simplifier.best();
  for (const bool with_tray : {false, true}) {
    const auto loaded = as_loaded(simplifier.offer(), script, script.steps.size() - 1, with_tray);
    if (loaded && simplifier.attempt(*loaded)) return true;
  }
  return false;
}

/// Arranges the board that the last few steps began on, in place of all that led to it or of all
/// since the tray was dealt.
void arrange_instead(Simplifier& simplifier) {
  const Case script = simplifier.best();
  const std::size_t size = script.steps.size();
  const std::size_t start = game_start(script, size - 1);
  for (std::size_t kept = 1; kept <= 3 && start + kept + 1 < size; ++kept) {
    const Board board = model_before(simplifier.offer(), script, size - kept).board();
    for (const std::size_t end :
         {start + 1, std::max(start + 1, size - std::min(size, kept + 6))}) {
      Case shorter = up_to(script, end - 1);
      shorter.steps.push_back(arrange_step(board));
      shorter.steps.insert(shorter.steps.end(),
                           script.steps.end() - static_cast<std::ptrdiff_t>(kept),
                           script.steps.end());
      if (simplifier.attempt(std::move(shorter))) return;
    }
  }
}

/// Makes the last move the game's first, with whichever piece the game opens with.
void open_with_last_move(Simplifier& simplifier) {
  const Case script = simplifier.best();
  const std::size_t start = game_start(script, script.steps.size() - 1);
  std::size_t move = script.steps.size() - 1;
  while (move > start && !verbs::with_anchor.has(script.steps[move].verb)) --move;
  if (move <= start + 2 || !script.steps[start].seen) return;
  const GameModel model = model_before(simplifier.offer(), script, move);
  Effect effect;
  model.foresee(script.steps[move], effect);
  if (!effect.legal() || !model.rules().fits(effect.placed)) return;
  for (const RawShape& piece : script.steps[start].seen->tray.value_or(std::vector<RawShape>())) {
    const std::optional<Cell> anchor = likest_anchor(model.rules(), effect.placed, piece);
    if (!anchor) continue;
    const Board own = masks::with_shape(model.rules().empty_board(), piece, *anchor);
    Case shorter{{script.steps[start],
                  arrange_step(masks::without(effect.placed, own)),
                  {.verb = script.steps[move].verb, .shape = piece, .at = *anchor}}};
    shorter.steps.insert(shorter.steps.end(),
                         script.steps.begin() + static_cast<std::ptrdiff_t>(move) + 1,
                         script.steps.end());
    if (simplifier.attempt(std::move(shorter))) return;
  }
}

void lower_seeds(Simplifier& simplifier) {
  const Case script = simplifier.best();
  const std::int32_t old = script.steps[game_start(script, script.steps.size() - 1)].seed;
  for (std::int32_t seed = 0; seed < std::min(old, seeds_tried); ++seed) {
    Case reseeded = script;
    for (Step& step : reseeded.steps) {
      if (step.verb == Verb::new_game && step.seed == old) step.seed = seed;
    }
    if (simplifier.attempt(std::move(reseeded))) return;
  }
}

}  // namespace

std::optional<Cell> likest_anchor(const Rules& rules, const Board& placed, const RawShape& piece) {
  std::optional<Cell> best;
  int fewest = std::numeric_limits<int>::max();
  for (const Cell anchor : masks::anchors(rules.empty_board(), piece)) {
    const Board own = masks::with_shape(rules.empty_board(), piece, anchor);
    const Board both = masks::either(placed, own);
    if (both.count() >= fewest ||
        masks::complete_lines(rules, masks::without(both, own)).count > 0 ||
        masks::complete_lines(rules, both).cells != masks::complete_lines(rules, placed).cells)
      continue;
    best = anchor;
    fewest = both.count();
  }
  return best;
}

void games(Simplifier& simplifier) {
  if (!is_dealt(simplifier.best(), simplifier.best().steps.size() - 1) || restate(simplifier))
    return;
  const Profile& profile = simplifier.offer().profile();
  if (profile.offers(Verb::arrange)) {
    open_with_last_move(simplifier);
    arrange_instead(simplifier);
  }
  if (!profile.time) lower_seeds(simplifier);
}

}  // namespace gridlaw::simplify
