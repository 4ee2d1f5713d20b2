#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "harness/judge/law.hpp"
#include "harness/subject/subject.hpp"
#include "harness/support/choices.hpp"

namespace gridlaw {

/// Makes a case that the engine may be sent, whatever the choices.
using Generator = std::function<Case(const Offer&, Choices&)>;

/// Plays an engine that deals, choosing each step after the last reply.
using Player = std::function<Played(const Offer&, Choices&, Subject&)>;

/// Every case within a bound, made on demand.
struct Enumeration {
  std::string bound;  ///< In words.
  std::uint64_t size = 0;
  std::function<Case(const Offer&, std::uint64_t index)> make;
};

/// An engine with one known fault. The laws must catch it, and engines that answer as it does are
/// diagnosed with its fault.
struct Mutant {
  std::string_view name;
  /// Follows "The engine". "{size}" stands for the size of the board, as "9x9", and "{then_boxes}"
  /// for a clause that only rules with boxes need.
  std::string_view fault;
  std::unique_ptr<Engine> (*make)();
  /// Whether the fault is tied to one place, piece or count. Then the diagnosis is dropped if the
  /// engine shows the same symptom elsewhere too.
  bool narrow = false;

  /// Whether it deals for itself, and so shows its fault in no loaded game.
  bool deals() const { return make()->profile().offers(Verb::new_game); }
  std::string fault_on(const Rules& rules) const;
};

/// All that the harness knows of the rules. The properties supply it.
struct Rulebook {
  std::span<const Law> laws;  ///< Of several that one step breaks, the first makes the finding.
  std::span<const Situation> situations;
  std::span<const Mutant> mutants;
  std::span<const Case> corpus;
  Generator generate;
  Player play;
  /// As large as suits a run of this many generated cases.
  Enumeration (*enumerate)(const Offer&, std::uint64_t cases);
};

}  // namespace gridlaw
