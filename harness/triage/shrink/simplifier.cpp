#include "harness/triage/shrink/simplifier.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <gridlaw/notation.hpp>

#include "harness/model/admission.hpp"

namespace gridlaw {
namespace {

std::int64_t distance(RawCell cell) {
  const auto size = [](double value) {
    return std::isfinite(value) ? std::ceil(std::min(std::abs(value), 1e10)) : 1e10;
  };
  return static_cast<std::int64_t>(size(cell.row) + size(cell.col));
}

}  // namespace

Weight weight_of(const Case& script) {
  Weight weight{static_cast<std::int64_t>(script.steps.size())};
  auto& [steps, area, cells, piece_cells, frills, spread] = weight;
  const auto add_piece = [&weight](const RawShape& shape) {
    weight[3] += static_cast<std::int64_t>(shape.size());
    // A solid piece reads more easily than one with gaps.
    if (!shape.row_masks().empty())
      weight[4] += std::ssize(shape.row_masks()) * (shape.most().col - shape.least().col + 1) -
                   std::ssize(shape.cells());
    for (const RawCell offset : shape.offsets()) weight[5] += distance(offset);
    weight[5] += std::ranges::is_sorted(shape.cells()) ? 0 : 1;
  };
  for (const Step& step : script.steps) {
    frills += step.verb == Verb::can ? 0 : step.verb == Verb::play ? 1 : 2;
    if (step.setup) {
      const auto& [rules, board, scoring] = *step.setup;
      area += rules.rows() * rules.cols() + (rules.boxes() ? 1 : 0);
      cells += board.regular() ? 0 : std::ranges::count(board.text(), '#');
      frills += (scoring ? 1 : 0) + (step.verb == Verb::new_game ? 2 : 0);
    }
    if (row_of(step.verb).takes(Argument::board)) {
      const Board board = simplify::board_of(step);
      cells += board.count();
      for (const Cell cell : occupied_cells(board)) spread += distance(cell);
    }
    add_piece(step.shape);
    std::ranges::for_each(step.shapes, add_piece);
    spread += distance(step.at) + step.seed;
  }
  cells += piece_cells;
  return weight;
}

Simplifier::Simplifier(const Offer& offer, Case start)
    : offer_(offer), best_(std::move(start)), weight_(weight_of(best_)) {
  // They would be wrong for any other case.
  for (Step& step : best_.steps) step.expect.reset();
  best_.note.clear();
}

bool Simplifier::attempt(Case candidate) {
  if (spent() || candidate.steps.empty() || !candidate.steps.front().setup) return false;
  if (weight_of(candidate) >= weight_ || !is_welcome(offer_, candidate) || !wants(candidate))
    return false;
  adopt(std::move(candidate));
  return true;
}

void Simplifier::adopt(Case script) {
  best_ = std::move(script);
  weight_ = weight_of(best_);
}

bool Simplifier::round() {
  const Weight before = weight_;
  for (const auto pass :
       {simplify::games, simplify::steps, simplify::boards, simplify::pieces, simplify::places}) {
    if (!spent()) pass(*this);
  }
  return weight_ < before;
}

Case simplify::with_board(Case script, std::size_t load, const RawBoard& board) {
  Step& step = script.steps[load];
  step = step.setup ? load_step({step.setup->rules, board, step.setup->scoring})
                    : arrange_step(board.board());
  return script;
}

Board simplify::board_of(const Step& step) {
  return step.verb == Verb::load ? step.setup->board.board()
         : step.arranged         ? *step.arranged
                                 : Board();
}

}  // namespace gridlaw
