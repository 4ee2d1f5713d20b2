#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "fuzz/driver/target.hpp"
#include "harness/case/case.hpp"

namespace gridlaw::fuzz {

/// For each goal that an engine's probes have seldom seen reached, the game that came nearest.
///
/// A changed byte makes a different game from there on, so libFuzzer alone cannot hold on to most
/// of a case and vary its end. An input that follows a lead is therefore a case file, and then the
/// seed of a variation. libFuzzer keeps those that get nearer, so a later round resumes from them.
class Leads {
 public:
  struct Variation {
    std::shared_ptr<const Case> lead;
    std::uint32_t seed;
  };

  /// Takes in the `near` fields of the replies. An odd case is never followed.
  void learn(const Case& script, const Transcript& transcript, bool odd);

  /// Writes an input for the lead on which the fewest steps are spent, and returns its size. Zero
  /// if it is the turn of an ordinary input.
  std::size_t write_input(std::span<std::uint8_t> room, std::uint32_t seed);

  /// What an input from write_input() stands for.
  std::optional<Variation> read_input(Bytes input) const;

  /// Whether any reply so far has had a `near` field.
  bool has_heard_probes() const;

  static bool is_lead(Bytes input);

 private:
  struct Lead {
    std::shared_ptr<const Case> script;  ///< Null once the goal is common.
    std::size_t start = 0;  ///< Of the game that came near, and its steps until it did.
    std::size_t length = 0;
    std::string text;  ///< Of the script, once that is cut to those.
    std::uint32_t distance = -1;
    int times_reached = 0;
    std::uint64_t steps_in_all = 0;
    /// Getting nearer forgives most, but not all, or an endless climb would starve other leads.
    std::uint64_t steps_spent = 0;
    std::uint64_t last_tie = 0;          ///< As a count of all steps.
    std::optional<std::uint32_t> knack;  ///< The seed of the variation that last got nearer.
  };

  std::map<std::uint32_t, Lead> leads_;
  Lead* followed_ = nullptr;
  std::uint32_t seed_ = 0;
  std::uint64_t steps_on_leads_ = 0;
  std::uint64_t other_steps_ = 0;
};

}  // namespace gridlaw::fuzz
