#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/report/report.hpp"
#include "harness/subject/subject.hpp"
#include "harness/support/errors.hpp"

// Checks an adapter, so that its mistakes are not taken for the engine's faults.
namespace gridlaw::doctor {

enum class Check { handshake, flush, board, axes, anchor, rules, verbs, tray, deals };

/// From best to worst.
enum class Status {
  untested,
  ok,
  doubt,   ///< Something is amiss, and it may well be the engine.
  problem  ///< It looks just as a mistake in the adapter would.
};

std::string_view to_text(Check check);
std::string_view to_text(Status status);

/// All text is printable.
struct Result {
  Check check;
  Status status = Status::untested;
  std::string seen;
  std::string mend;
  bool fatal = false;  ///< Until it is mended, every finding would be a false alarm.
};

struct Checkup {
  std::optional<Profile> profile;  ///< Absent without a handshake.
  std::vector<Result> results;     ///< The worst of each check, under any rule set.
  std::string output;              ///< The last of what the engine printed.
  bool broke_off = false;          ///< The engine did not start, or it broke the protocol.

  /// The first fatal result, or null.
  const Result* obstacle() const;
  std::size_t count(Status status) const;
  ExitCode exit_code() const;
};

enum class Depth {
  quick,  ///< One rule set, and only the checks that can be fatal.
  thorough
};

/// `rules` narrows what the engine offers. Throws InputError for a bad name, and Interrupted.
Checkup examine(const SubjectFactory& make_subject, const std::vector<std::string>& rules,
                Depth depth);

/// It is given the engine's profile, if the examination got that far.
using Run = std::function<Report(const std::optional<Profile>&)>;

/// The report of `run`, unless a quick examination meets something fatal, which is then its error.
/// If there are findings, any lesser problem is added to its notes.
Report examine_then(const SubjectFactory& make_subject, const std::vector<std::string>& rules,
                    const Run& run, std::optional<Duration> time = std::nullopt);

}  // namespace gridlaw::doctor
