// Holds one engine to another where the rules are silent.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/tools/compare/comparison.hpp"
#include "harness/subject/recording.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/triage/shrink/shrink.hpp"
#include "harness/triage/shrink/simplifier.hpp"

namespace gridlaw {
namespace {

using Topics = std::set<std::string_view>;

/// With neither --cases nor --time. A case counts as ten steps, so a long game counts as many.
constexpr std::uint64_t usual_cases = 2000;
constexpr std::uint64_t steps_a_case = 10;
/// Runs on a fresh engine that must all repeat its reply, before it is held against another's.
constexpr int repeats = 3;

/// What an engine is asked alongside another.
Profile profile_beside(Profile own, const Profile& other) {
  if (own.any_rules()) own.rules = other.rules;
  std::erase_if(own.rules, [&](const Rules& rules) { return !other.offers(rules); });
  if (!own.scoring) own.scoring = other.scoring;
  // After these two, even one engine need not deal the same pieces twice.
  own.verbs = own.verbs.without({Verb::hurry, Verb::reopen});
  return own;
}

/// One of the two engines.
class Party {
 public:
  Party(const Rulebook& rulebook, const Entrant& engine, const Profile& other)
      : entrant(engine),
        offer(profile_beside(engine.report.profile, other)),
        judge_(rulebook, offer, laws_named(rulebook)) {}

  /// As much of the case as it may be sent, up to a step that breaks a law: that is a finding.
  Played play(const Case& written) {
    const Case script = admit(offer, written).script;
    if (script.steps.empty() || !is_welcome(offer, script)) return {};
    Played played = guarded([&] { return run_case(offer, entrant.subject, script); });
    const std::vector<Violation> broken = judge_.violations(played.script, played.transcript);
    if (!broken.empty()) played.transcript.resize(broken.front().step);
    return played;
  }

  /// An engine that breaks the protocol has that in its own report.
  template <class Work>
  Played guarded(Work work) try {
    throw_if_interrupted();
    return work();
  } catch (const EngineError&) {
    entrant.report.record([] { throw; });
    throw;
  }

  Entrant entrant;
  Offer offer;

 private:
  Judge judge_;
};

/// Two runs of a case that first differ at one step.
struct Mismatch {
  Played first;
  Played second;
  std::size_t step = 0;
  std::string_view topic;
};

class Pair {
 public:
  Pair(const Rulebook& rulebook, const Entrant& earlier, const Entrant& later, Topics settled)
      : rulebook_(rulebook),
        first_(rulebook, earlier, later.report.profile),
        second_(rulebook, later, earlier.report.profile),
        settled_(std::move(settled)) {
    const auto& ours = earlier.report.profile.scoring;
    const auto& theirs = later.report.profile.scoring;
    if (ours && theirs && *ours && *theirs && *ours != *theirs) {
      settled_.insert("points");
      note("Its points are not compared with {}'s: they declare different scoring.");
    }
  }

  void compare(const SearchOptions& options, std::size_t pairs) {
    const Profile& first = first_.offer.profile();
    const Profile& second = second_.offer.profile();
    const bool loads = first.offers(Verb::load) && second.offers(Verb::load);
    const bool both_deal = first.offers(Verb::new_game) && second.offers(Verb::new_game);
    const bool deals = both_deal && first.seeded && second.seeded;
    const bool share_rules = first_.entrant.report.profile.any_rules() || !first.rules.empty();
    if (both_deal && !deals) note("Its dealt games are not compared with {}'s: one is not seeded.");
    if ((!loads && !deals) || !share_rules)
      return note("It has no game in common with {}, so their replies are not compared.");

    for (const KnownFinding& entry : options.known) {
      if (entry.law == same_replies.name) accept(entry);
    }
    const std::optional<Duration> time =
        options.time ? options.time : std::max(first.time, second.time);
    const auto deadline =
        time ? Clock::now() + *time / static_cast<int>(pairs) : Clock::time_point::max();
    const std::uint64_t cases = options.cases.value_or(options.time ? UINT32_MAX : usual_cases);
    std::uint64_t loaded_steps = 0;
    std::uint64_t dealt_steps = 0;
    for (std::uint64_t number = 0;
         loaded_steps + dealt_steps <= steps_a_case * cases / pairs && Clock::now() < deadline;
         ++number) {
      // Each in turn has a case made for it, since either may take only its own pieces.
      Choices choices(options.seed, number);
      Party& author = choices.one_in(2) ? first_ : second_;
      const bool dealt = deals && (!loads || dealt_steps < loaded_steps);
      const Case script =
          dealt ? author
                      .guarded([&] {
                        return rulebook_.play(author.offer, choices, author.entrant.subject);
                      })
                      .script
                : rulebook_.generate(author.offer, choices);
      (dealt ? dealt_steps : loaded_steps) += std::max<std::size_t>(script.steps.size(), 1);
      while (const std::optional<Mismatch> found = mismatch(first_, second_, script))
        report(*found, false);
    }
  }

  /// The topics that need comparing with no further engine.
  Topics settled() const {
    Topics all = settled_;
    all.insert(compared_.begin(), compared_.end());
    return all;
  }
  std::uint64_t steps() const { return steps_; }

  std::optional<Mismatch> mismatch(Party& a, Party& b, const Case& script) {
    Played first = a.play(script);
    const Played second = b.play(first.script);
    // The second may have been spared some steps.
    if (second.script.steps.size() < first.script.steps.size()) first = a.play(second.script);
    return mismatch(first, second);
  }

 private:
  void note(fmt::format_string<std::string> sentence) {
    second_.entrant.report.notes.push_back(fmt::format(sentence, letter(first_.entrant.index)));
  }

  std::optional<Mismatch> mismatch(Played first, Played second) {
    const std::size_t answered = std::min(first.transcript.size(), second.transcript.size());
    for (std::size_t i = 0; i < answered; ++i, ++steps_) {
      const Step& step = first.script.steps[i];
      const Step& twin = second.script.steps[i];
      Reply& a = first.transcript[i];
      Reply& b = second.transcript[i];
      const bool same_step =
          step.verb == twin.verb && step.shape == twin.shape && step.at == twin.at;
      if (!same_step || a.answer == Answer::skip || b.answer == Answer::skip) break;
      const bool dealt = is_dealt(first.script, i);
      for_each_key([&](const char* name, auto key, Verbs /*of*/) {
        const std::string_view topic = topic_of(name);
        // A loaded game has no seed, so what an engine deals in it is chance.
        if (topic == "tray" ? !dealt : settled_.contains(topic)) a.*key = b.*key = std::nullopt;
        if (a.*key && b.*key) compared_.insert(topic);
      });
      const char* key = difference(step.verb, a, b);
      if (key == nullptr) continue;
      // From here on they are in different games. And sound engines differ on what no player can
      // do.
      if (settled_.contains(topic_of(key)) ||
          severity_of(second_.offer, second.script, i) != Severity::rule)
        break;
      return Mismatch{std::move(first), std::move(second), i, topic_of(key)};
    }
    return std::nullopt;
  }

  /// An entry accepts the topic in which the last step of its case differs.
  void accept(KnownFinding entry) {
    for (Step& step : entry.script.steps) step.expect.reset();
    for (int tries = 0; tries < repeats; ++tries) {
      while (const std::optional<Mismatch> found = mismatch(first_, second_, entry.script)) {
        const bool known = found->step + 1 == entry.script.steps.size();
        report(*found, known);
        if (known) return;
      }
    }
  }

  void report(const Mismatch& found, bool known) {
    const bool first_wavers = wavers(first_, found.first, found, known);
    const bool second_wavers = wavers(second_, found.second, found, known);
    if (!first_wavers && !second_wavers) add_finding(first_, second_, found, known);
    settled_.insert(found.topic);
  }

  /// Whether the engine replies otherwise when it is asked again, which is then its finding.
  bool wavers(Party& party, const Played& played, const Mismatch& found, bool known) {
    for (int tries = 0; tries < repeats; ++tries) {
      party.entrant.subject.restart();
      const std::optional<Mismatch> own =
          mismatch(played, party.play(up_to(played.script, found.step)));
      if (!own || own->topic != found.topic) continue;
      add_finding(party, party, *own, known);
      return true;
    }
    return false;
  }

  void add_finding(Party& a, Party& b, Mismatch found, bool known);

  const Rulebook& rulebook_;
  Party first_;
  Party second_;
  Topics settled_;   ///< Not to be reported, or not again.
  Topics compared_;  ///< Both have given them.
  std::uint64_t steps_ = 0;
};

class MismatchShrinker final : public Simplifier {
 public:
  using Trial = std::function<std::optional<Mismatch>(const Case&)>;

  MismatchShrinker(const Offer& offer, Mismatch& found, Trial trial)
      : Simplifier(offer, up_to(found.second.script, found.step)),
        found_(found),
        trial_(std::move(trial)) {}

  bool spent() const override { return Clock::now() >= deadline_; }

 private:
  bool wants(Case& candidate) override {
    std::optional<Mismatch> next = trial_(candidate);
    if (!next || next->topic != found_.topic) return false;
    found_ = std::move(*next);
    candidate = up_to(found_.second.script, found_.step);
    return true;
  }

  Mismatch& found_;
  Trial trial_;
  Clock::time_point deadline_ = Clock::now() + ShrinkBudget().time;
};

void Pair::add_finding(Party& a, Party& b, Mismatch found, bool known) {
  MismatchShrinker shrinker(b.offer, found,
                            [&](const Case& script) { return mismatch(a, b, script); });
  while (!known && shrinker.round()) {
  }
  Finding finding;
  finding.law = &same_replies;
  finding.symptom = found.topic;
  finding.expected = found.first.transcript[found.step];
  finding.got = found.second.transcript[found.step];
  finding.script = expecting(up_to(found.second.script, found.step), found.first.transcript);
  finding.script.steps.back().expect = std::make_shared<const Expectation>(
      Expectation{finding.expected, finding.expected.answer, finding.expected.board});
  finding.detail =
      &a == &b
          ? fmt::format("{} disagrees with itself about the {}: these are two runs of one case.",
                        letter(a.entrant.index), found.topic)
          : fmt::format("{0} and {1} differ in their {2}. What is expected here is {0}'s reply.",
                        letter(a.entrant.index), letter(b.entrant.index), found.topic);
  finding.sightings = 1;
  finding.shrunk = true;
  finding.flaky = &a == &b;
  finding.known = known;
  b.entrant.report.findings.push_back(std::move(finding));
}

}  // namespace

std::string_view topic_of(std::string_view key) {
  return key == "score" ? "points" : key == "shape" || key == "at" ? "hint" : key;
}

void compare_replies(const Rulebook& rulebook, std::span<const Entrant> entrants,
                     const SearchOptions& options) {
  std::vector<std::uint64_t> steps(entrants.size());
  for (std::size_t later = 1; later < entrants.size(); ++later) {
    Topics settled;
    for (const Entrant& earlier : entrants.first(later)) {
      if (!earlier.report.error.empty() || !entrants[later].report.error.empty()) continue;
      Pair pair(rulebook, earlier, entrants[later], settled);
      try {
        pair.compare(options, later);
      } catch (const EngineError&) {
        continue;  // It is in that engine's report.
      } catch (const Interrupted&) {
        break;
      }
      settled = pair.settled();
      steps[later] += pair.steps();
      steps[&earlier - entrants.data()] += pair.steps();
    }
  }
  for (std::size_t i = 0; i < entrants.size(); ++i) {
    Report& report = entrants[i].report;
    const std::uint64_t broken = std::ranges::count(report.findings, &same_replies, &Finding::law);
    report.laws.push_back({&same_replies, steps[i] + broken, broken});
  }
}

}  // namespace gridlaw
