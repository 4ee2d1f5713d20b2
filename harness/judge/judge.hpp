#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/judge/rulebook.hpp"
#include "harness/model/admission.hpp"
#include "harness/subject/reference_engine.hpp"

namespace gridlaw {

/// The laws in force, in the rulebook's order.
using Laws = std::vector<const Law*>;

/// The laws with these names, or all for none. Throws InputError for a name that no law has.
Laws laws_named(const Rulebook& rulebook, const std::vector<std::string>& names = {});

/// The same, less those that compare with the reference.
Laws without_reference(Laws laws);

/// A step that broke a law.
struct Violation {
  const Law* law;
  std::size_t step;
  Severity severity;
  std::string detail;
  std::string_view symptom;
};

/// What has been judged so far.
struct Tally {
  std::uint64_t cases = 0;
  std::uint64_t steps = 0;    ///< Not counting the load that opens each case.
  std::uint64_t skipped = 0;  ///< Cases that ended at a `skip`.
  /// Steps, by the rulebook's laws and situations.
  std::vector<std::uint64_t> checked;
  std::vector<std::uint64_t> broken;
  std::vector<std::uint64_t> reached;

  Tally() = default;
  explicit Tally(const Rulebook& rulebook);
  Tally& operator+=(const Tally& more);
};

/// Holds transcripts to the laws. The rulebook and the offer must outlive it.
class Judge {
 public:
  Judge(const Rulebook& rulebook, const Offer& offer, const Laws& laws);

  /// For each step the first law that it broke, and each symptom once. A game is judged until the
  /// engine's state has gone wrong, since what follows would only be that fault's echo.
  /// Steps before `first` are only followed.
  std::vector<Violation> violations(const Case& script, const Transcript& transcript,
                                    std::size_t first = 0);

  const Tally& tally() const { return tally_; }
  Tally take_tally();

 private:
  const Laws& laws_for(const AnsweredStep& answered) const;
  void rule_on(const AnsweredStep& answered, std::vector<Violation>& found);
  void count_situations(const AnsweredStep& answered);

  const Rulebook& rulebook_;
  const Offer& offer_;
  std::array<Laws, verb_names.size()> laws_by_verb_;
  std::array<std::vector<const Situation*>, verb_names.size()> situations_by_verb_;
  Laws survival_;
  Laws ragged_;
  bool compares_ = false;
  ReferenceEngine reference_;
  GameModel model_;
  Tally tally_;
};

}  // namespace gridlaw
