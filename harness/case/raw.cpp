#include "harness/case/raw.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include <gridlaw/notation.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

/// The board, if the text draws a rectangle that one can hold. Every reply passes through here.
std::optional<Board> read_rectangle(std::string_view text) {
  const std::size_t cols = std::min(text.find('/'), text.size());
  const std::size_t rows = (text.size() + 1) / (cols + 1);
  if (cols == 0 || cols > max_side || rows > max_side || rows * (cols + 1) != text.size() + 1) {
    return std::nullopt;
  }
  Board board(static_cast<int>(rows), static_cast<int>(cols));
  bool valid = true;
  for (int row = 0; row < board.rows(); ++row) {
    const std::size_t start = row * (cols + 1);
    std::uint32_t bits = 0;
    for (std::size_t col = 0; col < cols; ++col) {
      const char mark = text[start + col];
      bits |= static_cast<std::uint32_t>(mark == '#') << col;
      valid &= (mark == '#') != (mark == '.');
    }
    valid &= row == 0 || text[start - 1] == '/';
    board.set_row_bits(row, bits);
  }
  if (!valid) return std::nullopt;
  return board;
}

std::string redrawn(std::string drawing, char old, char mark) {
  std::ranges::replace(drawing, old, mark);
  return drawing;
}

}  // namespace

void append_coordinate(std::string& out, double value) {
  std::array<char, 32> digits;
  if (const auto whole = exact_cell(value, 0)) {
    out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), whole->row).ptr);
  } else if (std::isfinite(value)) {
    out.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
  } else {
    out += std::isnan(value) ? "NaN" : value < 0 ? "-Infinity" : "Infinity";
  }
}

std::string to_text(RawCell cell) {
  std::string text = "(";
  append_coordinate(text, cell.row);
  text += ", ";
  append_coordinate(text, cell.col);
  return text + ")";
}

RawShape::RawShape(const Shape& shape)
    : RawShape(std::vector<RawCell>(shape.begin(), shape.end())) {}

RawShape::RawShape(std::vector<RawCell> offsets) {
  if (offsets.empty()) return;
  const auto facts = std::make_shared<Facts>();
  facts_ = facts;
  facts->offsets = std::move(offsets);
  facts->text.clear();
  facts->cells.reserve(size());
  for (const RawCell offset : facts->offsets) {
    if (!facts->text.empty()) facts->text += ';';
    append_coordinate(facts->text, offset.row);
    facts->text += ',';
    append_coordinate(facts->text, offset.col);
    if (const auto cell = offset.exact()) facts->cells.push_back(*cell);
  }
  if (facts->cells.size() != size()) {
    facts->integral = false;
    facts->cells.clear();
    return;
  }

  // Sorting, where the reference compares pairs: the laws must not borrow its answer.
  Shape sorted = facts->cells;
  std::ranges::sort(sorted);
  facts->well_formed = std::ranges::adjacent_find(sorted) == sorted.end();
  const auto [left, right] = std::ranges::minmax(sorted, {}, &Cell::col);
  facts->least = {sorted.front().row, left.col};
  facts->most = {sorted.back().row, right.col};

  const std::int64_t height = std::int64_t{most().row} - least().row + 1;
  const std::int64_t width = std::int64_t{most().col} - least().col + 1;
  if (!facts->well_formed || height > max_side || width > max_side) return;
  facts->row_masks.resize(height);
  for (const Cell cell : sorted)
    facts->row_masks[cell.row - least().row] |= 1U << (cell.col - least().col);
}

bool RawShape::same_cells(const RawShape& other) const {
  if (facts_ == other.facts_) return true;
  if (size() != other.size() || most() != other.most()) return false;
  return row_masks().empty() ? std::ranges::is_permutation(offsets(), other.offsets())
                             : std::ranges::equal(row_masks(), other.row_masks());
}

const RawShape::Facts& RawShape::no_facts() {
  static const Facts none;
  return none;
}

std::vector<RawShape> turns_of(const RawShape& shape) {
  std::vector<RawShape> all{shape};
  while (!shape.row_masks().empty()) {
    const RawShape& last = all.back();
    Shape cells = last.cells();
    for (Cell& cell : cells) cell = {cell.col - last.least().col, last.most().row - cell.row};
    std::ranges::sort(cells);
    const RawShape turned(cells);
    if (turned.same_outline(shape)) break;
    all.push_back(turned);
  }
  return all;
}

RawBoard RawBoard::parse(std::string_view text) {
  if (const std::optional<Board> board = read_rectangle(text)) return *board;
  RawBoard raw;
  if (text == "-") return raw;
  if (const auto bad = text.find_first_not_of(".#*/"); bad != std::string_view::npos) {
    throw InputError("a board is drawn with '.' and '#', not " + excerpt(text.substr(bad, 1)));
  }
  raw.drawing_ = text;
  raw.board_ = read_rectangle(redrawn(raw.drawing_, '*', '#')).value_or(Board());
  return raw;
}

std::optional<Board> RawBoard::lasting() const {
  if (drawing_.empty() || !regular()) return std::nullopt;
  return read_rectangle(redrawn(redrawn(drawing_, '#', '.'), '*', '#'));
}

RawBoard RawBoard::with_lasting(const Board& cells) const {
  std::string drawing = text();
  for (const auto [row, col] : occupied_cells(cells)) {
    if (board_.contains(row, col) && board_.occupied(row, col))
      drawing[static_cast<std::size_t>(row) * (board_.cols() + 1) + col] = '*';
  }
  return parse(drawing);
}

std::string RawBoard::text() const {
  if (!drawing_.empty()) return drawing_;
  return regular() ? to_text(board_) : "-";
}

std::vector<std::string> RawBoard::rows() const {
  if (drawing_.empty()) return to_rows(board_);
  const std::vector<std::string_view> parts = split(drawing_, '/');
  return {parts.begin(), parts.end()};
}

}  // namespace gridlaw
