#include <gridlaw/game.hpp>

#include <algorithm>
#include <utility>

#include <gridlaw/reference.hpp>

namespace gridlaw {
namespace {

std::optional<std::vector<Move>> place_all(const Rules& rules, const Board& board,
                                           const std::vector<Shape>& pieces) {
  if (pieces.empty()) return std::vector<Move>{};
  for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
    std::vector<Shape> others(pieces.begin(), piece);
    others.insert(others.end(), piece + 1, pieces.end());
    for (const Cell anchor : reference::anchors(board, *piece)) {
      const Board after = reference::play(rules, board, *piece, anchor)->board;
      if (auto moves = place_all(rules, after, others)) {
        moves->insert(moves->begin(), Move{*piece, anchor});
        return moves;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Game::Game(Rules rules, const Board& board, Scoring scoring)
    : rules_(rules), scoring_(scoring), now_{board} {
  rules.require_fit(board);
}

void Game::deal(std::vector<Shape> pieces) { now_.tray = std::move(pieces); }

std::optional<Game::Turn> Game::try_move(const Move& move) const {
  const auto outcome = reference::play(rules_, now_.board, move.shape, move.anchor);
  if (!outcome) return std::nullopt;

  State after = now_;
  if (after.tray) {
    const auto piece = std::ranges::find_if(*after.tray, [&](const Shape& held) {
      return std::ranges::is_permutation(held, move.shape);
    });
    if (piece == after.tray->end()) return std::nullopt;
    after.tray->erase(piece);
  }
  after.board = outcome->board;
  after.streak = outcome->lines > 0 ? now_.streak + 1 : 0;
  const int cells = static_cast<int>(move.shape.size());
  const Reward reward{outcome->lines, points(scoring_, cells, outcome->lines, after.streak)};
  after.score += reward.points;
  return Turn{std::move(after), reward};
}

std::optional<Board> Game::preview(const Move& move) const {
  const std::optional<Turn> turn = try_move(move);
  if (!turn) return std::nullopt;
  return turn->after.board;
}

std::optional<Reward> Game::play(const Move& move) {
  std::optional<Turn> turn = try_move(move);
  if (!turn) return std::nullopt;
  history_.push_back(std::move(now_));
  now_ = std::move(turn->after);
  return turn->reward;
}

bool Game::undo() {
  if (history_.empty()) return false;
  now_ = std::move(history_.back());
  history_.pop_back();
  return true;
}

bool Game::over() const {
  if (!now_.tray || now_.tray->empty()) return false;
  return std::ranges::all_of(
      *now_.tray, [&](const Shape& piece) { return reference::anchors(board(), piece).empty(); });
}

std::optional<std::vector<Move>> Game::solve() const {
  return place_all(rules_, now_.board, now_.tray.value_or(std::vector<Shape>{}));
}

}  // namespace gridlaw
