// How often one fault is one finding, and three are three, with no mutant there to name them.
#include <algorithm>
#include <array>
#include <iostream>

#include "harness/search/search.hpp"
#include "harness/subject/recording.hpp"
#include "properties/mutants/sound_engine.hpp"
#include "properties/rulebook.hpp"

namespace gridlaw {
namespace {

std::vector<Finding> undiagnosed_findings(const EngineFactory& make, const std::string& rules) {
  Rulebook book = rulebook();
  book.mutants = {};
  const auto subject = [&] { return local_subject(make); };
  const std::uint64_t cases = make()->profile().offers(Verb::load) ? 3000 : 100;
  std::vector<Finding> findings =
      search(book, subject, {.cases = cases, .rules = {rules}}).findings;
  std::erase_if(findings, [](const Finding& each) { return each.severity != Severity::rule; });
  return findings;
}

bool fails_on(const Mutant& mutant, const Case& script) {
  const std::unique_ptr<Subject> subject = local_subject(mutant.make);
  const Offer offer(subject->profile());
  const Played played = run_case(offer, *subject, script);
  return !Judge(rulebook(), offer, laws_named(rulebook()))
              .violations(played.script, played.transcript)
              .empty();
}

/// Asks them all, and answers as the first that has gone wrong since the last load.
class SeveralFaults final : public Engine {
 public:
  explicit SeveralFaults(const std::vector<const Mutant*>& faults) {
    for (const Mutant* mutant : faults) engines_.push_back(mutant->make());
  }

  Profile profile() const override { return sound_.profile(); }
  RawBoard board() const override { return wrong_ != nullptr ? wrong_->board() : sound_.board(); }
  void answer(const Step& step, Reply& reply) override {
    if (step.setup) wrong_ = nullptr;
    ask(wrong_ != nullptr ? *wrong_ : sound_, step, reply);
    for (const std::unique_ptr<Engine>& engine : engines_) {
      if (wrong_ != nullptr) return;
      Reply own;
      ask(*engine, step, own);
      if (difference(step.verb, reply, own) == nullptr) continue;
      wrong_ = engine.get();
      reply = own;
    }
  }

 private:
  mutants::SoundEngine sound_;
  std::vector<std::unique_ptr<Engine>> engines_;
  Engine* wrong_ = nullptr;
};

void measure_single_faults() {
  int faults = 0;
  int single = 0;
  for (const Mutant& mutant : rulebook().mutants) {
    std::vector<Finding> findings = undiagnosed_findings(mutant.make, "8x8");
    if (findings.empty()) findings = undiagnosed_findings(mutant.make, "9x9-boxes");
    faults += findings.empty() ? 0 : 1;
    single += findings.size() == 1 ? 1 : 0;
    for (const Finding& finding : findings.size() > 1 ? findings : std::vector<Finding>()) {
      std::cout << mutant.name << ": " << finding.law->name << " (" << finding.symptom << "). "
                << finding.explanation.sentence() << '\n';
    }
  }
  std::cout << single << " of " << faults << " faults are one finding\n";
}

/// Faults are independent if none goes wrong on the smallest case of another.
void measure_triples() {
  std::vector<std::pair<const Mutant*, Case>> smallest;
  for (const Mutant& mutant : rulebook().mutants) {
    if (mutant.deals()) continue;
    const std::vector<Finding> findings = undiagnosed_findings(mutant.make, "8x8");
    if (!findings.empty() && !findings.front().flaky)
      smallest.emplace_back(&mutant, findings.front().script);
  }
  constexpr int triples = 100;
  int whole = 0;
  Choices choices(1, 0);
  for (int tried = 0; tried < triples;) {
    const std::array chosen{choices.pick(smallest), choices.pick(smallest), choices.pick(smallest)};
    int overlaps = 0;
    for (const auto& [mutant, unused] : chosen) {
      for (const auto& [other, script] : chosen) overlaps += fails_on(*mutant, script) ? 1 : 0;
    }
    if (overlaps != 3) continue;
    ++tried;
    const std::vector<const Mutant*> faults{chosen[0].first, chosen[1].first, chosen[2].first};
    const std::vector<Finding> findings =
        undiagnosed_findings([&] { return std::make_unique<SeveralFaults>(faults); }, "8x8");
    const auto lost = std::ranges::find_if(faults, [&](const Mutant* mutant) {
      return std::ranges::none_of(
          findings, [&](const Finding& finding) { return fails_on(*mutant, finding.script); });
    });
    if (lost == faults.end() && findings.size() >= 3) {
      ++whole;
    } else {
      std::cout << faults[0]->name << ", " << faults[1]->name << ", " << faults[2]->name
                << ": lost " << (lost == faults.end() ? "one" : (*lost)->name) << '\n';
    }
  }
  std::cout << whole << " of " << triples << " triples are reported whole\n";
}

}  // namespace
}  // namespace gridlaw

int main() try {
  gridlaw::measure_single_faults();
  gridlaw::measure_triples();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
