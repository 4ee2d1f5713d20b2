#include "properties/built_in.hpp"

#include <algorithm>

#include "harness/subject/fast_engine.hpp"
#include "harness/subject/reference_engine.hpp"
#include "harness/subject/whole_game.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw {
namespace {

std::unique_ptr<Engine> dealing(std::unique_ptr<Engine> board_engine) {
  return std::make_unique<WholeGame>(std::move(board_engine));
}

std::vector<BuiltIn> list_engines() {
  std::vector<BuiltIn> all{{"reference", "The rules, cell by cell",
                            [] { return dealing(std::make_unique<ReferenceEngine>()); }},
                           {"fast", "Bitboards, with the best kernel of this CPU",
                            [] { return dealing(make_fast_engine()); }}};
  for (const fast::Kernel kernel : fast::Kernel::supported()) {
    all.push_back({"fast:" + std::string(kernel.name()), "Bitboards, with this kernel forced",
                   [kernel] { return make_fast_engine(kernel); }});
  }
  return all;
}

}  // namespace

const std::vector<BuiltIn>& built_in_engines() {
  static const std::vector<BuiltIn> all = list_engines();
  return all;
}

const Mutant& mutant_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Mutant& mutant : rulebook().mutants) {
    if (mutant.name == name) return mutant;
    names.push_back(mutant.name);
  }
  throw InputError("there is no mutant " + excerpt(name) + suggestion(name, names) +
                   "; `gridlaw list` names them");
}

EngineFactory find_built_in(std::string_view name) {
  const auto engine = std::ranges::find(built_in_engines(), name, &BuiltIn::name);
  if (engine != built_in_engines().end()) return engine->make;
  std::string_view rest = name;
  const std::string_view family = take_until(rest, ':');
  if (family == "mutant" && family != name) return mutant_named(rest).make;
  if (family == "fast")
    return [kernel = fast::Kernel::named(rest)] { return make_fast_engine(kernel); };
  return {};
}

}  // namespace gridlaw
