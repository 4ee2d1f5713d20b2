#include "cli/tools/compare/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <variant>

#include "harness/subject/recording.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/triage/shrink/simplifier.hpp"

namespace gridlaw {
namespace {

using Side = Disagreement::Side;

/// There are many right ways to refuse such a board, and no right way to read it back.
Reply on_a_ragged_board(const Transcript& replies, const Finding& finding) {
  const Reply& load = replies[game_start(finding.script, replies.size() - 1)];
  Reply last = replies.back();
  if (is_death(last.answer)) return last;
  const bool took =
      last.answer == Answer::yes || (last.answer == Answer::ok && last.board != load.board);
  if (load.answer != Answer::ok || !took) return finding.expected;
  last.board = finding.got.board;
  return last;
}

/// Whether the engine was dealt what the finder was, up to the last step.
bool dealt_alike(const Case& finders, const Transcript& replies) {
  for (std::size_t i = 0; i + 1 < finders.steps.size(); ++i) {
    const auto& seen = finders.steps[i].seen;
    if (seen && seen->tray && replies[i].tray && !same_pieces(*seen->tray, *replies[i].tray))
      return false;
  }
  return true;
}

/// The reply to the last step, or why there is none.
std::variant<Reply, std::string> opinion(Subject* subject, const Finding& finding) try {
  const Case& written = finding.script;
  if (subject == nullptr) return "the engine could not be checked";
  const Offer offer(subject->profile());
  Admitted admitted = admit(offer, written);
  // A shrunk case needs every step, so a part of it would be another question.
  if (!admitted.omitted.empty()) return admitted.omitted.front().reason;
  throw_if_interrupted();
  subject->restart();
  const Transcript replies =
      run_case(offer, *subject, admitted.script, &admitted.omitted).transcript;
  Reply last = replies.back();
  if (!admitted.omitted.empty()) return admitted.omitted.front().reason;
  if (last.answer == Answer::skip) return "the engine answered `skip`";
  if (replies.size() < written.steps.size()) return "the engine died at an earlier step";
  if (!dealt_alike(written, replies)) return "the engine deals other pieces";
  if (!finding.expected.board.regular()) return on_a_ragged_board(replies, finding);

  // What sound engines differ in counts only where the finding is about it.
  const char* about = difference(written.steps.back().verb, finding.expected, finding.got);
  const bool ruled = finding.law != &same_replies;
  const bool same_scoring = admitted.script.setup().scoring == written.setup().scoring;
  for_each_key([&](const char* name, auto key, Verbs /*of*/) {
    const std::string_view topic = topic_of(name);
    const bool open = topic == "points" || topic == "tray" || topic == "hint";
    if (open && (about == nullptr || topic_of(about) != topic || (ruled && !same_scoring)))
      last.*key = std::nullopt;
  });
  return last;
} catch (const EngineError&) {
  return "the engine broke the protocol";
} catch (const Interrupted&) {
  return "the run was interrupted";
}

/// Whether the reply matches both the right one and the finder's only by leaving out a key.
bool is_silent(Verb verb, const Finding& finding, const Reply& reply) {
  return difference(verb, finding.expected, finding.got) != nullptr &&
         difference(verb, reply, finding.expected) == nullptr &&
         difference(verb, reply, finding.got) == nullptr;
}

void abstain(Disagreement& disagreement, std::size_t engine, const std::string& reason) {
  auto& all = disagreement.abstentions;
  auto alike = std::ranges::find(all, reason, &Disagreement::Abstention::reason);
  if (alike == all.end()) alike = all.insert(alike, {reason});
  alike->engines.push_back(engine);
}

void take_side(Disagreement& disagreement, std::size_t engine, const Reply& reply) {
  const Finding& finding = disagreement.finding;
  const Verb verb = finding.script.steps.back().verb;
  const char* key = difference(verb, finding.expected, finding.got);
  if (is_silent(verb, finding, reply)) {
    return abstain(disagreement, engine, fmt::format("the engine gives no `{}`", key));
  }
  // Throwing passes for a rejection, unless throwing is the very finding.
  const auto agrees = [&](const Side& side) {
    return difference(verb, side.reply, reply) == nullptr &&
           (key != nullptr ||
            (side.reply.answer == Answer::threw) == (reply.answer == Answer::threw));
  };
  auto side = std::ranges::find_if(disagreement.sides, agrees);
  if (side == disagreement.sides.end()) side = disagreement.sides.insert(side, {reply});
  side->engines.insert(std::ranges::upper_bound(side->engines, engine), engine);
}

/// Whether the candidate is a fault that the disagreement already shows in that engine.
bool covers(const Disagreement& shown, const Disagreement& candidate) {
  const Finding& a = shown.finding;
  const Finding& b = candidate.finding;
  return shown.finder != candidate.finder && a.severity == b.severity && a.mutant == b.mutant &&
         (a.mutant != nullptr || a.symptom == b.symptom) &&
         std::ranges::count(shown.sides[1].engines, candidate.finder) > 0;
}

Disagreement put_to_all(const Finding& finding, std::size_t finder,
                        std::span<const std::unique_ptr<Subject>> subjects) {
  Disagreement disagreement{finding, finder, {{finding.expected, {}}, {finding.got, {finder}}}};
  if (finding.flaky && !disagreement.ruled()) {
    disagreement.sides[0].engines = {finder};
    return disagreement;
  }
  for (std::size_t engine = 0; engine < subjects.size(); ++engine) {
    if (engine == finder) continue;
    const auto said = opinion(subjects[engine].get(), finding);
    if (const Reply* reply = std::get_if<Reply>(&said)) {
      take_side(disagreement, engine, *reply);
    } else {
      abstain(disagreement, engine, std::get<std::string>(said));
    }
  }
  return disagreement;
}

}  // namespace

std::vector<Disagreement> find_disagreements(std::span<const Report> reports,
                                             std::span<const std::unique_ptr<Subject>> subjects) {
  std::vector<Disagreement> candidates;
  for (std::size_t engine = 0; engine < reports.size(); ++engine) {
    for (const Finding& finding : reports[engine].findings) {
      candidates.push_back(put_to_all(finding, engine, subjects));
    }
  }
  std::ranges::stable_sort(candidates, {}, [](const Disagreement& each) {
    std::size_t silent = 0;
    for (const auto& abstention : each.abstentions) silent += abstention.engines.size();
    return std::tuple(each.finding.severity, silent, weight_of(each.finding.script));
  });
  std::vector<Disagreement> found;
  for (Disagreement& next : candidates) {
    const auto shows_it = [&](const Disagreement& shown) { return covers(shown, next); };
    if (std::ranges::none_of(found, shows_it)) found.push_back(std::move(next));
  }
  return found;
}

}  // namespace gridlaw
