#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/judge/rulebook.hpp"
#include "harness/judge/tally.hpp"
#include "harness/model/admission.hpp"
#include "harness/subject/reference_engine.hpp"

namespace gridlaw {

/// The laws in force, in the rulebook's order.
using Laws = std::vector<const Law*>;

/// The laws with these names, or all for none. Throws InputError for a name that no law has.
Laws laws_named(const Rulebook& rulebook, const std::vector<std::string>& names = {});

/// The same, less those that compare with the reference.
Laws without_reference(Laws laws);

/// Less the laws with these names, and those that hold whole replies to the usual rules.
Laws without_laws(const Rulebook& rulebook, Laws laws, const std::vector<std::string>& names);

/// A step that broke a law.
struct Violation {
  const Law* law;
  std::size_t step;
  Severity severity;
  std::string detail;
  std::string_view symptom;
};

/// Holds transcripts to the laws. The rulebook and the offer must outlive it.
class Judge {
 public:
  Judge(const Rulebook& rulebook, const Offer& offer, const Laws& laws);

  /// For each step the first law that it broke, and each symptom once. A game is judged until the
  /// engine's state has gone wrong, since what follows would only be that fault's echo.
  /// Steps before `first` are only followed. A dealt game must be as run_case() recorded it.
  std::vector<Violation> violations(const Case& script, const Transcript& transcript,
                                    std::size_t first = 0);

  const Tally& tally() const { return tally_; }
  Tally take_tally();

 private:
  const Laws& laws_for(const AnsweredStep& answered) const;
  /// Whether any law broke.
  bool rule_on(const AnsweredStep& answered, std::vector<Violation>& found);
  /// Moves the model on. False if the rest of the game is not to be judged.
  bool follow(const AnsweredStep& answered, bool broke_a_law);
  void count_skip(const Step& step, const Effect& effect);
  void take_note(const AnsweredStep& answered);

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
