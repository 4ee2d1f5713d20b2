// Parses the command line into Arguments, and turns what a command throws into an exit code.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <sstream>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "harness/subject/plugin/subject.hpp"
#include "harness/subject/process/child.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw::cli {
namespace {

constexpr Flag json_flag{"--json", "FILE", "Write the result as JSON; - for standard output"};

/// The parser would split "[a,b]" as a list, so such words end in a NUL while it has them.
std::vector<std::string> shielded_backwards(int argc, char** argv) {
  std::vector<std::string> words;
  for (int i = argc - 1; i > 0; --i) {
    if (words.emplace_back(argv[i]).ends_with(']')) words.back() += '\0';
  }
  return words;
}

std::string unshielded(const std::string& word) { return word.substr(0, word.find('\0')); }

void declare(CLI::App& app, const Command& command, Arguments& arguments) {
  CLI::App* sub = app.add_subcommand(std::string(command.name), std::string(command.summary));
  const Operands& operands = command.operands;
  if (operands.most > 0) {
    const auto take = [&arguments](const std::vector<std::string>& all) {
      std::ranges::transform(all, std::back_inserter(arguments.operands), unshielded);
    };
    sub->add_option_function<std::vector<std::string>>(std::string(operands.name), take,
                                                       std::string(operands.help))
        ->type_name("")
        ->required(operands.least > 0)
        ->expected(std::max(operands.least, 1),
                   operands.most == Operands::many ? -1 : operands.most)
        ->allow_extra_args(operands.most > 1);
  }
  for (const Flag& flag : command.flags + Flags{json_flag}) {
    const std::string name(flag.name);
    const std::string help(flag.help);
    if (flag.value.empty()) {
      sub->add_flag_callback(
             name, [&arguments, name] { arguments.flags[name]; }, help)
          ->disable_flag_override();
      continue;
    }
    sub->add_option(name, help)
        ->type_name(std::string(flag.value))
        ->multi_option_policy(flag.repeats ? CLI::MultiOptionPolicy::TakeAll
                                           : CLI::MultiOptionPolicy::TakeLast)
        ->each([&arguments, name](const std::string& value) {
          arguments.flags[name].push_back(unshielded(value));
        });
  }
}

ExitCode run(const Command& command, const Arguments& arguments) {
  try {
    catch_interrupts();
    const OrphanReaper reaper;
    require_writable_reports(arguments);
    return command.run(arguments);
  } catch (const Interrupted& stop) {
    return fail(arguments, ExitCode::interrupted, stop.what());
  } catch (const EngineError& error) {
    return fail(arguments, ExitCode::not_checked, error.what(), error.output());
  } catch (const InputError& error) {
    return fail(arguments, ExitCode::bad_input, error.what());
  }
}

ExitCode parse_and_run(int argc, char** argv) {
  // scripts/gridlaw sets this, so that the commands in a report work when pasted.
  const char* alias = std::getenv("GRIDLAW_PROGRAM");
  Arguments arguments{.program = shell_quote(alias != nullptr ? alias : argv[0])};
  const std::vector<Command> all = commands();
  CLI::App app("Checks block-placement puzzle engines against the rules.", "gridlaw");
  app.set_version_flag("--version", "gridlaw " GRIDLAW_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Exit codes: 0 nothing found, 1 findings, 2 bad usage or input, 3 the engine could not be "
      "checked.");
  std::vector<std::string_view> names;
  for (const Command& command : all) {
    declare(app, command, arguments);
    names.push_back(command.name);
  }
  const auto command = argc > 1 ? std::ranges::find(all, argv[1], &Command::name) : all.end();
  if (argc > 1 && argv[1][0] != '-' && command == all.end()) {
    return fail({}, ExitCode::bad_input,
                "there is no command " + excerpt(argv[1]) + suggestion(argv[1], names) +
                    "; `gridlaw --help` lists them");
  }
  try {
    app.parse(shielded_backwards(argc, argv));
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    print({}, text.str());
    return ExitCode::passed;
  } catch (const CLI::ParseError& error) {
    const std::string name = command != all.end() ? std::string(command->name) + " " : "";
    return fail({}, ExitCode::bad_input,
                std::string(error.what()) + "; see `gridlaw " + name + "--help`");
  }
  if (command == all.end()) {
    print_error(app.help());
    return ExitCode::bad_input;
  }
  arguments.command = command->name;
  return run(*command, arguments);
}

}  // namespace
}  // namespace gridlaw::cli

int main(int argc, char** argv) {
  using namespace gridlaw::cli;
  try {
    gridlaw::host_plug_in_if_asked(argc, argv);
    return static_cast<int>(unless_output_was_lost(parse_and_run(argc, argv)));
  } catch (const std::exception& error) {
    std::cerr << "gridlaw: " << error.what() << '\n';
    return static_cast<int>(gridlaw::ExitCode::not_checked);
  }
}
