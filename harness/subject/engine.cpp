#include "harness/subject/engine.hpp"

#include "harness/support/errors.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {

void ask(Engine& engine, const Step& step, Reply& reply) {
  try {
    engine.answer(step, reply);
  } catch (const EngineError&) {
    throw;
  } catch (const EngineCrash& crash) {
    reply = {.answer = Answer::crashed, .error = printable(crash.what())};
    return;
  } catch (const std::exception& error) {
    reply = {.answer = Answer::threw, .error = printable(error.what())};
    if (step.verb == Verb::moves) reply.anchors.emplace();
  }
  reply.board = engine.board();
}

void transcribe(Engine& engine, const Case& script, Transcript& transcript) {
  transcript.clear();
  for (const Step& step : script.steps) {
    Reply& reply = transcript.emplace_back();
    ask(engine, step, reply);
    if (is_death(reply.answer) || reply.answer == Answer::skip) return;
  }
}

}  // namespace gridlaw
