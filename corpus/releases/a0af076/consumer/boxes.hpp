// A Woodoku-like engine that knows nothing of gridlaw: 9x9 with boxes, a tray, a drag and undo.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace boxes {

inline constexpr int side = 9;

struct Point {
  int x;
  int y;

  friend bool operator==(const Point&, const Point&) = default;
};

using Piece = std::vector<Point>;
using Cells = std::bitset<std::size_t{side} * side>;

inline const std::vector<Piece>& pieces() {
  static const std::vector<Piece> all{{{0, 0}},
                                      {{0, 0}, {1, 0}},
                                      {{0, 0}, {0, 1}, {0, 2}},
                                      {{1, 0}, {0, 1}},
                                      {{1, 0}, {0, 1}, {1, 1}},
                                      {{0, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}},
                                      {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}}};
  return all;
}

struct Outcome {
  Cells cells;
  int lines = 0;
};

/// The board after a move and its clear, or nothing if the piece does not fit.
inline std::optional<Outcome> outcome(Cells cells, const Piece& piece, Point at) {
  if (at.x < 0 || at.x >= side || at.y < 0 || at.y >= side) return std::nullopt;
  for (const auto [x, y] : piece) {
    if (at.x + x >= side || at.y + y >= side) return std::nullopt;
    auto cell = cells[(at.y + y) * side + at.x + x];
    if (cell) return std::nullopt;
    cell = true;
  }
  static const std::vector<Cells> lines = [] {
    std::vector<Cells> all(std::size_t{3} * side);
    for (int cell = 0; cell < side * side; ++cell) {
      const int x = cell % side;
      const int y = cell / side;
      for (const int line : {y, side + x, 2 * side + y / 3 * 3 + x / 3}) all[line].set(cell);
    }
    return all;
  }();
  Outcome after{cells};
  for (const Cells& line : lines) {
    if ((cells & line) != line) continue;
    after.cells &= ~line;
    ++after.lines;
  }
  return after;
}

inline std::vector<Point> spots(const Cells& cells, const Piece& piece) {
  std::vector<Point> found;
  for (int cell = 0; cell < side * side; ++cell) {
    if (const Point at{cell % side, cell / side}; outcome(cells, piece, at)) found.push_back(at);
  }
  return found;
}

inline std::uint64_t count_ways(const Cells& cells, std::span<const Piece> order) {
  if (order.empty()) return 1;
  std::uint64_t ways = 0;
  for (const Point at : spots(cells, order[0]))
    ways += count_ways(outcome(cells, order[0], at)->cells, order.subspan(1));
  return ways;
}

class Game {
 public:
  struct Reward {
    int lines;
    int points;
  };

  explicit Game(const Cells& cells = {}) : now_{cells} {}

  const Cells& cells() const { return now_.cells; }
  const std::vector<Piece>& tray() const { return now_.tray; }
  void deal(std::vector<Piece> tray) { now_.tray = std::move(tray); }

  std::optional<Reward> play(const Piece& piece, Point at) {
    const std::optional<Outcome> after = outcome(now_.cells, piece, at);
    if (!after) return std::nullopt;
    previous_ = now_;
    now_.cells = after->cells;
    now_.streak = after->lines > 0 ? now_.streak + 1 : 0;
    const auto spent = std::find(now_.tray.begin(), now_.tray.end(), piece);
    if (spent != now_.tray.end()) now_.tray.erase(spent);
    const int bonus = after->lines > 0 ? 18 + 28 * (after->lines - 1) + 10 * (now_.streak - 1) : 0;
    return Reward{after->lines, static_cast<int>(piece.size()) + bonus};
  }

  std::optional<Outcome> drag(const Piece& piece, Point at) {
    dragged_ = {piece, at};
    return outcome(now_.cells, piece, at);
  }

  std::optional<Reward> release() {
    const auto move = std::exchange(dragged_, std::nullopt);
    return move ? play(move->first, move->second) : std::nullopt;
  }

  bool over() const {
    return std::all_of(now_.tray.begin(), now_.tray.end(),
                       [&](const Piece& piece) { return spots(now_.cells, piece).empty(); });
  }

  bool undo() {
    if (!previous_) return false;
    now_ = *std::exchange(previous_, std::nullopt);
    return true;
  }

 private:
  struct State {
    Cells cells;
    std::vector<Piece> tray = {};
    int streak = 0;
  };

  State now_;
  std::optional<State> previous_;
  std::optional<std::pair<Piece, Point>> dragged_;
};

}  // namespace boxes
