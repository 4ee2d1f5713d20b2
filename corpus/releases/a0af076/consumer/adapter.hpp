// The adapter for boxes.hpp, which takes x before y. plugin.cpp and laws_test.cpp both use it.
#pragma once

#include <gridlaw/plugin.hpp>

#include "boxes.hpp"

namespace boxes {

using namespace gridlaw::plugin;

class Adapter {
 public:
  void load(const Matrix& rows, Rules /*rules*/) {
    Cells cells;
    for (const auto [row, col] : offsets(rows)) cells.set(row * side + col);
    game_ = Game(cells);
  }
  Matrix board() const { return drawn(game_.cells()); }
  std::vector<Shape> pieces(Rules /*rules*/) const { return turned<Cell>(boxes::pieces()); }

  bool can(const Shape& shape, int row, int col) const {
    return outcome(game_.cells(), xy<Point>(shape), {col, row}).has_value();
  }
  Played play(const Shape& shape, int row, int col) {
    return played(game_.play(xy<Point>(shape), {col, row}));
  }
  Shape moves(const Shape& shape) const { return xy(spots(game_.cells(), xy<Point>(shape))); }

  Preview hover(const Shape& shape, int row, int col) {
    const std::optional<Outcome> after = game_.drag(xy<Point>(shape), {col, row});
    return after ? Preview{true, drawn(after->cells)} : Preview{false};
  }
  Played drop() { return played(game_.release()); }

  void tray(const std::vector<Shape>& shapes) { game_.deal(turned<Point>(shapes)); }
  std::vector<Shape> remaining() const { return turned<Cell>(game_.tray()); }
  bool over() const { return game_.over(); }
  bool undo() { return game_.undo(); }
  std::uint64_t perft(const std::vector<Shape>& shapes) const {
    return count_ways(game_.cells(), turned<Point>(shapes));
  }

 private:
  static Matrix drawn(const Cells& cells) {
    return grid(side, side, [&](int row, int col) { return cells[row * side + col]; });
  }

  static Played played(const std::optional<Game::Reward>& reward) {
    return reward ? Played{true, reward->lines, reward->points} : Played{false};
  }

  template <class Pair, class Shapes>
  static std::vector<std::vector<Pair>> turned(const Shapes& shapes) {
    std::vector<std::vector<Pair>> all(shapes.size());
    std::transform(shapes.begin(), shapes.end(), all.begin(),
                   [](const auto& shape) { return xy<Pair>(shape); });
    return all;
  }

  Game game_;
};

}  // namespace boxes
