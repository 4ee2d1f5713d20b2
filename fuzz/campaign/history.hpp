#pragma once

#include "fuzz/campaign/folder.hpp"
#include "fuzz/campaign/totals.hpp"
#include "harness/support/json.hpp"

namespace gridlaw::fuzz {

/// How the output of a crash ends, if its input does not bring it about in a fresh fuzzer.
inline constexpr std::string_view needs_earlier_inputs =
    "\nThis input does not fail so alone: the fault needs earlier inputs too.";

/// What earlier runs reported, and of which engine. It decides when a saved finding is gone.
///
/// One that failed every time is gone once it passes. A flaky one passes nearly always, so it stays
/// in the report until a long search has not met it again. Another engine's pass shows nothing.
class History {
 public:
  /// Throws InputError if what the folder holds is damaged.
  History(const Rulebook& rulebook, const Folder& folder, std::string engine);

  bool is_of_this_engine(const fs::path& file) const;

  /// These saved cases and inputs have just passed these laws, or all for none. Returns whether a
  /// fault is gone.
  bool passed(const std::vector<fs::path>& files, const std::vector<std::string>& laws);

  /// Remembers what the report has found, and adds to it what is not yet shown gone.
  void complete(Report& report, Totals& totals);

  void save() const;

 private:
  struct Entry {
    std::string engine;
    Json unsure;                   ///< As the JSON report has it, if it never failed at will.
    std::uint64_t runs_to_go = 0;  ///< Without it, before it counts as gone.
  };

  void remember(const Json& report, const std::string& engine);
  void retire(const fs::path& file);

  const Rulebook& rulebook_;
  const Folder& folder_;
  std::string engine_;
  std::map<std::string, Entry> entries_;  ///< By the name of the file.
  /// Unsure findings that this run has not met, and their target's runs when last looked at.
  std::map<fs::path, std::optional<std::uint64_t>> unmet_;
  std::map<std::string, std::size_t> of_other_engines_;
  std::size_t retired_ = 0;
};

}  // namespace gridlaw::fuzz
