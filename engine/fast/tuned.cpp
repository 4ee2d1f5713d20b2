#include <gridlaw/fast/tuned.hpp>

#include <algorithm>
#include <initializer_list>
#include <optional>
#include <stdexcept>
#include <string>

#include <gridlaw/fast/general.hpp>

#include "kernel_code.hpp"

namespace gridlaw::fast {
namespace {

using detail::PieceTable;

constexpr int widest = 5;
constexpr int widest_chained = 3;

struct Entry {
  std::uint64_t cells = 0;
  std::uint64_t anchor_rows = 0;
  std::uint64_t last_anchor_col = 0;
  std::array<std::uint8_t, PieceTable::fields> stencil{};
};

/// Nothing for a shape that the tuned path cannot hold.
std::optional<Entry> prepare(const Shape& shape, int side) {
  const Piece piece(shape);
  const int height = static_cast<int>(piece.rows().size());
  const int width = piece.width();
  if (height == 0) return Entry{};
  if (piece.corner() != Cell{} || height > widest || width > widest) return std::nullopt;

  Entry entry;
  for (int row = 0; row < height; ++row)
    entry.cells |= std::uint64_t{piece.rows()[row]} << row * side;
  entry.anchor_rows = side - height + 1;
  entry.last_anchor_col = side - width;
  entry.stencil[PieceTable::anchor_cols] = side - width + 1;

  const auto shifts = std::span(entry.stencil).subspan<PieceTable::first_shift>();
  if (shape.size() <= shifts.size()) {
    // Spare shifts test the last cell again.
    for (std::size_t i = 0; i < shifts.size(); ++i) {
      const Cell offset = shape[std::min(i, shape.size() - 1)];
      shifts[i] = offset.row * side + offset.col;
    }
    return entry;
  }
  const bool solid = std::ssize(shape) == std::ptrdiff_t{height} * width;
  if (!solid || height > widest_chained || width > widest_chained) return std::nullopt;
  entry.stencil[PieceTable::chained] = 1;
  shifts[1] = 1;
  shifts[2] = width - 1;
  shifts[3] = side;
  shifts[4] = (height - 1) * side;
  return entry;
}

void enter(PieceTable& table, std::size_t id, const Entry& entry) {
  const std::uint64_t packed = entry.cells | entry.anchor_rows << 48 | entry.last_anchor_col << 56;
  table.footprint_cells[id] = entry.cells;
  table.footprint_limits[id] = entry.anchor_rows | entry.last_anchor_col << 32;
  table.packed_footprints[id] = packed;
  for (std::size_t slice = 0; slice < table.footprint_slices.size(); ++slice) {
    table.footprint_slices[slice][id] = static_cast<std::uint16_t>(packed >> 16 * slice);
  }
  for (std::size_t field = 0; field < entry.stencil.size(); ++field) {
    table.stencil_fields[field][id] = entry.stencil[field];
    table.packed_stencils[id] |= std::uint64_t{entry.stencil[field]} << 8 * field;
  }
}

/// The number of the first bit of a row.
template <int Side>
int start_of(int row) {
  return detail::Geometry<Side>::padding + row * Side;
}

void require_lengths(std::size_t boards, std::initializer_list<std::size_t> others) {
  for (const std::size_t length : others) {
    if (length != boards) {
      throw std::invalid_argument("a batch of " + std::to_string(boards) +
                                  " boards has a span of " + std::to_string(length));
    }
  }
}

template <int Side>
const detail::Loops<Side>& loops_of(const detail::KernelCode* code) {
  return std::get<detail::Loops<Side>>(code->loops);
}

}  // namespace

template <int Side>
PieceTable detail::prepare_pieces(std::span<const Shape> shapes) {
  if (shapes.size() > PieceTable::max_pieces) {
    throw std::invalid_argument(std::to_string(shapes.size()) + " shapes are over the limit of " +
                                std::to_string(PieceTable::max_pieces) + " for a tuned engine");
  }
  PieceTable table;
  for (std::size_t id = 0; id < shapes.size(); ++id) {
    const std::optional<Entry> entry = prepare(shapes[id], Side);
    if (!entry) {
      throw std::invalid_argument(
          "shape " + std::to_string(id) +
          " needs fast::Piece: a tuned shape has least row and column 0, and is at most five cells "
          "within 5x5 or a solid rectangle within 3x3");
    }
    enter(table, id, *entry);
    table.stencil_columns[id] =
        first_columns<Geometry<Side>, std::uint64_t>(entry->stencil[PieceTable::anchor_cols]);
  }
  return table;
}

template <int Side>
bool Tuned<Side>::holds(const Shape& shape) {
  return prepare(shape, Side).has_value();
}

template <int Side>
Tuned<Side>::Tuned(std::span<const Shape> shapes, Kernel kernel)
    : pieces_(detail::prepare_pieces<Side>(shapes)), kernel_(kernel) {}

template <int Side>
auto Tuned<Side>::pack(const Board& board) -> Bits {
  rules().require_fit(board);
  std::array<std::uint64_t, 2> words{};
  for (int row = 0; row < Side; ++row) {
    const int start = start_of<Side>(row);
    words[start / 64] |= std::uint64_t{board.row_bits(row)} << start % 64;
  }
  if constexpr (Side == 8) {
    return words[0];
  } else {
    return {words[0], words[1]};
  }
}

template <int Side>
Board Tuned<Side>::unpack(Bits bits) {
  std::array<std::uint64_t, 2> words{};
  if constexpr (Side == 8) {
    words = {bits, 0};
  } else {
    words = {bits.low, bits.high};
  }
  Board board(Side, Side);
  for (int row = 0; row < Side; ++row) {
    const int start = start_of<Side>(row);
    board.set_row_bits(row, static_cast<std::uint32_t>(words[start / 64] >> start % 64));
  }
  return board;
}

template <int Side>
void Tuned<Side>::can(std::span<const Bits> boards, std::span<const PieceId> pieces,
                      std::span<const Cell> anchors, std::span<std::uint8_t> legal) const {
  const std::size_t size = boards.size();
  require_lengths(size, {pieces.size(), anchors.size(), legal.size()});
  std::size_t i = loops_of<Side>(kernel_.code_)
                      .can(pieces_, {size, boards.data(), pieces.data(), anchors.data(), nullptr,
                                     legal.data()});
  for (; i < size; ++i) legal[i] = can(boards[i], pieces[i], anchors[i]);
}

template <int Side>
void Tuned<Side>::anchors(std::span<const Bits> boards, std::span<const PieceId> pieces,
                          std::span<Bits> anchors) const {
  const std::size_t size = boards.size();
  require_lengths(size, {pieces.size(), anchors.size()});
  std::size_t i =
      loops_of<Side>(kernel_.code_)
          .anchors(pieces_, {size, boards.data(), pieces.data(), nullptr, anchors.data()});
  for (; i < size; ++i) anchors[i] = this->anchors(boards[i], pieces[i]);
}

template <int Side>
void Tuned<Side>::play(std::span<const Bits> boards, std::span<const PieceId> pieces,
                       std::span<const Cell> anchors, std::span<Bits> after,
                       std::span<std::uint8_t> legal, std::span<std::uint8_t> lines) const {
  const std::size_t size = boards.size();
  require_lengths(size, {pieces.size(), anchors.size(), after.size(), legal.size(),
                         lines.empty() ? size : lines.size()});
  const auto& loops = loops_of<Side>(kernel_.code_);
  std::size_t i = (lines.empty() ? loops.play : loops.play_counting_lines)(
      pieces_, {size, boards.data(), pieces.data(), anchors.data(), after.data(), legal.data(),
                lines.data()});
  for (; i < size; ++i) {
    Outcome outcome = play(boards[i], pieces[i], anchors[i]);
    after[i] = outcome.board;
    legal[i] = outcome.legal;
    if (!lines.empty()) lines[i] = outcome.lines;
  }
}

template <int Side>
std::uint64_t Tuned<Side>::perft(Bits board, std::span<const PieceId> pieces) const {
  if (pieces.empty()) return 1;
  if (pieces.size() <= detail::last_plies) {
    return loops_of<Side>(kernel_.code_).perft(pieces_, board, pieces);
  }
  const Board moves = unpack(anchors(board, pieces.front()));
  std::uint64_t nodes = 0;
  for (int row = 0; row < Side; ++row) {
    for (int col = 0; col < Side; ++col) {
      if (!moves.occupied(row, col)) continue;
      nodes += perft(play(board, pieces.front(), {row, col}).board, pieces.subspan(1));
    }
  }
  return nodes;
}

template PieceTable detail::prepare_pieces<8>(std::span<const Shape>);
template PieceTable detail::prepare_pieces<9>(std::span<const Shape>);
template PieceTable detail::prepare_pieces<10>(std::span<const Shape>);

template class Tuned<8>;
template class Tuned<9>;
template class Tuned<10>;

}  // namespace gridlaw::fast
