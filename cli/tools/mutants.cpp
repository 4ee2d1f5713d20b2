#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "cli/output.hpp"
#include "cli/tools/tools.hpp"
#include "harness/search/search.hpp"
#include "properties/built_in.hpp"
#include "properties/generators/generate.hpp"
#include "properties/mutants/hunt.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw::cli {
namespace {

/// Enough for a law that sees a fault less often than the first to see it too.
constexpr std::uint64_t cases_for_matrix = 1000;
constexpr std::uint64_t survived = std::numeric_limits<std::uint64_t>::max();

/// Cases needed, over the seeds.
struct Effort {
  std::uint64_t median;
  std::uint64_t most;
};

struct Row {
  const Mutant* mutant;
  Effort effort;
  bool needs_reference = false;
  std::vector<std::uint64_t> broken;
  std::optional<Effort> uniform;
};

Row survey(const Offer& offer, const Mutant& mutant, mutants::HuntOptions options,
           std::uint64_t seeds) {
  Row row{&mutant};
  std::vector<std::uint64_t> needed;
  for (; needed.size() < seeds; ++options.seed, options.least_cases = 0) {
    mutants::Catch result = mutants::hunt(rulebook(), offer, mutant, options);
    needed.push_back(result.cases.value_or(survived));
    row.needs_reference |= !result.cases_without_reference;
    if (row.broken.empty()) row.broken = std::move(result.broken);
  }
  std::ranges::sort(needed);
  row.effort = {needed[needed.size() / 2], needed.back()};
  return row;
}

std::string cases_text(std::uint64_t cases) {
  return cases == survived ? "survived" : with_commas(cases);
}
Json cases_json(std::uint64_t cases) { return cases == survived ? Json() : Json(cases); }

std::string matrix_text(const std::vector<Row>& rows, const Style& style) {
  const std::span<const Law> laws = rulebook().laws;
  const std::string columns = fmt::format("{:<29}{:>9}{:>9}{}  ", "mutant", "median", "most",
                                          rows.front().uniform ? "    uniform" : "");
  std::string text;
  for (std::size_t i = 0; i < laws.size(); ++i) {
    text += (i + 1 < laws.size() ? std::string(columns.size(), ' ') : style.bold(columns)) +
            style.faint(std::string(i, '|')) + std::string(laws[i].name) + "\n";
  }
  for (const Row& row : rows) {
    text += fmt::format("{:<29}{:>9}{:>9}", row.mutant->name, cases_text(row.effort.median),
                        cases_text(row.effort.most));
    text += row.uniform ? fmt::format("{:>11}  ", cases_text(row.uniform->median)) : "  ";
    for (const std::uint64_t steps : row.broken) text += steps > 0 ? "x" : style.faint(".");
    text += "\n";
  }
  return text;
}

Json row_json(const Row& row) {
  Json object{{"name", row.mutant->name},
              {"caught", row.effort.most != survived},
              {"caught_without_reference", !row.needs_reference},
              {"cases", cases_json(row.effort.median)},
              {"most_cases", cases_json(row.effort.most)},
              {"laws", Json::array()}};
  for (std::size_t i = 0; i < row.broken.size(); ++i) {
    if (row.broken[i] > 0) object["laws"].push_back(rulebook().laws[i].name);
  }
  if (row.uniform) object["uniform_cases"] = cases_json(row.uniform->median);
  return object;
}

ExitCode run_mutants(const Arguments& arguments) {
  const Offer offer(
      at_place("--rules", [&] { return narrowed(full_profile({}), arguments.list("--rules")); }));
  const std::uint64_t seed = arguments.number("--seed").value_or(1);
  const std::uint64_t seeds = arguments.number("--seeds", 1, 1000).value_or(1);
  const std::uint64_t cases =
      arguments.number("--cases", 1).value_or(default_cases(offer.profile()));
  const std::optional<std::uint64_t> uniform_cases = arguments.number("--uniform", 1);
  std::vector<const Mutant*> chosen;
  chosen.reserve(rulebook().mutants.size());
  for (const std::string& name : arguments.operands) chosen.push_back(&mutant_named(name));
  for (const Mutant& mutant : rulebook().mutants) {
    if (arguments.operands.empty()) chosen.push_back(&mutant);
  }

  std::vector<Row> rows;
  for (ProgressLine line; const Mutant* mutant : chosen) {
    line.show(fmt::format("{} of {}: {}", rows.size() + 1, chosen.size(), mutant->name));
    Row& row = rows.emplace_back(
        survey(offer, *mutant, {generate, play_game, seed, cases, cases_for_matrix}, seeds));
    if (uniform_cases)
      row.uniform =
          survey(offer, *mutant, {generate_uniformly, play_randomly, seed, *uniform_cases}, seeds)
              .effort;
  }
  const auto caught =
      std::ranges::count_if(rows, [](const Row& row) { return row.effort.most != survived; });
  const auto unaided = std::ranges::count(rows, false, &Row::needs_reference);
  print(arguments, matrix_text(rows, style_for(arguments)) +
                       fmt::format("\nThe figures are generated cases until a law broke, over {}.\n"
                                   "Caught {} of {} within {}; {} without the `reference` law.\n",
                                   counted(seeds, "seed"), caught, counted(rows.size(), "mutant"),
                                   counted(cases, "case"), unaided));
  Json document{{"seeds", seeds}, {"caught", caught}, {"caught_without_reference", unaided}};
  for (const Row& row : rows) document["mutants"].push_back(row_json(row));
  write_json(arguments, document);
  return caught == std::ssize(rows) ? ExitCode::passed : ExitCode::findings;
}

}  // namespace

Command mutants_command() {
  return {"mutants",
          "Show which laws catch each known fault, and how soon",
          {"NAME", "Only these mutants", 0, Operands::many},
          {{"--rules", "RULES", "Only these rule sets or games", true},
           {"--seed", "N", "The first seed (default 1)"},
           {"--seeds", "N", "How many seeds to try (default 1)"},
           {"--cases", "N", "Give up after this many (default: as many as check generates)"},
           {"--uniform", "N", "Also try up to N cases from a uniform random generator"}},
          run_mutants};
}

}  // namespace gridlaw::cli
