#include "harness/case/hello.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>
#include <map>

#include "harness/case/adapter_keys.hpp"
#include "harness/case/protocol.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/limits.hpp"

namespace gridlaw::protocol {
namespace {

using Value = std::string_view;

/// Which of the words it is.
int one_of(Value value, std::initializer_list<std::string_view> words) {
  const auto* found = std::ranges::find(words, value);
  if (found != words.end()) return static_cast<int>(found - words.begin());
  throw InputError(
      fmt::format("{} is neither {}", excerpt(value), join({words.begin(), words.end()}, " nor ")));
}

bool is_yes(Value value) { return one_of(value, {"yes", "no"}) == 0; }

int number_in(Value value, int least, int most) {
  const std::optional<int> number = parse_number<int>(value);
  if (number && *number >= least && *number <= most) return *number;
  throw InputError(fmt::format("{} is not a number from {} to {}", excerpt(value), least, most));
}

std::vector<std::string> words_of(Value value) {
  std::vector<std::string> words;
  for (const Value word : split(value, ',')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

void read_rules(Profile& profile, Value value) {
  profile.rules.clear();  // The last of two keys counts.
  profile.presets.clear();
  const std::vector<Value> names = split(value, ',');
  if (value != "any") profile = narrowed(profile, {names.begin(), names.end()});
}

void read_verbs(Profile& profile, Value value) {
  for (const std::string& name : words_of(value)) {
    const std::optional<Verb> verb = find_verb(name);
    if (verb) profile.verbs.add(*verb);
    if (!verb) profile.asides.push_back(name);
  }
}

void read_accepts(Profile& profile, Value value) {
  profile.non_integers = std::ranges::count(words_of(value), "non-integers") > 0;
  profile.ragged_boards = std::ranges::count(words_of(value), "ragged-boards") > 0;
}

void read_actions(Profile& profile, Value value) {
  if (printable(value) != value) throw InputError(excerpt(value) + " is not plain text");
  profile.actions = words_of(value);
}

void read_notes(Profile& profile, Value value) {
  const std::string text = printable_lines(percent_decoded(value.substr(0, 8000)));
  for (const Value line : split(text, '\n')) {
    if (!line.empty()) profile.notes.emplace_back(line);
  }
}

constexpr Declaration declaration_rows[] = {
    {"name", "WORD", "What reports call it",
     [](Profile& p, Value v) { p.name = v.empty() ? p.name : printable(v.substr(0, 200)); }},
    {"rules", "RULES,... or any", "The rule sets that it plays by", read_rules},
    {"verbs", "VERB,...", "What it answers besides hello and load", read_verbs},
    {"loads", "no", "It offers new, and cannot load a board",
     [](Profile& p, Value v) { p.verbs = is_yes(v) ? p.verbs : p.verbs.without({Verb::load}); }},
    {"validates", "no", "Send no illegal play, place or drop; can and hover are asked anything",
     [](Profile& p, Value v) { p.validates = is_yes(v); }},
    {"over", "after-play", "It learns of game over only by moving, so ask only after a move",
     [](Profile& p, Value v) { p.over_after_play = one_of(v, {"after-play", "always"}) == 0; }},
    {"needs-tray", "yes", "It moves only pieces of its tray, so deal each piece before its request",
     [](Profile& p, Value v) { p.needs_tray = is_yes(v); }},
    {"traces", "yes", "With GRIDLAW_TRACE=1 in its environment, it answers `covered`",
     [](Profile& p, Value v) { p.traces = is_yes(v); }},
    {"accepts", "non-integers,ragged-boards", "Also send such input, which it must reject",
     read_accepts},
    {"scoring", "FORMULA", "The points of one move, percent-encoded; or 1010 or woodoku",
     [](Profile& p, Value v) { p.scoring = Formula::parse(percent_decoded(v)); }},
    {"misses", "N", "Moves without a clear that a streak survives (default 0)",
     [](Profile& p, Value v) { p.variant.misses = number_in(v, 0, 1'000'000); }},
    {"tray-size", "N", "Pieces in a full tray, 1 to 8 (default 3)",
     [](Profile& p, Value v) { p.variant.tray_size = number_in(v, 1, limits::tray_size); }},
    {"refill", "each-move", "A spent piece is replaced at once (default when-empty)",
     [](Profile& p, Value v) {
       p.variant.refills_each_move = one_of(v, {"each-move", "when-empty"}) == 0;
     }},
    {"deals", "each-fits, one-fits or solvable", "Its promise about a fresh tray",
     [](Profile& p, Value v) {
       p.variant.deals = Promise{1 + one_of(v, {"each-fits", "one-fits", "solvable"})};
     }},
    {"rotation", "yes", "Any quarter turn of a tray piece may be played, and counts for game over",
     [](Profile& p, Value v) { p.variant.rotation = is_yes(v); }},
    {"actions", "NAME,...", "The names for act", read_actions},
    {"seeded", "no", "It ignores the seed of new, so a game cannot be replayed",
     [](Profile& p, Value v) { p.seeded = is_yes(v); }},
    {"snaps", "N", "It may move an illegal drop this far to a legal place, so send none so near",
     [](Profile& p, Value v) { p.snaps = number_in(v, 0, max_side); }},
    {"time", "TIME", "It is slow, and a default check should search for this long",
     [](Profile& p, Value v) { p.time = parse_duration(v); }},
    {"note", "TEXT", "Lines for its report, percent-encoded", read_notes},
};

std::vector<std::string> decoded_words(Value value) {
  std::vector<std::string> words = words_of(value);
  std::ranges::transform(words, words.begin(), percent_decoded);
  return words;
}

}  // namespace

std::span<const Declaration> declarations() { return declaration_rows; }

void declare(Profile& profile, std::string_view pairs) {
  for_each_pair(pairs, [&](std::string_view key, Value value) {
    const auto* row = std::ranges::find(declaration_rows, key, &Declaration::key);
    if (row != std::end(declaration_rows)) row->read(profile, value);
  });
  if (!profile.actions.empty()) profile.verbs.add(Verb::act);
}

Profile parse_hello(std::string_view body) {
  const std::string_view pairs = after_ok(body);
  std::map<std::string_view, Value> given{{"keys", ""}, {"known", ""}};
  for_each_pair(pairs, [&](std::string_view key, Value value) { given[key] = value; });
  // These come first, since they explain whatever else is wrong with it.
  if (!given.contains("protocol")) throw InputError("it has no protocol=1");
  if (const Value version = given.at("protocol"); version != "1")
    throw InputError("protocol=: this gridlaw speaks version 1, not " + excerpt(version));
  refuse_slips(decoded_words(given.at("keys")), decoded_words(given.at("known")));

  Profile profile{.name = "unnamed", .verbs = {Verb::load}};
  declare(profile, pairs);
  profile.promises_seed = given.contains("seeded") || given.at("known").empty();
  if (!given.contains("rules")) throw InputError("it has no rules=, such as rules=8x8");
  if (!profile.verbs.has_any({Verb::can, Verb::play}))
    throw InputError("its verbs= has neither can nor play");
  if (!profile.verbs.has_any(verbs::opening))
    throw InputError("it says loads=no, and its verbs= has no new");
  if (profile.offers(Verb::new_game) && !profile.offers(Verb::play))
    throw InputError("its verbs= has new, but no play");
  if (profile.needs_tray && profile.offers(Verb::load) && !profile.offers(Verb::tray))
    throw InputError("it says needs-tray=yes, and its verbs= has no tray");
  return profile;
}

}  // namespace gridlaw::protocol
