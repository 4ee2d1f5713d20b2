#include <fmt/format.h>

#include <filesystem>

#include "cli/output.hpp"
#include "cli/tools/export/vectors.hpp"
#include "cli/tools/tools.hpp"
#include "harness/case/case_file.hpp"
#include "harness/case/case_json.hpp"
#include "harness/support/files.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::cli {
namespace {

Verbs verbs_named(const std::vector<std::string>& names) {
  Verbs verbs{Verb::load};
  for (const std::string& name : names) verbs.add(parse_verb(name));
  if (!verbs.has_any({Verb::can, Verb::play})) throw InputError("name `can`, `play` or both");
  return verbs;
}

/// The engine that the cases are for.
Profile wanted(const Arguments& arguments) {
  Profile profile =
      at_place("--rules", [&] { return narrowed(full_profile({}), arguments.list("--rules")); });
  if (arguments.has("--verbs")) {
    profile.verbs = at_place("--verbs", [&] { return verbs_named(arguments.list("--verbs")); });
  }
  if (const std::optional<std::string> name = arguments.text("--scoring")) {
    profile.scoring = at_place("--scoring", [&] {
      return Formula(*name == "none" ? Scoring::none : parse_scoring(*name));
    });
  }
  profile.non_integers = profile.ragged_boards = !arguments.has("--typed");
  return profile;
}

std::vector<std::string> names_of(const std::vector<const Mutant*>& mutants) {
  std::vector<std::string> names(mutants.size());
  std::ranges::transform(mutants, names.begin(), &Mutant::name);
  return names;
}

/// "rule/8x8-play-half-written.json".
std::string file_name(const TestVector& vector) {
  return fmt::format("{}/{}-{}-{}.json", to_text(vector.severity),
                     vector.script.setup().rules.name(), to_text(vector.script.steps.back().verb),
                     vector.catches.front()->name);
}

std::string summary(const VectorSet& set, const std::filesystem::path& folder) {
  const auto count = [&](Severity severity) {
    return counted(std::ranges::count(set.vectors, severity, &TestVector::severity), "case");
  };
  const std::size_t mutants = std::ranges::count(rulebook().mutants, false, &Mutant::deals);
  std::string text = fmt::format(
      "Wrote to {}:\n"
      "  rule/             {} that a player can meet\n"
      "  robustness/       {} with input that a player cannot give\n"
      "  case.schema.json  their format\n"
      "They catch {} of the {} mutants of loaded games.\n",
      printable(folder.string()), count(Severity::rule), count(Severity::robustness),
      mutants - set.uncaught.size(), mutants);
  if (set.uncaught.empty()) return text;
  return text + "Not caught: " + join(names_of(set.uncaught), ", ") + ".\n";
}

ExitCode run_export(const Arguments& arguments) {
  const Profile profile = wanted(arguments);
  const std::uint64_t seed = arguments.number("--seed").value_or(1);
  const std::filesystem::path folder = arguments.text("--out").value_or("gridlaw-vectors");
  write_file(folder / "case.schema.json", case_schema());

  const VectorSet set = choose_vectors(rulebook(), profile, seed);
  Json cases = Json::array();
  for (const TestVector& vector : set.vectors) {
    const std::filesystem::path file = folder / file_name(vector);
    write_file(file, format_case(vector.script));
    cases.push_back({{"file", file.string()},
                     {"severity", to_text(vector.severity)},
                     {"catches", names_of(vector.catches)},
                     {"case", to_json(vector.script)}});
  }
  print(arguments, summary(set, folder));
  write_json(arguments, {{"seed", seed}, {"uncaught", names_of(set.uncaught)}, {"cases", cases}});
  return ExitCode::passed;
}

}  // namespace

Command export_command() {
  return {"export",
          "Write cases with their right answers, for an engine's own test runner",
          {},
          {{"--out", "DIR", "Where to write them (default: gridlaw-vectors)"},
           {"--rules", "RULES", "Only these rule sets or games", true},
           {"--verbs", "VERB", "Only these verbs (default: all)", true},
           {"--scoring", "1010|woodoku|none", "Only this scoring (default: each case names one)"},
           {"--typed", "", "No ragged board, and no coordinate that is not an integer"},
           {"--seed", "N", "The same seed gives the same cases (default: 1)"}},
          run_export};
}

}  // namespace gridlaw::cli
