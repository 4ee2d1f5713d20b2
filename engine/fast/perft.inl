// Breadth-first perft, included inside each kernel's namespace. The last ply is counted and never
// played, and each ply before it has one piece, so whole vectors of boards share a stencil.
//
// The kernel supplies Lanes, its kind of word, with lane_count, load_boards(), store_boards() and
// sum_of_lanes().

template <int Side>
class Perft {
  using G = detail::Geometry<Side>;
  using Bits = detail::Bits<Side>;

 public:
  static std::uint64_t run(const detail::PieceTable& table, Bits board,
                           std::span<const PieceId> pieces) {
    Bits moves = detail::anchors<G>(board, table.stencil(pieces.front()));
    if (pieces.size() == 1) return detail::count_bits(moves);
    return below(table, &board, &moves, 1, pieces);
  }

 private:
  static constexpr std::size_t capacity = 512;
  static constexpr std::size_t most_children = std::size_t{Side} * Side;

  /// The nodes below these boards, given where the first of the pieces goes on each.
  static std::uint64_t below(const detail::PieceTable& table, const Bits* boards, const Bits* moves,
                             std::size_t size, std::span<const PieceId> pieces) {
    const std::uint64_t cells = table.footprint_cells[pieces.front()];
    alignas(64) Bits children[capacity + lane_count];
    Bits* end = children;
    std::uint64_t nodes = 0;
    for (std::size_t i = 0; i < size; ++i) {
      end = expand(boards[i], moves[i], cells, end);
      auto filled = static_cast<std::size_t>(end - children);
      if (filled + most_children > capacity || i + 1 == size) {
        nodes += from_placed(table, children, filled, pieces.subspan(1));
        end = children;
      }
    }
    return nodes;
  }

  /// Writes the board with the piece on it, not yet cleared, for each of the moves.
  [[gnu::always_inline]] static Bits* expand(Bits board, Bits moves, std::uint64_t cells,
                                             Bits* out) {
    if constexpr (Side == 8) {
      for (; moves != 0; moves &= moves - 1) *out++ = board | cells << std::countr_zero(moves);
    } else {
      for (; moves.low != 0; moves.low &= moves.low - 1) {
        const int position = std::countr_zero(moves.low);
        *out++ = {board.low | cells << position, board.high | cells >> (64 - position)};
      }
      for (; moves.high != 0; moves.high &= moves.high - 1) {
        *out++ = {board.low, board.high | cells << std::countr_zero(moves.high)};
      }
    }
    return out;
  }

  /// The nodes from boards that are still to be cleared. There is room for a vector past the end.
  static std::uint64_t from_placed(const detail::PieceTable& table, Bits* boards, std::size_t size,
                                   std::span<const PieceId> pieces) {
    auto one = table.stencil(pieces.front());
    Stencil<Lanes> stencil{Lanes(one.columns),
                           Lanes(one.chained),
                           {Lanes(one.shifts[0]), Lanes(one.shifts[1]), Lanes(one.shifts[2]),
                            Lanes(one.shifts[3]), Lanes(one.shifts[4])}};
    // The last vector is filled up with empty boards, whose nodes are not counted.
    for (std::size_t lane = 0; lane < lane_count; ++lane) boards[size + lane] = Bits{};

    if (pieces.size() == 1) {
      Lanes nodes(0);
      std::size_t done = 0;
      for (; done < size; done += lane_count) {
        nodes =
            nodes + count_bits(anchors<G>(cleared<G, Lanes>(load_boards(boards + done)), stencil));
      }
      return sum_of_lanes(nodes) -
             (done - size) * detail::count_bits(detail::anchors<G>(Bits{}, one));
    }
    alignas(64) Bits moves[capacity + lane_count];
    for (std::size_t i = 0; i < size; i += lane_count) {
      auto board = cleared<G, Lanes>(load_boards(boards + i));
      store_boards(board, boards + i);
      store_boards(anchors<G>(board, stencil), moves + i);
    }
    return size == 0 ? 0 : below(table, boards, moves, size, pieces);
  }
};
