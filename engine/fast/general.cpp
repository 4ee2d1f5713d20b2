#include <gridlaw/fast/general.hpp>

#include <algorithm>
#include <bit>
#include <limits>

namespace gridlaw::fast {
namespace {

using Row = std::uint32_t;

/// How many places, from 0, a piece's corner can take along one side of the board.
int places(int side, int extent, std::int32_t corner) {
  // An offset near the least integer would need an anchor beyond the greatest.
  const std::int64_t nameable = std::int64_t{std::numeric_limits<std::int32_t>::max()} + corner + 1;
  return static_cast<int>(std::clamp<std::int64_t>(side - extent + 1, 0, nameable));
}

void stamp(Board& board, const Piece& piece, int row, int col) {
  for (const Row mask : piece.rows()) {
    board.set_row_bits(row, board.row_bits(row) | mask << col);
    ++row;
  }
}

std::uint64_t count_nodes(const Rules& rules, const Board& board, std::span<const Piece> pieces) {
  const Board corners = anchors(board, pieces.front());
  if (pieces.size() == 1) return corners.count();
  std::uint64_t nodes = 0;
  for (int row = 0; row < board.rows(); ++row) {
    for (Row cols = corners.row_bits(row); cols != 0; cols &= cols - 1) {
      Board next = board;
      stamp(next, pieces.front(), row, std::countr_zero(cols));
      clear(rules, next);
      nodes += count_nodes(rules, next, pieces.subspan(1));
    }
  }
  return nodes;
}

}  // namespace

Piece::Piece(const Shape& shape) {
  if (shape.empty()) return;
  corner_ = shape.front();
  for (const Cell offset : shape) {
    corner_ = {std::min(corner_.row, offset.row), std::min(corner_.col, offset.col)};
  }
  std::size_t height = 0;
  Row columns = 0;
  for (const Cell offset : shape) {
    const std::int64_t row = std::int64_t{offset.row} - corner_.row;
    const std::int64_t col = std::int64_t{offset.col} - corner_.col;
    if (row >= max_side || col >= max_side) return;
    const Row cell = Row{1} << col;
    if ((rows_[row] & cell) != 0) return;
    rows_[row] |= cell;
    columns |= cell;
    height = std::max(height, static_cast<std::size_t>(row) + 1);
  }
  height_ = height;
  width_ = static_cast<int>(std::bit_width(columns));
}

bool can(const Board& board, const Piece& piece, Cell anchor) {
  const std::int64_t top = std::int64_t{anchor.row} + piece.corner().row;
  const std::int64_t left = std::int64_t{anchor.col} + piece.corner().col;
  if (piece.rows().empty() || top < 0 || left < 0) return false;
  if (top + std::ssize(piece.rows()) > board.rows() || left + piece.width() > board.cols()) {
    return false;
  }
  Row overlap = 0;
  int row = static_cast<int>(top);
  for (const Row mask : piece.rows()) overlap |= board.row_bits(row++) >> left & mask;
  return overlap == 0;
}

bool place(Board& board, const Piece& piece, Cell anchor) {
  if (!can(board, piece, anchor)) return false;
  stamp(board, piece, anchor.row + piece.corner().row, anchor.col + piece.corner().col);
  return true;
}

int clear(const Rules& rules, Board& board) {
  if (!rules.fits(board)) rules.require_fit(board);
  const Row full = board.full_row();
  Row columns = full;
  for (int row = 0; row < board.rows(); ++row) columns &= board.row_bits(row);
  int lines = columns == 0 ? 0 : std::popcount(columns);

  Row boxes = 0;
  for (int row = 0; row < board.rows(); ++row) {
    // A band's boxes are found before any of its rows is written.
    if (rules.boxes() && row % box_side == 0) {
      constexpr Row every_third_column = 0x09249249;
      const Row band = board.row_bits(row) & board.row_bits(row + 1) & board.row_bits(row + 2);
      const Row corners = band & band >> 1 & band >> 2 & every_third_column;
      boxes = corners * 0b111;
      lines += std::popcount(corners);
    }
    const bool complete = board.row_bits(row) == full;
    lines += complete ? 1 : 0;
    board.set_row_bits(row, complete ? 0 : board.row_bits(row) & ~(columns | boxes));
  }
  return lines;
}

std::optional<int> play(const Rules& rules, Board& board, const Piece& piece, Cell anchor) {
  if (!rules.fits(board)) rules.require_fit(board);
  if (!place(board, piece, anchor)) return std::nullopt;
  return clear(rules, board);
}

Board anchors(const Board& board, const Piece& piece) {
  if (board.rows() == 0) return board;
  Board corners(board.rows(), board.cols());
  const int height = static_cast<int>(piece.rows().size());
  if (height == 0) return corners;
  const int rows = places(board.rows(), height, piece.corner().row);
  const int cols = places(board.cols(), piece.width(), piece.corner().col);

  std::array<Row, max_side> blocked{};
  for (int down = 0; down < height; ++down) {
    for (Row cells = piece.rows()[down]; cells != 0; cells &= cells - 1) {
      const int across = std::countr_zero(cells);
      for (int row = 0; row < rows; ++row) blocked[row] |= board.row_bits(row + down) >> across;
    }
  }
  const auto inside = static_cast<Row>((std::uint64_t{1} << cols) - 1);
  for (int row = 0; row < rows; ++row) corners.set_row_bits(row, inside & ~blocked[row]);
  return corners;
}

std::uint64_t perft(const Rules& rules, const Board& board, std::span<const Piece> pieces) {
  rules.require_fit(board);
  return pieces.empty() ? 1 : count_nodes(rules, board, pieces);
}

}  // namespace gridlaw::fast
