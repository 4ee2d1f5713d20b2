#include "harness/subject/reference_engine.hpp"

#include <algorithm>

#include <gridlaw/reference.hpp>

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
  scoring_ = setup.scoring;
  if (setup.rules.fits(setup.board.board()))
    game_.emplace(setup.rules, setup.board.board(), scoring_);
  reply.answer = game_ ? Answer::ok : Answer::no;
}

void ReferenceEngine::answer_in_game(const Step& step, Reply& reply) {
  const Board& board = game_->board();
  switch (step.verb) {
    case Verb::load: break;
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
    case Verb::solve: reply.answer = yes_or_no(game_->solve().has_value()); break;
    case Verb::undo: reply.answer = yes_or_no(game_->undo()); break;
    case Verb::perft: reply.nodes = reference::perft(game_->rules(), board, shapes_of(step)); break;
  }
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

Case with_expectations(Case script) {
  ReferenceEngine reference;
  for (Step& step : script.steps) {
    const RawBoard before = reference.board();
    Reply reply;
    ask(reference, step, reply);
    Expectation expect{reply, reply.answer, std::nullopt};
    if (reply.board != before) expect.board = reply.board;
    if (step.verb == Verb::tray) expect.tray.reset();
    step.expect =
        step.verb == Verb::load ? nullptr : std::make_shared<const Expectation>(std::move(expect));
  }
  return script;
}

Reply reference_reply(const Case& script, std::size_t step) {
  ReferenceEngine reference;
  Reply reply;
  for (std::size_t i = game_start(script, step); i <= step; ++i)
    ask(reference, script.steps[i], reply = {});
  return reply;
}

}  // namespace gridlaw
