#include "fuzz/campaign/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"

namespace gridlaw::fuzz {
namespace {

[[noreturn]] void cannot_write(const fs::path& path, const std::error_code& error) {
  throw InputError(path.string() + ": cannot be written: " + error.message());
}

/// libFuzzer names an input that fails KIND-SHA1, and the same input in a corpus SHA1.
bool is_failing_input(const std::string& name) {
  return name.starts_with("crash-") || name.starts_with("timeout-") || name.starts_with("oom-") ||
         name.starts_with("leak-");
}

}  // namespace

Folder::Folder(const fs::path& root) : root_(root), absolute_(fs::absolute(root)) {
  std::error_code error;
  fs::create_directories(root_, error);
  if (error) cannot_write(root_, error);
  lock();
  recover();
}

Folder::~Folder() {
  std::error_code error;
  std::vector<fs::path> folders(fs::directory_iterator(pending(), error), {});
  folders.insert(folders.end(), {pending(), work()});
  for (const fs::path& folder : folders) rmdir(folder.c_str());  // Only if it is empty.
  close(lock_);
}

void Folder::lock() {
  // The kernel lets go of it however we end, so there is never a stale lock to remove.
  lock_ = open(root_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ >= 0 && flock(lock_, LOCK_EX | LOCK_NB) == 0) return;
  const std::error_code error(errno, std::generic_category());
  if (lock_ >= 0) close(lock_);
  if (error != std::errc::operation_would_block) cannot_write(root_, error);
  throw InputError(root_.string() +
                   ": another campaign is running there; stop it, or give another --out");
}

void Folder::recover() const {
  std::error_code error;
  const std::vector<fs::path> rounds(fs::directory_iterator(work(), error), {});
  for (const fs::path& round : rounds) close_round(round);

  std::vector<fs::path> folders(fs::directory_iterator(pending(), error), {});
  folders.insert(folders.end(), {root_, findings(), pending()});
  for (const fs::path& folder : folders) {
    for (const fs::path& file : files_in(folder)) {
      // As write_file() names them: NAME.PID.partial.
      const std::string pid = file.stem().extension();
      if (file.extension() == ".partial" && pid.size() > 1 &&
          pid.find_first_not_of(".0123456789") == std::string::npos)
        discard(file);
    }
  }
}

std::vector<std::string> Folder::saved_names() const {
  std::vector<std::string> names;
  std::error_code error;
  for (const fs::path& folder : {findings(), root_ / "crashes", pending()}) {
    for (const fs::path& file : fs::recursive_directory_iterator(folder, error))
      names.push_back(file.filename());
  }
  return names;
}

fs::path Folder::alias(const fs::path& inside) const {
  return fs::canonical("/proc/self/fd") / std::to_string(lock_) /
         inside.lexically_relative(absolute_);
}

fs::path Folder::open_round(const std::string& target) {
  // With our id in it, since the last campaign's fuzzers may outlive it by a moment.
  fs::path round =
      work() / (target + "." + std::to_string(getpid()) + "-" + std::to_string(++rounds_));
  std::error_code error;
  for (const fs::path& folder : {corpus(target), round / "corpus"}) {
    fs::create_directories(folder, error);
    if (error) cannot_write(root_, error);
  }
  return round;
}

std::vector<fs::path> Folder::close_round(const fs::path& round) const {
  const std::string target = round.stem();
  std::error_code error;
  // libFuzzer does not check its writes, so a full disk or a kill leaves empty files.
  for (const fs::path& file : files_in(round / "corpus")) {
    if (!fs::is_empty(file, error)) fs::rename(file, corpus(target) / file.filename(), error);
  }
  std::vector<fs::path> failing;
  for (const fs::path& file : files_in(round)) {
    const std::string name = file.filename();
    if (!is_failing_input(name)) continue;
    // Or it would end every round as the corpus is read.
    discard(corpus(target) / name.substr(name.find('-') + 1));
    // Named for its round too, since triage may still be at work on an earlier round's copy.
    const fs::path kept = pending() / target / (name + round.extension().string());
    if (!move_file(file, kept)) failing.push_back(kept);
  }
  discard(round);
  return failing;
}

std::vector<fs::path> files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (entry.is_regular_file(error)) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  return files;
}

bool move_into(const fs::path& file, const fs::path& folder) {
  return !move_file(file, folder / file.filename());
}

void discard(const fs::path& path) {
  std::error_code error;
  fs::remove_all(path, error);
}

}  // namespace gridlaw::fuzz
