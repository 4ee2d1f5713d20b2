#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/case/case.hpp"
#include "harness/model/catalogue.hpp"

namespace gridlaw {

/// Something that is true of the way a case ends, and that a fault may need.
struct Condition {
  std::string name;   ///< Known-findings files store it, so it never changes.
  std::string words;  ///< Follows "only when".

  bool is_of_the_past() const { return name.starts_with("after"); }
};

using Conditions = std::vector<Condition>;

/// All that hold for the case. Of two that say the same, the one that reads better comes first.
Conditions conditions_of(const Offer& offer, const Case& script);

bool has_condition(const Conditions& all, std::string_view name);

/// Whether each of them holds for the case.
bool meets(const Offer& offer, const Case& script, const Conditions& needs);

}  // namespace gridlaw
