#pragma once

#include <string_view>
#include <vector>

#include "harness/case/case.hpp"
#include "harness/model/catalogue.hpp"

// What may be sent to an engine, and whether a player could bring it about. The steps of a dealt
// game are all let through here, since only run_case() can tell which of them suit what is dealt.
namespace gridlaw {

enum class Severity { rule, robustness };

constexpr std::string_view to_text(Severity severity) {
  return severity == Severity::rule ? "rule" : "robustness";
}

/// `rule` if a player could meet every step up to this one.
Severity severity_of(const Offer& offer, const Case& script, std::size_t step);

/// Whether every step may be sent and none is in doubt, as a made-up case must be.
bool is_welcome(const Offer& offer, const Case& script);

/// The part of a written case that an engine may be sent.
struct Admitted {
  struct Omission {
    std::size_t step;
    const char* reason;
  };

  Case script;                       ///< Has no steps at all if the engine can be sent none.
  std::vector<std::size_t> numbers;  ///< The place of each of its steps in the written case.
  std::vector<Omission> omitted;
};

/// Leaves out what the engine may not be sent, and whatever depends on it.
Admitted admit(const Offer& offer, const Case& written);

}  // namespace gridlaw
