// A game that deals for itself, and is its own adapter. It has no load(): gridlaw plays what it
// deals.
#include <algorithm>
#include <cstdlib>
#include <string_view>

#include <gridlaw/plugin.hpp>

namespace dealing {

using gridlaw::plugin::Matrix;
using gridlaw::plugin::Shape;

class Game {
 public:
  void new_game(int /*seed*/, gridlaw::plugin::Rules /*rules*/) {
    *this = Game();
    refill();
  }

  const Matrix& board() const { return cells_; }
  const std::vector<Shape>& remaining() const { return tray_; }
  int score() const { return score_; }

  bool play(const Shape& shape, int row, int col) {
    const bool fits = std::ranges::all_of(shape, [&](auto cell) {
      const auto [r, c] = std::pair(row + cell.row, col + cell.col);
      return r >= 0 && r < side && c >= 0 && c < side && cells_[r][c] == 0;
    });
    if (!fits) return false;
    for (const auto cell : shape) cells_[row + cell.row][col + cell.col] = 1;
    score_ += static_cast<int>(shape.size()) + 10 * clear_lines();
    tray_.erase(std::ranges::find(tray_, shape));
    if (tray_.empty()) refill();
    return true;
  }

  void act(std::string_view /*name*/, int /*seed*/) {
    if (rerolls_ == 0) return;
    --rerolls_;
    refill();
  }

  gridlaw::plugin::Invariants invariants() const {
    return {{"rerolls-never-negative", rerolls_ >= 0}};
  }

 private:
  static constexpr int side = 8;

  void refill() {
    const std::vector<Shape> pieces{{{0, 0}},
                                    {{0, 0}, {0, 1}, {0, 2}},
                                    {{0, 0}, {1, 0}, {2, 0}, {3, 0}},
                                    {{0, 0}, {0, 1}, {1, 0}, {1, 1}}};
    tray_.resize(2);
    // NOLINTNEXTLINE(misc-predictable-rand): gridlaw seeds it, so that a game can be played again.
    for (Shape& slot : tray_) slot = pieces[std::rand() % pieces.size()];
  }

  int clear_lines() {
    const auto is_full = [](const std::vector<int>& line) {
      return std::ranges::count(line, 0) == 0;
    };
    const Matrix rows = cells_;
    const Matrix cols = gridlaw::plugin::transpose(cells_);
    cells_ = gridlaw::plugin::grid(side, side, [&](int r, int c) {
      return rows[r][c] != 0 && !is_full(rows[r]) && !is_full(cols[c]);
    });
    return static_cast<int>(std::ranges::count_if(rows, is_full) +
                            std::ranges::count_if(cols, is_full));
  }

  Matrix cells_ = Matrix(side, std::vector<int>(side));
  std::vector<Shape> tray_;
  int score_ = 0;
  int rerolls_ = 2;
};

}  // namespace dealing

GRIDLAW_PLUGIN(dealing::Game, .name = "dealing", .rules = "8x8", .scoring = "cells+10*lines",
               .declares = "tray-size=2 actions=reroll")
