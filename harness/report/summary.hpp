#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/report/report.hpp"

// What the terminal and the page say of one or more reports together.
namespace gridlaw {

/// "A" to "Z". Engines go by letter, because they can give themselves any name, or the same one.
inline std::string letter(std::size_t engine) { return {static_cast<char>('A' + engine)}; }

/// "FAILED: 1 of 3 engines".
std::string verdict(std::span<const Report> reports);

/// The laws that were in force for any engine, in the rulebook's order.
std::vector<const Law*> laws_compared(std::span<const Report> reports);

/// "passed", "failed", "not offered"; "tolerated" where a law was broken only by findings that
/// fail no run; "not checked" where the run fell short; "not applied" where it was not in force.
std::string_view standing(const Report& report, const Law* law);

}  // namespace gridlaw
