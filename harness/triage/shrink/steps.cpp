// Fewer steps, and plainer verbs.
#include <algorithm>
#include <optional>

#include "harness/model/game_model.hpp"
#include "harness/triage/shrink/simplifier.hpp"

namespace gridlaw::simplify {
namespace {

Case without_steps(Case script, std::size_t first, std::size_t end) {
  const auto at = [&](std::size_t index) {
    return script.steps.begin() + static_cast<std::ptrdiff_t>(index);
  };
  script.steps.erase(at(first), at(end));
  return script;
}

/// The case with its game, up to this step, replaced by a load of where that had led.
Case fast_forwarded(const Offer& offer, const Case& script, std::size_t step, bool with_tray) {
  const GameModel model = model_before(offer, script, step);
  const std::size_t load = game_start(script, step);
  if (model.ragged()) return script;
  std::vector<Step> restored;
  if (with_tray && !model.tray().empty())
    restored.push_back({.verb = Verb::tray, .shapes = model.tray()});
  if (const auto& held = model.hovered())
    restored.push_back({.verb = Verb::hover, .shape = held->shape, .at = held->at});
  Case shorter = without_steps(with_board(script, load, model.board()), load + 1, step);
  shorter.steps.insert(shorter.steps.begin() + static_cast<std::ptrdiff_t>(load) + 1,
                       restored.begin(), restored.end());
  return shorter;
}

/// Keeps the last step, then the last two, and so on in growing strides.
void fast_forward(Simplifier& simplifier, std::size_t end) {
  const Case script = simplifier.best();
  const std::size_t load = game_start(script, end - 1);
  if (is_dealt(script, load)) return;
  for (std::size_t kept = 1; load + 1 + kept < end; kept += 1 + kept / 3) {
    for (const bool with_tray : {false, true}) {
      if (simplifier.attempt(fast_forwarded(simplifier.offer(), script, end - kept, with_tray)))
        return;
    }
  }
}

std::vector<std::size_t> loads_of(const Case& script) {
  std::vector<std::size_t> loads;
  for (std::size_t i = 0; i < script.steps.size(); ++i) {
    if (script.steps[i].setup) loads.push_back(i);
  }
  return loads;
}

/// Tries without runs of the units that `starts` marks, all but the last, from long runs to short.
template <class Starts>
void delete_runs(Simplifier& simplifier, Starts starts) {
  for (std::size_t run = starts(simplifier.best()).size(); run > 0;
       run = run > 4 ? run / 2 : run - 1) {
    for (std::size_t first = 0; !simplifier.spent();) {
      const std::vector<std::size_t> units = starts(simplifier.best());
      if (first + run >= units.size()) break;
      if (!simplifier.attempt(without_steps(simplifier.best(), units[first], units[first + run])))
        first += run > 4 ? run : 1;
    }
  }
}

void delete_games(Simplifier& simplifier) { delete_runs(simplifier, loads_of); }

void delete_steps(Simplifier& simplifier) {
  delete_runs(simplifier, [](const Case& script) {
    std::vector<std::size_t> all(script.steps.size() - 1);
    std::ranges::generate(all, [next = std::size_t{1}]() mutable { return next++; });
    return all;
  });
}

/// A long game cannot lose a move without spoiling the later ones, but it can lose all else.
void delete_kinds(Simplifier& simplifier) {
  for (const Verbs kind : {verbs::queries.without({Verb::hover}), Verbs{Verb::tray},
                           Verbs{Verb::hover, Verb::drop}, Verbs{Verb::reopen}, Verbs{Verb::act}}) {
    Case script = simplifier.best();
    const Step last = script.steps.back();
    script.steps.pop_back();
    std::erase_if(script.steps, [&](const Step& step) { return kind.has(step.verb); });
    script.steps.push_back(last);
    simplifier.attempt(std::move(script));
  }
}

/// A drag, or the two halves of a move, as one `play`.
void fuse_moves(Simplifier& simplifier) {
  for (std::size_t i = 2; i < simplifier.best().steps.size() && !simplifier.spent(); ++i) {
    Case script = simplifier.best();
    const Verb verb = script.steps[i].verb;
    if (verb != Verb::drop && verb != Verb::clear) continue;
    std::size_t start = i - 1;
    while (start > 0 &&
           script.steps[start].verb != (verb == Verb::drop ? Verb::hover : Verb::place))
      --start;
    if (start == 0) continue;
    script.steps[i] = script.steps[start];
    script.steps[i].verb = Verb::play;
    if (simplifier.attempt(without_steps(std::move(script), start, start + 1))) --i;
  }
}

void plainer_last_verb(Simplifier& simplifier) {
  for (const Verb verb : {Verb::can, Verb::play}) {
    Case script = simplifier.best();
    if (!verbs::with_anchor.has(script.steps.back().verb)) return;
    script.steps.back().verb = verb;
    if (simplifier.attempt(std::move(script))) return;
  }
}

}  // namespace

void steps(Simplifier& simplifier) {
  delete_games(simplifier);
  fast_forward(simplifier, simplifier.best().steps.size());
  if (const std::vector<std::size_t> loads = loads_of(simplifier.best()); loads.size() > 1)
    fast_forward(simplifier, loads.back());
  delete_kinds(simplifier);
  fuse_moves(simplifier);
  delete_steps(simplifier);
  plainer_last_verb(simplifier);
}

}  // namespace gridlaw::simplify
