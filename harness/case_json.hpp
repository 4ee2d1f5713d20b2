#pragma once

#include "harness/case.hpp"
#include "harness/json.hpp"

// Cases and replies as parts of other JSON documents.
namespace gridlaw {

/// Throws InputError, naming the place and the cause.
Case case_from_json(const Json& object);

Json to_json(const Case& script);
Json to_json(const Reply& reply);

}  // namespace gridlaw
