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
  Reply expected = expected_reply(*answered.step.expect, answered.before(), answered.reply);
  if (expected.tray && expected.tray->empty()) expected.tray.reset();
  return agrees(answered, expected, "the case's expectation");
}

Ruling reference(const AnsweredStep& answered) {
  return agrees(answered, *answered.reference, "the reference's");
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
