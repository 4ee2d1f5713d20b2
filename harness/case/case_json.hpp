#pragma once

#include "harness/case/case.hpp"
#include "harness/support/json.hpp"

// Cases and replies as parts of other JSON documents.
namespace gridlaw {

/// These throw InputError, naming the place and the cause.
Case case_from_json(const Json& object);
Reply reply_from_json(const Json& object);
Verb parse_verb(std::string_view name);

Json to_json(const Case& script);
Json to_json(const Reply& reply);
/// [[row, column], ...].
Json to_json(const std::vector<Cell>& cells);

}  // namespace gridlaw
