#include "harness/subject/reference_engine.hpp"

#include <algorithm>

#include <gridlaw/reference.hpp>

#include "harness/model/masks.hpp"

namespace gridlaw {
namespace {

/// What is not made of integers never reaches the rules: it becomes the empty shape.
Move move_of(const Step& step) {
  const std::optional<Cell> anchor = step.at.exact();
  return anchor ? Move{step.shape.cells(), *anchor} : Move{};
}

std::vector<Shape> shapes_of(const Step& step) {
  std::vector<Shape> shapes(step.shapes.size());
  std::ranges::transform(step.shapes, shapes.begin(), &RawShape::cells);
  return shapes;
}

}  // namespace

void ReferenceEngine::answer(const Step& step, Reply& reply) {
  if (step.verb == Verb::load) {
    load(*step.setup, reply);
    return;
  }
  if (!game_) {
    reply.answer = Answer::no;
    return;
  }
  answer_in_game(step, reply);
  if (!game_->tray() || game_->tray()->empty()) return;
  reply.tray.emplace().reserve(game_->tray()->size());
  for (const Shape& piece : *game_->tray())
    reply.tray->push_back(*std::ranges::find(dealt_, piece, &RawShape::cells));
}

void ReferenceEngine::load(const Setup& setup, Reply& reply) {
  game_.reset();
  drag_.cancel();
  scoring_ = setup.scoring.named();
  if (setup.rules.fits(setup.board.board()))
    game_.emplace(setup.rules, setup.board.board(), scoring_);
  reply.answer = game_ ? Answer::ok : Answer::no;
}

void ReferenceEngine::answer_in_game(const Step& step, Reply& reply) {
  const Board& board = game_->board();
  switch (step.verb) {
    case Verb::can: {
      const std::optional<Cell> anchor = step.at.exact();
      reply.answer = yes_or_no(anchor && reference::validate(board, step.shape.cells(), *anchor) ==
                                             reference::Verdict::legal);
      break;
    }
    case Verb::play: report_turn(game_->play(move_of(step)), reply); break;
    case Verb::drop: report_turn(drag_.drop(*game_), reply); break;
    case Verb::place: {
      const Move move = move_of(step);
      const std::optional<Board> placed = reference::place(board, move.shape, move.anchor);
      if (placed) replace_board(*placed);
      reply.answer = yes_or_no(placed.has_value());
      break;
    }
    case Verb::clear: {
      const std::vector<reference::Line> lines = reference::complete_lines(game_->rules(), board);
      replace_board(reference::clear(board, lines));
      reply.lines = lines.size();
      break;
    }
    case Verb::moves: reply.anchors = reference::anchors(board, step.shape.cells()); break;
    case Verb::hover:
      reply.shows = drag_.hover(*game_, move_of(step));
      reply.answer = yes_or_no(reply.shows.has_value());
      break;
    case Verb::tray:
      dealt_ = step.shapes;
      game_->deal(shapes_of(step));
      break;
    case Verb::over: reply.answer = yes_or_no(game_->over()); break;
    case Verb::solve: reply.answer = yes_or_no(solves()); break;
    case Verb::undo: reply.answer = yes_or_no(game_->undo()); break;
    case Verb::perft:
      reply.nodes = perft_in_parts(game_->rules(), board, step.shapes, 2,
                                   [this](const Board& from, const std::vector<Shape>& shapes) {
                                     return reference::perft(game_->rules(), from, shapes);
                                   });
      break;
    default: reply.answer = Answer::skip;  // WholeGame adds the verbs of dealt games.
  }
}

/// Cell by cell, three pieces on a large board can take minutes that nothing could interrupt.
bool ReferenceEngine::solves() const {
  const std::vector<Shape> tray = game_->tray().value_or(std::vector<Shape>());
  const Board& board = game_->board();
  if (tray.size() < 3 || board.rows() * board.cols() <= 256) return game_->solve().has_value();
  return masks::solvable(game_->rules(), board, std::vector<RawShape>(tray.begin(), tray.end()));
}

void ReferenceEngine::report_turn(const std::optional<Reward>& reward, Reply& reply) const {
  reply.answer = yes_or_no(reward.has_value());
  if (reward) reply.lines = reward->lines;
  if (reward && scoring_ != Scoring::none) reply.points = reward->points;
}

/// A game knows only whole moves, so half of one starts another, which is not scored.
void ReferenceEngine::replace_board(const Board& board) {
  Game next(game_->rules(), board);
  if (game_->tray()) next.deal(*game_->tray());
  game_ = std::move(next);
  scoring_ = Scoring::none;
}

Transcript reference_replies(const Case& script) {
  ReferenceEngine reference;
  Transcript replies(script.steps.size());
  for (std::size_t i = 0; i < replies.size(); ++i) ask(reference, script.steps[i], replies[i]);
  return replies;
}

Case with_expectations(const Case& script) { return expecting(script, reference_replies(script)); }

}  // namespace gridlaw
