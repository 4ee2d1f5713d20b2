#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "harness/case/case.hpp"

namespace gridlaw {

/// The folder in which findings are saved. It is made when there is something to save.
class Archive {
 public:
  /// Nothing is saved if the path is empty.
  explicit Archive(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// The cases that runs have saved there. Throws InputError for one that is damaged, and
  /// notes a file that is named like one but is something else.
  std::vector<Case> cases(std::vector<std::string>& notes) const;

  /// The file's path; or nothing, and a trouble, because a full disk must not cost the report too.
  std::string save(const Case& script, std::string_view prefix);

  /// Removes the file if this object made it.
  void discard(const std::string& file);

  const std::vector<std::string>& troubles() const { return troubles_; }

 private:
  std::filesystem::path folder_;
  std::multiset<std::string> made_;
  std::vector<std::string> troubles_;
};

}  // namespace gridlaw
