#pragma once

#include <span>
#include <string>

#include "harness/report/report.hpp"

// One page that loads nothing else, and reads without its script.
namespace gridlaw {

std::string html_page(std::span<const Report> reports);

}  // namespace gridlaw
