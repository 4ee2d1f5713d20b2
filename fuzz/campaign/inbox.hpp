#pragma once

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>

#include "fuzz/campaign/fuzzers.hpp"
#include "fuzz/crash_report.hpp"

namespace gridlaw::fuzz {

/// Something that a fuzzer found: a case that broke a law, or an input that it died of.
struct Lead {
  Target target;
  std::filesystem::path file;  ///< The case or the input. Empty if it could not be saved.
  std::optional<Witness> witness;
  CrashReport crash;
};

/// Where the jobs leave leads for the one thread that looks into them. Each is on disk as it waits.
class Inbox {
 public:
  explicit Inbox(std::filesystem::path pending) : pending_(std::move(pending)) {}

  void post(const Target& target, Witness witness);

  /// Repeats of a crash are sampled, and the files of the others removed.
  void post(const Target& target, const std::filesystem::path& input, CrashReport crash);

  std::optional<Lead> take(Duration patience);

  /// Jobs then start no round, which bounds memory and leaves the processor for shrinking.
  bool crowded() const;

 private:
  std::filesystem::path pending_;
  mutable std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<Lead> leads_;
  std::map<std::string, std::uint64_t> crashes_;
};

}  // namespace gridlaw::fuzz
