#include "cli/tools/tools.hpp"

#include "cli/commands.hpp"

namespace gridlaw::cli {

std::vector<Command> tool_commands() {
  return {unit_test_command(), compare_command(), fuzz_command(),    perft_command(),
          inspect_command(),   export_command(),  mutants_command(), list_command()};
}

}  // namespace gridlaw::cli
