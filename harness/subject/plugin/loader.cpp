#include "harness/subject/plugin/loader.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

constexpr std::size_t least_table = offsetof(gridlaw_plugin, place);

Verbs offered_verbs(const gridlaw_plugin& table) {
  const std::initializer_list<std::pair<Verb, bool>> offers{
      {Verb::load, table.load},   {Verb::can, table.can},     {Verb::play, table.play},
      {Verb::place, table.place}, {Verb::clear, table.clear}, {Verb::moves, table.moves},
      {Verb::hover, table.hover}, {Verb::drop, table.drop},   {Verb::tray, table.tray},
      {Verb::over, table.over},   {Verb::solve, table.solve}, {Verb::undo, table.undo},
      {Verb::perft, table.perft}};
  Verbs verbs;
  for (const auto& [verb, offered] : offers) {
    if (offered) verbs.add(verb);
  }
  return verbs;
}

std::vector<Rules> declared_rules(const char* text) {
  if (text == nullptr) throw InputError("it is null; give one such as \"8x8\"");
  if (text == std::string_view("any")) return {};
  std::string list = text;
  std::erase(list, ' ');
  const std::vector<std::string_view> names = split(list, ',');
  if (names.empty()) throw InputError("it is empty; give one such as \"8x8\"");
  return narrowed({}, {names.begin(), names.end()}).rules;
}

}  // namespace

PlugInEntry open_plug_in(const std::string& path) {
  const std::string file = path.find('/') == std::string::npos ? "./" + path : path;
  // Binding now makes an undefined symbol an error here, and not a crash on some innocent step.
  void* const library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw PlugInError(GRIDLAW_CANNOT_OPEN, printable(dlerror()));
  void* const entry = dlsym(library, "gridlaw_plugin_entry");
  if (entry == nullptr) {
    throw PlugInError(GRIDLAW_NO_ENTRY,
                      printable(path) +
                          " does not export gridlaw_plugin_entry. Define it in a file that "
                          "includes <gridlaw/plugin.h>; `gridlaw init c` writes one");
  }
  return reinterpret_cast<PlugInEntry>(entry);
}

gridlaw_plugin read_table(PlugInEntry entry) {
  const gridlaw_plugin* const theirs = entry();
  if (theirs == nullptr) throw PlugInError(GRIDLAW_NO_TABLE, "gridlaw_plugin_entry returned null");
  if (theirs->version != GRIDLAW_PLUGIN_VERSION) {
    throw PlugInError(GRIDLAW_WRONG_VERSION,
                      fmt::format("its version is {}, and this gridlaw knows only version {}",
                                  theirs->version, GRIDLAW_PLUGIN_VERSION));
  }
  if (theirs->size < least_table || theirs->size % alignof(gridlaw_plugin) != 0) {
    throw PlugInError(
        GRIDLAW_WRONG_SIZE,
        fmt::format("its size is {}; set it to sizeof(gridlaw_plugin)", theirs->size));
  }
  gridlaw_plugin table{};
  std::memcpy(&table, theirs, std::min<std::size_t>(theirs->size, sizeof table));
  const char* const missing = table.load == nullptr    ? "no load function"
                              : table.board == nullptr ? "no board function"
                              : table.can == nullptr && table.play == nullptr
                                  ? "neither a can nor a play function"
                                  : nullptr;
  if (missing != nullptr)
    throw PlugInError(GRIDLAW_MISSING_FUNCTION, fmt::format("it has {}", missing));
  return table;
}

Profile declared_profile(const gridlaw_plugin& table) {
  const std::string_view name = table.name != nullptr ? table.name : "";
  Profile profile{.name = name.empty() ? "unnamed" : printable(name.substr(0, 200)),
                  .verbs = offered_verbs(table),
                  .validates = (table.flags & GRIDLAW_TRUSTS_MOVES) == 0,
                  .over_after_play = (table.flags & GRIDLAW_OVER_AFTER_PLAY) != 0};
  std::ranges::replace(profile.name, '\n', ' ');
  try {
    profile.rules = at_place("rules", [&] { return declared_rules(table.rules); });
    if (table.scoring != nullptr)
      profile.scoring = at_place("scoring", [&] { return parse_scoring(table.scoring); });
    if (table.flags > (GRIDLAW_TRUSTS_MOVES | GRIDLAW_OVER_AFTER_PLAY))
      throw InputError(fmt::format("flags: {} holds one that is not known", table.flags));
  } catch (const InputError& error) {
    throw PlugInError(GRIDLAW_BAD_DECLARATION, printable(error.what()));
  }
  return profile;
}

}  // namespace gridlaw
