#pragma once

#include <cstdint>
#include <optional>

#include <gridlaw/fast/tuned.hpp>

namespace gridlaw::fast {

namespace detail {

/// As attempt(), for cells that are known to be on the board. Like logic.inl, it takes any kind of
/// word, so that the proofs run this code.
template <class G, class W>
[[gnu::always_inline]] inline Attempt<G, W> attempt_cells(Cells<G, W> board, Cells<G, W> cells) {
  Cells<G, W> overlap = board & cells;
  if constexpr (G::side == 8) {
    return {board, board | cells, overlap};
  } else {
    return {board, board | cells, overlap.low | overlap.high};
  }
}

}  // namespace detail

/// A piece at an anchor, with its bounds checked once, for a solver that tries the same moves on
/// many boards. It is the size of a board, and does not refer to the engine that it came from.
template <int Side>
class PreparedMove {
 public:
  using Bits = typename Tuned<Side>::Bits;

  /// Nothing for a move that is illegal even on the empty board.
  static std::optional<PreparedMove> of(const Tuned<Side>& engine, PieceId piece, Cell anchor) {
    const auto alone = engine.place(Bits{}, piece, anchor);
    if (!alone.legal) return std::nullopt;
    return PreparedMove(alone.board);
  }

  bool fits(Bits board) const { return attempt(board).obstacles == 0; }

  /// Places and clears.
  typename Tuned<Side>::Outcome play(Bits board) const {
    auto move = attempt(board);
    auto played = detail::settle(move);
    return {played.board, move.obstacles == 0, static_cast<int>(played.lines)};
  }

 private:
  explicit PreparedMove(Bits cells) : cells_(cells) {}

  [[gnu::always_inline]] auto attempt(Bits board) const {
    return detail::attempt_cells<detail::Geometry<Side>, std::uint64_t>(board, cells_);
  }

  Bits cells_;
};

}  // namespace gridlaw::fast
