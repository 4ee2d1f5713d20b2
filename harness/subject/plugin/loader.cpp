#include "harness/subject/plugin/loader.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "harness/case/hello.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

constexpr std::size_t least_table = offsetof(gridlaw_plugin, place);

std::string offered_verbs(const gridlaw_plugin& table) {
  const std::initializer_list<std::pair<Verb, bool>> offers{
      {Verb::can, table.can},           {Verb::play, table.play},     {Verb::place, table.place},
      {Verb::clear, table.clear},       {Verb::moves, table.moves},   {Verb::hover, table.hover},
      {Verb::drop, table.drop},         {Verb::tray, table.tray},     {Verb::over, table.over},
      {Verb::solve, table.solve},       {Verb::undo, table.undo},     {Verb::perft, table.perft},
      {Verb::new_game, table.new_game}, {Verb::reopen, table.reopen}, {Verb::hint, table.hint},
      {Verb::hurry, table.hurry}};
  std::string names;
  for (const auto& [verb, offered] : offers) {
    if (offered) names.append(to_text(verb)).append(",");
  }
  return names;
}

const char* missing_function(const gridlaw_plugin& table) {
  if (table.load == nullptr && table.new_game == nullptr) return "no load function, nor a new_game";
  if (table.board == nullptr) return "no board function";
  if (table.can == nullptr && table.play == nullptr) return "neither a can nor a play function";
  if (table.new_game != nullptr && (table.play == nullptr || table.remaining == nullptr))
    return "a new_game function, which needs play and remaining too";
  return nullptr;
}

std::string or_empty(const char* text) { return text != nullptr ? text : ""; }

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
  if (const char* missing = missing_function(table))
    throw PlugInError(GRIDLAW_MISSING_FUNCTION, fmt::format("it has {}", missing));
  return table;
}

Declared declared_by(const gridlaw_plugin& table) {
  if (table.flags > (GRIDLAW_TRUSTS_MOVES | GRIDLAW_OVER_AFTER_PLAY | GRIDLAW_NEEDS_TRAY)) {
    throw PlugInError(GRIDLAW_BAD_DECLARATION,
                      fmt::format("flags: {} holds one that is not known", table.flags));
  }
  std::string rules = or_empty(table.rules);
  std::erase(rules, ' ');
  if (rules.empty())
    throw PlugInError(GRIDLAW_BAD_DECLARATION, "rules: there are none; give some such as \"8x8\"");
  std::string pairs = "verbs=" + offered_verbs(table) + " " + or_empty(table.declares);
  if (table.load == nullptr) pairs += " loads=no";
  if ((table.flags & GRIDLAW_TRUSTS_MOVES) != 0) pairs += " validates=no";
  if ((table.flags & GRIDLAW_OVER_AFTER_PLAY) != 0) pairs += " over=after-play";
  if ((table.flags & GRIDLAW_NEEDS_TRAY) != 0) pairs += " needs-tray=yes";
  return {or_empty(table.name), rules, table.scoring != nullptr ? table.scoring : "none", pairs};
}

Profile Declared::profile() const try {
  Profile read = protocol::parse_hello("ok protocol=1 rules=any " + pairs);
  const std::vector<std::string_view> names = split(rules, ',');
  if (rules != "any")
    read = at_place("rules", [&] { return narrowed(read, {names.begin(), names.end()}); });
  if (scoring != "none")
    read.scoring = at_place("scoring", [&] { return Formula::parse(scoring); });
  if (!name.empty()) read.name = one_line(name.substr(0, 200));
  return read;
} catch (const InputError& error) {
  throw PlugInError(GRIDLAW_BAD_DECLARATION, printable(error.what()));
}

}  // namespace gridlaw
