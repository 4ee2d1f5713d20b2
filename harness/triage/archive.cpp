#include "harness/triage/archive.hpp"

#include <algorithm>

#include "harness/case/case_file.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/files.hpp"
#include "harness/support/json.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {

namespace fs = std::filesystem;
namespace {

bool is_other_json(const fs::path& file) try {
  const Json document = parse_json(read_file(file));
  return !document.contains("steps") || !document["steps"].is_array();
} catch (const InputError&) {
  return false;
}

}  // namespace

std::vector<Case> Archive::cases(std::vector<std::string>& notes) const {
  std::vector<fs::path> files;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
    // The folder may hold reports and the user's own files as well.
    if (is_saved_case_name(entry.path())) files.push_back(entry.path());
  }
  std::ranges::sort(files);
  std::vector<Case> all;
  for (const fs::path& file : files) {
    try {
      all.push_back(read_case(file));
    } catch (const InputError&) {
      // A damaged case must not be lost unnoticed, but a dated report is named much as a case is.
      if (!is_other_json(file)) throw;
      notes.push_back(excerpt(file.filename().string()) + " is no case, and was passed over.");
    }
  }
  return all;
}

std::string Archive::save(const Case& script, std::string_view prefix) {
  if (folder_.empty()) return {};
  try {
    std::error_code error;
    const bool was_there = fs::exists(folder_ / saved_case_name(prefix, script), error);
    std::string file = save_case(folder_, prefix, script).string();
    if (!was_there || made_.contains(file)) made_.insert(file);
    return file;
  } catch (const InputError& error) {
    if (troubles_.empty())
      troubles_.push_back("A finding could not be saved: " + printable(error.what()));
    return {};
  }
}

void Archive::discard(const std::string& file) {
  const auto made = made_.find(file);
  if (made == made_.end()) return;
  made_.erase(made);
  std::error_code error;
  if (!made_.contains(file)) fs::remove(file, error);
}

}  // namespace gridlaw
