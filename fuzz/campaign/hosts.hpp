#pragma once

#include <filesystem>
#include <stdexcept>

#include "fuzz/campaign/program.hpp"

// Rounds on other machines, through GNU parallel and SSH.
namespace gridlaw::fuzz {

struct Host {
  std::string login;        ///< As parallel's --sshlogin takes it, without a number of jobs.
  std::optional<int> jobs;  ///< Absent for one on each of its processors.
};

/// The host did not answer, or cannot run the fuzzers. The text is printable.
struct HostLost : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// One login a line, as in parallel's --sshloginfile. Throws InputError, naming the line.
std::vector<Host> parse_hosts(std::string_view text);

/// Throws EngineError, saying what to install.
void require_parallel();

/// Throws HostLost.
int processors_of(const Host& host, const std::stop_token& stop);

/// Sends the corpus to the host and runs the fuzzer there, in a folder with our working directory's
/// path. Its lines arrive as it writes them, and its files at the end, in the round's folder.
/// Throws HostLost.
Exit run_on(const Host& host, Program fuzzer, const std::filesystem::path& corpus,
            const std::filesystem::path& round);

}  // namespace gridlaw::fuzz
