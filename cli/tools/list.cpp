#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/output.hpp"
#include "cli/tools/tools.hpp"
#include "harness/case/hello.hpp"
#include "properties/built_in.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::cli {
namespace {

/// Each entry has a "name", and first after it the words that describe it.
Json laws() {
  Json all = Json::array();
  for (const Law& law : rulebook().laws)
    all.push_back({{"name", law.name}, {"sentence", law.sentence}, {"clause", law.clause}});
  return all;
}

Json verbs_of_steps() {
  constexpr std::array spellings{"",         " RULES",    " BOARD", " SHAPE",
                                 " ROW COL", " SHAPE...", " NAME",  " SEED"};
  constexpr std::array games{"loaded", "dealt", "both"};
  Json all = Json::array();
  for (const VerbRow& row : verb_rows) {
    std::string request(row.name);
    for (const Argument argument : row.arguments)
      request += spellings.at(static_cast<int>(argument));
    Json keys = Json::array();
    for_each_key([&](const char* name, auto /*member*/, Verbs of) {
      if (of.has(*find_verb(row.name))) keys.push_back(name);
    });
    all.push_back({{"name", row.name},
                   {"meaning", row.meaning},
                   {"request", request},
                   {"games", games.at(static_cast<int>(row.games))},
                   {"keys", keys}});
  }
  return all;
}

Json declarations() {
  Json all = Json::array();
  for (const protocol::Declaration& row : protocol::declarations())
    all.push_back({{"name", row.key}, {"meaning", row.meaning}, {"values", row.values}});
  return all;
}

Json engines() {
  Json all = Json::array();
  for (const BuiltIn& engine : built_in_engines())
    all.push_back({{"name", engine.name}, {"summary", engine.summary}});
  return all;
}

Json rules() {
  Json all = Json::array();
  for (const Preset& preset : presets()) {
    all.push_back({{"name", preset.name},
                   {"summary", preset.rules.name() + ", " + counted(preset.pieces.size(), "piece")},
                   {"rules", preset.rules.name()}});
  }
  all.push_back({{"name", "ROWSxCOLS"}, {"summary", "1 to 32 each"}});
  all.push_back(
      {{"name", "ROWSxCOLS-boxes"}, {"summary", "multiples of 3; full 3x3 boxes clear too"}});
  return all;
}

Json mutants() {
  Json all = Json::array();
  for (const Mutant& mutant : rulebook().mutants)
    all.push_back({{"name", mutant.name},
                   {"fault", mutant.fault_on(Rules(9, 9))},
                   {"deals", mutant.deals()}});
  return all;
}

struct Section {
  std::string_view name;
  Json (*entries)();
};

constexpr std::array sections{Section{"laws", laws},
                              Section{"engines", engines},
                              Section{"rules", rules},
                              Section{"mutants", mutants},
                              Section{"verbs", verbs_of_steps},
                              Section{"declarations", declarations}};

ExitCode run_list(const Arguments& arguments) {
  const std::vector<std::string>& wanted = arguments.operands;
  if (!wanted.empty() && std::ranges::count(sections, wanted.front(), &Section::name) == 0)
    throw InputError(excerpt(wanted.front()) +
                     " is not one of laws, engines, rules, mutants, verbs and declarations");
  Json document = Json::object();
  std::vector<std::string> texts;
  for (const auto& [name, entries] : sections) {
    if (!wanted.empty() && wanted.front() != name) continue;
    std::string& text = texts.emplace_back(style_for(arguments).bold(name) + "\n");
    for (const Json& entry : document[std::string(name)] = entries())
      text += fmt::format("  {:<29} {}\n", as_string(entry.front()), as_string(*++entry.begin()));
  }
  print(arguments, join(texts, "\n"));
  write_json(arguments, document);
  return ExitCode::passed;
}

}  // namespace

Command list_command() {
  return {"list",
          "Name the laws, built-in engines, rule sets, mutants, verbs and declarations",
          {"WHAT", "Only laws, engines, rules, mutants, verbs or declarations", 0, 1},
          {},
          run_list};
}

}  // namespace gridlaw::cli
