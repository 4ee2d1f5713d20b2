#include "cli/tools/position_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include <gridlaw/notation.hpp>

#include "harness/support/files.hpp"

namespace gridlaw::cli {
namespace {

/// The flag's value as an enumerator, given the names of them all in order.
template <class Enum>
std::optional<Enum> choice(const Arguments& arguments, std::string_view flag,
                           const std::vector<std::string>& names) {
  const std::optional<std::string> given = arguments.text(flag);
  if (!given) return std::nullopt;
  const auto name = std::ranges::find(names, *given);
  if (name != names.end()) return static_cast<Enum>(name - names.begin());
  throw InputError(
      fmt::format("{}: {} is not one of {}", flag, excerpt(*given), join(names, ", ")));
}

position::Options options_of(const Arguments& arguments) {
  position::Options options{
      .bit_order = choice<position::BitOrder>(arguments, "--bit-order", {"lsb", "msb"}),
      .offsets = choice<position::Offsets>(arguments, "--offsets", {"row-col", "x-y", "matrix"}),
      .empty = arguments.list("--empty"),
      .blank_cells = arguments.has("--blank-cells")};
  if (const auto rules = arguments.text("--rules")) {
    options.rules = at_place("--rules", [&] { return parse_rules(*rules); });
  }
  return options;
}

bool names_a_file(const std::string& argument) {
  namespace fs = std::filesystem;
  if (argument == "-") return true;
  // "../.." is a board, though it is a folder too.
  if (argument.find_first_not_of(".#/") == std::string::npos) return false;
  // A mistyped "board.txt" must not pass for nine cells.
  const fs::path extension = fs::path(argument).extension();
  std::error_code error;
  return fs::exists(argument, error) || extension == ".txt" || extension == ".json" ||
         extension == ".csv" || extension == ".tsv" || extension == ".md";
}

template <class Read>
auto read_argument(const std::string& argument, const Arguments& arguments, Read read) {
  const position::Options options = options_of(arguments);
  const bool file = names_a_file(argument);
  const std::string text = file ? read_file(argument) : argument;
  const std::string place = argument == "-" ? "standard input"
                            : file          ? argument
                                   : excerpt(argument) + " (no file, so read as a drawing)";
  return at_place(place, [&] { return read(text, options); });
}

}  // namespace

Flags position_flags() {
  return {
      {"--rules", "RULES", "A rule set or game (default: the board's own size, without boxes)"},
      {"--empty", "MARK", "The mark of an empty cell; every other mark is then occupied", true},
      {"--blank-cells", "", "Blanks are empty cells, and short rows end in them"},
      {"--bit-order", "lsb|msb", "Which bit of a bitboard is the top-left cell"},
      {"--offsets", "row-col|x-y|matrix", "What a shape's pairs of numbers are"},
  };
}

position::Position position_argument(const std::string& argument, const Arguments& arguments) {
  return read_argument(argument, arguments, position::read_position);
}

Shape shape_argument(const std::string& argument, const Arguments& arguments) {
  return read_argument(argument, arguments, position::read_shape);
}

}  // namespace gridlaw::cli
