#include "doctor/doctor.hpp"

#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/engines.hpp"
#include "cli/output.hpp"

namespace gridlaw::cli {
namespace {

using doctor::Checkup;
using doctor::Result;
using doctor::Status;

/// Where what was seen begins, after the status and the check.
constexpr std::size_t margin = 23;
constexpr std::size_t page_width = 100;

/// Every line but the first starts at the margin. Indented lines are drawings, and stay whole.
std::string wrapped(std::string_view text) {
  std::vector<std::string> lines;
  for (std::string_view rest : split(text, '\n')) {
    while (rest.size() > page_width - margin && !rest.starts_with(' ')) {
      const std::size_t blank = rest.rfind(' ', page_width - margin);
      if (blank == std::string_view::npos) break;
      lines.emplace_back(rest.substr(0, blank));
      rest.remove_prefix(blank + 1);
    }
    lines.emplace_back(rest);
  }
  return join(lines, "\n" + std::string(margin, ' '));
}

std::string result_text(const Result& result, const Style& style) {
  const std::string word = fmt::format("{:8}", to_text(result.status));
  const std::string status = result.status == Status::problem ? style.bad(word)
                             : result.status == Status::doubt ? style.warning(word)
                             : result.status == Status::ok    ? style.good(word)
                                                              : style.faint(word);
  if (result.seen.empty()) return fmt::format("  {}  {}\n", status, to_text(result.check));
  std::string text =
      fmt::format("  {}  {:9}  {}\n", status, to_text(result.check), wrapped(result.seen));
  if (!result.mend.empty())
    text +=
        fmt::format("{:{}}{}\n", "", margin,
                    wrapped((result.status == Status::problem ? "To mend: " : "") + result.mend));
  return text;
}

std::string verdict(const Checkup& checkup) {
  const std::size_t problems = checkup.count(Status::problem);
  if (problems > 0) return "MEND THE ADAPTER: " + counted(problems, "problem");
  return checkup.count(Status::doubt) > 0
             ? "NO PROBLEM FOUND in the adapter. `gridlaw check` will settle what is in doubt."
             : "NO PROBLEM FOUND in the adapter. Next, `gridlaw check` holds the engine to the "
               "rules.";
}

std::string checkup_text(const Checkup& checkup, const Style& style) {
  const bool healthy = checkup.exit_code() == ExitCode::passed;
  std::string text;
  for (const Result& result : checkup.results) text += result_text(result, style);
  if (!healthy && !checkup.output.empty()) {
    text += "\nThe engine printed:\n";
    for (const std::string_view line : split(checkup.output, '\n'))
      text += fmt::format("  | {}\n", line);
  }
  return text + "\n" + (healthy ? style.good(verdict(checkup)) : style.bad(verdict(checkup))) +
         "\n";
}

Json checkup_json(const NamedEngine& engine, const Checkup& checkup) {
  Json checks = Json::array();
  for (const Result& result : checkup.results) {
    checks.push_back({{"check", to_text(result.check)},
                      {"status", to_text(result.status)},
                      {"seen", result.seen},
                      {"mend", result.mend},
                      {"stops_check", result.fatal}});
  }
  return {{"command", "doctor"},
          {"engine", printable(engine.name)},
          {"verdict", verdict(checkup)},
          {"checks", std::move(checks)},
          {"output", checkup.output}};
}

/// An error names its own cause. What is left to say is how to see it for oneself.
void advise(Checkup& checkup, const NamedEngine& engine) {
  for (Result& result : checkup.results) {
    if (result.status != Status::problem || !result.mend.empty()) continue;
    if (result.check == doctor::Check::rules) {
      result.mend = "Leave out --rules, or declare those rules in the adapter.";
    } else if (engine.kind != NamedEngine::Kind::process) {
      result.mend = "Compare it with the starter that `gridlaw init c` or `cpp` writes.";
    } else if (result.check == doctor::Check::handshake) {
      result.mend =
          "Start the adapter yourself and type `1 hello 1`. It should answer with a line like\n"
          "  @gridlaw 1 ok protocol=1 name=mine rules=8x8 verbs=can,play\n"
          "If it looks for files in its own folder, give --cwd.";
    } else {
      result.mend =
          "Answer each request once, in order, with its id, and with the board from the first "
          "load on:\n  @gridlaw 2 ok board=#../.../...";
    }
  }
}

ExitCode run_doctor(const Arguments& arguments) {
  const NamedEngine engine = name_engine(arguments.operands.front(), arguments);
  Checkup checkup = examine(engine.make, arguments.list("--rules"), doctor::Depth::thorough);
  advise(checkup, engine);
  print(arguments, checkup_text(checkup, style_for(arguments)));
  write_json(arguments, checkup_json(engine, checkup));
  return checkup.exit_code();
}

}  // namespace

Command doctor_command() {
  return {"doctor",
          "Check an adapter, before its engine is blamed",
          {"ENGINE", "An adapter file, a shared library or a command line", 1, 1},
          Flags{{"--rules", "RULES", "Only these rule sets or games", true}} + engine_flags(),
          run_doctor};
}

}  // namespace gridlaw::cli
