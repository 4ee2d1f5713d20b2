#include "fuzz/campaign/case_triage.hpp"

#include <algorithm>
#include <utility>

#include "fuzz/common/crash_report.hpp"

namespace gridlaw::fuzz {
namespace {

/// Each keeps an engine running.
constexpr std::size_t most_sites = 16;
/// A fault that shows nine times in ten can pass for a sure one, and must not then pass for gone.
constexpr int tries_to_pass = 4;

/// Where the engine has just crashed, if it has and that is known.
std::string site_of(const Subject& subject, const Reply& last) {
  return last.answer == Answer::crashed ? read_crash_report(subject.output()).site : "";
}

/// The engine with all but one of its crashes hidden, so that shrinking keeps to that one.
class OneCrash final : public SubjectProxy {
 public:
  OneCrash(std::unique_ptr<Subject> whole, std::string site)
      : SubjectProxy(std::move(whole)), site_(std::move(site)) {}

  std::size_t run(std::span<const Case> cases, std::span<Transcript> transcripts) override {
    const std::size_t ran = inner->run(cases, transcripts);
    Reply& last = transcripts[ran - 1].back();
    if (is_death(last.answer) && site_of(*inner, last) != site_) last.answer = Answer::skip;
    return ran;
  }

 private:
  std::string site_;
};

/// A fault that waits for one board can break a different law for each move that is made on it.
bool need_the_same_pattern(const Finding& a, const Finding& b) {
  const Board& board = a.script.setup().board.board();
  const auto is_unexplained = [](const Finding& finding) {
    return finding.shrunk && finding.mutant == nullptr && !is_death(finding.got.answer);
  };
  // Any fewer cells, and it may be only the simplest board that completes a line or two.
  return is_unexplained(a) && is_unexplained(b) && a.known == b.known &&
         board == b.script.setup().board.board() && board.count() > board.rows() + board.cols();
}

std::vector<Finding> merged_by_pattern(std::vector<Finding> findings) {
  std::vector<Finding> merged;
  for (Finding& finding : findings) {
    const auto whole = std::ranges::find_if(
        merged, [&](const Finding& other) { return need_the_same_pattern(other, finding); });
    if (whole == merged.end()) {
      merged.push_back(std::move(finding));
      continue;
    }
    whole->sightings += finding.sightings;
    std::ranges::move(finding.variants, std::back_inserter(whole->variants));
    whole->variants.push_back(std::move(finding));
  }
  return merged;
}

}  // namespace

CaseTriage::CaseTriage(const Rulebook& rulebook, const Profile& profile, const Laws& laws,
                       SubjectFactory make_subject, std::filesystem::path folder)
    : make_subject_(std::move(make_subject)),
      folder_(std::move(folder)),
      trial_(rulebook, profile, laws, make_subject_),
      judge_(rulebook, trial_.offer(), laws) {}

Triage& CaseTriage::triage_for(const std::string& site) {
  if (site.empty() || (sites_.size() >= most_sites && !sites_.contains(site)))
    return sites_.try_emplace("", trial_, make_subject_, folder_).first->second.triage;
  const SubjectFactory make = [this, site] {
    return std::make_unique<OneCrash>(make_subject_(), site);
  };
  return sites_.try_emplace(site, trial_, make, folder_).first->second.triage;
}

std::vector<Sighting> CaseTriage::sightings_in(const Witness& witness) {
  const auto history = [&earlier = witness.history](std::size_t most) {
    return std::vector(earlier.end() - static_cast<std::ptrdiff_t>(std::min(most, earlier.size())),
                       earlier.end());
  };
  std::vector<Sighting> sightings;
  for (Violation& violation : judge_.violations(witness.script, witness.transcript)) {
    Failure failure(witness.script, witness.transcript, std::move(violation));
    sightings.push_back({std::move(failure.script), std::move(failure.transcript),
                         std::move(failure.violation), history});
  }
  return sightings;
}

void CaseTriage::add(const Witness& witness) {
  for (const Sighting& sighting : sightings_in(witness)) triage_for("").add(sighting);
}

void CaseTriage::add_unshrunk(const Witness& witness) {
  for (const Sighting& sighting : sightings_in(witness)) triage_for("").add_unshrunk(sighting);
}

CaseTriage::Result CaseTriage::try_case(const Case& written, Triage::Origin origin,
                                        std::span<const KnownFinding> known, std::size_t entry) {
  const Admitted admitted = admit(trial_.offer(), written);
  if (admitted.script.steps.empty()) return Result::not_judged;
  trial_.subject().restart();
  std::vector<Failure> failures;
  for (int tries = 0; tries < tries_to_pass && failures.empty(); ++tries)
    failures = trial_.failures(admitted.script);
  bool fails = false;
  for (const Failure& failure : failures) {
    const bool is_it = known.empty() || failure.violation.law->name == known[entry].law;
    const bool is_known =
        is_it && !known.empty() && !has_spread(trial_, known[entry], known, failure);
    fails |= is_it;
    triage_for(site_of(trial_.subject(), failure.reply()))
        .add({failure.script, failure.transcript, failure.violation},
             is_known ? Triage::Origin::known : origin);
  }
  return fails ? Result::fails : admitted.omitted.empty() ? Result::passes : Result::not_judged;
}

std::vector<Finding> CaseTriage::all() const {
  std::vector<Finding> all;
  for (const auto& [name, site] : sites_)
    std::ranges::move(site.triage.findings(), std::back_inserter(all));
  std::ranges::stable_sort(
      all, {}, [](const Finding& finding) { return std::pair(finding.severity, finding.known); });
  return merged_by_pattern(std::move(all));
}

bool CaseTriage::has_crash_in(const std::string& site) const {
  return !site.empty() && sites_.contains(site);
}

std::vector<std::string> CaseTriage::troubles() const {
  for (const auto& [name, site] : sites_) {
    if (!site.triage.troubles().empty()) return site.triage.troubles();
  }
  return {};
}

}  // namespace gridlaw::fuzz
