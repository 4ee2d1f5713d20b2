#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/case/case.hpp"

// Requests and replies as text, version 1. Parsers throw InputError, naming the cause.
namespace gridlaw::protocol {

inline constexpr std::string_view marker = "@gridlaw ";

/// "play 0,0;0,1 0 1": a request without its id or newline.
void append_request(std::string& out, const Step& step);

/// Where a reply starts in a line of the engine's output, or npos if all of it is other printing.
std::size_t find_reply(std::string_view line);

/// What follows the marker and the id, which must be this one.
std::string_view reply_body(std::string_view reply, std::uint64_t id);

/// Fills a fresh reply, which must carry what `game` calls for: the step that began the game.
void parse_reply(std::string_view body, Verb verb, const Step& game, Reply& reply);

/// What follows the `ok` that the greeting and the asides must be answered with.
std::string_view after_ok(std::string_view body);

/// Calls `visit(key, value)` for each KEY=VALUE, and puts the key in front of an InputError.
/// Other words are unknown keys like any other.
void for_each_pair(std::string_view words,
                   const std::function<void(std::string_view, std::string_view)>& visit);

std::string percent_decoded(std::string_view text);

/// Empty if the engine answered `skip`, and so takes any shape under those rules.
std::vector<Shape> parse_pieces(std::string_view body);

}  // namespace gridlaw::protocol
