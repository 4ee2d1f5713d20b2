#pragma once

#include <span>

#include "harness/judge/rulebook.hpp"

// Faulty engines, by where the fault lies. Of two that match an engine equally well the earlier
// gives the diagnosis.
namespace gridlaw::mutants {

std::span<const Mutant> placing();
std::span<const Mutant> clearing();
std::span<const Mutant> searching();
std::span<const Mutant> dragging();
std::span<const Mutant> playing();
std::span<const Mutant> dealing();
/// Those whose faults no player can meet.
std::span<const Mutant> undefended();

template <class Faulty>
std::unique_ptr<Engine> make() {
  return std::make_unique<Faulty>();
}

inline constexpr bool narrow = true;

}  // namespace gridlaw::mutants
