#include "harness/support/files.hpp"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include "harness/support/errors.hpp"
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

}  // namespace

std::string read_file(const fs::path& path) {
  const File file(path == "-" ? stdin : std::fopen(path.c_str(), "re"));
  if (!file) fail(path, "read", errno);
  std::string contents;
  std::array<char, 65536> block;
  while (std::feof(file.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) fail(path, "read", errno);
    contents.append(block.data(), count);
    if (contents.size() > limits::file_bytes) {
      throw InputError(path.string() + ": the file is larger than the limit of 16 MiB");
    }
  }
  return contents;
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
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  const fs::path partial = path.string() + "." + std::to_string(getpid()) + ".partial";
  int code = write_through(partial, contents, true);
  if (code == 0 && std::rename(partial.c_str(), path.c_str()) != 0) code = errno;
  if (code != 0) {
    fs::remove(partial, error);
    fail(path, "written", code);
  }
}

}  // namespace gridlaw
