#include "fuzz/campaign/crew.hpp"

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

Crew::Crew(Shared& shared, int local_jobs, const std::vector<Host>& hosts)
    : shared_(shared), at_work_(local_jobs + hosts.size()) {
  const auto start = [this](const std::function<void()>& job) {
    threads_.emplace_back([this, job] {
      guarded(job);
      --at_work_;
    });
  };
  for (const Host& host : hosts) records_[host.login];
  for (int job = 0; job < local_jobs; ++job) start([this] { work(nullptr); });
  for (const Host& host : hosts) start([this, &host] { staff(host); });
}

void Crew::dismiss() {
  shared_.stop.request_stop();
  threads_.clear();
}

void Crew::rethrow() const {
  const std::scoped_lock lock(mutex_);
  if (error_) std::rethrow_exception(error_);
}

void Crew::guarded(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception&) {
    const std::scoped_lock lock(mutex_);
    if (!error_) error_ = std::current_exception();
    shared_.stop.request_stop();
  }
}

void Crew::staff(const Host& host) {
  std::optional<int> jobs = host.jobs;
  for (Duration pause = first_pause; !jobs && goes_on();) {
    try {
      jobs = processors_of(host, shared_.stop.get_token());
    } catch (const HostLost& cause) {
      lose(host, cause, pause);
    }
  }
  std::vector<std::jthread> threads(jobs.value_or(0));
  for (std::jthread& thread : threads)
    thread = std::jthread([&] { guarded([&] { work(&host); }); });
}

void Crew::work(const Host* host) {
  for (Duration pause = first_pause; goes_on();) {
    if (shared_.inbox.crowded()) {
      wait(poll_period);
      continue;
    }
    const std::optional<Schedule::Round> round = shared_.schedule.next(shared_.left());
    if (!round) return;
    try {
      play_round(shared_, *round, host);
    } catch (const HostLost& cause) {
      lose(*host, cause, pause);
      continue;
    }
    if (host != nullptr) {
      pause = first_pause;
      const std::scoped_lock lock(mutex_);
      ++records_[host->login].rounds;
    }
    if (goes_on()) minimise_if_due(shared_, round->target);
  }
}

void Crew::lose(const Host& host, const HostLost& cause, Duration& pause) {
  if (interrupted() || shared_.stop.stop_requested()) return;
  {
    const std::scoped_lock lock(mutex_);
    Record& record = records_[host.login];
    ++record.losses;
    record.last_cause = cause.what();
  }
  wait(pause);
  pause = std::min(2 * pause, longest_pause);
}

bool Crew::goes_on() const {
  return shared_.left() > Duration(0) && !shared_.stop.stop_requested() && !interrupted();
}

void Crew::wait(Duration time) const {
  for (const Clock::time_point end = Clock::now() + time; Clock::now() < end && goes_on();)
    std::this_thread::sleep_for(poll_period);
}

std::vector<std::string> Crew::notes() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> notes;
  for (const auto& [login, record] : records_) {
    notes.push_back(fmt::format("Host {} ran {}", login, counted(record.rounds, "round")));
    notes.back() += record.losses == 0
                        ? "."
                        : fmt::format(", and was lost {}: {}", counted(record.losses, "time"),
                                      record.last_cause);
  }
  return notes;
}

}  // namespace gridlaw::fuzz
