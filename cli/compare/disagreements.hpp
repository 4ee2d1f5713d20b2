#pragma once

#include <memory>
#include <span>
#include <vector>

#include "cli/compare/comparison.hpp"
#include "harness/subject/subject.hpp"

namespace gridlaw {

/// Puts each engine's findings to the others. Of a fault that several share, the case kept is the
/// one that most engines can answer, and then the smallest. There is a subject for each report,
/// null where the engine could not be checked.
std::vector<Disagreement> find_disagreements(std::span<const Report> reports,
                                             std::span<const std::unique_ptr<Subject>> subjects);

}  // namespace gridlaw
