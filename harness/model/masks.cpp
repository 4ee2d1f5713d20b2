#include "harness/model/masks.hpp"

#include <algorithm>
#include <utility>

#include "harness/support/interrupt.hpp"

namespace gridlaw::masks {
namespace {

constexpr std::uint32_t box_row = (1U << box_side) - 1;

/// Bit c is set if the shape fits with the corner of its bounding box at (top, c).
std::uint32_t free_corners(const Board& board, const RawShape& shape, int top) {
  std::uint32_t corners = board.full_row();
  for (const std::uint32_t mask : shape.row_masks()) {
    const std::uint32_t vacant = ~board.row_bits(top++) & board.full_row();
    for (std::uint32_t bits = mask; bits != 0; bits &= bits - 1)
      corners &= vacant >> std::countr_zero(bits);
    if (corners == 0) break;
  }
  return corners;
}

/// Calls `visit` with each legal anchor, until it returns true.
template <class Visit>
bool any_anchor(const Board& board, const RawShape& shape, Visit visit) {
  const int height = static_cast<int>(shape.row_masks().size());
  for (int top = 0; height > 0 && top + height <= board.rows(); ++top) {
    for (std::uint32_t bits = free_corners(board, shape, top); bits != 0; bits &= bits - 1) {
      const std::int64_t row = std::int64_t{top} - shape.least().row;
      const std::int64_t col = std::int64_t{std::countr_zero(bits)} - shape.least().col;
      if (!std::in_range<int>(row) || !std::in_range<int>(col)) continue;
      if (visit(Cell{static_cast<int>(row), static_cast<int>(col)})) return true;
    }
  }
  return false;
}

/// Each piece is the ways in which it may be held. `placed` has a bit for each that has been.
bool places_the_rest(const Rules& rules, const Board& board,
                     const std::vector<std::vector<RawShape>>& pieces, unsigned placed) {
  if (placed + 1 == 1U << pieces.size()) return true;
  if (std::popcount(placed) + 1 < std::ssize(pieces)) throw_if_interrupted();
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if ((placed >> i & 1U) != 0) continue;
    for (const RawShape& shape : pieces[i]) {
      const auto leads_on = [&](Cell anchor) {
        return places_the_rest(rules, after_move(rules, board, shape, anchor), pieces,
                               placed | 1U << i);
      };
      if (any_anchor(board, shape, leads_on)) return true;
    }
  }
  return false;
}

/// Whether these pieces have cells enough to complete any line.
bool could_clear(const Rules& rules, const Board& board, std::span<const RawShape> pieces) {
  std::size_t cells = 0;
  for (const RawShape& piece : pieces) cells += piece.size();
  return std::ranges::any_of(lines_through(rules, filled(rules)), [&](const Board& line) {
    return std::cmp_less_equal(without(line, board).count(), cells);
  });
}

}  // namespace

Board either(Board a, const Board& b) {
  for (int row = 0; row < a.rows(); ++row) a.set_row_bits(row, a.row_bits(row) | b.row_bits(row));
  return a;
}

Board both(Board a, const Board& b) {
  for (int row = 0; row < a.rows(); ++row) a.set_row_bits(row, a.row_bits(row) & b.row_bits(row));
  return a;
}

Board without(Board a, const Board& b) {
  for (int row = 0; row < a.rows(); ++row) a.set_row_bits(row, a.row_bits(row) & ~b.row_bits(row));
  return a;
}

bool is_empty(const Board& cells) {
  std::uint32_t any = 0;
  for (int row = 0; row < cells.rows(); ++row) any |= cells.row_bits(row);
  return any == 0;
}

bool is_subset(const Board& part, const Board& whole) {
  std::uint32_t outside = 0;
  for (int row = 0; row < part.rows(); ++row) outside |= part.row_bits(row) & ~whole.row_bits(row);
  return outside == 0;
}

Board filled(const Rules& rules) {
  Board board = rules.empty_board();
  for (int row = 0; row < board.rows(); ++row) board.set_row_bits(row, board.full_row());
  return board;
}

Board transposed(const Board& board) {
  Board turned(board.cols(), board.rows());
  for (int row = 0; row < board.rows(); ++row) {
    for (std::uint32_t bits = board.row_bits(row); bits != 0; bits &= bits - 1)
      turned.set(std::countr_zero(bits), row);
  }
  return turned;
}

Board mirrored(const Board& board) {
  Board turned(board.rows(), board.cols());
  for (int row = 0; row < board.rows(); ++row) {
    for (std::uint32_t bits = board.row_bits(row); bits != 0; bits &= bits - 1) {
      turned.set(row, board.cols() - 1 - std::countr_zero(bits));
    }
  }
  return turned;
}

Board rolled(const Board& board, Cell by) {
  Board moved(board.rows(), board.cols());
  for (int row = 0; row < board.rows(); ++row) {
    const std::uint64_t bits = std::uint64_t{board.row_bits(row)} << by.col;
    moved.set_row_bits((row + by.row) % board.rows(),
                       static_cast<std::uint32_t>(bits | bits >> board.cols()));
  }
  return moved;
}

Fit fit(const Board& board, const RawShape& shape, RawCell anchor) {
  if (!shape.integral() || !anchor.exact()) return Fit::non_integer;
  if (!shape.well_formed() || board.rows() == 0) return Fit::malformed;
  // Doubles hold these sums exactly.
  const double top = anchor.row + shape.least().row;
  const double left = anchor.col + shape.least().col;
  if (top < 0 || left < 0 || anchor.row + shape.most().row >= board.rows() ||
      anchor.col + shape.most().col >= board.cols()) {
    return Fit::off_board;
  }
  int row = static_cast<int>(top);
  std::uint32_t overlap = 0;
  for (const std::uint32_t mask : shape.row_masks())
    overlap |= board.row_bits(row++) & mask << static_cast<int>(left);
  return overlap == 0 ? Fit::legal : Fit::collision;
}

Board with_shape(Board board, const RawShape& shape, Cell anchor) {
  int row = anchor.row + shape.least().row;
  for (const std::uint32_t mask : shape.row_masks()) {
    board.set_row_bits(row, board.row_bits(row) | mask << (anchor.col + shape.least().col));
    ++row;
  }
  return board;
}

Lines complete_lines(const Rules& rules, const Board& board) {
  Lines lines{.cols = board.full_row(), .cells = board};
  const std::uint32_t full = board.full_row();
  for (int row = 0; row < board.rows(); ++row) lines.cols &= board.row_bits(row);
  for (int row = 0; row < board.rows(); ++row) {
    const bool complete = board.row_bits(row) == full;
    lines.rows |= static_cast<std::uint32_t>(complete) << row;
    lines.cells.set_row_bits(row, complete ? full : lines.cols);
  }
  for (int top = 0; rules.boxes() && top < board.rows(); top += box_side) {
    const std::uint32_t band =
        board.row_bits(top) & board.row_bits(top + 1) & board.row_bits(top + 2);
    for (int left = 0; left < board.cols(); left += box_side) {
      if ((band >> left & box_row) != box_row) continue;
      ++lines.boxes;
      for (int row = top; row < top + box_side; ++row) {
        lines.cells.set_row_bits(row, lines.cells.row_bits(row) | box_row << left);
      }
    }
  }
  if ((lines.rows | lines.cols) != 0)
    lines.count = std::popcount(lines.rows) + std::popcount(lines.cols);
  lines.count += lines.boxes;
  return lines;
}

std::vector<Board> lines_through(const Rules& rules, const Board& cells) {
  std::vector<Board> lines;
  lines.reserve(8);
  const Board empty = rules.empty_board();
  const auto add = [&](int top, int height, std::uint32_t bits) {
    Board& line = lines.emplace_back(empty);
    for (int row = top; row < top + height; ++row) line.set_row_bits(row, bits);
  };
  std::uint32_t cols = 0;
  for (int row = 0; row < cells.rows(); ++row) {
    if (cells.row_bits(row) != 0) add(row, 1, cells.full_row());
    cols |= cells.row_bits(row);
  }
  for (; cols != 0; cols &= cols - 1) add(0, cells.rows(), 1U << std::countr_zero(cols));
  for (int top = 0; rules.boxes() && top < cells.rows(); top += box_side) {
    const std::uint32_t band =
        cells.row_bits(top) | cells.row_bits(top + 1) | cells.row_bits(top + 2);
    for (int left = 0; left < cells.cols(); left += box_side) {
      if ((band >> left & box_row) != 0) add(top, box_side, box_row << left);
    }
  }
  return lines;
}

Board after_move(const Rules& rules, const Board& board, const RawShape& shape, Cell anchor) {
  const Board placed = with_shape(board, shape, anchor);
  return without(placed, complete_lines(rules, placed).cells);
}

bool clears(const Rules& rules, const Board& board, const RawShape& shape, Cell anchor) {
  const Board placed = with_shape(board, shape, anchor);
  if (rules.boxes()) return complete_lines(rules, placed).count > 0;
  std::uint32_t cols = placed.full_row();
  for (int row = 0; row < placed.rows(); ++row) {
    if (placed.row_bits(row) == placed.full_row()) return true;
    cols &= placed.row_bits(row);
  }
  return cols != 0;
}

std::vector<Cell> anchors(const Board& board, const RawShape& shape) {
  std::vector<Cell> all;
  any_anchor(board, shape, [&](Cell anchor) {
    if (all.empty()) all.reserve(32);
    all.push_back(anchor);
    return false;
  });
  return all;
}

bool has_room(const Board& board, const RawShape& shape) {
  return any_anchor(board, shape, [](Cell /*anchor*/) { return true; });
}

bool has_room(const Board& board, std::span<const RawShape> shapes) {
  return std::ranges::any_of(shapes, [&](const RawShape& shape) { return has_room(board, shape); });
}

int count_anchors(const Board& board, const RawShape& shape) {
  int count = 0;
  any_anchor(board, shape, [&](Cell /*anchor*/) {
    ++count;
    return false;
  });
  return count;
}

int count_anchors(const Board& board, std::span<const RawShape> shapes) {
  int count = 0;
  for (const RawShape& shape : shapes) count += count_anchors(board, shape);
  return count;
}

std::uint64_t perft(const Rules& rules, const Board& board, std::span<const RawShape> shapes) {
  if (shapes.empty()) return 1;
  if (shapes.size() == 1) return count_anchors(board, shapes.front());
  throw_if_interrupted();
  std::uint64_t nodes = 0;
  any_anchor(board, shapes.front(), [&](Cell anchor) {
    nodes += perft(rules, after_move(rules, board, shapes.front(), anchor), shapes.subspan(1));
    return false;
  });
  return nodes;
}

bool solvable(const Rules& rules, const Board& board, std::span<const RawShape> pieces,
              bool with_turns) {
  std::vector<std::vector<RawShape>> ways;
  for (const RawShape& piece : pieces) {
    ways.push_back(with_turns ? turns_of(piece) : std::vector{piece});
    // This spares a large board the trial of every place for the other pieces.
    if (has_room(board, ways.back())) continue;
    std::vector<RawShape> others(pieces.begin(), pieces.end());
    others.erase(others.begin() + std::ssize(ways) - 1);
    if (!could_clear(rules, board, others)) return false;
  }
  return places_the_rest(rules, board, ways, 0);
}

}  // namespace gridlaw::masks
