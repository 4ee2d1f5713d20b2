#include "fuzz/campaign/totals.hpp"

#include <algorithm>

#include "fuzz/common/messages.hpp"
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

/// Format 1 kept its counts by position, and beside them the names of the laws, then of the
/// situations.
Json tally_of_format_1(const Json& state) {
  const Json lists = parse_json(as_string(state.at("tally")));
  const std::vector<std::string_view> names = split(as_string(state.at("counted")), ' ');
  const auto by_name = [&](const Json& counts, std::size_t next) {
    Json object;
    for (const Json& count : counts) object[std::string(names.at(next++))] = count;
    return object;
  };
  return {{"cases", lists.at(0)},
          {"steps", lists.at(1)},
          {"skipped", lists.at(2)},
          {"checked", by_name(lists.at(3), 0)},
          {"broken", by_name(lists.at(4), 0)},
          {"reached", by_name(lists.at(5), lists.at(3).size())}};
}

}  // namespace

void Totals::load(const std::filesystem::path& file) {
  if (!std::filesystem::exists(file)) return;
  const std::string text = read_file(file);
  const std::scoped_lock lock(mutex_);
  try {
    const Json state = parse_json(text);
    const bool is_first_format = state.at("format") == 1;
    if (!is_first_format) require_format(state, 2);
    if (state.at("subject") != subject_) return;
    tally_ = tally_from(is_first_format ? tally_of_format_1(state) : state.at("tally"), rulebook_);
    for (const Json& object : as_array(state.at("coverage"))) {
      const CoveragePoint point = point_from(object);
      points_[point.target].push_back(point);
    }
  } catch (const std::exception& cause) {
    throw InputError(file.string() + ": " + cause.what() +
                     ". It holds only totals: remove it to go on without them");
  }
}

void Totals::save(const std::filesystem::path& file) const {
  Json state{{"format", 2},
             {"subject", subject_},
             {"tally", to_json(tally(), rulebook_)},
             {"coverage", Json::array()}};
  for (const CoveragePoint& point : history()) state["coverage"].push_back(to_json(point));
  write_file(file, state.dump() + "\n");
}

std::vector<CoveragePoint>& Totals::points_of(const std::string& target) {
  return points_.try_emplace(target, 1, CoveragePoint{target}).first->second;
}

void Totals::add(const CoveragePoint& more) {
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

void Totals::add(const std::string& target, const Tally& more) {
  const std::scoped_lock lock(mutex_);
  tally_ += more;
  points_of(target).back().situations =
      std::ranges::count_if(tally_.reached, [](std::uint64_t times) { return times > 0; });
}

void Totals::forget_broken_laws() {
  const std::scoped_lock lock(mutex_);
  std::ranges::fill(tally_.broken, 0);
}

Tally Totals::tally() const {
  const std::scoped_lock lock(mutex_);
  return tally_;
}

CoveragePoint Totals::latest(const std::string& target) const {
  const std::scoped_lock lock(mutex_);
  return points_.contains(target) ? points_.at(target).back() : CoveragePoint{target};
}

std::vector<CoveragePoint> Totals::history() const {
  const std::scoped_lock lock(mutex_);
  std::vector<CoveragePoint> all;
  for (const auto& [target, points] : points_) all.insert(all.end(), points.begin(), points.end());
  return all;
}

}  // namespace gridlaw::fuzz
