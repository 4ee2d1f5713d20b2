#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/judge/rulebook.hpp"

// One sequence of cases for engines that offer different things.
namespace gridlaw {

/// The rule sets that all offer, or failing that, those that this engine shares with any other.
/// Empty where it is to keep its own.
std::vector<std::string> shared_rules(std::span<const Profile> profiles, std::size_t engine);

/// Makes each case for one of the profiles, and gives the engine that asks the part of each that it
/// may be sent. Where that is nothing, it gets a case of its own.
Generator shared_generator(Generator generate, std::span<const Profile> profiles);

}  // namespace gridlaw
