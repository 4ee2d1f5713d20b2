#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "harness/triage/archive.hpp"
#include "harness/triage/diagnosis.hpp"
#include "harness/triage/finding.hpp"
#include "harness/triage/shrink/shrink.hpp"
#include "harness/triage/trial.hpp"

namespace gridlaw {

/// A violation, with all that is needed to look into it.
struct Sighting {
  static constexpr std::size_t longest_history = 4096;

  Case script;
  Transcript transcript;
  Violation violation;
  /// The cases that the same engine ran before this one, at most so many. May be empty.
  std::function<std::vector<Case>(std::size_t most)> history;
  std::string output;  ///< The engine's last words, if it died.
};

/// Turns many sightings into few findings: each is saved, shrunk, traced to its simplest verb,
/// confirmed on a fresh engine, diagnosed, and merged with its repeats.
class Triage {
 public:
  enum class Origin {
    search,  ///< Counts as a sighting.
    saved,   ///< From an earlier run.
    known,   ///< Accepted by the user, and so is whichever finding it belongs to.
  };

  /// Nothing is saved if the folder is empty. It is made when there is something to save.
  Triage(Trial& trial, std::filesystem::path folder);

  /// If this throws Interrupted or EngineError, the sighting is first kept as it stands.
  void add(const Sighting& sighting, Origin origin = Origin::search);

  /// Keeps a sighting without running the engine, for when there is no time to.
  void add_unshrunk(const Sighting& sighting, Origin origin = Origin::search);

  /// Rule findings first, and among them the new before the known.
  std::vector<Finding> findings() const;

  /// What could not be saved, and why.
  const std::vector<std::string>& troubles() const { return archive_.troubles(); }

 private:
  using Signature = std::tuple<const Law*, std::string_view, Severity>;
  struct Confirmation {
    std::string output;
    Transcript replies;  ///< Each waited for with the whole timeout.
  };
  struct Seen {
    std::uint64_t times = 0;
    std::size_t finding = 0;
  };

  void credit(std::size_t index, const Sighting& sighting, Origin origin);
  std::size_t classify(const Sighting& sighting, Origin origin);
  std::size_t investigate(const Failure& first, const Sighting& sighting,
                          const ShrinkBudget& budget);
  std::size_t investigate_state(const Failure& first, const Sighting& sighting);
  Failure shrunk(const Failure& first, const ShrinkBudget& budget);
  std::optional<std::size_t> admit_shrunk(const Failure& small);
  std::optional<Confirmation> confirm(const Failure& failure);
  /// The finding whose mutant is wrong at that step too, or else whose conditions it meets.
  std::optional<std::size_t> accounted_for(const Failure& failure);
  std::optional<std::size_t> find(const Finding& like) const;
  std::size_t keep(Finding finding);
  std::size_t keep_unshrunk(const Failure& failure, std::string_view symptom);
  void save(Evidence& evidence, std::string_view prefix = {});

  Trial& trial_;
  Diagnostician diagnostician_;
  Archive archive_;
  std::vector<Finding> findings_;
  std::map<Signature, Seen> seen_;
};

}  // namespace gridlaw
