#pragma once

#include "harness/case/case.hpp"
#include "harness/support/json.hpp"

// Cases and replies as parts of other JSON documents.
namespace gridlaw {

/// These throw InputError, naming the place and the cause.
Case case_from_json(const Json& object);
Verb parse_verb(std::string_view name);
Scoring parse_scoring_or_none(std::string_view name);

Json to_json(const Case& script);
Json to_json(const Reply& reply);

}  // namespace gridlaw
