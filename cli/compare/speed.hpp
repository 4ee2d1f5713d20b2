#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "cli/compare/comparison.hpp"
#include "harness/subject/subject.hpp"

namespace gridlaw {

/// Times one perft on every engine that offers the verb and counts rightly: the deepest that the
/// slowest finishes well within the timeout. Each subject has its report, and may be null.
/// `on_miscount` is told of the shallowest count that an engine gets wrong.
Timings time_perft(std::span<const Report> reports,
                   std::span<const std::unique_ptr<Subject>> subjects, Duration timeout,
                   const std::function<void(std::size_t engine, const Case&)>& on_miscount);

/// Pipelined loads and single moves. Absent if the engine does not answer them all.
std::optional<double> requests_per_second(Subject& subject, const Profile& profile);

}  // namespace gridlaw
