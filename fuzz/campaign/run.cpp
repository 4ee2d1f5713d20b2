#include "fuzz/campaign/run.hpp"

#include "fuzz/markers.hpp"
#include "harness/subject/process/child.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/limits.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr std::size_t errors_kept = 65'536;
constexpr std::size_t most_output = 16 * limits::file_bytes;
constexpr Duration time_to_exit(5000);

/// Splits a stream into lines, in bounded memory.
class LineReader {
 public:
  explicit LineReader(const Run& program) : program_(program) {}

  void add(std::string_view text) {
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
      line_ += text.substr(0, end);
      text.remove_prefix(end + 1);
      if (!line_.empty() && !(program_.on_line && program_.on_line(line_))) kept_ += line_ + "\n";
      line_.clear();
    }
    line_ += text;
    if (line_.size() > limits::file_bytes) line_.clear();
    if (kept_.size() > 2 * errors_kept) kept_.erase(0, kept_.size() - errors_kept);
  }

  std::string kept() const { return kept_ + line_.substr(0, errors_kept); }

 private:
  const Run& program_;
  std::string line_;
  std::string kept_;
};

}  // namespace

Ending run(const Run& program) {
  Child child(Words{"env", variable::tethered + std::string("=1")} + program.command, {});
  Ending ending;
  LineReader lines(program);
  const Clock::time_point deadline = Clock::now() + program.patience;
  while (Clock::now() < deadline && !program.stop.stop_requested() && !interrupted() &&
         ending.output.size() < most_output) {
    const Child::Received received = child.exchange();
    if (program.keeps_output) ending.output += received.out;
    lines.add(received.err);
    if (!received.ended) continue;
    ending.how = child.await_exit(time_to_exit);
    break;
  }
  // One read takes all that a pipe can hold.
  lines.add(child.read_errors());
  ending.errors = lines.kept();
  return ending;
}

}  // namespace gridlaw::fuzz
