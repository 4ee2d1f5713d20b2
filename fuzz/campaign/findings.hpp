#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "fuzz/messages.hpp"
#include "harness/triage/known.hpp"
#include "harness/triage/triage.hpp"

namespace gridlaw::fuzz {

/// Triage for a campaign. It also tells one crash from another, where a sanitizer says in which
/// function each happened. Whatever runs the engine may throw Interrupted or EngineError.
class Findings {
 public:
  Findings(const Rulebook& rulebook, const Profile& profile, const Laws& laws,
           SubjectFactory make_subject, std::filesystem::path folder);

  void add(const Witness& witness);
  /// Does not run the engine.
  void add_unshrunk(const Witness& witness);

  enum class Result { fails, passes, not_judged };

  /// Runs the case on a fresh engine, and looks into whatever breaks.
  Result try_case(const Case& written, Triage::Origin origin);

  /// The same for a finding that the user accepts.
  Result try_known(const KnownFinding& entry);

  /// Rule findings first, and among them the new before the known.
  std::vector<Finding> all() const;
  bool has_crash_in(const std::string& site) const;
  std::vector<std::string> troubles() const;

 private:
  struct Desk {
    Desk(const Trial& model, SubjectFactory make_subject, const std::filesystem::path& folder)
        : trial(model.rulebook(), model.offer().profile(), model.laws(), std::move(make_subject)),
          triage(trial, folder) {}

    Trial trial;
    Triage triage;
  };

  std::vector<Sighting> sightings_in(const Witness& witness);
  Result retry(const Case& written, Triage::Origin origin, std::string_view known_law);
  Triage& triage_for(const std::string& site);

  SubjectFactory make_subject_;
  std::filesystem::path folder_;
  Trial trial_;
  Judge judge_;
  std::map<std::string, Desk> desks_;  ///< By the site of a crash; all else is at the empty one.
};

}  // namespace gridlaw::fuzz
