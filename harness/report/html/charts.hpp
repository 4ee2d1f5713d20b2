#pragma once

#include <span>

#include "harness/report/html/node.hpp"
#include "harness/report/report.hpp"

namespace gridlaw::html {

/// A bar that fills this share of its track, from 0 to 1. Its figure must be given beside it.
void add_bar(Node parent, double share);

/// A chart for each fuzz target.
void add_coverage(Node parent, std::span<const CoveragePoint> points);

}  // namespace gridlaw::html
