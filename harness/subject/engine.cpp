#include "harness/subject/engine.hpp"

#include <algorithm>

#include <gridlaw/reference.hpp>

#include "harness/support/errors.hpp"
#include "harness/support/interrupt.hpp"
#include "harness/support/text.hpp"

namespace gridlaw {

void ask(Engine& engine, const Step& step, Reply& reply) {
  try {
    engine.answer(step, reply);
  } catch (const EngineError&) {
    throw;
  } catch (const Interrupted&) {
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

std::uint64_t perft_in_parts(const Rules& rules, const Board& board,
                             std::span<const RawShape> shapes, std::size_t depth,
                             const Perft& count) {
  if (shapes.size() <= depth) {
    std::vector<Shape> cells(shapes.size());
    std::ranges::transform(shapes, cells.begin(), &RawShape::cells);
    return count(board, cells);
  }
  const Shape& first = shapes.front().cells();
  std::uint64_t nodes = 0;
  for (const Cell anchor : reference::anchors(board, first)) {
    throw_if_interrupted();
    const Board after = reference::play(rules, board, first, anchor)->board;
    nodes += perft_in_parts(rules, after, shapes.subspan(1), depth, count);
  }
  return nodes;
}

}  // namespace gridlaw
