#include "fuzz/common/messages.hpp"

#include <cstdlib>
#include <iomanip>
#include <sstream>

#include "harness/case/case_json.hpp"
#include "harness/support/errors.hpp"

namespace gridlaw::fuzz {
namespace {

using Words = std::vector<std::string>;

template <class Read>
auto decoded(std::string_view line, Read read) {
  try {
    return read(parse_json(line));
  } catch (const Json::exception& error) {
    throw InputError(error.what());
  }
}

/// Paths and arguments are bytes, which need not be the UTF-8 that JSON requires.
std::string escaped(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    if (byte < 0x80) {
      text += static_cast<char>(byte);
    } else {
      text += {static_cast<char>(0xc0 | byte >> 6), static_cast<char>(byte & 0xbf)};
    }
  }
  return text;
}

std::string unescaped(const Json& value) {
  std::string bytes;
  unsigned lead = 0;
  for (const unsigned char byte : as_string(value)) {
    if (byte >= 0xc0) {
      lead = byte;
    } else {
      bytes += static_cast<char>(byte < 0x80 ? byte : lead << 6 | (byte & 0x3f));
    }
  }
  return bytes;
}

template <class Items>
Json list_of(const Items& items) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(to_json(item));
  return list;
}

/// Each count of a tally, with its place in the JSON.
void for_each_count(auto& tally, const Rulebook& rulebook, const auto& visit) {
  const Json::json_pointer top;
  visit(top / "cases", tally.cases);
  visit(top / "steps", tally.steps);
  visit(top / "skipped", tally.skipped);
  visit(top / "skipped_moves", tally.skipped_moves);
  visit(top / "skipped_clears", tally.skipped_clears);
  for (std::size_t i = 0; i < rulebook.laws.size(); ++i) {
    visit(top / "checked" / std::string(rulebook.laws[i].name), tally.checked[i]);
    visit(top / "broken" / std::string(rulebook.laws[i].name), tally.broken[i]);
  }
  for (std::size_t i = 0; i < rulebook.situations.size(); ++i)
    visit(top / "reached" / std::string(rulebook.situations[i].name), tally.reached[i]);
}

}  // namespace

ProcessOptions with_probes(const EngineSetup& setup) {
  const auto before_ours = [](const char* variable, const std::string& first, char separator) {
    const char* const rest = std::getenv(variable);
    return variable + ("=" + first) + (rest != nullptr ? separator + std::string(rest) : "");
  };
  std::ostringstream preload;
  preload << "--require " << std::quoted(setup.probes + "/preload.cjs");
  ProcessOptions options = setup.process;
  options.command.insert(options.command.begin(),
                         {"env", before_ours("NODE_OPTIONS", preload.str(), ' '),
                          before_ours("PYTHONPATH", setup.probes, ':')});
  return options;
}

Laws laws_for(const EngineSetup& setup, const Rulebook& rulebook) {
  const Laws laws = without_laws(rulebook, laws_named(rulebook, setup.laws), setup.skipped_laws);
  const bool reference =
      !setup.is_process() && !setup.is_plug_in() && setup.built_in == "reference";
  return reference ? without_reference(laws) : laws;
}

std::string encode(const EngineSetup& setup) {
  Json object{{"timeout_ms", setup.process.timeout.count()}};
  if (setup.is_process()) {
    for (const std::string& word : setup.process.command)
      object["command"].push_back(escaped(word));
  } else if (setup.is_plug_in()) {
    object["plug_in"] = escaped(setup.plug_in);
  } else {
    object["built_in"] = setup.built_in;
  }
  if (!setup.process.directory.empty()) object["directory"] = escaped(setup.process.directory);
  if (!setup.rules.empty()) object["rules"] = setup.rules;
  if (!setup.laws.empty()) object["laws"] = setup.laws;
  if (!setup.skipped_laws.empty()) object["skipped_laws"] = setup.skipped_laws;
  if (!setup.probes.empty()) object["probes"] = escaped(setup.probes);
  if (setup.players_only) object["players_only"] = true;
  if (setup.literal) object["literal"] = true;
  if (setup.dealt) object["dealt"] = true;
  if (setup.mixed) object["mixed"] = true;
  return object.dump();
}

EngineSetup decode_setup(std::string_view line) {
  return decoded(line, [](const Json& object) {
    require_keys(object,
                 {"built_in", "plug_in", "command", "directory", "timeout_ms", "rules", "laws",
                  "skipped_laws", "probes", "players_only", "literal", "dealt", "mixed"});
    EngineSetup setup;
    setup.built_in = object.value("built_in", setup.built_in);
    setup.plug_in = unescaped(object.value("plug_in", ""));
    for (const Json& word : object.value("command", Json::array()))
      setup.process.command.push_back(unescaped(word));
    setup.process.directory = unescaped(object.value("directory", ""));
    setup.process.timeout = Duration(object.value("timeout_ms", setup.process.timeout.count()));
    setup.rules = object.value("rules", Words{});
    setup.laws = object.value("laws", Words{});
    setup.skipped_laws = object.value("skipped_laws", Words{});
    setup.probes = unescaped(object.value("probes", ""));
    setup.players_only = object.value("players_only", false);
    setup.literal = object.value("literal", false);
    setup.dealt = object.value("dealt", false);
    setup.mixed = object.value("mixed", false);
    return setup;
  });
}

std::string encode(const Witness& witness) {
  const Json object{{"case", to_json(witness.script)},
                    {"replies", list_of(witness.transcript)},
                    {"history", list_of(witness.history)}};
  return object.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Witness decode_witness(std::string_view line) {
  return decoded(line, [](const Json& object) {
    Witness witness{case_from_json(member(object, "case"))};
    for (const Json& reply : as_array(member(object, "replies")))
      witness.transcript.push_back(reply_from_json(reply));
    for (const Json& script : as_array(member(object, "history")))
      witness.history.push_back(case_from_json(script));
    if (witness.transcript.size() > witness.script.steps.size())
      throw InputError("there are more replies than steps");
    return witness;
  });
}

Json to_json(const Tally& tally, const Rulebook& rulebook) {
  Json object;
  for_each_count(tally, rulebook, [&](const Json::json_pointer& place, std::uint64_t count) {
    if (count > 0) object[place] = count;
  });
  return object;
}

Tally tally_from(const Json& object, const Rulebook& rulebook) {
  Tally tally(rulebook);
  for_each_count(tally, rulebook, [&](const Json::json_pointer& place, std::uint64_t& count) {
    if (object.contains(place)) object[place].get_to(count);
  });
  return tally;
}

}  // namespace gridlaw::fuzz
