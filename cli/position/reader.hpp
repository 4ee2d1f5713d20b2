#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gridlaw/board.hpp>
#include <gridlaw/rules.hpp>
#include <gridlaw/shape.hpp>

// Boards and shapes as people write them down; docs/reference.md lists the forms.
// Each function throws InputError with the place and the cause. Where a form has two
// readings, the message names the option that settles it.
namespace gridlaw::position {

/// Which bit of a bitboard is the top-left cell.
enum class BitOrder { lsb, msb };

/// What a list of number pairs is: offsets in one of two orders, or the rows of a matrix.
enum class Offsets { row_col, x_y, matrix };

struct Options {
  std::optional<Rules> rules;         ///< --rules
  std::optional<BitOrder> bit_order;  ///< --bit-order
  std::optional<Offsets> offsets;     ///< --offsets
  std::vector<std::string> empty;     ///< --empty: every other mark is then occupied.
  bool blank_cells = false;           ///< --blank-cells
};

struct Position {
  Rules rules;
  /// Nothing named the rules, so they are the board's own size without boxes.
  bool rules_assumed = false;
  Board board;
  std::vector<Shape> tray;
  /// What was skipped or inferred, to be shown beside the board.
  std::vector<std::string> notes;
};

/// A board and any pieces after it, from a file's bytes or an argument with '/' between rows.
Position read_position(std::string_view bytes, const Options& options = {});

/// One well-formed shape. The anchor of a drawing is its top-left cell, occupied or not.
Shape read_shape(std::string_view bytes, const Options& options = {});

}  // namespace gridlaw::position
