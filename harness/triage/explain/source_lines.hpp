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
  /// Which cases run them. With none that passes to go by, it is the failing case's last step.
  enum class Clue { only_failing, only_passing, last_step };

  std::vector<LineRange> lines;
  Clue clue = Clue::only_failing;
};

/// The lines in which failing cases differ from the nearest passing ones, if those are few.
Suspects suspect_lines(Trial& trial, const Failure& failure, const Explanation& explanation);

/// The lines that do not run in the work, which is given the traced engine.
std::vector<LineRange> idle_lines(Subject& subject, const std::function<void()>& work);

}  // namespace gridlaw
