#include "harness/judge/judge.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

/// Whether the answer shows that the engine did something else than the rules do.
bool went_its_own_way(const AnsweredStep& answered) {
  const Verb verb = answered.step.verb;
  const Answer answer = answered.reply.answer;
  if (verb == Verb::load || verb == Verb::tray) return answer != Answer::ok;
  if (verb == Verb::undo) return answer == yes_or_no(answered.model.undoable() == nullptr);
  return verbs::committing.has(verb) && answered.accepted != answered.effect.legal();
}

bool stands_as(const GameModel& model, const Reply& reply) {
  return model.ragged() ||
         (reply.board.board() == model.board() && !model.shows_other_tray(reply, model.now().tray));
}

/// An engine may refill its own tray in a loaded game, and rightly find the game over.
bool may_have_dealt_itself_out(const GameModel& model, const Reply& reply) {
  if (model.dealt() || !model.now().tray.partial ||
      masks::has_room(model.board(), model.playable()))
    return false;
  const auto fits = [&](const RawShape& piece) { return masks::has_room(model.board(), piece); };
  if (!reply.tray) return !std::ranges::all_of(model.catalogue().fitting(), fits);
  return !reply.tray->empty() && std::ranges::none_of(*reply.tray, fits);
}

/// A step that was skipped never reached the engine, so however odd, it excuses no later crash.
Severity severity_as_heard(const Offer& offer, const AnsweredStep& answered) {
  if (!is_death(answered.reply.answer)) return severity_of(offer, answered.script, answered.index);
  Case heard;
  for (std::size_t i = 0; i <= answered.index; ++i) {
    const Step& step = answered.script.steps[i];
    if (answered.transcript[i].answer != Answer::skip || step.setup) heard.steps.push_back(step);
  }
  return is_welcome(offer, heard) ? severity_of(offer, heard, heard.steps.size() - 1)
                                  : severity_of(offer, answered.script, answered.index);
}

/// The law of the author's invariants, under the name of the one that broke.
const Law* under_its_own_name(const Law& law, const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, Law> named;
  constexpr std::size_t most_names = 1000;
  const std::scoped_lock lock(mutex);
  if (named.size() >= most_names && !named.contains(name)) return &law;
  auto& [kept_name, own] = *named.try_emplace(name, law).first;
  own.name = kept_name;
  return &own;
}

}  // namespace

Laws laws_named(const Rulebook& rulebook, const std::vector<std::string>& names) {
  std::vector<std::string_view> all(rulebook.laws.size());
  std::ranges::transform(rulebook.laws, all.begin(), &Law::name);
  for (const std::string& name : names) {
    if (std::ranges::count(all, name) > 0) continue;
    throw InputError("there is no law " + excerpt(name) + suggestion(name, all) +
                     "; `gridlaw list` names them");
  }
  Laws laws;
  for (const Law& law : rulebook.laws) {
    if (names.empty() || law.kind == Law::Kind::survival || std::ranges::count(names, law.name) > 0)
      laws.push_back(&law);
  }
  return laws;
}

Laws without_reference(Laws laws) {
  std::erase_if(laws, [](const Law* law) { return law->kind == Law::Kind::reference; });
  return laws;
}

Laws without_laws(const Rulebook& rulebook, Laws laws, const std::vector<std::string>& names) {
  if (names.empty()) return laws;
  for (const Law* law : laws_named(rulebook, names)) {
    if (law->kind != Law::Kind::survival) {
      std::erase(laws, law);
    } else if (std::ranges::count(names, law->name) > 0) {
      throw InputError(excerpt(law->name) + " is always in force; --known accepts a crash");
    }
  }
  std::erase_if(laws, [](const Law* law) { return law->name == "expect"; });
  return without_reference(std::move(laws));
}

Judge::Judge(const Rulebook& rulebook, const Offer& offer, const Laws& laws)
    : rulebook_(rulebook), offer_(offer), model_(offer), tally_(rulebook) {
  for (const Law* law : laws) {
    compares_ |= law->kind == Law::Kind::reference;
    if (law->kind == Law::Kind::survival) survival_.push_back(law);
    if (law->kind == Law::Kind::ragged) ragged_.push_back(law);
  }
  for (std::size_t index = 0; index < verb_names.size(); ++index) {
    const auto verb = static_cast<Verb>(index);
    for (const Law* law : laws) {
      if (law->verbs.has(verb) && law->kind != Law::Kind::ragged)
        laws_by_verb_[index].push_back(law);
    }
    for (const Situation& situation : rulebook.situations) {
      if (situation.verbs.has(verb)) situations_by_verb_[index].push_back(&situation);
    }
  }
}

Tally Judge::take_tally() { return std::exchange(tally_, Tally(rulebook_)); }

std::vector<Violation> Judge::violations(const Case& script, const Transcript& transcript,
                                         std::size_t first) {
  std::vector<Violation> found;
  ++tally_.cases;
  std::size_t game = 0;
  bool in_step = true;
  bool skipped = false;
  bool maybe_over = false;
  Effect effect;
  for (std::size_t index = 0; index < transcript.size(); ++index) {
    const Step& step = script.steps[index];
    const Reply& reply = transcript[index];
    // Requests that follow a `skip` are not judged, but the engine must live through them.
    if (skipped ? !is_death(reply.answer) : !in_step && !step.setup) continue;
    if (step.setup) {
      game = index;
      model_.apply(step);
    }
    model_.foresee(step, effect);
    if (reply.answer == Answer::skip) {
      count_skip(step, effect);
      skipped = true;
      continue;
    }
    std::optional<Reply> reference;
    if (compares_ && !model_.dealt() && !skipped) ask(reference_, step, reference.emplace());
    const bool accepted =
        !step.setup &&
        was_accepted(step, effect, model_.rules(),
                     model_.dealt() ? model_.board() : transcript[index - 1].board, reply);
    const AnsweredStep answered{script,  transcript, index,
                                game,    step,       reply,
                                model_,  effect,     reference ? &*reference : nullptr,
                                accepted};
    // A game that may have ended on its own tray is judged again once it takes a move.
    const bool excused = maybe_over && !step.setup && !is_death(reply.answer) &&
                         !(verbs::committing.has(step.verb) && accepted);
    bool broke_a_law = false;
    if (index >= first && !excused) {
      tally_.steps += index > 0 || model_.dealt() ? 1 : 0;
      broke_a_law = rule_on(answered, found);
      if (!skipped) take_note(answered);
    }
    in_step = follow(answered, broke_a_law);
    maybe_over = excused || (in_step && may_have_dealt_itself_out(model_, reply));
  }
  return found;
}

bool Judge::follow(const AnsweredStep& answered, bool broke_a_law) {
  const bool obeyed = !went_its_own_way(answered);
  if (!answered.step.setup) model_.apply(answered.step, answered.effect);
  // Where no law in force objects, a dealt game goes on from whatever the engine shows.
  if (model_.dealt()) return !broke_a_law || (obeyed && !model_.strayed());
  return obeyed && stands_as(model_, answered.reply);
}

const Laws& Judge::laws_for(const AnsweredStep& answered) const {
  if (is_death(answered.reply.answer)) return survival_;
  return answered.model.ragged() ? ragged_ : laws_by_verb_[static_cast<int>(answered.step.verb)];
}

bool Judge::rule_on(const AnsweredStep& answered, std::vector<Violation>& found) {
  bool broke_one = false;
  for (const Law* law : laws_for(answered)) {
    Ruling ruling = law->rule(answered);
    if (ruling.kind == Ruling::Kind::silent) continue;
    const auto number = law - rulebook_.laws.data();
    ++tally_.checked[number];
    if (ruling.kind == Ruling::Kind::held) continue;
    ++tally_.broken[number];
    if (std::exchange(broke_one, true)) continue;

    if (law->kind == Law::Kind::authors)
      law = under_its_own_name(*law, answered.reply.remarks->broken);
    const std::string_view symptom = ruling.symptom.empty() ? law->name : ruling.symptom;
    const bool compares = law->kind == Law::Kind::cross_check || law->kind == Law::Kind::reference;
    const auto echoes = [&](const Violation& earlier) {
      return earlier.symptom == symptom || (compares && earlier.law->kind != Law::Kind::courtesy);
    };
    if (std::ranges::any_of(found, echoes)) continue;
    const Severity severity = law->kind == Law::Kind::courtesy
                                  ? Severity::robustness
                                  : severity_as_heard(offer_, answered);
    found.push_back({law, answered.index, severity, std::move(ruling.detail), symptom});
  }
  return broke_one;
}

void Judge::count_skip(const Step& step, const Effect& effect) {
  const bool moves = verbs::committing.has(step.verb) && effect.legal();
  ++tally_.skipped;
  tally_.skipped_moves += moves ? 1 : 0;
  tally_.skipped_clears += (moves || step.verb == Verb::clear) && effect.lines.count > 0 ? 1 : 0;
}

void Judge::take_note(const AnsweredStep& answered) {
  for (const Situation* situation : situations_by_verb_[static_cast<int>(answered.step.verb)]) {
    if (situation->holds(answered)) ++tally_.reached[situation - rulebook_.situations.data()];
  }
  const GameModel& model = answered.model;
  const bool turn = verbs::turns.has(answered.step.verb) && answered.done();
  if (turn && !model.scoring() && !model.in_halves() && model.now().streak.known) {
    if (const std::optional<double> points = answered.earned()) {
      const PointsSeen seen{*points, *points};
      tally_.points.try_emplace(model.facts(answered.effect), seen).first->second.include(seen);
    }
  }
  if (!model.dealt() || !model.catalogue().closed()) return;
  for (const RawShape& shape : answered.freshly_dealt()) {
    if (const RawShape* piece = model.catalogue().lookalike(shape)) ++tally_.dealt[piece->cells()];
  }
}

}  // namespace gridlaw
