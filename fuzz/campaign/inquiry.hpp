#pragma once

#include <string>
#include <vector>

#include "fuzz/campaign/campaign.hpp"
#include "fuzz/campaign/crashes.hpp"
#include "fuzz/campaign/findings.hpp"

namespace gridlaw::fuzz {

/// Follows each lead to a finding or a crash, and keeps in the folder one file for each.
class Inquiry {
 public:
  Inquiry(const Rulebook& rulebook, const Profile& profile, const SubjectFactory& make_subject,
          const CampaignOptions& options, const Folder& folder);

  /// Tries again all that earlier runs found, and the known findings. Returns whether any of the
  /// former has stopped failing.
  bool recall();

  /// If this throws, the lead is first kept as it stands.
  void follow(const Lead& lead);

  /// Reports the lead without running anything. Its file stays pending, for the next run.
  void file_away(const Lead& lead);

  /// Removes the files of findings that have since been merged into others.
  void tidy();

  std::size_t count() const { return findings_.all().size() + crashes_.all().size(); }

  /// Fills in the findings, the crashes, and notes on them.
  void tell(Report& report) const;

 private:
  void recall_case(const std::filesystem::path& file);
  void recall_input(const Target& target, const std::filesystem::path& file);
  void recall_known();
  void follow_crash(const Lead& lead);
  void close(const Lead& lead) const;

  const CampaignOptions& options_;
  const Folder& folder_;
  Findings findings_;
  Crashes crashes_;
  std::vector<std::filesystem::path> still_failing_;  ///< Cases that earlier runs saved.
  std::vector<std::string> fixed_;
  std::size_t passing_ = 0;
  std::size_t false_timeouts_ = 0;
};

}  // namespace gridlaw::fuzz
