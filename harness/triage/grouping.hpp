#pragma once

#include "harness/triage/finding.hpp"

// When two findings are of one fault.
namespace gridlaw {

/// A rule finding accounts for sightings of either severity, a robustness finding only for its own.
bool covers(const Finding& finding, Severity severity);

/// Whether the first's case has all that the second's fault needs.
bool is_case_of(const Offer& offer, const Evidence& instance, const Evidence& fault);

/// By their diagnosis, or else by their symptom and what they need.
bool is_same_fault(const Offer& offer, const Finding& old, const Finding& fresh);

/// Whether the second is only another face of the first.
bool subsumes(const Finding& whole, const Finding& part);

}  // namespace gridlaw
