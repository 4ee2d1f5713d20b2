#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include <gridlaw/presets.hpp>
#include <gridlaw/rules.hpp>

#include "harness/case/formula.hpp"
#include "harness/case/raw.hpp"
#include "harness/case/verb.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {

/// What a game promises of a fresh tray.
enum class Promise { none, each_fits, one_fits, solvable };

/// The ways in which a game may depart from the usual rules.
struct Variant {
  int tray_size = 3;
  bool refills_each_move = false;
  bool rotation = false;
  int misses = 0;  ///< Moves without a clear that a streak survives.
  Promise deals = Promise::none;

  friend bool operator==(const Variant&, const Variant&) = default;
};

/// What an engine says of itself: what it offers, and what it has opted out of.
struct Profile {
  std::string name;          ///< Printable.
  std::vector<Rules> rules;  ///< Empty for every rule set.
  Verbs verbs;
  bool validates = true;
  bool over_after_play = false;
  bool non_integers = false;
  bool ragged_boards = false;
  /// Absent for an engine in this process, which scores by whichever formula a case names.
  std::optional<Formula> scoring = Formula();
  Variant variant;
  std::vector<std::string> actions;
  bool seeded = true;
  /// False where only a library's seeding of the usual random source stands behind that.
  bool promises_seed = true;
  bool needs_tray = false;
  bool traces = false;
  int snaps = 0;                 ///< How far it may move an illegal drop to a legal place.
  std::optional<Duration> time;  ///< Of a default check, where the engine knows that it is slow.
  /// What else it lists among its verbs: requests that are no step of a case, such as `pieces`.
  std::vector<std::string> asides;
  std::vector<std::string> notes;  ///< For its report. Printable, and a line each.
  /// The engine's own catalogues. Under these rules it is sent no other shape.
  std::map<Rules, std::vector<Shape>> own_pieces;
  /// The games that the user named. Their pieces stand in for those of the preset of that size.
  std::vector<const Preset*> presets;

  bool any_rules() const { return rules.empty(); }
  bool offers(const Rules& wanted) const;
  bool offers(Verb verb) const { return verbs.has(verb); }
  bool offers_aside(std::string_view request) const;

  /// The pieces that a player can be dealt.
  const std::vector<Shape>& pieces(const Rules& played) const;
};

/// Everything of loaded games offered, and nothing opted out of.
Profile full_profile(std::string name);

/// 8x8, 9x9-boxes and 10x10.
std::vector<Rules> standard_rules();

/// What stands for "any" where a list is needed: the standard rule sets, then tiny, non-square and
/// large ones.
std::vector<Rules> varied_rules();

/// The profile with only these rule sets or presets. Throws InputError for a bad name and
/// EngineError for rules that the engine does not offer.
Profile narrowed(Profile profile, const std::vector<std::string>& names);

/// "8x8, 10x10" or "any rule set".
std::string rules_text(const Profile& profile);

}  // namespace gridlaw
