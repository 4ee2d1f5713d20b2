#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "harness/support/errors.hpp"

// What a fuzz target supplies to entry.cpp, and what it gets from there.
namespace gridlaw::fuzz {

using Bytes = std::span<const std::uint8_t>;
using Arguments = std::span<char*>;  ///< As main() has them.

class Target {
 public:
  virtual ~Target() = default;

  /// False keeps the input out of the corpus.
  virtual bool run(Bytes input) = 0;

  /// Called a few times a second in a campaign, to tell it what has been judged.
  virtual void tell_progress() {}

  /// Called last of all in each run, before libFuzzer reads its counters.
  virtual void settle_coverage() {}
};

/// Each target defines this.
std::unique_ptr<Target> make_target(Arguments arguments);

/// The target that only calls this function.
std::unique_ptr<Target> target_of(void (*check)(Bytes));

/// Whether a campaign started this process, and is listening.
bool in_campaign();

/// Sends the campaign one line.
void tell(std::string_view marker, std::string_view text);

/// Aborts. The claim, which says what should have held, tells one fault from another.
[[noreturn]] void fail(std::string_view claim, std::string_view evidence = {});

inline void require(bool holds, std::string_view claim) {
  if (!holds) fail(claim);
}

inline std::string_view as_text(Bytes input) {
  return {reinterpret_cast<const char*>(input.data()), input.size()};
}

/// Whether `read` got through. It may refuse only by an InputError that names a cause.
template <class Read>
bool accepts(Read read) {
  try {
    read();
    return true;
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal names its cause");
    return false;
  }
}

}  // namespace gridlaw::fuzz
