#pragma once

#include <exception>
#include <thread>

#include "fuzz/campaign/round.hpp"

namespace gridlaw::fuzz {

/// The jobs of a campaign, here and on hosts: a thread each, playing rounds until time is up.
class Jobs {
 public:
  explicit Jobs(CampaignState& state);
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  ~Jobs() { stop(); }

  bool running() const { return running_ > 0; }

  /// Ends the rounds that are under way, and waits for that.
  void stop();

  /// Throws what stopped the jobs, if anything did.
  void rethrow() const;

  /// What became of each host.
  Words notes() const;

 private:
  struct HostRecord {
    std::uint64_t rounds = 0;
    std::uint64_t losses = 0;
    std::string last_cause;
  };

  std::jthread start(std::function<void()> job);
  void start_on(const Host& host);
  void play_rounds(const Host* host);
  void lose(const Host& host, const HostLost& cause, Duration& pause);
  bool goes_on() const;

  CampaignState& state_;
  std::atomic<int> running_ = 0;
  mutable std::mutex mutex_;
  std::exception_ptr error_;
  std::map<std::string, HostRecord> hosts_;
  std::vector<std::jthread> threads_;
};

}  // namespace gridlaw::fuzz
