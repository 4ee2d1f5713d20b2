#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "harness/triage/finding.hpp"

// Known-findings files, format 1.
namespace gridlaw {

/// A finding that the user accepts for now: whichever fault makes this case break this law.
struct KnownFinding {
  std::string law;
  std::string note;
  Case script;
  bool is_authors = false;  ///< The law is one of the engine's own invariants.
  /// The names of the conditions that the fault needed when it was accepted.
  std::optional<std::vector<std::string>> when;
};

/// Throws InputError, naming the place and the cause.
std::vector<KnownFinding> parse_known(std::string_view text);

std::string format_known(std::span<const KnownFinding> entries);

/// Whether the entry's failure now happens without something that it needed, and so is no longer
/// the one that was accepted.
bool has_spread(Trial& trial, const KnownFinding& entry, std::span<const KnownFinding> all,
                const Failure& failure);

/// "entry 2 (in-bounds): its note", printable. Entries are numbered from 1.
std::string describe(const KnownFinding& entry, std::size_t number);

/// Entries that accept these findings. Notes are carried over from earlier entries for a case.
std::vector<KnownFinding> as_known(std::span<const Finding> findings,
                                   std::span<const KnownFinding> earlier = {});

}  // namespace gridlaw
