#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gridlaw {

/// Memory shared with a plug-in's process, where it leaves each reply as soon as it has one. They
/// outlive a crash, so the first one missing is the step that caused it, at no system call a step.
class Mailbox {
 public:
  /// What follows this byte: a profile or a reply, or the text of an EngineError.
  enum class Letter : std::uint8_t { answer, refusal };

  /// Throws EngineError.
  Mailbox();
  /// The other process's view of the same memory. Takes the descriptor over.
  explicit Mailbox(int fd);
  Mailbox(const Mailbox&) = delete;
  Mailbox& operator=(const Mailbox&) = delete;
  ~Mailbox();

  int fd() const { return fd_; }

  /// Whether the largest letter that a plug-in can cause would fit.
  bool has_room() const;
  /// Throws EngineError for a letter that does not fit.
  void post(std::string_view letter);
  /// Whole letters only. It grows while the other process works.
  std::string_view contents() const;
  void clear();

 private:
  struct Shared;

  int fd_;
  Shared* shared_;
};

}  // namespace gridlaw
