#pragma once

#include "fuzz/campaign/case_triage.hpp"
#include "fuzz/campaign/history.hpp"
#include "fuzz/campaign/round.hpp"

namespace gridlaw::fuzz {

/// Takes what the fuzzers find to a finding or a crash, and keeps in the folder one file for each.
class CampaignTriage {
 public:
  CampaignTriage(const CampaignState& state, const Profile& profile,
                 const SubjectFactory& make_subject);

  /// Tries again the known findings and all that earlier runs saved. Returns the files that pass.
  std::vector<fs::path> retry_saved(const History& history);

  /// If this throws, the finding is first kept as it stands.
  void add(const RawFinding& found);

  /// Reports it without running anything. Its file stays pending, for the next run.
  void add_as_it_is(const RawFinding& found);

  /// Removes the files of findings that have since been merged into others.
  void remove_merged_files();

  std::size_t count() const { return cases_.all().size() + crashes_.size(); }

  /// Fills in the findings, the crashes, and notes on them.
  void fill(Report& report) const;

 private:
  void retry_known();
  void add_crash(RawFinding found);
  bool is_new_crash(const RawFinding& found) const;
  void list_crash(const RawFinding& found);
  void release(const RawFinding& found) const;

  const CampaignOptions& options_;
  const Folder& folder_;
  CaseTriage cases_;
  std::vector<Crash> crashes_;           ///< Those that no case can show.
  std::vector<fs::path> still_failing_;  ///< Cases that earlier runs saved.
  Words fixed_;
  std::size_t false_timeouts_ = 0;
};

}  // namespace gridlaw::fuzz
