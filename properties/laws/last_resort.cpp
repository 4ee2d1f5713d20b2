// Laws that apply to every step, and make a finding where no other says more.
#include <fmt/core.h>

#include "properties/laws/laws.hpp"

namespace gridlaw::laws {
namespace {

Ruling agrees(const Moment& moment, const Reply& right, std::string_view source) {
  const char* key = difference(moment.step.verb, right, moment.reply);
  if (key == nullptr) return Ruling::held();
  return Ruling::broken(fmt::format("The reply differs from {} in `{}`.", source, key));
}

Ruling expect(const Moment& moment) {
  if (!moment.step.expect) return {};
  Reply expected = expected_reply(*moment.step.expect, moment.before(), moment.reply);
  if (expected.tray && expected.tray->empty()) expected.tray.reset();
  return agrees(moment, expected, "the case's expectation");
}

Ruling reference(const Moment& moment) {
  return agrees(moment, *moment.reference, "the reference's");
}

Ruling no_throw(const Moment& moment) {
  if (moment.reply.answer != Answer::threw) return Ruling::held();
  return Ruling::broken("The engine threw, though it left the board right.");
}

Ruling no_crash(const Moment& moment) {
  switch (moment.reply.answer) {
    case Answer::crashed: return Ruling::broken("The engine died at this step.", "crash");
    case Answer::hung: return Ruling::broken("The engine did not answer this step.", "hang");
    default: return Ruling::held();
  }
}

constexpr Law all[] = {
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

std::span<const Law> last_resort() { return all; }

}  // namespace gridlaw::laws
