#pragma once

#include <span>
#include <string_view>

#include "harness/case/profile.hpp"

// What an engine declares of itself. Parsers throw InputError, naming the key and the cause.
namespace gridlaw::protocol {

/// A key of the reply to `hello`.
struct Declaration {
  std::string_view key;
  std::string_view values;
  std::string_view meaning;
  void (*read)(Profile& profile, std::string_view value);
};

std::span<const Declaration> declarations();

/// Adds "tray-size=4 refill=each-move" to the profile. Unknown keys are ignored.
void declare(Profile& profile, std::string_view pairs);

/// Throws EngineError for an adapter with a misspelt key, which breaks no rule of the protocol.
Profile parse_hello(std::string_view body);

}  // namespace gridlaw::protocol
