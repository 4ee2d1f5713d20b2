// Tells gridlaw how to drive your engine. Run:
//   c++ -std=c++20 -shared -fPIC -I. gridlaw_adapter.cpp -o gridlaw_adapter.so
//   gridlaw check ./gridlaw_adapter.so
#include <array>

#include <gridlaw/plugin.hpp>

using gridlaw::plugin::Matrix;
using gridlaw::plugin::Rules;
using gridlaw::plugin::Shape;

// REPLACE this stand-in with an #include of your own game, and add its sources to the command.
struct Game {
  Matrix grid;

  bool fits(const Shape& shape, std::int64_t row, std::int64_t col) const {
    std::array<std::array<bool, 8>, 8> covered{};
    for (const auto [down, across] : shape) {
      const std::int64_t r = row + down;
      const std::int64_t c = col + across;
      if (r < 0 || r >= 8 || c < 0 || c >= 8 || grid[r][c] || covered[r][c]) return false;
      covered[r][c] = true;
    }
    return !shape.empty();
  }

  bool move(const Shape& shape, int row, int col) {
    if (!fits(shape, row, col)) return false;
    for (const auto [down, across] : shape) grid[row + down][col + across] = 1;
    std::array<int, 8> in_row{};
    std::array<int, 8> in_col{};
    for (int cell = 0; cell < 64; ++cell) {
      in_row[cell / 8] += grid[cell / 8][cell % 8];
      in_col[cell % 8] += grid[cell / 8][cell % 8];
    }
    for (int cell = 0; cell < 64; ++cell) {
      if (in_row[cell / 8] == 8 || in_col[cell % 8] == 8) grid[cell / 8][cell % 8] = 0;
    }
    return true;
  }
};

// Pass each call straight on: a check or a copy made here hides the faults that gridlaw looks for.
// A shape is {{row, col}, ...}. gridlaw/plugin.hpp has matrix(), xy(), transpose() and centre() for
// other notations, and its first lines list what else you can offer, such as moves and undo.
struct Adapter {
  Game game;

  /// Start afresh on these rows of 0 and 1.
  void load(const Matrix& cells, Rules /*rules*/) { game = Game{cells}; }

  /// Rows of cells. One that converts to true is occupied.
  const auto& board() const { return game.grid; }

  bool can(const Shape& shape, int row, int col) const { return game.fits(shape, row, col); }

  /// Place, then clear.
  bool play(const Shape& shape, int row, int col) { return game.move(shape, row, col); }
};

GRIDLAW_PLUGIN(Adapter, .name = "my-game", .rules = "8x8")  // or "10x10", "9x9-boxes", ...
