#include "harness/support/files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "harness/support/errors.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/limits.hpp"

namespace gridlaw {
namespace {

namespace fs = std::filesystem;

struct Close {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};
using File = std::unique_ptr<std::FILE, Close>;

[[noreturn]] void fail(const fs::path& path, const char* action, int code) {
  throw InputError(path.string() + ": cannot be " + action + ": " +
                   std::generic_category().message(code));
}

/// Zero, or the errno of what went wrong.
int write_through(const fs::path& path, std::string_view contents, bool durable) {
  const File file(std::fopen(path.c_str(), "we"));
  const bool written =
      file && std::fwrite(contents.data(), 1, contents.size(), file.get()) == contents.size() &&
      std::fflush(file.get()) == 0 && (!durable || fsync(fileno(file.get())) == 0);
  return written ? 0 : errno;
}

/// A name is on the disk only once its folder is. Not every file system can do this.
void sync_folder_of(const fs::path& path) {
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  const int fd = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (fd < 0) return;
  fsync(fd);
  close(fd);
}

/// A failure shows when the file is written.
void make_folder_for(const fs::path& path) {
  std::error_code error;
  const fs::path folder = path.parent_path();
  if (!folder.has_relative_path() || fs::exists(folder, error)) return;
  make_folder_for(folder);
  if (fs::create_directory(folder, error)) sync_folder_of(folder);
}

}  // namespace

std::string read_file(const fs::path& path) {
  const File file(path == "-" ? stdin : std::fopen(path.c_str(), "re"));
  if (!file) fail(path, "read", errno);
  std::string contents;
  std::array<char, 65536> block;
  for (pollfd input{fileno(file.get()), POLLIN, 0};;) {
    // A terminal or a pipe may keep us waiting, and Ctrl-C does not break off a read.
    while (poll(&input, 1, 100) <= 0) throw_if_interrupted();
    const ssize_t count = read(input.fd, block.data(), block.size());
    if (count < 0) fail(path, "read", errno);
    if (count == 0) return contents;
    contents.append(block.data(), count);
    if (contents.size() > limits::file_bytes) {
      throw InputError(path.string() + ": the file is larger than the limit of 16 MiB");
    }
  }
}

void write_file(const fs::path& path, std::string_view contents) {
  std::error_code error;
  // A rename would replace a device, a pipe or a link rather than write to it.
  if (const auto status = fs::symlink_status(path, error);
      fs::exists(status) && !fs::is_regular_file(status)) {
    if (const int code = write_through(path, contents, false); code != 0)
      fail(path, "written", code);
    return;
  }
  make_folder_for(path);
  const fs::path partial = path.string() + "." + std::to_string(getpid()) + ".partial";
  int code = write_through(partial, contents, true);
  if (code == 0) code = move_file(partial, path).value();
  if (code != 0) {
    fs::remove(partial, error);
    fail(path, "written", code);
  }
}

std::filesystem::path own_prefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

std::error_code move_file(const fs::path& from, const fs::path& to) {
  make_folder_for(to);
  std::error_code error;
  fs::rename(from, to, error);
  if (!error) sync_folder_of(to);
  return error;
}

}  // namespace gridlaw
