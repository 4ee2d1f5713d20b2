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

/// Goes before what we asked a host to print, since its login scripts may print too.
constexpr std::string_view answer_mark = "gridlaw-answer:";

constexpr std::string_view round_script = R"(
mkdir -p "$1/out/corpus" && cd {} || exit
{} -artifact_prefix="$1/out/" "$1/out/corpus" "$1/corpus" "$1"/{} </dev/null >/dev/null
printf {} && tar -cf - -C "$1/out" .
)";

Words parallel_on(const Host& host) {
  std::string options = " -o BatchMode=yes";
  for (const std::string name : {"ConnectTimeout", "ServerAliveInterval"}) {
    if (host.login.find(name) == std::string::npos) options += " -o " + name + "=15";
  }
  // parallel ignores --ssh for a login that has a command of its own.
  std::string login = host.login;
  const std::size_t blank = login.find(' ');
  if (blank != std::string::npos && std::filesystem::path(login.substr(0, blank)).stem() == "ssh")
    login.insert(blank, options);
  return {"parallel", "--plain", "--ungroup", "--ssh=ssh" + options, "--sshlogin=1/" + login};
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

[[noreturn]] void lost(const Exit& exit) {
  if (!exit.how) throw HostLost("it stopped answering");
  std::string cause = "the connection was closed";
  for (const std::string_view line : split(exit.errors, '\n')) {
    // libFuzzer's own lines say nothing of why.
    if (!trimmed(line).empty() && !line.starts_with("INFO:") && !line.starts_with("Dictionary:") &&
        !line.starts_with("parallel:"))
      cause = trimmed(line).substr(0, 300);
  }
  throw HostLost(printable_lines(cause));
}

std::string_view answer_in(const Exit& exit) {
  const std::size_t mark = exit.output.find(answer_mark);
  if (!exit.succeeded() || mark == std::string::npos) lost(exit);
  return std::string_view(exit.output).substr(mark + answer_mark.size());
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
  std::ranges::replace(decoded, '\t', ' ');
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
  const Exit exit = run({{"parallel", "--version"}, time_to_answer, {}, {}, true});
  if (!exit.how || exit.output.starts_with("GNU parallel")) return;
  throw EngineError(
      "--hosts needs GNU parallel (on Debian: apt-get install parallel openssh-client)");
}

int processors_of(const Host& host, const std::stop_token& stop) {
  const Words count_them{"-N0", fmt::format("printf {} && nproc", answer_mark), ":::", "1"};
  const Exit exit = run({parallel_on(host) + count_them, time_to_answer, stop, {}, true});
  std::string_view answer = answer_in(exit);
  const std::optional<int> count = parse_number<int>(take_until(answer, '\n'));
  if (!count) lost(exit);
  return std::clamp(*count, 1, most_jobs);
}

Exit run_on(const Host& host, Program fuzzer, const std::filesystem::path& corpus,
            const std::filesystem::path& round) {
  const std::string sent = round / "sent.tar";
  const std::string returned = round / "returned.tar";
  write_file(round / "round.sh",
             fmt::format(round_script, shell_quote(std::filesystem::current_path().string()),
                         shell_line(fuzzer.command), shell_quote(corpus.filename().string()),
                         answer_mark));
  // Its status is no guide: another job may change the corpus while it is read.
  run({{"tar", "--no-unquote", "-cf", sent, "-C", round, "round.sh", "corpus", "-C",
        corpus.parent_path(), corpus.filename()},
       time_to_answer,
       fuzzer.stop});

  const std::string script = shell_line({"sh", "-c", std::string(unpack_and_run)});
  fuzzer.command = parallel_on(host) +
                   Words{"--pipepart", "--arg-file", sent, "--recend", "", "--block=1G", script};
  fuzzer.patience += time_to_answer;
  fuzzer.keeps_output = true;
  Exit exit = run(fuzzer);
  write_file(returned, answer_in(exit));
  const Words tar{"tar", "--no-unquote", "--no-same-owner", "--no-overwrite-dir"};
  const Exit unpacked =
      run({tar + Words{"-xf", returned, "-C", round}, time_to_answer, fuzzer.stop});
  if (!unpacked.succeeded()) lost(unpacked);
  return exit;
}

}  // namespace gridlaw::fuzz
