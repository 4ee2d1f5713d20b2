#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "harness/report/report.hpp"

namespace gridlaw::fuzz {

/// How far a campaign has got, over all the times that it was resumed. Any thread may use it.
class Totals {
 public:
  /// The figures are of this engine, played in this way.
  Totals(const Rulebook& rulebook, std::string subject)
      : rulebook_(rulebook), subject_(std::move(subject)), tally_(rulebook) {}

  /// Goes on from the file, if there is one and it has the same subject. Throws
  /// InputError if it is damaged.
  void load(const std::filesystem::path& file);
  void save(const std::filesystem::path& file) const;

  /// Adds the times and runs. Edges and features are what one fuzzer has now.
  void add(const CoveragePoint& more);
  void add(const std::string& target, const Tally& more);

  /// For when a fault is gone, and the laws that it broke must not be reported as failing.
  void forget_broken_laws();

  Tally tally() const;
  CoveragePoint latest(const std::string& target) const;
  /// Each target's figures over time. Points grow further apart, so a night leaves a few hundred.
  std::vector<CoveragePoint> history() const;

 private:
  /// The last point is the present.
  std::vector<CoveragePoint>& points_of(const std::string& target);

  const Rulebook& rulebook_;
  std::string subject_;
  mutable std::mutex mutex_;
  Tally tally_;
  std::map<std::string, std::vector<CoveragePoint>> points_;
};

}  // namespace gridlaw::fuzz
