#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

// Strict reading and readable writing. Readers throw InputError, naming the cause.
namespace gridlaw {

using Json = nlohmann::ordered_json;

/// Takes UTF-8 or UTF-16 with or without a BOM. Refuses repeated keys and nesting past the limit.
Json parse_json(std::string_view bytes);

/// Indented, with coordinates kept on one line and the rows of a board under each other.
std::string format_json(const Json& value);

/// Refuses anything but an object whose keys are all among these.
void require_keys(const Json& object, const std::vector<std::string_view>& known);

/// Refuses an object whose "format" is missing or is not this one.
void require_format(const Json& object, int format);

const Json& member(const Json& object, const char* key);
const Json::array_t& as_array(const Json& value);
const std::string& as_string(const Json& value);
bool as_boolean(const Json& value);
std::int64_t as_integer(const Json& value);

}  // namespace gridlaw
