#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>

#include "harness/case/case.hpp"
#include "harness/case/profile.hpp"

namespace gridlaw {

/// An engine that runs in this process.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual Profile profile() const = 0;

  /// Sets the answer and any extras of a fresh reply. An exception is the answer `threw`.
  virtual void answer(const Step& step, Reply& reply) = 0;

  /// Read back after every step.
  virtual RawBoard board() const = 0;
};

using EngineFactory = std::function<std::unique_ptr<Engine>()>;

/// Thrown where a process would have died, so that a mutant can crash without taking us along.
struct EngineCrash : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Asks one step and reads the board back, into a fresh reply.
void ask(Engine& engine, const Step& step, Reply& reply);

/// The engine's replies to a whole case.
void transcribe(Engine& engine, const Case& script, Transcript& transcript);

using Perft = std::function<std::uint64_t(const Board&, const std::vector<Shape>&)>;

/// Gives `count` no more than `depth` shapes at a time, and heeds interrupts in between.
std::uint64_t perft_in_parts(const Rules& rules, const Board& board,
                             std::span<const RawShape> shapes, std::size_t depth,
                             const Perft& count);

}  // namespace gridlaw
