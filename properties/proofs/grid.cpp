#include "grid.hpp"

#include <cstdint>
#include <utility>

#include "word.hpp"

namespace gridlaw::proofs {
namespace {

/// Whether coordinate + offset is `target`, without wrapping.
z3::expr reaches(const z3::expr& coordinate, std::int32_t offset, int target) {
  const std::int64_t needed = std::int64_t{target} - offset;
  if (!std::in_range<std::int32_t>(needed)) return context().bool_val(false);
  return coordinate == static_cast<std::int32_t>(needed);
}

z3::expr lands(const Anchor& anchor, Cell offset, int row, int col) {
  return reaches(anchor.row, offset.row, row) && reaches(anchor.col, offset.col, col);
}

}  // namespace

Anchor Anchor::any() { return {context().bv_const("row", 32), context().bv_const("col", 32)}; }

Anchor Anchor::of(Cell cell) {
  return {context().bv_val(cell.row, 32), context().bv_val(cell.col, 32)};
}

Cell Anchor::in(const z3::model& model) const {
  return {static_cast<std::int32_t>(model.eval(row, true).get_numeral_uint()),
          static_cast<std::int32_t>(model.eval(col, true).get_numeral_uint())};
}

template <class Formula>
Grid::Grid(const Rules& rules, const Formula& formula_of_cell) : rules_(rules) {
  for (int row = 0; row < rules.rows(); ++row) {
    for (int col = 0; col < rules.cols(); ++col) cells_.push_back(formula_of_cell(row, col));
  }
}

Grid Grid::any(const Rules& rules, const std::string& name) {
  return {rules, [&](int row, int col) {
            return context().bool_const((name + std::to_string(row * rules.cols() + col)).c_str());
          }};
}

Grid Grid::of(const Rules& rules, const Board& board) {
  return {rules, [&](int row, int col) { return context().bool_val(board.occupied(row, col)); }};
}

z3::expr Grid::allows(const Shape& shape, const Anchor& anchor) const {
  z3::expr_vector offsets(context());
  for (const Cell offset : shape) {
    z3::expr_vector on_an_empty_cell(context());
    for (int row = 0; row < rules_.rows(); ++row) {
      for (int col = 0; col < rules_.cols(); ++col) {
        on_an_empty_cell.push_back(lands(anchor, offset, row, col) && !occupied(row, col));
      }
    }
    offsets.push_back(z3::mk_or(on_an_empty_cell));
  }
  return z3::mk_and(offsets);
}

Grid Grid::placed(const Shape& shape, const Anchor& anchor) const {
  return {rules_, [&](int row, int col) {
            z3::expr cell = occupied(row, col);
            for (const Cell offset : shape) cell = cell || lands(anchor, offset, row, col);
            return cell;
          }};
}

z3::expr Grid::is_clear_of(const Grid& other) const {
  z3::expr_vector shared(context());
  for (std::size_t i = 0; i < cells_.size(); ++i) shared.push_back(cells_[i] && other.cells_[i]);
  return !z3::mk_or(shared);
}

Grid Grid::with(const Grid& other) const {
  return {rules_, [&](int row, int col) { return occupied(row, col) || other.occupied(row, col); }};
}

z3::expr Grid::all_occupied(int top, int left, int rows, int cols) const {
  z3::expr_vector cells(context());
  for (int row = top; row < top + rows; ++row) {
    for (int col = left; col < left + cols; ++col) cells.push_back(occupied(row, col));
  }
  return z3::mk_and(cells);
}

Grid Grid::cleared() const {
  return {rules_, [&](int row, int col) {
            z3::expr in_a_line =
                all_occupied(row, 0, 1, rules_.cols()) || all_occupied(0, col, rules_.rows(), 1);
            if (rules_.boxes()) {
              in_a_line = in_a_line || all_occupied(row - row % box_side, col - col % box_side,
                                                    box_side, box_side);
            }
            return occupied(row, col) && !in_a_line;
          }};
}

std::vector<Grid::Line> Grid::lines() const {
  std::vector<Line> all;
  const auto tile = [&](int rows, int cols) {
    for (int top = 0; top < rules_.rows(); top += rows) {
      for (int left = 0; left < rules_.cols(); left += cols) {
        Board cells = rules_.empty_board();
        for (int i = 0; i < rows * cols; ++i) cells.set(top + i / cols, left + i % cols);
        all.push_back({cells, all_occupied(top, left, rows, cols)});
      }
    }
  };
  tile(1, rules_.cols());
  tile(rules_.rows(), 1);
  if (rules_.boxes()) tile(box_side, box_side);
  return all;
}

Grid Grid::anchors(const Shape& shape) const {
  const Board bounds = rules_.empty_board();
  return {rules_, [&](int row, int col) {
            z3::expr legal = context().bool_val(true);
            for (const Cell offset : shape) {
              if (!bounds.contains(row + offset.row, col + offset.col))
                return context().bool_val(false);
              legal = legal && !occupied(row + offset.row, col + offset.col);
            }
            return legal;
          }};
}

Board Grid::in(const z3::model& model) const {
  Board board = rules_.empty_board();
  for (int row = 0; row < rules_.rows(); ++row) {
    for (int col = 0; col < rules_.cols(); ++col) {
      board.set(row, col, model.eval(occupied(row, col), true).is_true());
    }
  }
  return board;
}

}  // namespace gridlaw::proofs
