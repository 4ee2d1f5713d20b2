#pragma once

#include <optional>
#include <utility>

#include <gridlaw/game.hpp>

namespace gridlaw {

/// A piece in the player's hand. It remembers the move and never the board, which may change.
class Drag {
 public:
  /// Holds the move, legal or not, and returns the board that dropping it now would leave.
  std::optional<Board> hover(const Game& game, Move move) {
    held_ = std::move(move);
    return game.preview(*held_);
  }

  /// Plays the held move against the game as it is now, and forgets it.
  std::optional<Reward> drop(Game& game) {
    const std::optional<Move> move = std::exchange(held_, std::nullopt);
    return move ? game.play(*move) : std::nullopt;
  }

  void cancel() { held_.reset(); }

 private:
  std::optional<Move> held_;
};

}  // namespace gridlaw
