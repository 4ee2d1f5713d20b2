#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "harness/report/summary.hpp"

// What comparing engines found out. An engine is its index among those given.
namespace gridlaw {

/// A finding's case, put to every engine.
struct Disagreement {
  struct Side {
    Reply reply;  ///< To the last step.
    std::vector<std::size_t> engines;
  };
  struct Abstention {
    std::string reason;
    std::vector<std::size_t> engines;
  };

  Finding finding;
  std::size_t finder = 0;
  /// The first is the rules' own, which may have no engine. The second has the finder.
  std::vector<Side> sides;
  std::vector<Abstention> abstentions;
};

struct Speed {
  /// Perft, less the time that a request takes to get there and back.
  std::optional<double> nodes_per_second;
  /// Whether that round trip was small beside the count. If not, nothing is taken off, and the rate
  /// is only a lower bound.
  bool ranked = false;
  double round_trip = 0;  ///< Seconds.
  std::string untimed;    ///< Why there is no rate. Printable.
  /// Only for an engine behind a pipe, and comparable only with another's.
  std::optional<double> requests_per_second;
};

struct Timings {
  Case question;  ///< A load, then the perft that every engine was timed on. Empty if none was.
  std::vector<Speed> speeds;  ///< One for each engine, or none if nothing was timed.

  std::uint64_t nodes() const { return *question.steps.back().expect->nodes; }
};

struct Comparison {
  std::vector<Report> reports;
  std::vector<Disagreement> disagreements;
  Timings timings;
};

inline constexpr int most_compared = 26;

std::string html_page(const Comparison& comparison);

}  // namespace gridlaw
