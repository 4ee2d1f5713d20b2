#include "fuzz/campaign/jobs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "harness/support/interrupt.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr Duration poll_period(50);
/// Before a lost host is tried again. It doubles each time.
constexpr Duration first_pause(2000);
constexpr Duration longest_pause(600'000);

}  // namespace

Jobs::Jobs(CampaignState& state) : state_(state) {
  for (const Host& host : state.options.hosts) hosts_[host.login];
  for (int job = 0; job < state.options.jobs; ++job)
    threads_.push_back(start([this] { play_rounds(nullptr); }));
  for (const Host& host : state.options.hosts)
    threads_.push_back(start([this, &host] { start_on(host); }));
}

void Jobs::stop() {
  state_.stop.request_stop();
  threads_.clear();
}

void Jobs::rethrow() const {
  const std::scoped_lock lock(mutex_);
  if (error_) std::rethrow_exception(error_);
}

std::jthread Jobs::start(std::function<void()> job) {
  ++running_;
  return std::jthread([this, job = std::move(job)] {
    try {
      job();
    } catch (const std::exception&) {
      const std::scoped_lock lock(mutex_);
      if (!error_) error_ = std::current_exception();
      state_.stop.request_stop();
    }
    --running_;
  });
}

void Jobs::start_on(const Host& host) {
  std::optional<int> jobs = host.jobs;
  for (Duration pause = first_pause; !jobs && goes_on();) {
    try {
      jobs = processors_of(host, state_.stop.get_token());
    } catch (const HostLost& cause) {
      lose(host, cause, pause);
    }
  }
  std::vector<std::jthread> threads(jobs.value_or(0));
  for (std::jthread& thread : threads) thread = start([&] { play_rounds(&host); });
}

void Jobs::play_rounds(const Host* host) {
  Duration pause = first_pause;
  // At least one round, in case starting the engine and retrying findings took all the time.
  do {
    if (state_.queue.is_long()) {
      std::this_thread::sleep_for(poll_period);
      continue;
    }
    const Schedule::Round round = state_.schedule.next(state_.options.time_left());
    try {
      play_round(state_, round, host);
    } catch (const HostLost& cause) {
      lose(*host, cause, pause);
      continue;
    }
    if (host != nullptr) {
      pause = first_pause;
      const std::scoped_lock lock(mutex_);
      ++hosts_[host->login].rounds;
    }
    if (goes_on()) minimise_if_due(state_, round.target);
  } while (goes_on());
}

void Jobs::lose(const Host& host, const HostLost& cause, Duration& pause) {
  if (interrupted() || state_.stop.stop_requested()) return;
  {
    const std::scoped_lock lock(mutex_);
    ++hosts_[host.login].losses;
    hosts_[host.login].last_cause = cause.what();
  }
  for (const Clock::time_point end = Clock::now() + pause; Clock::now() < end && goes_on();)
    std::this_thread::sleep_for(poll_period);
  pause = std::min(2 * pause, longest_pause);
}

bool Jobs::goes_on() const {
  return Clock::now() < state_.options.end && !state_.stop.stop_requested() && !interrupted();
}

Words Jobs::notes() const {
  const std::scoped_lock lock(mutex_);
  Words notes;
  for (const auto& [login, host] : hosts_) {
    const std::string lost =
        fmt::format(", and was lost {}: {}", counted(host.losses, "time"), host.last_cause);
    notes.push_back(fmt::format("Host {} ran {}{}", login, counted(host.rounds, "round"),
                                host.losses > 0 ? lost : "."));
  }
  return notes;
}

}  // namespace gridlaw::fuzz
