#pragma once

#include <memory>

#include <gridlaw/fast/kernel.hpp>

#include "harness/subject/engine.hpp"

// The fast engine behind the protocol's verbs. It has no tray, drag or score, so it offers none.
// Whatever a bitboard can hold is asked both alone and within a batch, and it crashes if the two
// answers differ.
namespace gridlaw {

/// "fast": every rule set, with the best kernel of this CPU.
std::unique_ptr<Engine> make_fast_engine();

/// "fast:KERNEL": the three rule sets on which the kernel makes a difference.
std::unique_ptr<Engine> make_fast_engine(fast::Kernel kernel);

}  // namespace gridlaw
