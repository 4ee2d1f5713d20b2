#include "fuzz/campaign/ledger.hpp"

#include <algorithm>

#include "fuzz/messages.hpp"
#include "harness/report/json.hpp"
#include "harness/support/files.hpp"

namespace gridlaw::fuzz {
namespace {

constexpr double least_gap_seconds = 0.25;
constexpr double gap_growth = 0.05;

CoveragePoint point_from(const Json& object) {
  return {object.at("target"),     object.at("seconds"),  object.at("runs"),
          object.at("edges"),      object.at("features"), object.at("situations"),
          object.at("cpu_seconds")};
}

/// Counts are kept by position, so they mean nothing under another rulebook.
std::string names_in(const Rulebook& rulebook) {
  std::string names;
  for (const Law& law : rulebook.laws) names.append(law.name) += ' ';
  for (const Situation& situation : rulebook.situations) names.append(situation.name) += ' ';
  return names;
}

}  // namespace

void Ledger::load(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) return;
  const std::string text = read_file(file);
  const std::scoped_lock lock(mutex_);
  const auto refuse = [&](const std::exception& cause) {
    throw InputError(file.string() + ": " + cause.what() +
                     ". It holds only totals: remove it to go on without them");
  };
  try {
    const Json state = parse_json(text);
    require_format(state, 1);
    if (state.at("subject") != subject_ || state.at("counted") != names_in(rulebook_)) return;
    tally_ = decode_tally(as_string(state.at("tally")), rulebook_);
    for (const Json& object : as_array(state.at("coverage"))) {
      const CoveragePoint point = point_from(object);
      points_[point.target].push_back(point);
    }
  } catch (const InputError& error) {
    refuse(error);
  } catch (const Json::exception& error) {
    refuse(error);
  }
}

void Ledger::save(const std::filesystem::path& file) const {
  Json state{{"format", 1},
             {"subject", subject_},
             {"counted", names_in(rulebook_)},
             {"tally", encode(tally())},
             {"coverage", Json::array()}};
  for (const CoveragePoint& point : history()) state["coverage"].push_back(to_json(point));
  write_file(file, state.dump() + "\n");
}

std::vector<CoveragePoint>& Ledger::points_of(const std::string& target) {
  return points_.try_emplace(target, 1, CoveragePoint{target}).first->second;
}

void Ledger::add(const CoveragePoint& more) {
  const std::scoped_lock lock(mutex_);
  std::vector<CoveragePoint>& points = points_of(more.target);
  const double previous = points.size() > 1 ? points.end()[-2].seconds : 0;
  if (points.back().seconds - previous >= std::max(least_gap_seconds, gap_growth * previous))
    points.push_back(points.back());
  CoveragePoint& now = points.back();
  now.seconds += more.seconds;
  now.cpu_seconds += more.cpu_seconds;
  now.runs += more.runs;
  now.edges = std::max(now.edges, more.edges);
  now.features = std::max(now.features, more.features);
}

void Ledger::add(const std::string& target, const Tally& more) {
  const std::scoped_lock lock(mutex_);
  tally_ += more;
  points_of(target).back().situations =
      std::ranges::count_if(tally_.reached, [](std::uint64_t times) { return times > 0; });
}

Tally Ledger::tally() const {
  const std::scoped_lock lock(mutex_);
  return tally_;
}

std::vector<CoveragePoint> Ledger::totals() const {
  const std::scoped_lock lock(mutex_);
  std::vector<CoveragePoint> all;
  all.reserve(points_.size());
  for (const auto& [target, points] : points_) all.push_back(points.back());
  return all;
}

std::vector<CoveragePoint> Ledger::history() const {
  const std::scoped_lock lock(mutex_);
  std::vector<CoveragePoint> all;
  for (const auto& [target, points] : points_) all.insert(all.end(), points.begin(), points.end());
  return all;
}

}  // namespace gridlaw::fuzz
