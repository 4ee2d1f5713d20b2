// Writes the man page from the same descriptions as --help, so that the two cannot differ.
#include <fmt/format.h>

#include "cli/commands.hpp"
#include "harness/support/files.hpp"

namespace gridlaw::cli {
namespace {

constexpr std::string_view opening = R"(.SH NAME
gridlaw \- check a block\-placement puzzle engine against the rules
.SH SYNOPSIS
.B gridlaw
.I COMMAND
.RI [ ARGUMENT ...]
.br
.B gridlaw \-\-version
.SH DESCRIPTION
Holds an engine for Block Blast, 1010!, Blockudoku or a game like them to the rules, and shows the
smallest board on which it goes wrong.
.PP
.I ENGINE
is
.BR reference ,
.BR fast ,
.BI mutant: NAME\fR,
a shared library, an adapter file in Python or JavaScript, or a command line in one argument, which
is split into words and run without a shell.
.PP
Every command takes
.BI \-\-json " FILE"\fR,
with \- for standard output.
.SH COMMANDS
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
.TP
.B 0
Nothing was found.
.TP
.B 1
There are findings.
.TP
.B 2
Bad usage, or a bad input file.
.TP
.B 3
The engine could not be checked.
.TP
.B 130
The run was interrupted before it found anything.
.SH EXAMPLES
.EX
gridlaw init python
gridlaw doctor gridlaw_adapter.py
gridlaw check gridlaw_adapter.py
.EE
.SH FILES
.TP
.IB PREFIX /share/gridlaw
The manual, the adapter libraries with their examples, and the corpus.
)";

/// As text, even where it starts a line.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '\n' ? "\n\\&" : std::string(1, c);
  }
  return escaped;
}

std::string section(const Command& command) {
  const Operands& operands = command.operands;
  std::string usage = std::string(operands.name) + (operands.most > 1 ? "..." : "");
  if (operands.most > 0 && operands.least == 0) usage = "[" + usage + "]";
  std::string text =
      fmt::format(".SS gridlaw {} {}\n{}\n", command.name, roff(usage), roff(command.summary));
  if (operands.most > 0)
    text += fmt::format(".TP\n\\fI{}\\fR\n{}\n", roff(operands.name), roff(operands.help));
  for (const Flag& flag : command.flags) {
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(flag.name), roff(flag.value),
                        roff(flag.help));
  }
  return text;
}

std::string page() {
  std::string text = fmt::format(".TH GRIDLAW 1 \"\" \"gridlaw {}\"\n{}", GRIDLAW_VERSION, opening);
  for (const Command& command : commands()) text += section(command);
  return text + std::string(closing);
}

}  // namespace
}  // namespace gridlaw::cli

int main(int argc, char** argv) try {
  if (argc != 2) throw gridlaw::InputError("usage: gridlaw_man FILE");
  gridlaw::write_file(argv[1], gridlaw::cli::page());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
