#include "harness/judge/judge.hpp"

#include <algorithm>
#include <utility>

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {
namespace {

bool was_accepted(const Step& step, const Reply& reply, const RawBoard& before,
                  const Effect& effect, const Rules& rules) {
  if (!verbs::validating.has(step.verb) || reply.answer == Answer::no) return false;
  if (reply.answer == Answer::yes) return true;
  if (!verbs::committing.has(step.verb)) return false;
  if (reply.board != before) {
    if (effect.legal() || reply.answer != Answer::ok) return effect.legal();
    // An engine may clear after every move, taken or not.
    return !rules.fits(before.board()) ||
           reply.board !=
               masks::without(before.board(), masks::complete_lines(rules, before.board()).cells);
  }
  // A piece that is cleared whole can leave the board as it found it.
  return effect.legal() && step.verb != Verb::place &&
         masks::without(effect.placed, effect.lines.cells) == before.board();
}

/// Whether the answer shows that the engine did something else than the rules do.
bool went_its_own_way(const AnsweredStep& answered) {
  const Verb verb = answered.step.verb;
  const Answer answer = answered.reply.answer;
  if (verb == Verb::load || verb == Verb::tray) return answer != Answer::ok;
  if (verb == Verb::undo) return answer == yes_or_no(answered.model.undoable() == nullptr);
  return verbs::committing.has(verb) && answered.accepted != answered.effect.legal();
}

bool stands_as(const GameModel& model, const Reply& reply) {
  if (model.ragged()) return true;
  return reply.board.board() == model.board() &&
         (!reply.tray || model.tray().empty() || same_pieces(*reply.tray, model.tray()));
}

void add_each(std::vector<std::uint64_t>& counts, const std::vector<std::uint64_t>& more) {
  counts.resize(std::max(counts.size(), more.size()));
  for (std::size_t i = 0; i < more.size(); ++i) counts[i] += more[i];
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

Tally::Tally(const Rulebook& rulebook)
    : checked(rulebook.laws.size()),
      broken(rulebook.laws.size()),
      reached(rulebook.situations.size()) {}

Tally& Tally::operator+=(const Tally& more) {
  cases += more.cases;
  steps += more.steps;
  skipped += more.skipped;
  add_each(checked, more.checked);
  add_each(broken, more.broken);
  add_each(reached, more.reached);
  return *this;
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
  Effect effect;
  for (std::size_t index = 0; index < transcript.size(); ++index) {
    const Step& step = script.steps[index];
    const Reply& reply = transcript[index];
    if (reply.answer == Answer::skip) {
      // After a refused load there is no game to ask, and nothing that would have been judged.
      if (in_step || step.verb == Verb::load) ++tally_.skipped;
      break;
    }
    const bool loads = step.verb == Verb::load;
    if (loads) {
      game = index;
      model_.apply(step);
    } else if (!in_step) {
      continue;
    }
    model_.foresee(step, effect);
    std::optional<Reply> reference;
    if (compares_) ask(reference_, step, reference.emplace());
    const bool accepted =
        !loads && was_accepted(step, reply, transcript[index - 1].board, effect, model_.rules());
    const AnsweredStep answered{script,  transcript, index,
                                game,    step,       reply,
                                model_,  effect,     compares_ ? &*reference : nullptr,
                                accepted};
    if (index >= first) {
      tally_.steps += index > 0 ? 1 : 0;
      rule_on(answered, found);
      count_situations(answered);
    }

    in_step = !went_its_own_way(answered);
    if (!loads) model_.apply(step, effect);
    in_step = in_step && stands_as(model_, reply);
  }
  return found;
}

const Laws& Judge::laws_for(const AnsweredStep& answered) const {
  if (is_death(answered.reply.answer)) return survival_;
  return answered.model.ragged() ? ragged_ : laws_by_verb_[static_cast<int>(answered.step.verb)];
}

void Judge::rule_on(const AnsweredStep& answered, std::vector<Violation>& found) {
  bool first = true;
  for (const Law* law : laws_for(answered)) {
    Ruling ruling = law->rule(answered);
    if (ruling.kind == Ruling::Kind::silent) continue;
    const auto number = law - rulebook_.laws.data();
    ++tally_.checked[number];
    if (ruling.kind == Ruling::Kind::held) continue;
    ++tally_.broken[number];
    if (!std::exchange(first, false)) continue;

    const std::string_view symptom = ruling.symptom.empty() ? law->name : ruling.symptom;
    const bool compares = law->kind == Law::Kind::cross_check || law->kind == Law::Kind::reference;
    const auto echoes = [&](const Violation& earlier) {
      return earlier.symptom == symptom || (compares && earlier.law->kind != Law::Kind::courtesy);
    };
    if (std::ranges::any_of(found, echoes)) continue;
    const Severity severity = law->kind == Law::Kind::courtesy
                                  ? Severity::robustness
                                  : severity_of(offer_, answered.script, answered.index);
    found.push_back({law, answered.index, severity, std::move(ruling.detail), symptom});
  }
}

void Judge::count_situations(const AnsweredStep& answered) {
  for (const Situation* situation : situations_by_verb_[static_cast<int>(answered.step.verb)]) {
    if (situation->holds(answered)) ++tally_.reached[situation - rulebook_.situations.data()];
  }
}

}  // namespace gridlaw
