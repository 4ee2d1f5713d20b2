// The rules of the tuned sizes, without a branch, over a geometry G and any kind of 64-bit word W:
// an integer for single calls, a vector for batches, a solver's bit-vector for the proofs.
//
// A compiler fixes a template's instruction set where it is defined, so this file has no guard and
// no namespace: detail.hpp includes it, and so does each vector kernel, inside its own namespace.
//
// Local structs are not const, because GCC 12 keeps a const one in memory.

template <class W>
struct TwoWords {
  W low;
  W high;

  bool operator==(const TwoWords&) const = default;
};

/// One bit for each cell of a board.
template <class G, class W>
using Cells = std::conditional_t<G::side == 8, W, TwoWords<W>>;

/// A piece, as placing it needs it.
template <class W>
struct Footprint {
  W cells;  ///< Row by row from bit 0.
  /// In the low half, the first row that is too low for an anchor; in the high half, the last
  /// column that is not too far right.
  W limits;
};

/// A piece, as finding its anchors needs it. Three shifts test three of its cells on the whole
/// board at once. The last two test two more cells or, if chained, two more copies of those three,
/// which is how a 3x3 square needs only five.
template <class W>
struct Stencil {
  W columns;  ///< The cells of the low word from which the piece does not pass the right edge.
  W chained;  ///< 0 or 1.
  W shifts[5];
};

/// The complete lines of a board.
template <class G, class W>
struct Lines {
  Cells<G, W> cells;
  TwoWords<W> marks;  ///< One bit, somewhere, for each line.
};

/// A move written to a copy of the board, whether it is legal or not.
template <class G, class W>
struct Attempt {
  Cells<G, W> before;
  Cells<G, W> placed;
  W obstacles;  ///< Zero if the move is legal.
};

template <class G, class W>
struct Played {
  Cells<G, W> board;
  W lines;
};

template <class W>
[[gnu::always_inline]] inline TwoWords<W> operator&(TwoWords<W> a, TwoWords<W> b) {
  return {a.low & b.low, a.high & b.high};
}

template <class W>
[[gnu::always_inline]] inline TwoWords<W> operator|(TwoWords<W> a, TwoWords<W> b) {
  return {a.low | b.low, a.high | b.high};
}

template <class W>
[[gnu::always_inline]] inline TwoWords<W> operator^(TwoWords<W> a, TwoWords<W> b) {
  return {a.low ^ b.low, a.high ^ b.high};
}

template <class W>
[[gnu::always_inline]] inline W count_bits(TwoWords<W> cells) {
  return count_bits(cells.low) + count_bits(cells.high);
}

template <class W>
[[gnu::always_inline]] inline TwoWords<W> if_zero(W test, TwoWords<W> yes, TwoWords<W> no) {
  return {if_zero(test, yes.low, no.low), if_zero(test, yes.high, no.high)};
}

// An anchor is one word, `at`: the 32 bits of its row, and above them those of its column.

/// The number of the anchor's bit, if it is on the board; otherwise any value, and a kind of word
/// may overload this with a cheaper way. One product gives row * side + column.
template <class G, class W>
[[gnu::always_inline]] inline W position(W at) {
  return shift_right<32>(times<(std::uint64_t{G::side} << 32) + 1>(at)) + W(G::padding);
}

/// The cells that a move covers, if they are all on the board.
template <class G, class W>
[[gnu::always_inline]] inline Cells<G, W> cover(W cells, W at) {
  if constexpr (G::side == 8) {
    return shift_left(cells, position<G>(at));
  } else {
    const W low = shift_left_or_zero(cells, position<G>(at));
    return {low, rotate_left(cells, position<G>(at)) ^ low};
  }
}

/// Zero if, and only if, the move is legal.
template <class G, class W>
[[gnu::always_inline]] inline W obstacles(Cells<G, W> board, const Footprint<W>& piece, W at) {
  // Each half must be at least zero, and go below it when its limit is taken away. A row that does
  // so borrows one from the column, which is why that limit is inclusive.
  const W outside = and_not(W(every(32, 2) << 31), and_not(at - piece.limits, at));
  Cells<G, W> overlap = board & cover<G>(piece.cells, at);
  if constexpr (G::side == 8) {
    return outside | overlap;
  } else {
    return outside | overlap.low | overlap.high;
  }
}

/// Of the runs of `Length` bits from each bit of `Starts`, the last bit of those that are all ones:
/// adding one to the rest of such a run carries into it.
template <int Length, std::uint64_t Starts, class W>
[[gnu::always_inline]] inline W run_ends(W word) {
  constexpr std::uint64_t ends = Starts << (Length - 1);
  return ((word & W(ends - Starts)) + W(Starts)) & word & W(ends);
}

template <int Length, class W>
[[gnu::always_inline]] inline W runs_ending_at(W ends) {
  return ends | (ends - shift_right<Length - 1>(ends));
}

/// The cells that are occupied, with the two below them.
template <class G, class W>
[[gnu::always_inline]] inline W three_deep(W word) {
  return word & shift_right<G::side>(word) & shift_right<2 * G::side>(word);
}

template <class G, class W>
[[gnu::always_inline]] inline Lines<G, W> complete_lines(Cells<G, W> board) {
  constexpr int side = G::side;
  if constexpr (side == 8) {
    const W ends = run_ends<side, G::low_first_column>(board);
    W columns = board & rotate_right<32>(board);
    columns = columns & rotate_right<16>(columns);
    columns = columns & rotate_right<8>(columns);
    return {runs_ending_at<side>(ends) | columns, {ends, columns & W(G::first_row)}};
  } else {
    const W low_ends = run_ends<side, G::low_first_column>(board.low);
    const W high_ends = run_ends<side, G::high_first_column>(board.high);
    TwoWords<W> rows{runs_ending_at<side>(low_ends), runs_ending_at<side>(high_ends)};
    if constexpr (side == 9) {
      // Each band of three rows is folded onto its first, which serves columns and boxes alike.
      constexpr std::uint64_t low_bands = every(27, 2) << G::padding;
      const W low = three_deep<G>(board.low);
      const W high = three_deep<G>(board.high);
      const W columns =
          shift_right<G::padding>(low) & shift_right<G::padding + 27>(low) & high & W(G::first_row);
      const W low_boxes = run_ends<3, every(3, 3) * low_bands>(low);
      const W high_boxes = run_ends<3, every(3, 3)>(high);
      const W low_tops = runs_ending_at<3>(low_boxes) | times<low_bands>(columns);
      const W high_tops = runs_ending_at<3>(high_boxes) | columns;
      return {rows | TwoWords<W>{times<every(9, 3)>(low_tops), times<every(9, 3)>(high_tops)},
              {low_ends | shift_right<1>(low_boxes),
               columns | shift_left<side>(high_ends | shift_right<1>(high_boxes))}};
    } else {
      const W three = three_deep<G>(shift_right<G::padding>(board.low) & board.high);
      const W columns = three & shift_right<2 * side>(three) & W(G::first_row);
      const W high = times<G::high_first_column>(columns);
      return {rows | TwoWords<W>{shift_left<G::padding>(high), high},
              {low_ends, columns | shift_left<side>(high_ends)}};
    }
  }
}

template <class G, class W>
[[gnu::always_inline]] inline Cells<G, W> cleared(Cells<G, W> board) {
  return board ^ complete_lines<G, W>(board).cells;
}

template <class G, class W>
[[gnu::always_inline]] inline Attempt<G, W> attempt(Cells<G, W> board, const Footprint<W>& piece,
                                                    W at) {
  return {board, board | cover<G>(piece.cells, at), obstacles<G>(board, piece, at)};
}

/// Clears after a legal move. An illegal one gives the board back, and no lines.
template <class G, class W>
[[gnu::always_inline]] inline Played<G, W> settle(const Attempt<G, W>& move) {
  Lines<G, W> lines = complete_lines<G, W>(move.placed);
  return {if_zero(move.obstacles, move.placed ^ lines.cells, move.before),
          if_zero(move.obstacles, count_bits(lines.marks), W(0))};
}

/// Both words as one number. The count is below 64.
template <class W>
[[gnu::always_inline]] inline TwoWords<W> shift_right(TwoWords<W> cells, W count) {
  return {shift_right(cells.low, count) | shift_left(shift_left<1>(cells.high), count ^ W(63)),
          shift_right(cells.high, count)};
}

template <class W>
[[gnu::always_inline]] inline TwoWords<W> operator|(TwoWords<W> cells, W each) {
  return {cells.low | each, cells.high | each};
}

/// Where the piece lies wholly on set bits, taking each row to run on into the next.
template <class Bits, class W>
[[gnu::always_inline]] inline Bits matches(Bits empty, const Stencil<W>& piece) {
  Bits three = shift_right(empty, piece.shifts[0]) & shift_right(empty, piece.shifts[1]) &
               shift_right(empty, piece.shifts[2]);
  // A chained piece's first shift is zero, so there `three` is a subset of `empty`.
  Bits source = empty & (three | (piece.chained - W(1)));
  return three & shift_right(source, piece.shifts[3]) & shift_right(source, piece.shifts[4]);
}

/// The cells of the low word that are in the first `count` columns.
template <class G, class W>
[[gnu::always_inline]] inline W first_columns(W count) {
  return shift_left(W(G::low_first_column), count) - W(G::low_first_column);
}

/// Every legal anchor. Shifts bring in cells that are not empty, which guards the bottom edge; the
/// right edge needs a mask.
template <class G, class W>
[[gnu::always_inline]] inline Cells<G, W> anchors(Cells<G, W> board, const Stencil<W>& piece) {
  if constexpr (G::side == 8) {
    return matches(~board, piece) & piece.columns;
  } else {
    TwoWords<W> inside{piece.columns, shift_right<G::padding>(piece.columns)};
    TwoWords<W> empty{~board.low, board.high ^ W(G::high_cells)};
    if constexpr (G::side == 9) {
      // A piece lies within the first six rows or the last seven, and either fit in one word.
      constexpr int third_row = G::padding + 2 * G::side;
      const W last_seven =
          shift_right<third_row>(empty.low) | shift_left<64 - third_row>(empty.high);
      const W lower = matches(last_seven, piece);
      return inside & TwoWords<W>{matches(empty.low, piece) | shift_left<third_row>(lower),
                                  shift_right<64 - third_row>(lower)};
    } else {
      return inside & matches(empty, piece);
    }
  }
}
