#pragma once

#include <vector>

#include "cli/command.hpp"

namespace gridlaw::cli {

Command init_command();
Command doctor_command();
Command check_command();
Command replay_command();

/// Those that a first check can do without. They are in `tools`, which gridlaw-check leaves out.
std::vector<Command> tool_commands();

/// In the order of the help.
inline std::vector<Command> commands() {
  return std::vector{init_command(), doctor_command(), check_command(), replay_command()} +
         tool_commands();
}

}  // namespace gridlaw::cli
