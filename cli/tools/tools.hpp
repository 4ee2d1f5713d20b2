#pragma once

#include "cli/command.hpp"

namespace gridlaw::cli {

Command unit_test_command();
Command compare_command();
Command fuzz_command();
Command perft_command();
Command inspect_command();
Command export_command();
Command mutants_command();
Command list_command();

}  // namespace gridlaw::cli
