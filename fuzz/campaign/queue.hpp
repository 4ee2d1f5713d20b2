#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

#include "fuzz/campaign/fuzzers.hpp"
#include "fuzz/common/crash_report.hpp"

namespace gridlaw::fuzz {

/// Something that a fuzzer found: a case that broke a law, or an input that it died of.
struct RawFinding {
  Fuzzer fuzzer;
  fs::path file;  ///< The case or the input. Empty if it could not be saved.
  std::optional<Witness> witness;
  CrashReport crash;
};

/// From the jobs to the one thread that does triage. Each is on disk as it waits.
class TriageQueue {
 public:
  explicit TriageQueue(fs::path pending) : pending_(std::move(pending)) {}

  void post(const Fuzzer& fuzzer, Witness witness);

  /// Repeats of a crash are sampled, and the files of the others removed.
  void post(const Fuzzer& fuzzer, const fs::path& input, CrashReport crash);

  std::optional<RawFinding> take(Duration patience);

  /// Jobs then start no round, which bounds memory and leaves the processor for shrinking.
  bool is_long() const;

 private:
  fs::path pending_;
  mutable std::mutex mutex_;
  std::condition_variable posted_;
  std::deque<RawFinding> waiting_;
  std::map<std::string, std::uint64_t> crashes_;
};

}  // namespace gridlaw::fuzz
