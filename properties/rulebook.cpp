#include "properties/rulebook.hpp"

#include <initializer_list>
#include <vector>

#include "harness/case/case_file.hpp"
#include "harness/support/embedded.hpp"
#include "properties/generators/generate.hpp"
#include "properties/laws/laws.hpp"
#include "properties/mutants/mutants.hpp"

namespace gridlaw {

std::span<const EmbeddedFile> corpus_files();

namespace {

template <class Item>
std::vector<Item> joined(std::initializer_list<std::span<const Item>> groups) {
  std::vector<Item> all;
  for (const std::span<const Item> group : groups)
    all.insert(all.end(), group.begin(), group.end());
  return all;
}

std::vector<Case> read_corpus() {
  std::vector<Case> cases;
  for (const EmbeddedFile& file : corpus_files()) cases.push_back(parse_case(file.text));
  return cases;
}

}  // namespace

const Rulebook& rulebook() {
  static const std::vector<Law> all_laws =
      joined<Law>({laws::timing(), laws::dragging(), laws::validation(), laws::changes(),
                   laws::game(), laws::scoring(), laws::dealing(), laws::consistency(),
                   laws::replays(), laws::last_resort()});
  static const std::vector<Mutant> all_mutants = joined<Mutant>(
      {mutants::placing(), mutants::clearing(), mutants::searching(), mutants::dragging(),
       mutants::playing(), mutants::dealing(), mutants::undefended()});
  static const std::vector<Case> corpus = read_corpus();
  static const Rulebook book{all_laws, laws::situations(), all_mutants, corpus,
                             generate, play_game,          enumerate};
  return book;
}

}  // namespace gridlaw
