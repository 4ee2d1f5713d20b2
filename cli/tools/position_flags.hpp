#pragma once

#include <string>

#include "cli/command.hpp"
#include "position/reader.hpp"

// Boards and shapes as arguments. Each is a file, "-" for standard input, or the drawing itself.
namespace gridlaw::cli {

/// --rules, and the flags that settle what a position leaves ambiguous.
Flags position_flags();

position::Position position_argument(const std::string& argument, const Arguments& arguments);

Shape shape_argument(const std::string& argument, const Arguments& arguments);

}  // namespace gridlaw::cli
