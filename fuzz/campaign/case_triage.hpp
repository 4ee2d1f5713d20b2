#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "fuzz/common/messages.hpp"
#include "harness/triage/known.hpp"
#include "harness/triage/triage.hpp"

namespace gridlaw::fuzz {

/// Triage of the cases that a campaign finds. It also tells one crash from another, where a
/// sanitizer says in which function each happened. Whatever runs the engine may throw Interrupted
/// or EngineError.
class CaseTriage {
 public:
  CaseTriage(const Rulebook& rulebook, const Profile& profile, const Laws& laws,
             SubjectFactory make_subject, std::filesystem::path folder);

  void add(const Witness& witness);
  void add_unshrunk(const Witness& witness);  ///< Does not run the engine.

  enum class Result { fails, passes, not_judged };

  /// Runs the case on a fresh engine, and looks into whatever breaks.
  /// With a law, it is a finding that the user accepts, and fails only by that law.
  Result try_case(const Case& written, Triage::Origin origin,
                  std::span<const KnownFinding> known = {}, std::size_t entry = 0);

  /// Rule findings first, and among them the new before the known.
  std::vector<Finding> all() const;
  bool has_crash_in(const std::string& site) const;
  std::vector<std::string> troubles() const;

 private:
  struct SiteTriage {
    SiteTriage(const Trial& model, SubjectFactory make_subject, const std::filesystem::path& folder)
        : trial(model.rulebook(), model.offer().profile(), model.laws(), std::move(make_subject)),
          triage(trial, folder) {}

    Trial trial;
    Triage triage;
  };

  std::vector<Sighting> sightings_in(const Witness& witness);
  Triage& triage_for(const std::string& site);

  SubjectFactory make_subject_;
  std::filesystem::path folder_;
  Trial trial_;
  Judge judge_;
  std::map<std::string, SiteTriage>
      sites_;  ///< By the site of a crash; all else is at the empty one.
};

}  // namespace gridlaw::fuzz
