// Connects a block-puzzle engine written in C++ to gridlaw. C++20, header only. MIT licence.
//
// It converts notation and nothing else: copying or validating here would hide the engine's faults.
//
// An adapter is a class with board, load or new_game, can or play, and whichever other functions
// the engine has. They are found by name, so each must be public, and no template or overload.
//
//     load(Matrix, Rules)     Start a fresh game on rows of 0 and 1.
//     board()                 The engine's own rows of cells, now: any range of ranges, in which a
//                             cell that converts to true is occupied.
//     pieces(Rules)           The only shapes that the engine takes.
//     can(Shape, row, col)    A bool.
//     play(Shape, row, col)   Place and clear. A bool, a Played, or void if it does not say.
//     place(Shape, row, col)  As play, without the clear.
//     clear()                 Void or a Played.
//     moves(Shape)            Every legal anchor: any range of {row, col} pairs.
//     hover(Shape, row, col)  A bool or a Preview.
//     drop()                  As play, for the move last hovered.
//     tray(vector<Shape>)     Deal these pieces.
//     remaining()             The shapes in the engine's own tray, now.
//     over(), solve(), undo() A bool.
//     perft(vector<Shape>)    A count.
//     invariants()            Your own: Invariants{{"coins-never-negative", game.coins >= 0}}.
//
// A game that deals for itself has new_game, play and remaining, and may have the rest of these.
//
//     new_game(seed, Rules)   Start as the New Game button does. srand(seed) has been called.
//     score()                 The running total.
//     lasting()               As board, for the occupied cells that a clear may leave.
//     reopen()                Save the game, and restore it into a fresh instance.
//     hint()                  An optional<Hint>: a legal move of a tray piece.
//     act(string_view, seed)  One of the actions that `declares` names.
//     hurry(Shape, row, col)  As play, without running the game's timers.
//
// Export it from a shared library with GRIDLAW_PLUGIN(Adapter, .name = "mine", .rules = "8x8").
#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <gridlaw/plugin.h>

// With these, shapes compare and can key a map. As templates they yield to a program's own.
template <std::same_as<gridlaw_cell> Cell>
constexpr bool operator==(const Cell& a, const Cell& b) {
  return a.row == b.row && a.col == b.col;
}
template <std::same_as<gridlaw_cell> Cell>
constexpr std::strong_ordering operator<=>(const Cell& a, const Cell& b) {
  return std::pair(a.row, a.col) <=> std::pair(b.row, b.col);
}

namespace gridlaw::plugin {

using Cell = gridlaw_cell;
using Shape = std::vector<Cell>;
using Rules = gridlaw_rules;
using Matrix = std::vector<std::vector<int>>;

/// What an adapter says of its engine.
struct Declaration {
  const char* name = nullptr;
  const char* rules = nullptr;    ///< "8x8", "8x8,9x9-boxes", or "any".
  const char* scoring = nullptr;  ///< The formula that Played::points follows, "1010" or "woodoku".
  bool validates = true;          ///< False if play trusts its caller to have asked can.
  bool over_after_play = false;   ///< True if the engine learns of game over only by moving.
  bool needs_tray = false;        ///< True if it moves only the pieces of its tray.
  const char* declares = nullptr;  ///< Any other declarations, as "tray-size=4 actions=bomb".
};

/// What a move did. Leave out whatever the engine does not say.
struct Played {
  std::optional<bool> accepted = {};
  std::optional<std::int64_t> lines = {};
  std::optional<std::int64_t> points = {};
};

/// The answer to a hover, and the board that it promises.
struct Preview {
  bool accepted = false;
  std::optional<Matrix> shows = {};
};

struct Hint {
  Shape shape;
  int row = 0;
  int col = 0;
};

/// Each a name, and whether it holds now.
using Invariants = std::vector<std::pair<std::string, bool>>;

/// No std::exception, so that the engine's handlers let it pass.
struct Skipped {};

/// Ends a request that the engine has no way to express. gridlaw counts it and moves on.
[[noreturn]] inline void skip() { throw Skipped(); }

/// Builds rows of cells from cell_at(row, col), for an engine that keeps its board flat or as bits.
template <class CellAt>
Matrix grid(int rows, int cols, CellAt cell_at) {
  Matrix cells(rows, std::vector<int>(cols));
  for (int row = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col) cells[row][col] = static_cast<bool>(cell_at(row, col));
  }
  return cells;
}

/// A shape as rows of 0 and 1, anchored top left. Skips a shape that no matrix can express.
inline Matrix matrix(const Shape& shape) {
  gridlaw_board drawn;
  if (!gridlaw_matrix({shape.data(), shape.size()}, &drawn)) skip();
  return grid(drawn.rows, drawn.cols, [&](int row, int col) { return drawn.cells[row][col]; });
}

/// The occupied cells of a matrix, row by row.
template <class Rows>
Shape offsets(const Rows& rows) {
  Shape shape;
  for (int row = 0; const auto& line : rows) {
    for (int col = 0; const auto& cell : line) {
      if (cell) shape.push_back({row, col});
      ++col;
    }
    ++row;
  }
  return shape;
}

/// Turns {row, col} pairs into {x, y} pairs, and back. xy<Point>(shape) makes the engine's own.
template <class Pair = Cell, class Pairs>
std::vector<Pair> xy(const Pairs& pairs) {
  std::vector<Pair> swapped;
  swapped.reserve(std::size(pairs));
  for (const auto& [first, second] : pairs) swapped.push_back({second, first});
  return swapped;
}

/// Turns cells[row][col] into cells[x][y], and back.
template <class Rows>
Matrix transpose(const Rows& rows) {
  Matrix turned;
  for (const auto& line : rows) {
    for (std::size_t i = 0; const auto& cell : line) {
      if (i == turned.size()) turned.emplace_back();
      turned[i++].push_back(static_cast<bool>(cell));
    }
  }
  return turned;
}

/// The cell under the middle of a shape anchored at (row, col); the later of two middles.
inline Cell centre(const Shape& shape, int row = 0, int col = 0) {
  Cell at{row, col};
  if (!gridlaw_centre({shape.data(), shape.size()}, &at)) skip();
  return at;
}

namespace detail {

inline Shape shape_of(gridlaw_shape shape) { return {shape.cells, shape.cells + shape.size}; }

inline Matrix matrix_of(const gridlaw_board& board) {
  return grid(board.rows, board.cols, [&](int row, int col) { return board.cells[row][col]; });
}

inline std::vector<Shape> shapes_of(const gridlaw_shape* shapes, std::size_t count) {
  std::vector<Shape> all(count);
  std::transform(shapes, shapes + count, all.begin(), shape_of);
  return all;
}

/// A row of another length makes the whole board that wide, so that it is seen to be wrong.
template <class Rows>
void write_board(const Rows& rows, gridlaw_board& board) {
  const int cols = board.cols;
  board.rows = 0;
  for (const auto& line : rows) {
    int col = 0;
    for (const auto& cell : line) {
      if (board.rows < GRIDLAW_MAX_SIDE && col < GRIDLAW_MAX_SIDE)
        board.cells[board.rows][col] = static_cast<bool>(cell);
      ++col;
    }
    if (col != cols) board.cols = col;
    ++board.rows;
  }
}

template <class Pairs>
void write_cells(const Pairs& pairs, gridlaw_cell_list& list) {
  for (const auto& [row, col] : pairs) gridlaw_add_cell(&list, row, col);
}

template <class Shapes>
void write_shapes(const Shapes& shapes, gridlaw_shape_list& list) {
  for (const auto& shape : shapes) {
    write_cells(shape, list.offsets);
    gridlaw_end_shape(&list);
  }
}

inline bool write_hint(const std::optional<Hint>& hint, gridlaw_cell_list& shape, Cell& at) {
  if (!hint) return false;
  write_cells(hint->shape, shape);
  at = {hint->row, hint->col};
  return true;
}

/// A number could be a count of lines or an error code, so it is not taken for a bool.
template <class Value>
gridlaw_answer write_answer(const Value& value, gridlaw_reply& reply) {
  if constexpr (std::is_same_v<Value, Played>) {
    reply.lines = value.lines.value_or(GRIDLAW_UNSAID);
    reply.points = value.points.value_or(GRIDLAW_UNSAID);
    return value.accepted ? write_answer(*value.accepted, reply) : GRIDLAW_OK;
  } else if constexpr (std::is_same_v<Value, Preview>) {
    reply.has_shows = value.shows.has_value();
    if (value.shows) write_board(*value.shows, reply.shows);
    return write_answer(value.accepted, reply);
  } else {
    static_assert(std::is_same_v<Value, bool>, "return a bool, a Played, a Preview or nothing");
    return value ? GRIDLAW_YES : GRIDLAW_NO;
  }
}

template <class Call>
gridlaw_answer answer(gridlaw_reply* reply, Call call) noexcept {
  try {
    if constexpr (std::is_void_v<decltype(call())>) {
      call();
      return GRIDLAW_OK;
    } else {
      return write_answer(call(), *reply);
    }
  } catch (const Skipped&) {
    return GRIDLAW_SKIP;
  } catch (const std::exception& error) {
    std::snprintf(reply->error, sizeof reply->error, "%s", error.what());
  } catch (...) {
    std::snprintf(reply->error, sizeof reply->error, "something that is no std::exception");
  }
  return GRIDLAW_THREW;
}

template <class Adapter>
Adapter& as(void* game) {
  return *static_cast<Adapter*>(game);
}

}  // namespace detail

// A member function has no name but its own, so only a macro can say these once for every verb.
// NOLINTBEGIN(bugprone-macro-parentheses): `parameters` brings its own.
#define GRIDLAW_OFFER_(verb, parameters, result)            \
  if constexpr (requires { &Adapter::verb; }) {             \
    plugin.verb = [] parameters {                           \
      Adapter& adapter = detail::as<Adapter>(game);         \
      return detail::answer(reply, [&] { return result; }); \
    };                                                      \
  }
// NOLINTEND(bugprone-macro-parentheses)
#define GRIDLAW_OFFER_PLAIN_(verb) \
  GRIDLAW_OFFER_(verb, (void* game, gridlaw_reply* reply), adapter.verb())
#define GRIDLAW_OFFER_MOVE_(verb)                                                        \
  GRIDLAW_OFFER_(verb, (void* game, gridlaw_shape shape, Cell at, gridlaw_reply* reply), \
                 adapter.verb(detail::shape_of(shape), at.row, at.col))

#define GRIDLAW_REFUSE_(slip, meant)                                  \
  static_assert(                                                      \
      requires { &Adapter::meant; } || !requires { &Adapter::slip; }, \
      "did you mean " #meant "() for " #slip "()? Make a helper of your own private")

namespace detail {

template <class Adapter>
concept Deals =
    requires(Adapter adapter, std::int32_t seed, Rules rules) { adapter.new_game(seed, rules); };

template <class Adapter>
void offer_dealt_games(gridlaw_plugin& plugin) {
  GRIDLAW_OFFER_(new_game, (void* game, Rules rules, std::int32_t seed, gridlaw_reply* reply),
                 void(adapter.new_game(seed, rules)))
  GRIDLAW_OFFER_(act, (void* game, const char* name, std::int32_t seed, gridlaw_reply* reply),
                 void(adapter.act(std::string_view(name), seed)))
  GRIDLAW_OFFER_(hint, (void* game, gridlaw_cell_list* shape, Cell* at, gridlaw_reply* reply),
                 write_hint(adapter.hint(), *shape, *at))
  GRIDLAW_OFFER_PLAIN_(reopen)
  GRIDLAW_OFFER_MOVE_(hurry)
  if constexpr (requires { &Adapter::score; }) {
    plugin.score = [](void* game) noexcept -> std::int64_t { return as<Adapter>(game).score(); };
  }
  if constexpr (requires { &Adapter::lasting; }) {
    plugin.lasting = [](void* game, gridlaw_board* cells) noexcept {
      write_board(as<Adapter>(game).lasting(), *cells);
    };
  }
}

template <class Adapter>
const char* broken_invariant(void* game) noexcept {
  static std::string kept;
  for (auto& [name, holds] : as<Adapter>(game).invariants()) {
    if (!holds) return (kept = std::move(name)).c_str();
  }
  return nullptr;
}

}  // namespace detail

/// The adapter as the table that a plug-in exports. An exception from its constructor, or from a
/// function that only reads the game back, ends the process with its message.
template <class Adapter>
gridlaw_plugin table(const Declaration& declared) {
  GRIDLAW_REFUSE_(move, play);
  GRIDLAW_REFUSE_(make_move, play);
  GRIDLAW_REFUSE_(place_piece, play);
  GRIDLAW_REFUSE_(can_place, can);
  GRIDLAW_REFUSE_(game_over, over);
  GRIDLAW_REFUSE_(is_over, over);
  static_assert(requires { &Adapter::board; }, "an adapter needs board()");
  static_assert(
      requires { &Adapter::load; } || detail::Deals<Adapter>,
      "an adapter needs load() or new_game()");
  static_assert(
      requires { &Adapter::can; } || requires { &Adapter::play; },
      "an adapter needs can() or play()");
  gridlaw_plugin plugin{};
  plugin.version = GRIDLAW_PLUGIN_VERSION;
  plugin.size = sizeof plugin;
  plugin.name = declared.name;
  plugin.rules = declared.rules;
  plugin.scoring = declared.scoring;
  if (!declared.validates) plugin.flags |= GRIDLAW_TRUSTS_MOVES;
  if (declared.over_after_play) plugin.flags |= GRIDLAW_OVER_AFTER_PLAY;
  if (declared.needs_tray) plugin.flags |= GRIDLAW_NEEDS_TRAY;
  plugin.declares = declared.declares;

  // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new)
  plugin.create = []() noexcept -> void* { return new Adapter(); };
  plugin.destroy = [](void* game) noexcept { delete static_cast<Adapter*>(game); };
  GRIDLAW_OFFER_(load, (void* game, Rules rules, const gridlaw_board* board, gridlaw_reply* reply),
                 adapter.load(detail::matrix_of(*board), rules))
  plugin.board = [](void* game, gridlaw_board* board) noexcept {
    detail::write_board(detail::as<Adapter>(game).board(), *board);
  };
  GRIDLAW_OFFER_MOVE_(can)
  GRIDLAW_OFFER_MOVE_(play)
  GRIDLAW_OFFER_MOVE_(place)
  GRIDLAW_OFFER_MOVE_(hover)
  GRIDLAW_OFFER_PLAIN_(clear)
  GRIDLAW_OFFER_PLAIN_(drop)
  GRIDLAW_OFFER_PLAIN_(over)
  GRIDLAW_OFFER_PLAIN_(solve)
  GRIDLAW_OFFER_PLAIN_(undo)
  GRIDLAW_OFFER_(moves, (void* game, gridlaw_shape shape, gridlaw_reply* reply),
                 detail::write_cells(adapter.moves(detail::shape_of(shape)), reply->anchors))
  GRIDLAW_OFFER_(tray, (void* game, const gridlaw_shape* all, size_t count, gridlaw_reply* reply),
                 void(adapter.tray(detail::shapes_of(all, count))))
  GRIDLAW_OFFER_(perft, (void* game, const gridlaw_shape* all, size_t count, gridlaw_reply* reply),
                 void(reply->nodes = adapter.perft(detail::shapes_of(all, count))))
  if constexpr (requires { &Adapter::remaining; }) {
    plugin.remaining = [](void* game, gridlaw_shape_list* pieces) noexcept {
      detail::write_shapes(detail::as<Adapter>(game).remaining(), *pieces);
    };
  }
  if constexpr (requires { &Adapter::pieces; }) {
    plugin.pieces = [](void* game, Rules rules, gridlaw_shape_list* pieces) noexcept {
      detail::write_shapes(detail::as<Adapter>(game).pieces(rules), *pieces);
    };
  }
  if constexpr (requires(Adapter adapter) {
                  { adapter.invariants() } -> std::same_as<Invariants>;
                })
    plugin.broken = detail::broken_invariant<Adapter>;
  if constexpr (detail::Deals<Adapter>) detail::offer_dealt_games<Adapter>(plugin);
  return plugin;
}

#undef GRIDLAW_REFUSE_
#undef GRIDLAW_OFFER_
#undef GRIDLAW_OFFER_PLAIN_
#undef GRIDLAW_OFFER_MOVE_

}  // namespace gridlaw::plugin

/// Exports an adapter from a shared library. The fields of its Declaration follow, in their order.
#define GRIDLAW_PLUGIN(Adapter, ...)                                                      \
  extern "C" const gridlaw_plugin* gridlaw_plugin_entry() {                               \
    static const gridlaw_plugin table = ::gridlaw::plugin::table<Adapter>({__VA_ARGS__}); \
    return &table;                                                                        \
  }
