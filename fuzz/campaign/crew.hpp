#pragma once

#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "fuzz/campaign/rounds.hpp"

namespace gridlaw::fuzz {

/// The jobs of a campaign, here and on hosts: a thread each, playing rounds until time is up.
class Crew {
 public:
  Crew(Shared& shared, int local_jobs, const std::vector<Host>& hosts);
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew() { dismiss(); }

  bool at_work() const { return at_work_ > 0; }

  /// Ends the rounds that are under way, and waits for that.
  void dismiss();

  /// Throws what stopped the jobs, if anything did.
  void rethrow() const;

  /// What became of each host.
  std::vector<std::string> notes() const;

 private:
  struct Record {
    std::uint64_t rounds = 0;
    std::uint64_t losses = 0;
    std::string last_cause;
  };

  void guarded(const std::function<void()>& work);
  void staff(const Host& host);
  void work(const Host* host);
  void lose(const Host& host, const HostLost& cause, Duration& pause);
  bool goes_on() const;
  void wait(Duration time) const;

  Shared& shared_;
  std::atomic<std::size_t> at_work_;
  mutable std::mutex mutex_;
  std::exception_ptr error_;
  std::map<std::string, Record> records_;
  std::vector<std::jthread> threads_;
};

}  // namespace gridlaw::fuzz
