#include "harness/judge/law.hpp"

namespace gridlaw {

std::optional<double> AnsweredStep::gain() const {
  const std::optional<std::int64_t> old =
      model.dealt() ? model.now().score : transcript[index - 1].score;
  if (!old || !reply.score) return std::nullopt;
  return static_cast<double>(*reply.score) - static_cast<double>(*old);
}

std::optional<double> AnsweredStep::earned() const {
  // The points of a hurried move may be paid along with those of the next.
  if (model.hurried()) return std::nullopt;
  return reply.points ? static_cast<double>(*reply.points) : gain();
}

std::vector<RawShape> AnsweredStep::freshly_dealt() const {
  if (!model.dealt() || !reply.tray) return {};
  if (step.verb == Verb::new_game) return *reply.tray;
  if (!verbs::turns.has(step.verb) || !done()) return {};
  return model.added_to(model.tray_after(*effect.shape), reply).value_or(std::vector<RawShape>());
}

}  // namespace gridlaw
