// The rules of the tuned sizes, without a branch, over a geometry G and any kind of 64-bit word W:
// an integer for single calls, a vector for batches, a solver's bit-vector for the proofs.
//
// A compiler fixes a template's instruction set where it is defined, so this file has no guard and
// no namespace: detail.hpp includes it, and so does each vector kernel, inside its own namespace.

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
  W cells;        ///< At anchor (0, 0).
  W anchor_rows;  ///< How many rows, from 0, keep it on the board.
  W anchor_cols;
};

/// A piece, as finding its anchors needs it. Three shifts test three of its cells on the whole
/// board at once. The last two test two more cells or, if chained, two more copies of those three,
/// which is how a 3x3 square needs only five.
template <class W>
struct Stencil {
  W anchor_cols;
  W chained;  ///< 0 or 1.
  W shifts[5];
};

/// The complete lines of a board.
template <class G, class W>
struct Lines {
  Cells<G, W> cells;
  W columns;  ///< One bit for each complete column.
  W others;   ///< One bit for each complete row or box.
};

template <class G, class W>
struct Played {
  Cells<G, W> board;
  W legal;  ///< In the top bit.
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

template <class G, class W>
[[gnu::always_inline]] inline Cells<G, W> in_each_word(W word) {
  if constexpr (G::side == 8) {
    return word;
  } else {
    return {word, word};
  }
}

/// The cells of a piece anchored on the cell with this number.
template <class G, class W>
[[gnu::always_inline]] inline Cells<G, W> cover(W cells, W position) {
  if constexpr (G::side == 8) {
    return shift_left(cells, position);
  } else {
    const W size(G::low_size);
    const W starts_low = spread_top_bit(position - size);
    const W in_word = position - (size & ~starts_low);
    const W near = shift_left(cells, in_word);
    const W spilled = shift_right(cells, size - in_word);
    return {near & starts_low & W(G::low_cells), (spilled & starts_low) | (near & ~starts_low)};
  }
}

/// The top bit says whether the move is legal. `row` and `col` are the anchor's 32 bits, unsigned,
/// so that a negative one is large, and a subtraction in 64 bits compares without wrapping.
template <class G, class W>
[[gnu::always_inline]] inline W is_legal(Cells<G, W> board, const Footprint<W>& piece, W row,
                                         W col) {
  const W inside = (row - piece.anchor_rows) & (col - piece.anchor_cols);
  const W position = times<G::side>(row) + col;
  // The overlap never has the top bit, so subtracting one sets that only if there is none.
  if constexpr (G::side == 8) {
    return inside & ((shift_right(board, position) & piece.cells) - W(1));
  } else {
    const TwoWords<W> overlap = board & cover<G>(piece.cells, position);
    return inside & ((overlap.low | overlap.high) - W(1));
  }
}

/// The last cell of each complete row: adding one to the rest of a row carries into it.
template <class G, std::uint64_t FirstColumn, class W>
[[gnu::always_inline]] inline W row_ends(W word) {
  constexpr std::uint64_t last_column = FirstColumn << (G::side - 1);
  return ((word & W(last_column - FirstColumn)) + W(FirstColumn)) & word & W(last_column);
}

template <class G, class W>
[[gnu::always_inline]] inline W rows_ending_at(W ends) {
  return ends | (ends - shift_right<G::side - 1>(ends));
}

/// The cells that start a run of three, `Step` bits apart.
template <int Step, class W>
[[gnu::always_inline]] inline W runs_of_three(W word) {
  return word & shift_right<Step>(word) & shift_right<2 * Step>(word);
}

template <class G, class W>
[[gnu::always_inline]] inline Lines<G, W> complete_lines(Cells<G, W> board) {
  if constexpr (G::side == 8) {
    const W ends = row_ends<G, G::low_first_column>(board);
    W columns = board & rotate_right<32>(board);
    columns = columns & rotate_right<16>(columns);
    columns = columns & rotate_right<8>(columns);
    return {rows_ending_at<G>(ends) | columns, columns & W(G::first_row), ends};
  } else {
    const W low_ends = row_ends<G, G::low_first_column>(board.low);
    const W high_ends = row_ends<G, G::high_first_column>(board.high);
    const TwoWords<W> rows{rows_ending_at<G>(low_ends), rows_ending_at<G>(high_ends)};
    const W ends = low_ends | shift_right<1>(high_ends);
    if constexpr (G::side == 9) {
      // Each band of three rows is folded onto its first, which serves columns and boxes alike.
      constexpr std::uint64_t corners = every(3, 3);
      const W low = runs_of_three<9>(board.low);
      const W high = runs_of_three<9>(board.high);
      const W columns = low & shift_right<27>(low) & high & W(G::first_row);
      const W low_boxes = runs_of_three<1>(low) & W(corners * every(27, 2));
      const W high_boxes = runs_of_three<1>(high) & W(corners);
      const W low_tops = (shift_left<3>(low_boxes) - low_boxes) | columns | shift_left<27>(columns);
      const W high_tops = (shift_left<3>(high_boxes) - high_boxes) | columns;
      return {rows | TwoWords<W>{times<every(9, 3)>(low_tops), times<every(9, 3)>(high_tops)},
              columns, ends | low_boxes | shift_left<9>(high_boxes)};
    } else {
      const W both = board.low & board.high;
      const W three = runs_of_three<10>(both);
      const W columns = three & shift_right<20>(three) & W(G::first_row);
      return {rows | in_each_word<G>(times<G::low_first_column>(columns)), columns, ends};
    }
  }
}

template <class G, class W>
[[gnu::always_inline]] inline W count_lines(const Lines<G, W>& lines) {
  return count_bits(lines.columns) + count_bits(lines.others);
}

template <class G, class W>
[[gnu::always_inline]] inline Cells<G, W> cleared(Cells<G, W> board) {
  return board ^ complete_lines<G, W>(board).cells;
}

/// Places and clears. An illegal move gives the board back, and no lines.
template <class G, class W>
[[gnu::always_inline]] inline Played<G, W> play(Cells<G, W> board, const Footprint<W>& piece, W row,
                                                W col) {
  const W legal = is_legal<G>(board, piece, row, col);
  const Cells<G, W> added = cover<G>(piece.cells, times<G::side>(row) + col);
  const Lines<G, W> lines = complete_lines<G, W>(board | added);
  const W if_legal = spread_top_bit(legal);
  return {board ^ ((added ^ lines.cells) & in_each_word<G>(if_legal)), legal,
          count_lines(lines) & if_legal};
}

/// Moves each cell to the one whose number is less by `count`, which is below G::low_size.
/// Bits of the low word beyond its cells are left for the caller to mask.
template <class G, class W>
[[gnu::always_inline]] inline Cells<G, W> shift_back(Cells<G, W> cells, W count) {
  if constexpr (G::side == 8) {
    return shift_right(cells, count);
  } else {
    return {shift_right(cells.low, count) | shift_left(cells.high, W(G::low_size) - count),
            shift_right(cells.high, count)};
  }
}

template <class G, class W>
[[gnu::always_inline]] inline Cells<G, W> empty_cells(Cells<G, W> board) {
  if constexpr (G::side == 8) {
    return ~board;
  } else {
    return {~board.low & W(G::low_cells), ~board.high & W(G::high_cells)};
  }
}

/// Every legal anchor. Shifts bring in cells that are not empty, which guards the bottom edge; the
/// right edge needs a mask, as one row runs on into the next.
template <class G, class W>
[[gnu::always_inline]] inline Cells<G, W> anchors(Cells<G, W> board, const Stencil<W>& piece) {
  const Cells<G, W> empty = empty_cells<G, W>(board);
  const Cells<G, W> three = shift_back<G>(empty, piece.shifts[0]) &
                            shift_back<G>(empty, piece.shifts[1]) &
                            shift_back<G>(empty, piece.shifts[2]);
  // A chained piece's first shift is zero, so there `three` is a subset of `empty`.
  const Cells<G, W> source = empty & (three | in_each_word<G>(piece.chained - W(1)));
  const W first_column(G::low_first_column);
  const W columns = shift_left(first_column, piece.anchor_cols) - first_column;
  return three & shift_back<G>(source, piece.shifts[3]) & shift_back<G>(source, piece.shifts[4]) &
         in_each_word<G>(columns);
}
