#include "harness/case/profile.hpp"

#include <algorithm>
#include <utility>

#include <gridlaw/notation.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {

bool Profile::offers(const Rules& wanted) const {
  return any_rules() || std::ranges::find(rules, wanted) != rules.end();
}

bool Profile::offers_aside(std::string_view request) const {
  return std::ranges::count(asides, request) > 0;
}

const std::vector<Shape>& Profile::pieces(const Rules& played) const {
  if (const auto own = own_pieces.find(played); own != own_pieces.end()) return own->second;
  const auto named = std::ranges::find(presets, played, &Preset::rules);
  return (named != presets.end() ? **named : preset_for(played)).pieces;
}

Profile full_profile(std::string name) {
  return {.name = std::move(name),
          .verbs = verbs::of_loaded_games,
          .non_integers = true,
          .ragged_boards = true,
          .scoring = std::nullopt};
}

std::vector<Rules> standard_rules() { return {{8, 8}, {9, 9, true}, {10, 10}}; }

std::vector<Rules> varied_rules() {
  std::vector<Rules> all = standard_rules();
  all.insert(all.end(), {{1, 1},       {1, 7},        {7, 1},         {2, 2},   {2, 3},   {3, 2},
                         {3, 3},       {3, 3, true},  {4, 4},         {5, 8},   {8, 5},   {9, 9},
                         {6, 6, true}, {6, 12, true}, {12, 6, true},  {12, 11}, {17, 16}, {4, 32},
                         {32, 4},      {31, 31},      {30, 30, true}, {32, 32}});
  return all;
}

Profile narrowed(Profile profile, const std::vector<std::string>& names) {
  std::vector<Rules> chosen;
  for (const std::string& name : names) {
    const Rules rules = parse_rules(name);
    if (!profile.offers(rules)) {
      throw EngineError("the engine does not offer " + rules.name() + ": it offers " +
                        rules_text(profile));
    }
    if (std::ranges::find(chosen, rules) == chosen.end()) chosen.push_back(rules);
    if (const Preset* preset = find_preset(name)) profile.presets.push_back(preset);
  }
  if (!chosen.empty()) profile.rules = std::move(chosen);
  return profile;
}

std::string rules_text(const Profile& profile) {
  std::vector<std::string> names(profile.rules.size());
  std::ranges::transform(profile.rules, names.begin(), &Rules::name);
  return profile.any_rules() ? "any rule set" : join(names, ", ");
}

}  // namespace gridlaw
