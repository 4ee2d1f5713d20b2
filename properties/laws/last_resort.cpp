// Laws that apply to every step, and make a finding where no other says more.
#include <fmt/format.h>

#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

Ruling agrees(const AnsweredStep& answered, const Reply& right, std::string_view source) {
  const char* key = difference(answered.step.verb, right, answered.reply);
  if (key == nullptr) return Ruling::held();
  return Ruling::broken(fmt::format("The reply differs from {} in `{}`.", source, key));
}

Ruling expect(const AnsweredStep& answered) {
  if (!answered.step.expect) return {};
  const bool any_board = verbs::open_ended.has(answered.step.verb) || answered.step.arranged;
  Reply expected = expected_reply(
      *answered.step.expect, any_board ? answered.reply.board : answered.before(), answered.reply);
  const Variant& variant = answered.model.variant();
  // A written case is of the usual rules, unless the engine dealt it.
  if (!answered.model.dealt() && variant.rotation && verbs::questions.has(answered.step.verb))
    return {};
  if (!answered.model.dealt() && variant.misses > 0) expected.points.reset();
  if (!answered.model.dealt() && variant.refills_each_move) expected.tray.reset();
  if (expected.tray && expected.tray->empty()) expected.tray.reset();
  return agrees(answered, expected, "the case's expectation");
}

Ruling reference(const AnsweredStep& answered) {
  const Variant& variant = answered.model.variant();
  if (answered.reference == nullptr || variant.rotation || variant.misses > 0 ||
      variant.refills_each_move)
    return {};
  // `tray` knows when a game may deal itself more, or put its pieces away.
  if (!answered.reply.tray) return agrees(answered, *answered.reference, "the reference's");
  Reply right = *answered.reference;
  right.tray.reset();
  return agrees(answered, right, "the reference's");
}

Ruling invariants(const AnsweredStep& answered) {
  const Remarks* remarks = answered.reply.remarks.get();
  if (remarks == nullptr || remarks->broken.empty()) return {};
  return Ruling::broken("After this step, `" + remarks->broken + "` does not hold.");
}

Ruling no_error(const AnsweredStep& answered) {
  const Verb verb = answered.step.verb;
  const bool rejects = (verbs::validating.has(verb) && !answered.effect.legal()) ||
                       (verb == Verb::undo && answered.model.undoable() == nullptr) ||
                       (verb == Verb::moves && !answered.step.shape.well_formed()) ||
                       (answered.model.hurried() && !answered.accepted);
  if (rejects) return {};
  if (answered.reply.answer != Answer::threw) return Ruling::held();
  return Ruling::broken(answered.effect.legal() ? "The engine threw at a legal move."
                                                : fmt::format("The engine threw in `{}`.",
                                                              to_text(answered.step.verb)));
}

Ruling no_throw(const AnsweredStep& answered) {
  if (answered.reply.answer != Answer::threw) return Ruling::held();
  return Ruling::broken("The engine threw, though it left the board right.");
}

Ruling no_crash(const AnsweredStep& answered) {
  switch (answered.reply.answer) {
    case Answer::crashed: return Ruling::broken("The engine died at this step.", "crash");
    case Answer::hung: return Ruling::broken("The engine did not answer this step.", "hang");
    default: return Ruling::held();
  }
}

constexpr Law last_resort_laws[] = {
    {"no-error", "all", "The engine throws nothing at a step that it has no cause to reject.",
     Verbs::all(), no_error},
    {"invariants", "own", "The author's own invariants hold after every step.",
     Verbs::all().without({Verb::hurry}), invariants, Law::Kind::authors},
    {"expect", "case", "A step gets the reply that its case expects.", Verbs::all(), expect,
     Law::Kind::cross_check},
    {"reference", "all", "Every reply is the reference engine's.", Verbs::all(), reference,
     Law::Kind::reference},
    {"no-throw", "atomic", "An engine rejects by answering, not by throwing.", Verbs::all(),
     no_throw, Law::Kind::courtesy},
    {"no-crash", "all", "The engine answers every step, without crashing or hanging.", Verbs::all(),
     no_crash, Law::Kind::survival},
};

}  // namespace

std::span<const Law> last_resort() { return last_resort_laws; }

}  // namespace gridlaw::laws
