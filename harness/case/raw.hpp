#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <gridlaw/board.hpp>
#include <gridlaw/shape.hpp>

// Cells, shapes and boards as they are said to an engine or by it, which may be malformed in ways
// that the engine's own values cannot be.
namespace gridlaw {

/// Coordinates that may be fractions, NaN or infinite.
struct RawCell {
  double row = 0;
  double col = 0;

  RawCell() = default;
  RawCell(double at_row, double at_col) : row(at_row), col(at_col) {}
  RawCell(Cell cell) : row(cell.row), col(cell.col) {}

  std::optional<Cell> exact() const { return exact_cell(row, col); }

  /// NaN equals NaN: this asks whether the same thing was said.
  friend bool operator==(const RawCell& a, const RawCell& b) {
    const auto same = [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); };
    return same(a.row, b.row) && same(a.col, b.col);
  }
};

/// "3", "-1", "1.5", "NaN", "Infinity".
void append_coordinate(std::string& out, double value);

/// "(3, -1)".
std::string to_text(RawCell cell);

/// Offsets in the order given, with what is often asked about them worked out once.
/// Immutable, and cheap to copy.
class RawShape {
 public:
  /// The empty shape.
  RawShape() = default;
  explicit RawShape(std::vector<RawCell> offsets);
  explicit RawShape(const Shape& shape);

  const std::vector<RawCell>& offsets() const { return facts().offsets; }
  std::size_t size() const { return offsets().size(); }

  /// Whether every coordinate is a 32-bit integer.
  bool integral() const { return facts().integral; }
  /// Integral, not empty, and with no offset repeated.
  bool well_formed() const { return facts().well_formed; }

  /// The offsets as integers; empty unless integral.
  const Shape& cells() const { return facts().cells; }
  /// The corners of the bounding box of cells().
  Cell least() const { return facts().least; }
  Cell most() const { return facts().most; }
  /// A word for each row of the bounding box; empty if malformed or too large for any board.
  std::span<const std::uint32_t> row_masks() const { return facts().row_masks; }

  /// As in the protocol: "0,0;0,1", or "-".
  const std::string& text() const { return facts().text; }

  /// The same offsets, in any order.
  bool same_cells(const RawShape& other) const;

  /// The same piece, wherever its anchor is. False for a malformed shape.
  bool same_outline(const RawShape& other) const {
    return !row_masks().empty() && facts().row_masks == other.facts().row_masks;
  }

  /// The same offsets in the same order.
  friend bool operator==(const RawShape& a, const RawShape& b) {
    return a.facts_ == b.facts_ || (a.size() == b.size() && a.text() == b.text());
  }

 private:
  struct Facts {
    std::vector<RawCell> offsets;
    bool integral = true;
    bool well_formed = false;
    Shape cells;
    Cell least;
    Cell most;
    std::vector<std::uint32_t> row_masks;
    std::string text = "-";
  };

  static const Facts& no_facts();
  const Facts& facts() const { return facts_ ? *facts_ : no_facts(); }

  std::shared_ptr<const Facts> facts_;
};

/// The shape and its quarter turns that differ from it. A turn is written row by row, from least
/// row and column 0.
std::vector<RawShape> turns_of(const RawShape& shape);

/// A board, or rows that make none: ragged, missing, or more than a Board can hold.
class RawBoard {
 public:
  RawBoard() = default;
  RawBoard(const Board& board) : board_(board) {}

  /// Rows of '.', '#' and '*' joined by '/', or "-" for none. Throws InputError for other
  /// characters.
  static RawBoard parse(std::string_view text);

  bool regular() const { return board_.rows() > 0; }
  /// The board without cells unless regular.
  const Board& board() const { return board_; }
  /// The occupied cells that are drawn '*': a clear may leave them, as it does ice or stone.
  std::optional<Board> lasting() const;
  /// With those of its occupied cells so drawn that are also these.
  RawBoard with_lasting(const Board& cells) const;

  std::string text() const;
  std::vector<std::string> rows() const;

  friend bool operator==(const RawBoard&, const RawBoard&) = default;

 private:
  Board board_;
  std::string drawing_;  ///< Only where the board does not say it all.
};

}  // namespace gridlaw
