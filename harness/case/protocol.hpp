#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "harness/case/case.hpp"
#include "harness/case/profile.hpp"

// Requests and replies as text, version 1. Parsers throw InputError, naming the cause.
namespace gridlaw::protocol {

inline constexpr std::string_view marker = "@gridlaw ";

/// "play 0,0;0,1 0 1": a request without its id or newline.
void append_request(std::string& out, const Step& step);

/// Where a reply starts in a line of the engine's output, or npos if all of it is other printing.
std::size_t find_reply(std::string_view line);

/// What follows the marker and the id, which must be this one.
std::string_view reply_body(std::string_view reply, std::uint64_t id);

/// Fills a fresh reply. One to a ragged board needs no `board=`, since there may be none to read.
void parse_reply(std::string_view body, Verb verb, bool ragged, Reply& reply);

struct Hello {
  Profile profile;
  bool lists_pieces = false;
};

Hello parse_hello(std::string_view body);

/// Empty if the engine answered `skip`, and so takes any shape under those rules.
std::vector<Shape> parse_pieces(std::string_view body);

}  // namespace gridlaw::protocol
