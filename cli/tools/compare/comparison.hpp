#pragma once

#include <nlohmann/json_fwd.hpp>

#include "harness/report/summary.hpp"
#include "harness/report/text.hpp"
#include "harness/search/search.hpp"

// Comparing engines. An engine is its index among those given.
namespace gridlaw {

inline constexpr int most_compared = 26;

/// No law of the game, and in no rulebook: only a comparison can judge it.
inline constexpr Law same_replies{
    .name = "same-replies",
    .clause = "compare",
    .sentence = "Where the rules are silent, an engine replies as those named before it do."};

/// An engine that has started, and can still be asked.
struct Entrant {
  std::size_t index;
  Subject& subject;
  Report& report;
};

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
  /// The first is what was expected, which may have no engine. The second has the finder.
  std::vector<Side> sides;
  std::vector<Abstention> abstentions;

  /// Whether the rules say who is right.
  bool ruled() const { return finding.law != &same_replies; }
  /// Whether several engines take a side, and all the same one.
  bool unanimous() const {
    return sides.size() == 2 && sides[0].engines.empty() && sides[1].engines.size() > 1;
  }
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
};

struct Comparison {
  std::vector<Report> reports;
  std::vector<Disagreement> disagreements;
  Timings timings;
};

// The stages.

/// The rule sets that all offer, or failing that, those that this engine shares with any other.
/// Empty where it is to keep its own.
std::vector<std::string> shared_rules(std::span<const Profile> profiles, std::size_t engine);

/// Makes each case for one of the profiles, and gives the engine that asks the part of each that it
/// may be sent. Where that is nothing, it gets a case of its own.
Generator shared_generator(Generator generate, std::span<const Profile> profiles);

/// Holds each engine to the first before it that gives the same key, and adds a finding of
/// same_replies for each topic in which they differ, or in which one differs from itself.
void compare_replies(const Rulebook& rulebook, std::span<const Entrant> entrants,
                     const SearchOptions& options);

/// Keys that differ together are one topic: "points" for `score`, "hint" for `shape` and `at`.
std::string_view topic_of(std::string_view key);

/// Times one perft on every engine that offers the verb and counts rightly: the deepest that the
/// slowest finishes well within the timeout. Each subject has its report, and may be null.
/// `on_miscount` is told of the shallowest count that an engine gets wrong.
Timings time_perft(std::span<const Report> reports,
                   std::span<const std::unique_ptr<Subject>> subjects, Duration timeout,
                   const std::function<void(std::size_t engine, const Case&)>& on_miscount);

/// Pipelined loads and single moves. Absent if the engine does not answer them all.
std::optional<double> requests_per_second(Subject& subject, const Profile& profile);

/// Puts each engine's findings to the others. Of a fault that several share, the case kept is the
/// one that most engines can answer, and then the smallest.
std::vector<Disagreement> find_disagreements(std::span<const Report> reports,
                                             std::span<const std::unique_ptr<Subject>> subjects);

// What the terminal and the page both say.

/// "FAILED: 1 of 3 engines, 2 disagreements".
std::string verdict(const Comparison& comparison);

/// A side or an abstention: "wrong", its engines, and "yes, lines=1, with a wrong board".
struct Stance {
  std::string_view word;
  std::vector<std::size_t> engines;
  std::string why;
};
std::vector<Stance> stances(const Disagreement& disagreement);

/// Rates that may be set against each other, fastest first and the unranked last.
struct Chart {
  struct Bar {
    std::size_t engine;
    double value;  ///< Zero if it is not to be ranked.
    std::string text;
  };
  std::string caption;
  std::vector<Bar> bars;
};
std::vector<Chart> charts(const Timings& timings);

std::string comparison_text(const Comparison& comparison, const Style& style);
std::string html_page(const Comparison& comparison);
nlohmann::ordered_json to_json(const Comparison& comparison);

}  // namespace gridlaw
