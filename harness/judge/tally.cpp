#include "harness/judge/tally.hpp"

namespace gridlaw {
namespace {

void add_each(std::vector<std::uint64_t>& counts, const std::vector<std::uint64_t>& more) {
  counts.resize(std::max(counts.size(), more.size()));
  for (std::size_t i = 0; i < more.size(); ++i) counts[i] += more[i];
}

}  // namespace

Tally::Tally(const Rulebook& rulebook)
    : checked(rulebook.laws.size()),
      broken(rulebook.laws.size()),
      reached(rulebook.situations.size()) {}

Tally& Tally::operator+=(const Tally& more) {
  cases += more.cases;
  steps += more.steps;
  skipped += more.skipped;
  skipped_moves += more.skipped_moves;
  skipped_clears += more.skipped_clears;
  add_each(checked, more.checked);
  add_each(broken, more.broken);
  add_each(reached, more.reached);
  for (const auto& [move, seen] : more.points)
    points.try_emplace(move, seen).first->second.include(seen);
  for (const auto& [piece, times] : more.dealt) dealt[piece] += times;
  return *this;
}

}  // namespace gridlaw
