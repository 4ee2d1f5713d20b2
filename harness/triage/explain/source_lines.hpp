#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/triage/explain/explanation.hpp"

// The author's own lines, from an engine whose library can trace them.
namespace gridlaw {

/// Lines in a row. The file's name is printable.
struct LineRange {
  std::string file;
  int first = 0;
  int last = 0;

  /// "game.js:40-42".
  std::string text() const;
};

struct Suspects {
  std::vector<LineRange> lines;
  /// Whether they run in the passing cases and not in the failing ones, instead of the reverse.
  bool are_missed = false;
};

/// The lines in which failing cases differ from the nearest passing ones, if those are few.
Suspects suspect_lines(Trial& trial, const Failure& failure, const Explanation& explanation);

/// The lines that do not run in the work, which is given the traced engine.
std::vector<LineRange> idle_lines(Subject& subject, const std::function<void()>& work);

}  // namespace gridlaw
