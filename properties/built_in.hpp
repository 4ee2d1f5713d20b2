#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/judge/rulebook.hpp"

namespace gridlaw {

struct BuiltIn {
  std::string name;
  std::string summary;
  EngineFactory make;
};

/// The engines that must keep every law: the reference first.
const std::vector<BuiltIn>& built_in_engines();

/// Throws InputError if there is none.
const Mutant& mutant_named(std::string_view name);

/// A built-in engine or "mutant:NAME"; empty for any other name. Throws InputError for a mutant or
/// a kernel that there is not.
EngineFactory find_built_in(std::string_view name);

}  // namespace gridlaw
