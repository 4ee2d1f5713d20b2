#include "harness/subject/process/child.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <system_error>
#include <thread>

#include "harness/support/errors.hpp"

namespace gridlaw {
namespace {

/// How often a silent child is looked at, and an interrupt noticed.
constexpr int tick_ms = 20;

/// Zero, or the errno of what went wrong. `streams` become its descriptors from 0 on, and it keeps
/// `lifeline` as it is.
int spawn(pid_t& pid, const std::vector<std::string>& command, const std::string& directory,
          const std::array<int, Child::handed_fd + 1>& streams, int lifeline) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int target = 0; target < std::ssize(streams) && streams[target] >= 0; ++target)
    posix_spawn_file_actions_adddup2(&actions, streams[target], target);
  posix_spawn_file_actions_adddup2(&actions, lifeline, lifeline);
  if (!directory.empty()) posix_spawn_file_actions_addchdir_np(&actions, directory.c_str());

  // Its own group, so that Ctrl-C reaches only us and one signal reaches all that it starts.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t ignored_here;
  sigemptyset(&ignored_here);
  sigaddset(&ignored_here, SIGPIPE);
  posix_spawnattr_setsigdefault(&attributes, &ignored_here);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);

  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(),
                         [](const std::string& word) { return const_cast<char*>(word.c_str()); });
  const int error =
      posix_spawnp(&pid, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

[[noreturn]] void cannot_start(const std::string& attempt, int error) {
  throw EngineError(fmt::format("the engine did not start: cannot {}: {}", attempt,
                                std::generic_category().message(error)));
}

void reap(pid_t pid) {
  while (waitpid(pid, nullptr, 0) > 0 || errno == EINTR) {
  }
}

std::vector<pid_t> our_children() {
  std::vector<pid_t> children;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", error)) {
    const std::optional<pid_t> pid = parse_number<pid_t>(entry.path().filename().string());
    siginfo_t ignored{};
    // Only a parent may wait, so this tells ours from the rest without taking their status.
    if (pid && waitid(P_PID, *pid, &ignored, WEXITED | WNOHANG | WNOWAIT) == 0)
      children.push_back(*pid);
  }
  return children;
}

}  // namespace

void Child::Pipe::reset(int fd) {
  if (fd_ >= 0) ::close(fd_);
  fd_ = fd;
}

std::string_view Child::Pipe::read() {
  if (fd_ < 0) return {};
  buffer_.resize(std::size_t{1} << 16);
  const ssize_t count = ::read(fd_, buffer_.data(), buffer_.size());
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) close();
  return {buffer_.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

int Child::open_pipes(std::array<Pipe, 3>& theirs) {
  // A write to a dead engine must be an error that we can report, in any program that hosts us.
  std::signal(SIGPIPE, SIG_IGN);
  const std::array ours{&in_, &out_, &err_};
  for (int stream = 0; stream < 3; ++stream) {
    std::array ends{-1, -1};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) return errno;
    ours[stream]->reset(ends[stream == STDIN_FILENO ? 1 : 0]);
    theirs[stream].reset(ends[stream == STDIN_FILENO ? 0 : 1]);
    fcntl(ours[stream]->fd(), F_SETFL, O_NONBLOCK);
  }
  return 0;
}

Child::Child(const std::vector<std::string>& command, const std::string& directory, int handed) {
  std::array<Pipe, 3> theirs;
  int error = open_pipes(theirs);
  std::array ends{-1, -1};
  if (error == 0 && pipe2(ends.data(), O_CLOEXEC) != 0) error = errno;
  Pipe their_lifeline;
  their_lifeline.reset(ends[0]);
  lifeline_.reset(ends[1]);
  if (error == 0) {
    error = spawn(pid_, command, directory,
                  {theirs[0].fd(), theirs[1].fd(), theirs[2].fd(), handed}, their_lifeline.fd());
  }
  if (error != 0) cannot_start("run " + excerpt(command.front()), error);
  // When our end closes, even because we were killed, the kernel kills the child's whole group.
  // PR_SET_PDEATHSIG would reach only the child, and would do so when this thread ends.
  fcntl(their_lifeline.fd(), F_SETOWN, -pid_);
  fcntl(their_lifeline.fd(), F_SETSIG, SIGKILL);
  fcntl(their_lifeline.fd(), F_SETFL, O_ASYNC);
}

Child::Child(const std::function<void()>& body) {
  std::array<Pipe, 3> theirs;
  if (const int error = open_pipes(theirs)) cannot_start("open a pipe", error);
  std::fflush(nullptr);  // Or the copy would write what we have buffered a second time.
  pid_ = fork();
  if (pid_ < 0) cannot_start("fork", errno);
  setpgid(pid_, 0);  // In both processes, since either may run first.
  if (pid_ > 0) return;

  for (Pipe* ours : {&in_, &out_, &err_}) ours->close();
  for (int stream = 0; stream < 3; ++stream) {
    dup2(theirs[stream].fd(), stream);
    theirs[stream].close();
  }
  [&]() noexcept { body(); }();  // Nothing may unwind into the parent's callers.
  _exit(0);
}

Child::~Child() {
  // The child is not reaped before this, so its id cannot have passed to another process.
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  reap(pid_);
  reap(-pid_);
}

void Child::close_input() { in_.close(); }

void Child::write_some() {
  if (written_ == outgoing_.size()) return;
  const ssize_t count = write(in_.fd(), outgoing_.data() + written_, outgoing_.size() - written_);
  if (count > 0) written_ += count;
  if (count < 0 && errno != EAGAIN && errno != EINTR) in_.close();
  if (written_ == outgoing_.size() || in_.fd() < 0) {
    outgoing_.clear();
    written_ = 0;
  }
}

Child::Received Child::exchange() {
  write_some();
  std::array<pollfd, 3> waits{{{out_.fd(), POLLIN, 0},
                               {err_.fd(), POLLIN, 0},
                               {outgoing_.empty() ? -1 : in_.fd(), POLLOUT, 0}}};
  poll(waits.data(), waits.size(), tick_ms);
  Received received;
  // Something that it started may hold the pipe open after it has gone. Look before reading, so
  // that its last words are not missed.
  const bool gone = waits[0].revents == 0 && exit_report();
  if (waits[0].revents != 0 || gone) received.out = out_.read();
  if (waits[1].revents != 0) received.err = err_.read();
  received.ended = received.out.empty() && (gone || out_.fd() < 0);
  return received;
}

std::string_view Child::read_errors() { return err_.read(); }

std::optional<std::string> Child::exit_report() const {
  siginfo_t info{};
  if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0)
    return std::nullopt;
  if (info.si_code == CLD_EXITED) return fmt::format("exited with status {}", info.si_status);
  return fmt::format("was killed by signal {} ({})", info.si_status, strsignal(info.si_status));
}

std::optional<std::string> Child::await_exit(Duration patience) {
  const Clock::time_point deadline = Clock::now() + patience;
  while (!exit_report() && Clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  return exit_report();
}

// A shell that ends with `exec gridlaw` hands us its own children, such as a `tee`.
OrphanReaper::OrphanReaper() : inherited_(our_children()) { prctl(PR_SET_CHILD_SUBREAPER, 1); }

OrphanReaper::~OrphanReaper() {
  // Killing one generation makes the next one ours.
  for (bool found = true; found;) {
    found = false;
    for (const pid_t pid : our_children()) {
      if (std::ranges::count(inherited_, pid) > 0 || kill(pid, SIGKILL) != 0) continue;
      reap(pid);
      found = true;
    }
  }
}

}  // namespace gridlaw
