#include "harness/report/report.hpp"

#include <algorithm>

#include "harness/report/points.hpp"
#include "harness/report/scene.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

std::string never_dealt(const Offer& offer, const Tally& tally) {
  std::uint64_t deals = 0;
  for (const auto& [piece, times] : tally.dealt) deals += times;
  std::vector<std::string> missing;
  for (const auto& [rules, pieces] : offer.profile().own_pieces) {
    // With fewer deals than this, a piece may be missing by chance.
    if (!offer.profile().offers(rules) || deals < 50 * pieces.size()) continue;
    for (const Shape& piece : pieces) {
      const RawShape shape(piece);
      if (!tally.dealt.contains(offer.catalogue(rules).lookalike(shape)->cells()))
        missing.push_back(drawn(shape));
    }
  }
  if (missing.empty() || offer.profile().variant.rotation) return {};
  return "Listed by `pieces`, but not among the " + with_commas(deals) +
         " dealt: " + join(missing, " ");
}

/// A path that begins with a dash would be read as a flag.
std::string as_operand(const std::string& path) {
  return shell_quote(path.starts_with('-') ? "./" + path : path);
}

}  // namespace

void Report::record(const std::function<void()>& work) {
  try {
    work();
  } catch (const OutOfTime&) {
    error = "nothing was checked: the time ran out before the first case";
  } catch (const Interrupted&) {
    partial = true;
  } catch (const EngineError& failure) {
    error = printable_lines(failure.what());
    error_output = failure.output();
  }
}

void Report::take(const Tally& tally, const Rulebook& rulebook, const Laws& in_force,
                  Ending ending) {
  cases = tally.cases;
  steps = tally.steps;
  skipped = tally.skipped;
  laws.clear();
  for (const Law* law : in_force) {
    const auto number = law - rulebook.laws.data();
    laws.push_back({law, tally.checked[number], tally.broken[number]});
  }

  situations.clear();
  const Offer offer(profile);
  for (std::size_t number = 0; number < rulebook.situations.size(); ++number) {
    const Situation& situation = rulebook.situations[number];
    const bool reachable = profile.verbs.has_any(situation.verbs) &&
                           (situation.reachable == nullptr || situation.reachable(offer));
    if (reachable || tally.reached[number] > 0)
      situations.push_back({&situation, tally.reached[number]});
  }

  for (const std::string& note : profile.notes) notes.push_back("The engine notes: " + note);
  for (const std::string& note : {never_dealt(offer, tally), points_text(tally.points)}) {
    if (!note.empty() && ending != Ending::open) notes.push_back(note);
  }
  settle(tally, ending);
}

std::string Report::replay_command(const Finding& finding, const Evidence& evidence) const {
  if (evidence.file.empty()) return {};
  std::string line = program + " replay " + as_operand(evidence.file) + " --engine " +
                     shell_quote(engine) + engine_flags;
  if (finding.severity == Severity::robustness) line += " --strict";
  return line;
}

}  // namespace gridlaw
