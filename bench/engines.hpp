#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <gridlaw/fast.hpp>
#include <gridlaw/fast/prepared_move.hpp>
#include <gridlaw/reference.hpp>

// The engines that answer one question at a time, behind the calls that measure.hpp times.
// Each keeps boards and anchors in its own form; pack() and the unpacks are never timed.
namespace gridlaw::bench {

/// What a careful programmer writes first: loops over a 2D array of known size, with early exits
/// and no allocation. It trusts its shapes, and its anchors not to overflow.
template <int Side>
class Baseline {
 public:
  using State = std::array<std::array<bool, Side>, Side>;
  using Moves = State;

  Baseline(const Rules& /*rules*/, const std::vector<Shape>& shapes) : shapes_(shapes) {}

  static State pack(const Board& board) {
    State grid{};
    for (int row = 0; row < Side; ++row) {
      for (int col = 0; col < Side; ++col) grid[row][col] = board.occupied(row, col);
    }
    return grid;
  }

  static Board unpack(const State& grid) {
    Board board(Side, Side);
    for (int row = 0; row < Side; ++row) {
      for (int col = 0; col < Side; ++col) board.set(row, col, grid[row][col]);
    }
    return board;
  }

  bool can(const State& grid, std::uint8_t piece, Cell anchor) const {
    for (const Cell offset : shapes_[piece]) {
      const int row = anchor.row + offset.row;
      const int col = anchor.col + offset.col;
      if (row < 0 || row >= Side || col < 0 || col >= Side || grid[row][col]) return false;
    }
    return true;
  }

  Moves anchors(const State& grid, std::uint8_t piece) const {
    Moves legal;
    for (int row = 0; row < Side; ++row) {
      for (int col = 0; col < Side; ++col) legal[row][col] = can(grid, piece, {row, col});
    }
    return legal;
  }

  bool play(const State& grid, std::uint8_t piece, Cell anchor, State& after) const {
    after = grid;
    if (!can(grid, piece, anchor)) return false;
    for (const Cell offset : shapes_[piece]) {
      after[anchor.row + offset.row][anchor.col + offset.col] = true;
    }
    clear(after);
    return true;
  }

  std::uint64_t perft(const State& grid, std::span<const std::uint8_t> pieces) const {
    std::uint64_t nodes = 0;
    for (int row = 0; row < Side; ++row) {
      for (int col = 0; col < Side; ++col) {
        if (!can(grid, pieces.front(), {row, col})) continue;
        if (pieces.size() == 1) {
          ++nodes;
        } else if (State after; play(grid, pieces.front(), {row, col}, after)) {
          nodes += perft(after, pieces.subspan(1));
        }
      }
    }
    return nodes;
  }

 private:
  /// An early exit here would be mispredicted so often that it would cost more than it saved.
  static bool is_full(const State& grid, int top, int left, int rows, int cols) {
    bool full = true;
    for (int row = top; row < top + rows; ++row) {
      for (int col = left; col < left + cols; ++col) full &= grid[row][col];
    }
    return full;
  }

  static void empty(State& grid, int top, int left, int rows, int cols) {
    for (int row = top; row < top + rows; ++row) {
      for (int col = left; col < left + cols; ++col) grid[row][col] = false;
    }
  }

  static void clear(State& grid) {
    const State placed = grid;
    for (int i = 0; i < Side; ++i) {
      if (is_full(placed, i, 0, 1, Side)) empty(grid, i, 0, 1, Side);
      if (is_full(placed, 0, i, Side, 1)) empty(grid, 0, i, Side, 1);
      if constexpr (Side == 9) {
        if (is_full(placed, i / 3 * 3, i % 3 * 3, 3, 3)) empty(grid, i / 3 * 3, i % 3 * 3, 3, 3);
      }
    }
  }

  std::vector<Shape> shapes_;
};

class Reference {
 public:
  using State = Board;
  using Moves = std::vector<Cell>;

  Reference(const Rules& rules, const std::vector<Shape>& shapes)
      : rules_(rules), shapes_(shapes) {}

  static Board pack(const Board& board) { return board; }
  static Board unpack(const Board& board) { return board; }

  Board unpack(const Moves& moves) const {
    Board board = rules_.empty_board();
    for (const Cell anchor : moves) board.set(anchor.row, anchor.col);
    return board;
  }

  bool can(const Board& board, std::uint8_t piece, Cell anchor) const {
    return reference::validate(board, shapes_[piece], anchor) == reference::Verdict::legal;
  }

  Moves anchors(const Board& board, std::uint8_t piece) const {
    return reference::anchors(board, shapes_[piece]);
  }

  bool play(const Board& board, std::uint8_t piece, Cell anchor, Board& after) const {
    const auto outcome = reference::play(rules_, board, shapes_[piece], anchor);
    after = outcome ? outcome->board : board;
    return outcome.has_value();
  }

  std::uint64_t perft(const Board& board, std::span<const std::uint8_t> pieces) const {
    std::vector<Shape> shapes;
    for (const std::uint8_t piece : pieces) shapes.push_back(shapes_[piece]);
    return reference::perft(rules_, board, shapes);
  }

 private:
  Rules rules_;
  std::vector<Shape> shapes_;
};

/// The fast engine's row masks. Unless `Prepared`, each call starts from the raw offsets.
template <bool Prepared>
class General {
 public:
  using State = Board;
  using Moves = Board;

  General(const Rules& rules, const std::vector<Shape>& shapes)
      : rules_(rules), shapes_(shapes), pieces_(shapes.begin(), shapes.end()) {}

  static Board pack(const Board& board) { return board; }
  static Board unpack(const Board& board) { return board; }

  bool can(const Board& board, std::uint8_t piece, Cell anchor) const {
    return fast::can(board, prepared(piece), anchor);
  }

  Board anchors(const Board& board, std::uint8_t piece) const {
    return fast::anchors(board, prepared(piece));
  }

  bool play(const Board& board, std::uint8_t piece, Cell anchor, Board& after) const {
    after = board;
    return fast::play(rules_, after, prepared(piece), anchor).has_value();
  }

  std::uint64_t perft(const Board& board, std::span<const std::uint8_t> pieces) const {
    std::vector<fast::Piece> in_order;
    for (const std::uint8_t piece : pieces) in_order.push_back(prepared(piece));
    return fast::perft(rules_, board, in_order);
  }

 private:
  decltype(auto) prepared(std::uint8_t piece) const {
    if constexpr (Prepared) {
      return pieces_[piece];
    } else {
      return fast::Piece(shapes_[piece]);
    }
  }

  Rules rules_;
  std::vector<Shape> shapes_;
  std::vector<fast::Piece> pieces_;
};

/// The fast engine's bitboards, one call at a time.
template <int Side>
class Scalar : public fast::Tuned<Side> {
 public:
  using State = typename fast::Tuned<Side>::Bits;
  using Moves = State;

  Scalar(const Rules& /*rules*/, const std::vector<Shape>& shapes,
         fast::Kernel kernel = fast::Kernel::named("scalar"))
      : fast::Tuned<Side>(shapes, kernel) {}

  bool play(State board, std::uint8_t piece, Cell anchor, State& after) const {
    auto outcome = fast::Tuned<Side>::play(board, piece, anchor);
    after = outcome.board;
    return outcome.legal;
  }
};

/// The same, a whole workload to a call.
template <int Side>
class Batch : public fast::Tuned<Side> {
 public:
  using State = typename fast::Tuned<Side>::Bits;
  using Moves = State;
  static constexpr bool takes_batches = true;

  Batch(const Rules& /*rules*/, const std::vector<Shape>& shapes, fast::Kernel kernel)
      : fast::Tuned<Side>(shapes, kernel) {}
};

/// The bitboards again, with each move prepared before it is timed.
template <int Side>
class Prepared : public Scalar<Side> {
 public:
  using Scalar<Side>::Scalar;
  using Move = fast::PreparedMove<Side>;

  Move prepare(std::uint8_t piece, Cell anchor) const {
    return Move::of(*this, piece, anchor).value();
  }

  static bool can(typename Move::Bits board, Move move) { return move.fits(board); }
};

/// The quickest way known to public 8x8 engines: a move is an index into a table of masks.
class MaskTable {
  using Tuned = fast::Tuned<8>;
  static constexpr int cells = 64;

 public:
  using State = std::uint64_t;
  using Move = std::uint16_t;

  MaskTable(const Rules& rules, const std::vector<Shape>& shapes) {
    for (std::size_t piece = 0; piece < shapes.size(); ++piece) {
      for (const Cell anchor : reference::anchors(rules.empty_board(), shapes[piece])) {
        masks_.at(prepare(piece, anchor)) =
            pack(*reference::place(rules.empty_board(), shapes[piece], anchor));
      }
    }
  }

  static State pack(const Board& board) { return Tuned::pack(board); }

  static Move prepare(std::uint8_t piece, Cell anchor) {
    return piece * cells + anchor.row * 8 + anchor.col;
  }

  bool can(State board, Move move) const { return (board & masks_[move]) == 0; }

 private:
  std::array<std::uint64_t, Tuned::max_pieces * cells> masks_{};
};

}  // namespace gridlaw::bench
