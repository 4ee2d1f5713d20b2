// Positions as people write them. Leading bytes from 1 to 8 are options, so that a plain file is an
// input as it stands.
#include <algorithm>

#include <gridlaw/notation.hpp>

#include "fuzz/driver/target.hpp"
#include "harness/support/limits.hpp"
#include "position/reader.hpp"

namespace gridlaw::fuzz {
namespace {

using namespace position;

Options take_options(Bytes& input) {
  Options options;
  for (; !input.empty() && input.front() < '\t' && input.front() != 0; input = input.subspan(1)) {
    switch (input.front()) {
      case 1: options.rules = options.rules ? Rules(9, 9, true) : Rules(8, 8); break;
      case 2: options.rules = Rules(2, 3); break;
      case 3: options.bit_order = options.bit_order ? BitOrder::msb : BitOrder::lsb; break;
      case 4: options.offsets = Offsets::row_col; break;
      case 5: options.offsets = Offsets::x_y; break;
      case 6: options.offsets = Offsets::matrix; break;
      case 7: options.empty.emplace_back(options.empty.empty() ? "a" : "0"); break;
      default: options.blank_cells = true;
    }
  }
  return options;
}

bool is_piece(const Shape& shape) {
  return shape.size() <= limits::shape_offsets && is_well_formed(shape);
}

void check(Bytes input) {
  const Options options = take_options(input);
  if (Shape shape; accepts([&] { shape = read_shape(as_text(input), options); }))
    require(is_piece(shape), "a shape that is read is well-formed");

  Position read;
  if (!accepts([&] { read = read_position(as_text(input), options); })) return;
  require(read.rules.fits(read.board), "a position's board fits its rules");
  require(options.rules.value_or(read.rules) == read.rules, "the rules asked for are kept");
  require(std::ranges::all_of(read.tray, is_piece), "a tray that is read is well-formed");

  const std::string plain = to_text(read.board);
  Board again;
  accepts([&] { again = read_position(plain, {.rules = read.rules}).board; });
  if (again != read.board) fail("a board is read as it was written", plain);
}

}  // namespace

std::unique_ptr<Target> make_target(Arguments) { return target_of(check); }

}  // namespace gridlaw::fuzz
