#include "fuzz/campaign/program.hpp"

#include <algorithm>

#include "fuzz/common/markers.hpp"
#include "harness/subject/process/child.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/limits.hpp"

namespace gridlaw::fuzz {

std::string shell_line(const Words& command) {
  Words quoted(command.size());
  std::ranges::transform(command, quoted.begin(), shell_quote);
  return join(quoted, " ");
}

Exit run(const Program& program) {
  constexpr std::size_t errors_kept = 65'536;
  constexpr std::size_t most_output = 16 * limits::file_bytes;
  constexpr Duration time_to_exit(5000);

  Exit exit;
  std::string line;
  const auto read_errors = [&](std::string_view text) {
    while (text.find('\n') != std::string_view::npos) {
      line += take_until(text, '\n');
      if (!line.empty() && !(program.on_line && program.on_line(line))) exit.errors += line + "\n";
      line.clear();
    }
    line += text;
    if (line.size() > limits::file_bytes) line.clear();
    if (exit.errors.size() > 2 * errors_kept)
      exit.errors.erase(0, exit.errors.size() - errors_kept);
  };

  Child child(Words{"env", variable::tethered + std::string("=1")} + program.command, {});
  const Clock::time_point deadline = Clock::now() + program.patience;
  while (Clock::now() < deadline && !program.stop.stop_requested() && !interrupted() &&
         exit.output.size() < most_output) {
    const Child::Received received = child.exchange();
    if (program.keeps_output) exit.output += received.out;
    read_errors(received.err);
    if (!received.ended) continue;
    exit.how = child.await_exit(time_to_exit);
    break;
  }
  read_errors(child.read_errors());  // One read takes all that a pipe can hold.
  exit.errors += line.substr(0, errors_kept);
  return exit;
}

}  // namespace gridlaw::fuzz
