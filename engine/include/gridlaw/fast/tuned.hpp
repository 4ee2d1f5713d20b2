#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <gridlaw/board.hpp>
#include <gridlaw/fast/detail.hpp>
#include <gridlaw/fast/kernel.hpp>
#include <gridlaw/rules.hpp>
#include <gridlaw/shape.hpp>

namespace gridlaw::fast {

/// A shape's place in the list that an engine was made from. Any other value fits nowhere.
using PieceId = std::uint8_t;

/// The engine for 8x8 (Tuned<8>), 9x9-boxes (Tuned<9>) or 10x10 (Tuned<10>), with its pieces.
/// It holds no position, so threads can share one. No call allocates, unless to throw.
template <int Side>
class Tuned {
  using Geometry = detail::Geometry<Side>;

 public:
  /// A set of cells, row by row. For 8x8 it is a std::uint64_t with cell (r, c) at bit 8r + c.
  /// Otherwise it is a 128-bit number in two members, `low` and `high`, with that cell at bit
  /// 10 + 9r + c or 14 + 10r + c. Other bits must be zero.
  using Bits = detail::Cells<Geometry, std::uint64_t>;

  struct Outcome {
    Bits board;  ///< Unchanged by an illegal move.
    bool legal;
    int lines;
  };

  static constexpr std::size_t max_pieces = detail::PieceTable::max_pieces;

  static Rules rules() { return {Side, Side, Side == 9}; }

  /// Whether the shape has least row and column 0, and is either at most five cells within 5x5 or
  /// a solid rectangle within 3x3. Shapes that fit nowhere, as malformed ones, are held too.
  static bool holds(const Shape& shape);

  /// Throws std::invalid_argument for more than max_pieces shapes, or one that it does not hold.
  explicit Tuned(std::span<const Shape> shapes, Kernel kernel = Kernel::best());

  /// Throws std::invalid_argument for a board of another size.
  static Bits pack(const Board& board);
  static Board unpack(Bits bits);

  bool can(Bits board, PieceId piece, Cell anchor) const {
    return attempt(board, piece, anchor).obstacles == 0;
  }

  /// Every legal anchor.
  Bits anchors(Bits board, PieceId piece) const {
    return detail::anchors<Geometry>(board, pieces_.stencil(piece));
  }

  /// Places and clears.
  Outcome play(Bits board, PieceId piece, Cell anchor) const {
    auto move = attempt(board, piece, anchor);
    auto played = detail::settle(move);
    return {played.board, move.obstacles == 0, static_cast<int>(played.lines)};
  }

  /// Places, and clears nothing.
  Outcome place(Bits board, PieceId piece, Cell anchor) const {
    auto move = attempt(board, piece, anchor);
    return {detail::if_zero(move.obstacles, move.placed, board), move.obstacles == 0, 0};
  }

  /// Empties the union of the complete lines.
  static Outcome clear(Bits board) {
    auto lines = detail::complete_lines<Geometry, std::uint64_t>(board);
    return {board ^ lines.cells, true, static_cast<int>(detail::count_bits(lines.marks))};
  }

  // Batches: element i of each output answers element i of the inputs. Any length and alignment
  // will do, but lengths that differ throw std::invalid_argument. An output may be `boards` itself,
  // and must not otherwise overlap another span.

  /// Sets `legal` to 1 or 0.
  void can(std::span<const Bits> boards, std::span<const PieceId> pieces,
           std::span<const Cell> anchors, std::span<std::uint8_t> legal) const;

  void anchors(std::span<const Bits> boards, std::span<const PieceId> pieces,
               std::span<Bits> anchors) const;

  /// Leave `lines` empty to save counting them.
  void play(std::span<const Bits> boards, std::span<const PieceId> pieces,
            std::span<const Cell> anchors, std::span<Bits> after, std::span<std::uint8_t> legal,
            std::span<std::uint8_t> lines = {}) const;

  /// How many sequences of anchors place all the pieces in this order, clearing after each.
  std::uint64_t perft(Bits board, std::span<const PieceId> pieces) const;

 private:
  [[gnu::always_inline]] auto attempt(Bits board, PieceId piece, Cell anchor) const {
    return detail::attempt<Geometry>(board, pieces_.footprint(piece), detail::as_word(anchor));
  }

  detail::PieceTable pieces_;
  Kernel kernel_;
};

extern template class Tuned<8>;
extern template class Tuned<9>;
extern template class Tuned<10>;

}  // namespace gridlaw::fast
