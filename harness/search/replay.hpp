#pragma once

#include <span>
#include <string>

#include "harness/report/report.hpp"
#include "harness/subject/subject.hpp"

namespace gridlaw {

struct WrittenCase {
  std::string file;
  Case script;
};

/// Runs each case as it is on a fresh engine, against its expectations and the laws. What the
/// engine may not be sent is left out and noted. `rules` is as in SearchOptions.
Report replay(const Rulebook& rulebook, const SubjectFactory& make_subject, const Laws& laws,
              std::span<const WrittenCase> cases, const std::vector<std::string>& rules = {},
              Duration timeout = std::chrono::minutes(1));

}  // namespace gridlaw
