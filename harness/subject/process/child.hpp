#pragma once

#include <sys/types.h>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/support/text.hpp"

namespace gridlaw {

/// A program on the far end of three pipes. Nothing that it does can block us, and it is killed
/// with its whole process group when this object goes, or this process does.
class Child {
 public:
  /// What one wait brought. The views last until the next.
  struct Received {
    std::string_view out;
    std::string_view err;
    bool ended = false;  ///< Nothing more will come on its standard output.
  };

  /// Where a program finds the file that it was handed.
  static constexpr int handed_fd = 3;

  /// Runs no shell. Throws EngineError if the program cannot be started.
  Child(const std::vector<std::string>& command, const std::string& directory, int handed = -1);

  /// Runs the function in a copy of this process, which had better have no other thread at work.
  explicit Child(const std::function<void()>& body);

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Queues text for its standard input.
  void send(std::string_view text) { outgoing_ += text; }
  void close_input();

  /// Writes what the child will take, and waits a short while at most for it to print.
  Received exchange();

  /// What is waiting on its standard error now.
  std::string_view read_errors();

  /// Gives it a moment to exit, then says how it did: "exited with status 1".
  std::optional<std::string> await_exit(Duration patience);

 private:
  class Pipe {
   public:
    Pipe() = default;
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe() { close(); }

    void reset(int fd);
    void close() { reset(-1); }
    int fd() const { return fd_; }

    /// Without blocking. Closes the pipe at its end.
    std::string_view read();

   private:
    int fd_ = -1;
    std::vector<char> buffer_;
  };

  /// Opens our ends and the child's. Zero, or the errno of what went wrong.
  int open_pipes(std::array<Pipe, 3>& theirs);
  void write_some();
  std::optional<std::string> exit_report() const;

  pid_t pid_ = 0;
  Pipe in_;
  Pipe out_;
  Pipe err_;
  Pipe lifeline_;
  std::string outgoing_;
  std::size_t written_ = 0;
};

/// While this lives, processes that an engine leaves behind become ours, even from another session.
/// When it goes, every child that this process still has is killed.
class OrphanReaper {
 public:
  OrphanReaper();
  OrphanReaper(const OrphanReaper&) = delete;
  OrphanReaper& operator=(const OrphanReaper&) = delete;
  ~OrphanReaper();

 private:
  std::vector<pid_t> inherited_;
};

}  // namespace gridlaw
