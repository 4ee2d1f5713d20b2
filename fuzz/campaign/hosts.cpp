#include "fuzz/campaign/hosts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/support/encoding.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr int most_jobs = 1024;
constexpr Duration time_to_answer(60'000);

/// The fuzzer's command travels in the archive, since parallel would expand any braces in it.
constexpr std::string_view unpack_and_run =
    R"(d=$(mktemp -d) || exit; trap 'rm -rf "$d"' EXIT; trap exit HUP INT TERM PIPE; )"
    R"(tar -xf - -C "$d" && sh "$d/round.sh" "$d")";

constexpr std::string_view round_script = R"(
mkdir -p "$1/out/corpus" && cd {} || exit
{} -artifact_prefix="$1/out/" "$1/out/corpus" "$1/corpus" "$1"/{} </dev/null >/dev/null
tar -cf - -C "$1/out" .
)";

Words parallel_on(const Host& host) {
  return {"parallel", "--plain", "--ungroup",
          "--ssh=ssh -o BatchMode=yes -o ConnectTimeout=15 -o ServerAliveInterval=15",
          "--sshlogin=1/" + host.login};
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

[[noreturn]] void lost(const Ending& ending) {
  if (!ending.how) throw HostLost("it stopped answering");
  std::string cause = "the connection was closed";
  for (const std::string_view line : split(ending.errors, '\n')) {
    // libFuzzer's own lines say nothing of why.
    if (!trimmed(line).empty() && !line.starts_with("INFO:") && !line.starts_with("Dictionary:") &&
        !line.starts_with("parallel:"))
      cause = trimmed(line).substr(0, 300);
  }
  throw HostLost(printable(cause));
}

Host parse_host(std::string_view line) {
  Host host;
  const std::size_t digits = line.find_first_not_of("0123456789");
  if (digits != std::string_view::npos && digits > 0 && line[digits] == '/') {
    host.jobs = parse_number<int>(line.substr(0, digits)).value_or(0);
    if (*host.jobs < 1 || *host.jobs > most_jobs)
      throw InputError(fmt::format("the number of jobs must be from 1 to {}", most_jobs));
    line = trimmed(line.substr(digits + 1));
  }
  if (line.empty() || line.starts_with('-') || line.starts_with('@') || printable(line) != line)
    throw InputError(excerpt(line) + " is not a login, such as user@host or 4/ssh -p 2222 host");
  host.login = line;
  return host;
}

}  // namespace

std::vector<Host> parse_hosts(std::string_view text) {
  std::string decoded = as_utf8(text);
  if (decoded.find('\n') == std::string::npos) std::ranges::replace(decoded, '\r', '\n');
  std::vector<Host> hosts;
  for (int number = 0; const std::string_view whole : split(decoded, '\n')) {
    ++number;
    const std::string_view line = trimmed(whole.substr(0, whole.find(" #")));
    if (line.empty() || line.starts_with('#')) continue;
    hosts.push_back(at_place(fmt::format("line {}", number), [&] { return parse_host(line); }));
  }
  if (hosts.empty()) throw InputError("it names no host");
  return hosts;
}

void require_parallel() {
  const Ending ending = run({{"parallel", "--version"}, time_to_answer, {}, {}, true});
  if (!ending.how || ending.output.starts_with("GNU parallel")) return;
  throw EngineError(
      "--hosts needs GNU parallel (on Debian: apt-get install parallel openssh-client)");
}

int processors_of(const Host& host, const std::stop_token& stop) {
  const Ending ending =
      run({parallel_on(host) + Words{"-N0", "nproc", ":::", "1"}, time_to_answer, stop, {}, true});
  const std::optional<int> count = parse_number<int>(trimmed(ending.output));
  if (!count) lost(ending);
  return std::clamp(*count, 1, most_jobs);
}

Ending run_on(const Host& host, Run fuzzer, const std::filesystem::path& corpus,
              const std::filesystem::path& round) {
  const std::string sent = round / "sent.tar";
  const std::string returned = round / "returned.tar";
  write_file(round / "round.sh",
             fmt::format(round_script, shell_quote(std::filesystem::current_path().string()),
                         shell_line(fuzzer.command), shell_quote(corpus.filename().string())));
  // Its status is no guide: another job may change the corpus while it is read.
  run({{"tar", "-cf", sent, "-C", round, "round.sh", "corpus", "-C", corpus.parent_path(),
        corpus.filename()},
       time_to_answer,
       fuzzer.stop});

  fuzzer.command = parallel_on(host) + Words{"--pipepart",
                                             "--arg-file",
                                             sent,
                                             "--recend",
                                             "",
                                             "--block=1G",
                                             shell_line({"sh", "-c", std::string(unpack_and_run)})};
  fuzzer.patience += time_to_answer;
  fuzzer.keeps_output = true;
  Ending ending = run(fuzzer);
  if (!ending.succeeded()) lost(ending);
  write_file(returned, ending.output);
  const Ending unpacked =
      run({{"tar", "-xf", returned, "--no-same-owner", "--no-overwrite-dir", "-C", round},
           time_to_answer,
           fuzzer.stop});
  if (!unpacked.succeeded()) lost(unpacked);
  return ending;
}

}  // namespace gridlaw::fuzz
