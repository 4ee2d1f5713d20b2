#include <gridlaw/reference.hpp>

#include <utility>

namespace gridlaw::reference {
namespace {

/// Bounds, then collision, for a shape known to be well-formed.
Verdict validate_cells(const Board& board, const Shape& shape, Cell anchor) {
  for (const Cell offset : shape) {
    // Summed in 64 bits, so that nothing wraps back onto the board.
    const std::int64_t row = std::int64_t{anchor.row} + offset.row;
    const std::int64_t col = std::int64_t{anchor.col} + offset.col;
    if (!board.contains(row, col)) return Verdict::out_of_bounds;
  }
  for (const Cell offset : shape) {
    if (board.occupied(anchor.row + offset.row, anchor.col + offset.col)) return Verdict::collision;
  }
  return Verdict::legal;
}

bool is_complete(const Board& board, const Line& line) {
  for (int row = 0; row < line.rows; ++row) {
    for (int col = 0; col < line.cols; ++col) {
      if (!board.occupied(line.corner.row + row, line.corner.col + col)) return false;
    }
  }
  return true;
}

}  // namespace

std::string_view to_text(Verdict verdict) {
  if (verdict == Verdict::malformed) return "malformed";
  if (verdict == Verdict::out_of_bounds) return "out of bounds";
  return verdict == Verdict::collision ? "collision" : "legal";
}

Verdict validate(const Board& board, const Shape& shape, Cell anchor) {
  if (board.rows() == 0 || !is_well_formed(shape)) return Verdict::malformed;
  return validate_cells(board, shape, anchor);
}

std::optional<Board> place(const Board& board, const Shape& shape, Cell anchor) {
  if (validate(board, shape, anchor) != Verdict::legal) return std::nullopt;
  Board placed = board;
  for (const Cell offset : shape) placed.set(anchor.row + offset.row, anchor.col + offset.col);
  return placed;
}

std::vector<Line> complete_lines(const Rules& rules, const Board& board) {
  rules.require_fit(board);
  std::vector<Line> complete;
  const auto tile = [&](Line::Kind kind, int rows, int cols) {
    for (int row = 0; row < board.rows(); row += rows) {
      for (int col = 0; col < board.cols(); col += cols) {
        const Line line{kind, {row, col}, rows, cols};
        if (is_complete(board, line)) complete.push_back(line);
      }
    }
  };
  tile(Line::Kind::row, 1, board.cols());
  tile(Line::Kind::column, board.rows(), 1);
  if (rules.boxes()) tile(Line::Kind::box, box_side, box_side);
  return complete;
}

Board clear(Board board, std::span<const Line> lines) {
  for (const Line& line : lines) {
    for (int row = 0; row < line.rows; ++row) {
      for (int col = 0; col < line.cols; ++col) {
        board.set(line.corner.row + row, line.corner.col + col, false);
      }
    }
  }
  return board;
}

std::optional<Outcome> play(const Rules& rules, const Board& board, const Shape& shape,
                            Cell anchor) {
  rules.require_fit(board);
  const std::optional<Board> placed = place(board, shape, anchor);
  if (!placed) return std::nullopt;
  const std::vector<Line> lines = complete_lines(rules, *placed);
  return Outcome{clear(*placed, lines), static_cast<int>(lines.size())};
}

std::vector<Cell> anchors(const Board& board, const Shape& shape) {
  std::vector<Cell> legal;
  if (!is_well_formed(shape)) return legal;
  // A legal move puts the first offset on some cell of the board, so these are all the candidates.
  const Cell first = shape.front();
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      const std::int64_t anchor_row = std::int64_t{row} - first.row;
      const std::int64_t anchor_col = std::int64_t{col} - first.col;
      if (!std::in_range<std::int32_t>(anchor_row)) continue;
      if (!std::in_range<std::int32_t>(anchor_col)) continue;
      const Cell anchor{static_cast<std::int32_t>(anchor_row),
                        static_cast<std::int32_t>(anchor_col)};
      if (validate_cells(board, shape, anchor) == Verdict::legal) legal.push_back(anchor);
    }
  }
  return legal;
}

std::uint64_t perft(const Rules& rules, const Board& board, std::span<const Shape> shapes) {
  rules.require_fit(board);
  if (shapes.empty()) return 1;
  std::uint64_t nodes = 0;
  for (const Cell anchor : anchors(board, shapes.front())) {
    nodes += perft(rules, play(rules, board, shapes.front(), anchor)->board, shapes.subspan(1));
  }
  return nodes;
}

}  // namespace gridlaw::reference
