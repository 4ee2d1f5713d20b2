#include <fmt/format.h>

#include <algorithm>
#include <span>

#include <gridlaw/reference.hpp>

#include "doctor/convention.hpp"
#include "doctor/examinations.hpp"

namespace gridlaw::doctor {
namespace {

constexpr int probes_per_verb = 96;

/// Another convention must be right this often where the protocol's is wrong, or it is chance.
constexpr int least_evidence = 8;

/// A move that lies on the board, and may collide.
struct Probe {
  Board board;
  Step step;
  Reply reply;

  friend bool operator==(const Probe& a, const Probe& b) {
    return a.board == b.board && a.step.shape == b.step.shape && a.step.at == b.step.at;
  }
};

enum class Fit { agrees, disagrees, says_nothing };

/// Edges and clears say nothing: an engine may have faults there as well as a convention.
Fit fit_of(const Convention& convention, const Questioner& questioner, const Probe& probe) {
  const Shape cells =
      convention.cells(questioner.rules(), probe.step.shape, *probe.step.at.exact());
  if (reference::validate(probe.board, cells, {}) == reference::Verdict::out_of_bounds)
    return Fit::says_nothing;
  const std::optional<Board> placed = reference::place(probe.board, cells, {});
  const auto fit = [&](bool agrees) {
    return agrees && !is_death(probe.reply.answer) ? Fit::agrees : Fit::disagrees;
  };
  if (probe.step.verb == Verb::can)
    return fit((probe.reply.answer == Answer::yes) == placed.has_value());
  if (placed ? has_complete_line(*placed) : !questioner.profile().validates)
    return Fit::says_nothing;
  return fit(probe.reply.board == RawBoard(placed.value_or(probe.board)));
}

/// The simplest convention that agrees with every probe.
std::optional<Convention> convention_of(const Questioner& questioner,
                                        std::span<const Probe> probes) {
  const auto how_many = [&](auto holds) { return std::ranges::count_if(probes, holds); };
  const auto is = [&](const Convention& convention, Fit fit) {
    return [=, &questioner](const Probe& probe) {
      return fit_of(convention, questioner, probe) == fit;
    };
  };
  const auto surprising = is({}, Fit::disagrees);
  if (how_many(surprising) == 0) {
    return how_many(is({}, Fit::agrees)) > 0 ? std::optional(Convention{}) : std::nullopt;
  }
  for (const Convention& convention : conventions()) {
    if (std::ranges::any_of(probes, is(convention, Fit::disagrees))) continue;
    const auto explained = [&](const Probe& probe) {
      return surprising(probe) && is(convention, Fit::agrees)(probe);
    };
    if (how_many(explained) >= least_evidence) return convention;
  }
  return std::nullopt;
}

std::vector<Probe> probe_with(Verb verb, Questioner& questioner) {
  std::vector<Probe> probes;
  for (int i = 0; i < probes_per_verb && !questioner.pieces().empty(); ++i) {
    const RawShape& piece = questioner.pieces()[questioner.pick(questioner.pieces().size())];
    Probe probe{questioner.scattered_board(7), {verb, piece, questioner.anchor_for(piece)}};
    if (std::ranges::count(probes, probe) > 0) continue;
    const std::optional<Reply> reply = questioner.ask(probe.board, {probe.step});
    if (!reply || reply->answer == Answer::skip) continue;
    probe.reply = *reply;
    probes.push_back(std::move(probe));
  }
  return probes;
}

/// What one verb does alone may be the adapter's slip or the engine's fault.
Result in_doubt(Result result) {
  if (result.status == Status::ok) return {result.check};
  result.status = Status::doubt;
  result.fatal = false;
  result.mend = "If the adapter treats its verbs alike, this is a fault of the engine. If not: " +
                result.mend;
  return result;
}

}  // namespace

std::vector<Result> examine_convention(Questioner& questioner) {
  const Verb move = questioner.profile().offers(Verb::play) ? Verb::play : Verb::place;
  const std::vector<Probe> questions = probe_with(Verb::can, questioner);
  const std::vector<Probe> moves = probe_with(move, questioner);
  std::vector<Probe> all = questions;
  all.insert(all.end(), moves.begin(), moves.end());
  if (all.empty()) return {};

  if (const std::optional<Convention> convention = convention_of(questioner, all))
    return {convention->axes("The engine"), convention->anchor("The engine")};

  std::vector<Result> results;
  for (const std::vector<Probe>* probes : {&questions, &moves}) {
    const std::optional<Convention> convention = convention_of(questioner, *probes);
    if (!convention) continue;
    const std::string who = fmt::format("`{}` alone", to_text(probes->front().step.verb));
    results.push_back(in_doubt(convention->axes(who)));
    results.push_back(in_doubt(convention->anchor(who)));
  }
  if (std::ranges::count(results, Status::doubt, &Result::status) > 0) return results;
  return {{Check::axes, Status::ok, "No swap of the axes fits its answers."},
          {Check::anchor, Status::doubt, "Some moves go wrong, and no other anchor explains them.",
           "That points at the engine: `gridlaw check` shows the smallest such move."}};
}

}  // namespace gridlaw::doctor
