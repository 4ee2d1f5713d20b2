#include "position/inspection.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/model/game_model.hpp"
#include "harness/model/masks.hpp"
#include "harness/subject/reference_engine.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw::position {
namespace {

/// Searches on masks, since the reference would take minutes to give up on a large open board.
std::vector<Attempt> place_all(const Rules& rules, const Board& board,
                               const std::vector<RawShape>& pieces) {
  for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
    if (std::find(pieces.begin(), piece, *piece) != piece) continue;
    std::vector<RawShape> others(pieces.begin(), piece);
    others.insert(others.end(), piece + 1, pieces.end());
    for (const Cell anchor : masks::anchors(board, *piece)) {
      throw_if_interrupted();
      const Board after = masks::after_move(rules, board, *piece, anchor);
      if (!masks::solvable(rules, after, others)) continue;
      std::vector<Attempt> moves = place_all(rules, after, others);
      moves.insert(moves.begin(), attempt(rules, board, {piece->cells(), anchor}));
      return moves;
    }
  }
  return {};
}

Step move_step(Verb verb, const Move& move) {
  return {.verb = verb, .shape = RawShape(move.shape), .at = move.anchor};
}

}  // namespace

Attempt attempt(const Rules& rules, const Board& board, const Move& move) {
  Attempt result{.move = move,
                 .before = board,
                 .verdict = reference::validate(board, move.shape, move.anchor),
                 .after = board};
  for (const Cell offset : move.shape) {
    const FarCell far{std::int64_t{move.anchor.row} + offset.row,
                      std::int64_t{move.anchor.col} + offset.col};
    if (board.contains(far.row, far.col)) {
      const Cell cell{static_cast<int>(far.row), static_cast<int>(far.col)};
      (board.occupied(cell.row, cell.col) ? result.collisions : result.free).push_back(cell);
    } else {
      result.off_board.push_back(far);
    }
  }
  if (const std::optional<Board> placed = reference::place(board, move.shape, move.anchor)) {
    result.lines = reference::complete_lines(rules, *placed);
    result.after = reference::clear(*placed, result.lines);
  }
  return result;
}

std::string line_name(const reference::Line& line) {
  if (line.kind == reference::Line::Kind::row) return fmt::format("row {}", line.corner.row);
  if (line.kind == reference::Line::Kind::column) return fmt::format("column {}", line.corner.col);
  return "the box at " + to_text(RawCell(line.corner));
}

bool Inspection::over() const {
  return !tray.empty() &&
         std::ranges::all_of(tray, [](const Piece& piece) { return piece.anchors.empty(); });
}

Inspection inspect(const Position& position, const std::optional<Shape>& piece,
                   std::optional<Cell> anchor) {
  const auto with_anchors = [&](const Shape& shape) {
    return Inspection::Piece{shape, reference::anchors(position.board, shape)};
  };
  Inspection result{.position = position};
  for (const Shape& held : position.tray) result.tray.push_back(with_anchors(held));
  result.solution = place_all(position.rules, position.board,
                              std::vector<RawShape>(position.tray.begin(), position.tray.end()));
  if (!piece) return result;

  const auto held = std::ranges::find_if(
      position.tray, [&](const Shape& each) { return std::ranges::is_permutation(each, *piece); });
  if (held == position.tray.end()) result.guest = with_anchors(*piece);
  if (anchor) {
    result.asked =
        attempt(position.rules, position.board, {result.guest ? *piece : *held, *anchor});
  }
  return result;
}

Case as_case(const Inspection& inspection) {
  const Position& position = inspection.position;
  const Offer offer(full_profile("any engine"));
  GameModel model(offer);
  Case script;
  // What a sound engine may refuse, or be too slow for, would make a test that cries wolf.
  const auto ask = [&](const Step& step) {
    if (step.verb != Verb::load && !model.welcomes(step)) return;
    model.apply(step);
    script.steps.push_back(step);
  };
  const Step load = load_step({position.rules, position.board});
  const std::vector<RawShape> tray(position.tray.begin(), position.tray.end());

  ask(load);
  for (const RawShape& piece : tray) ask({.verb = Verb::moves, .shape = piece});
  if (inspection.guest) ask({.verb = Verb::moves, .shape = RawShape(inspection.guest->shape)});
  if (!tray.empty()) {
    ask({.verb = Verb::tray, .shapes = tray});
    ask({.verb = Verb::over});
    ask({.verb = Verb::solve});
  }
  if (inspection.asked) {
    if (inspection.guest && !tray.empty()) ask(load);
    ask(move_step(Verb::can, inspection.asked->move));
    ask(move_step(Verb::play, inspection.asked->move));
    ask({.verb = Verb::over});
  } else {
    for (const Attempt& next : inspection.solution) ask(move_step(Verb::play, next.move));
  }
  if (script.steps.size() == 1) {
    throw InputError("a board alone asks an engine nothing: give it a tray, or --piece");
  }
  return with_expectations(script);
}

}  // namespace gridlaw::position
