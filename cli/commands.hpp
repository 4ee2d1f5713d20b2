#pragma once

#include <vector>

#include "cli/command.hpp"

namespace gridlaw::cli {

Command init_command();
Command doctor_command();
Command check_command();
Command replay_command();
Command unit_test_command();
Command compare_command();
Command fuzz_command();
Command perft_command();
Command inspect_command();
Command export_command();
Command mutants_command();
Command list_command();

/// In the order of the help.
inline std::vector<Command> commands() {
  return {
      init_command(),       //
      doctor_command(),     //
      check_command(),      //
      replay_command(),     //
      unit_test_command(),  //
      compare_command(),    //
      fuzz_command(),       //
      perft_command(),      //
      inspect_command(),    //
      export_command(),     //
      mutants_command(),    //
      list_command(),       //
  };
}

}  // namespace gridlaw::cli
