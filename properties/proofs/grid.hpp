#pragma once

#include <z3++.h>

#include <string>
#include <vector>

#include <gridlaw/board.hpp>
#include <gridlaw/rules.hpp>
#include <gridlaw/shape.hpp>

// The rules, cell by cell, as formulas. They know nothing of bitboards.
namespace gridlaw::proofs {

/// An anchor whose coordinates are 32-bit formulas.
struct Anchor {
  z3::expr row;
  z3::expr col;

  static Anchor any();
  static Anchor of(Cell cell);

  Cell in(const z3::model& model) const;
};

/// A board with a formula for each cell: whether it is occupied.
class Grid {
 public:
  /// Stands for every board of these rules. Grids of different names are independent.
  static Grid any(const Rules& rules, const std::string& name);
  static Grid of(const Rules& rules, const Board& board);

  const Rules& rules() const { return rules_; }
  const z3::expr& occupied(int row, int col) const { return cells_[row * rules_.cols() + col]; }

  /// For a well-formed shape.
  z3::expr allows(const Shape& shape, const Anchor& anchor) const;

  Grid placed(const Shape& shape, const Anchor& anchor) const;
  Grid cleared() const;

  /// Whether no cell is occupied in both.
  z3::expr is_clear_of(const Grid& other) const;

  /// Occupied where either is.
  Grid with(const Grid& other) const;

  struct Line {
    Board cells;
    z3::expr complete;
  };

  /// Every row, column and box.
  std::vector<Line> lines() const;

  /// Marks the legal anchors that are on the board.
  Grid anchors(const Shape& shape) const;

  Board in(const z3::model& model) const;

 private:
  template <class Formula>
  Grid(const Rules& rules, const Formula& formula_of_cell);

  z3::expr all_occupied(int top, int left, int rows, int cols) const;

  Rules rules_;
  std::vector<z3::expr> cells_;
};

}  // namespace gridlaw::proofs
