#include "harness/judge/rulebook.hpp"

#include <fmt/format.h>

namespace gridlaw {

std::string Mutant::fault_on(const Rules& rules) const {
  const std::string size = Rules(rules.rows(), rules.cols()).name();
  return fmt::format(fmt::runtime(fault), fmt::arg("size", size),
                     fmt::arg("then_boxes", rules.boxes() ? ", and both before boxes" : ""));
}

}  // namespace gridlaw
