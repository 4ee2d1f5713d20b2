#include "cli/commands.hpp"

std::vector<gridlaw::cli::Command> gridlaw::cli::tool_commands() { return {}; }
