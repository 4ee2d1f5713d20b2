// Fewer and smaller pieces. A piece is changed wherever the case uses it.
#include <algorithm>
#include <cmath>
#include <optional>

#include "harness/model/game_model.hpp"
#include "harness/triage/shrink/simplifier.hpp"

namespace gridlaw::simplify {
namespace {

/// Changing the pieces of a longer case hardly ever keeps its later moves legal.
constexpr std::size_t last_steps = 8;

Case with_piece(Case script, const RawShape& old, const RawShape& piece, RawCell shift = {}) {
  for (Step& step : script.steps) {
    std::ranges::replace(step.shapes, old, piece);
    if (!verbs::with_shape.has(step.verb) || step.shape != old) continue;
    step.shape = piece;
    if (verbs::with_anchor.has(step.verb))
      step.at = {step.at.row + shift.row, step.at.col + shift.col};
  }
  return script;
}

RawCell from_to(RawCell from, RawCell to) { return {to.row - from.row, to.col - from.col}; }

std::span<const RawShape> pieces_below(const Catalogue& catalogue, std::size_t size) {
  const std::vector<RawShape>& all = catalogue.pieces();
  return {all.begin(), std::ranges::lower_bound(all, size, {}, &RawShape::size)};
}

/// The same board after placing, reached by a smaller piece: the lines complete as they did.
bool carve(Simplifier& simplifier, const Case& script, std::size_t index, const GameModel& model) {
  const Step& step = script.steps[index];
  if (model.moves() > 0 || model.in_halves() ||
      masks::fit(model.board(), step.shape, step.at) != masks::Fit::legal)
    return false;
  const Board placed = masks::with_shape(model.board(), step.shape, *step.at.exact());
  const Board empty = model.rules().empty_board();
  const Board vacant = masks::without(masks::filled(model.rules()), placed);
  for (const RawShape& piece : pieces_below(model.catalogue(), step.shape.size())) {
    for (const Cell anchor : masks::anchors(vacant, piece)) {
      const Board board = masks::without(placed, masks::with_shape(empty, piece, anchor));
      const Case moved = with_piece(script, step.shape, piece, from_to(step.at, anchor));
      if (simplifier.attempt(with_board(moved, game_start(script, index), board))) return true;
    }
  }
  return false;
}

/// A smaller piece over some of the same cells.
bool overlay(Simplifier& simplifier, const Case& script, const Step& step, const GameModel& model) {
  for (const RawShape& piece : pieces_below(model.catalogue(), step.shape.size())) {
    std::vector<RawCell> shifts;
    for (const RawCell old : step.shape.offsets()) {
      for (const Cell offset : {piece.cells().front(), piece.cells().back()}) {
        const RawCell shift = from_to(offset, old);
        if (std::ranges::count(shifts, shift) > 0 || shifts.size() == 12) continue;
        shifts.push_back(shift);
        if (simplifier.attempt(with_piece(script, step.shape, piece, shift))) return true;
      }
    }
  }
  return false;
}

/// What a collision shows, an edge often shows too, and on an empty board.
bool at_an_edge(Simplifier& simplifier, const Case& script, std::size_t index,
                const GameModel& model) {
  if (model.ragged() || model.moves() > 0) return false;
  const Step& step = script.steps[index];
  const Case bare = with_board(script, game_start(script, index), model.rules().empty_board());
  const std::span<const RawShape> smaller = pieces_below(model.catalogue(), step.shape.size() + 1);
  std::vector<RawShape> pieces(smaller.begin(),
                               smaller.begin() + std::min<std::ptrdiff_t>(std::ssize(smaller), 5));
  pieces.push_back(step.shape);
  for (const RawShape& piece : pieces) {
    const double bottom = model.rules().rows() - 1.0 - piece.most().row;
    const double right = model.rules().cols() - 1.0 - piece.most().col;
    for (const double row : {0.0, -1.0, bottom, bottom + 1}) {
      for (const double col : {0.0, -1.0, right, right + 1}) {
        const Case moved = with_piece(bare, step.shape, piece, from_to(step.at, {row, col}));
        if (moved.steps[index].at.exact() && simplifier.attempt(moved)) return true;
      }
    }
  }
  return false;
}

/// For shapes that are no piece of the game.
bool tidy(Simplifier& simplifier, const Case& script, const RawShape& shape,
          const Catalogue& catalogue) {
  if (catalogue.has(shape)) return false;
  const std::vector<RawCell>& offsets = shape.offsets();
  for (std::size_t run = offsets.size() / 2; run > 0; run /= 2) {
    for (std::size_t first = 0; first + run <= offsets.size() && !simplifier.spent();
         first += run) {
      std::vector<RawCell> fewer = offsets;
      const auto start = fewer.begin() + static_cast<std::ptrdiff_t>(first);
      fewer.erase(start, start + static_cast<std::ptrdiff_t>(run));
      if (simplifier.attempt(with_piece(script, shape, RawShape(std::move(fewer))))) return true;
    }
  }
  if (!shape.integral()) return false;
  Shape sorted = shape.cells();
  std::ranges::sort(sorted);
  if (simplifier.attempt(with_piece(script, shape, RawShape(sorted)))) return true;
  for (const double share : {1.0, 0.5}) {
    const RawCell shift(std::trunc(shape.least().row * share),
                        std::trunc(shape.least().col * share));
    std::vector<RawCell> nearer = offsets;
    for (RawCell& offset : nearer) offset = from_to(shift, offset);
    if (simplifier.attempt(with_piece(script, shape, RawShape(std::move(nearer)), shift)))
      return true;
  }
  return false;
}

bool replace(Simplifier& simplifier, const Case& script, const RawShape& shape,
             const Catalogue& catalogue) {
  return std::ranges::any_of(pieces_below(catalogue, shape.size()), [&](const RawShape& piece) {
    return simplifier.attempt(with_piece(script, shape, piece));
  });
}

bool simplify_step(Simplifier& simplifier, std::size_t index) {
  const Case script = simplifier.best();
  if (index >= script.steps.size() || script.steps[index].setup || is_dealt(script, index))
    return false;
  const Step& step = script.steps[index];
  const GameModel model = model_before(simplifier.offer(), script, index);
  for (std::size_t i = 0; i < step.shapes.size() && step.shapes.size() > 1; ++i) {
    Case fewer = script;
    std::vector<RawShape>& shapes = fewer.steps[index].shapes;
    shapes.erase(shapes.begin() + static_cast<std::ptrdiff_t>(i));
    if (simplifier.attempt(std::move(fewer))) return true;
  }
  for (const RawShape& shape : step.verb == Verb::moves ? std::vector{step.shape} : step.shapes) {
    if (replace(simplifier, script, shape, model.catalogue()) ||
        tidy(simplifier, script, shape, model.catalogue()))
      return true;
  }
  if (!verbs::with_anchor.has(step.verb)) return false;
  return at_an_edge(simplifier, script, index, model) ||
         tidy(simplifier, script, step.shape, model.catalogue()) ||
         overlay(simplifier, script, step, model) || carve(simplifier, script, index, model);
}

}  // namespace

void pieces(Simplifier& simplifier) {
  const std::size_t count = simplifier.best().steps.size();
  for (std::size_t index = count; index-- > count - std::min(count, last_steps);) {
    while (!simplifier.spent() && simplify_step(simplifier, index)) {
    }
  }
}

}  // namespace gridlaw::simplify
