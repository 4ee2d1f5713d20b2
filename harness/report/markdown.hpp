#pragma once

#include <span>
#include <string>

#include "harness/report/report.hpp"

namespace gridlaw {

/// A summary for a pull request, in GitHub's Markdown.
std::string markdown_summary(std::span<const Report> reports);

}  // namespace gridlaw
