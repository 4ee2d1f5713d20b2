#include <algorithm>
#include <stdexcept>
#include <string>

#include <gridlaw/board.hpp>
#include <gridlaw/rules.hpp>
#include <gridlaw/shape.hpp>

namespace gridlaw {
namespace {

std::string size_text(int rows, int cols) {
  return std::to_string(rows) + "x" + std::to_string(cols);
}

void require_size(int rows, int cols) {
  if (rows < 1 || rows > max_side || cols < 1 || cols > max_side) {
    throw std::invalid_argument(size_text(rows, cols) + " is outside the limit of 1x1 to 32x32");
  }
}

}  // namespace

bool is_well_formed(const Shape& shape) {
  for (auto offset = shape.begin(); offset != shape.end(); ++offset) {
    if (std::find(shape.begin(), offset, *offset) != offset) return false;
  }
  return !shape.empty();
}

Board::Board(int rows, int cols) : rows_(rows), cols_(cols) { require_size(rows, cols); }

Rules::Rules(int rows, int cols, bool boxes) : rows_(rows), cols_(cols), boxes_(boxes) {
  require_size(rows, cols);
  if (boxes && (rows % box_side != 0 || cols % box_side != 0)) {
    throw std::invalid_argument("boxes need sides that are multiples of 3, not " +
                                size_text(rows, cols));
  }
}

std::string Rules::name() const { return size_text(rows_, cols_) + (boxes_ ? "-boxes" : ""); }

void Rules::require_fit(const Board& board) const {
  if (!fits(board)) {
    throw std::invalid_argument("the board is " + size_text(board.rows(), board.cols()) +
                                ", but the rules are " + name());
  }
}

}  // namespace gridlaw
