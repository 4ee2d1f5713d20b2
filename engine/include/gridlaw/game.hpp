#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <gridlaw/board.hpp>
#include <gridlaw/rules.hpp>
#include <gridlaw/scoring.hpp>
#include <gridlaw/shape.hpp>

namespace gridlaw {

struct Move {
  Shape shape;
  Cell anchor;

  friend bool operator==(const Move&, const Move&) = default;
};

/// What an accepted move gave.
struct Reward {
  int lines = 0;
  std::int64_t points = 0;
};

/// A board with its tray, score and history, played by the reference rules.
class Game {
 public:
  /// Throws std::invalid_argument if the board is not of the rules' size.
  Game(Rules rules, const Board& board, Scoring scoring = Scoring::none);

  const Rules& rules() const { return rules_; }
  const Board& board() const { return now_.board; }
  std::int64_t score() const { return now_.score; }

  /// The pieces left. Absent until the first deal, and until then any shape may be played.
  const std::optional<std::vector<Shape>>& tray() const { return now_.tray; }

  /// Replaces the tray.
  void deal(std::vector<Shape> pieces);

  /// The board that play() would leave, or nothing if it would reject the move.
  std::optional<Board> preview(const Move& move) const;

  /// Places, clears, scores and uses up one piece with the same offsets; or changes nothing.
  std::optional<Reward> play(const Move& move);

  /// Goes back to before the last accepted move. False when there is none.
  bool undo();

  /// Whether pieces are left and none of them fits anywhere.
  bool over() const;

  /// Moves that place the whole tray, clears included, if some order does.
  std::optional<std::vector<Move>> solve() const;

 private:
  struct State {
    Board board;
    std::optional<std::vector<Shape>> tray;
    std::int64_t score = 0;
    int streak = 0;
  };
  struct Turn {
    State after;
    Reward reward;
  };

  /// The one validator behind both preview() and play().
  std::optional<Turn> try_move(const Move& move) const;

  Rules rules_;
  Scoring scoring_;
  State now_;
  std::vector<State> history_;
};

}  // namespace gridlaw
