#pragma once

#include <string>
#include <vector>

#include "harness/triage/finding.hpp"

// What every view of a case shows, apart from how it draws it.
namespace gridlaw {

/// One step, and the game as it stands before it.
struct Scene {
  std::string action;  ///< "play ##/#. at (0, 6)".
  Rules rules;
  RawBoard before;  ///< For a load, the board loaded.
  /// The cells under the step's piece, or the piece dropped, off the board or on it.
  std::vector<Cell> piece;
  std::vector<RawShape> tray;
  std::string remark;  ///< "clears 2 lines": what the rules make of it, if a reader should know.
};

/// One for each step, the opening load included.
std::vector<Scene> scenes_of(const Case& script);

/// "##/#." where that drawing says it all, else the offsets.
std::string drawn(const RawShape& shape);
std::string drawn(const std::vector<RawShape>& shapes);

/// "play ##/#. at (0, 6)".
std::string action_text(const Step& step);

/// "yes, lines=2": the answer, and those keys besides boards in which it differs from the other.
std::string reply_text(const Reply& reply, const Reply& other);

/// Whether the replies differ in anything that reply_text() shows and the engine must get right.
bool answers_differ(const Evidence& evidence);

/// What the finding's lines of source have to do with it. Empty if it has none.
std::string suspects_caption(const Evidence& evidence);

/// The boards to set side by side: `shows=` or the anchors where those differ, else `board=`.
struct Contrast {
  std::string subject;  ///< "board", "preview" or "anchors".
  RawBoard expected;
  RawBoard got;
};

Contrast contrast_of(const Evidence& evidence);

}  // namespace gridlaw
