#include "harness/subject/plugin/mailbox.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <system_error>

#include "harness/support/errors.hpp"
#include "harness/support/limits.hpp"

namespace gridlaw {
namespace {

/// Pages that are never written cost nothing.
constexpr std::size_t capacity = 4 * limits::reply_bytes;

}  // namespace

struct Mailbox::Shared {
  std::atomic<std::size_t> used;
  std::array<char, capacity> bytes;
};

Mailbox::Mailbox() : Mailbox(memfd_create("gridlaw", MFD_CLOEXEC)) {}

Mailbox::Mailbox(int fd) : fd_(fd) {
  void* const memory =
      fd < 0 || ftruncate(fd, sizeof(Shared)) != 0
          ? MAP_FAILED
          : mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
  if (memory == MAP_FAILED) {
    const std::string cause = std::generic_category().message(errno);
    close(fd);
    throw EngineError("the engine did not start: cannot share memory with it: " + cause);
  }
  shared_ = static_cast<Shared*>(memory);
}

Mailbox::~Mailbox() {
  munmap(shared_, sizeof(Shared));
  close(fd_);
}

bool Mailbox::has_room() const { return capacity - contents().size() >= limits::reply_bytes; }

void Mailbox::post(std::string_view letter) {
  const std::size_t used = contents().size();
  if (letter.size() > capacity - used)
    throw EngineError("the plug-in's pieces take more than the limit of 4 MiB");
  std::memcpy(shared_->bytes.data() + used, letter.data(), letter.size());
  shared_->used.store(used + letter.size(), std::memory_order_release);
}

std::string_view Mailbox::contents() const {
  return {shared_->bytes.data(), std::min(shared_->used.load(std::memory_order_acquire), capacity)};
}

void Mailbox::clear() { shared_->used = 0; }

}  // namespace gridlaw
