#include "fuzz/campaign/inbox.hpp"

#include <algorithm>
#include <bit>

#include "fuzz/campaign/folder.hpp"
#include "harness/triage/archive.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr std::size_t a_crowd = 32;

}  // namespace

void Inbox::post(const Target& target, Witness witness) {
  const std::scoped_lock lock(mutex_);
  const std::string file = Archive(pending_).save(witness.script, "unshrunk");
  leads_.push_back({target, file, std::move(witness)});
  posted_.notify_one();
}

void Inbox::post(const Target& target, const std::filesystem::path& input, CrashReport crash) {
  const std::scoped_lock lock(mutex_);
  const bool players_only = target.engine && target.engine->players_only;
  const std::uint64_t times =
      ++crashes_[target.name + (players_only ? "+" : "-") + crash.summary()];
  if (std::ranges::count(leads_, input, &Lead::file) > 0) return;
  if (!std::has_single_bit(times)) return discard(input);
  leads_.push_back({target, input, std::nullopt, std::move(crash)});
  posted_.notify_one();
}

std::optional<Lead> Inbox::take(Duration patience) {
  std::unique_lock lock(mutex_);
  if (!posted_.wait_for(lock, patience, [this] { return !leads_.empty(); })) return std::nullopt;
  Lead lead = std::move(leads_.front());
  leads_.pop_front();
  return lead;
}

bool Inbox::crowded() const {
  const std::scoped_lock lock(mutex_);
  return leads_.size() >= a_crowd;
}

}  // namespace gridlaw::fuzz
