#pragma once

#include <span>

#include "doctor/doctor.hpp"
#include "harness/model/catalogue.hpp"
#include "harness/support/choices.hpp"

namespace gridlaw::doctor {

/// A subject under one rule set, and the makings of questions for it. They are the same every time.
struct Questioner {
  Subject& subject;
  const Offer& offer;
  Rules rules;
  Choices choices{1, 0};
  int lives = 3;
  bool answered = false;
  std::string last_words;  ///< What it had printed when it last died.

  const Profile& profile() const { return offer.profile(); }

  /// Those no larger than the board, fewest cells first. May be empty.
  const std::vector<RawShape>& pieces() const { return offer.catalogue(rules).fitting(); }

  /// Loads the board, takes the steps, and gives the last reply, which may be a skip or a death.
  /// Nothing if it may not be sent them, or has died too often to be asked more.
  std::optional<Reply> ask(const Board& board, const std::vector<Step>& steps = {});

  /// Takes note of a reply, and gives it back.
  Reply heard(Reply reply);

  /// About one cell in `rarity` is occupied, and no line or box is complete.
  Board scattered_board(int rarity);
};

/// Whether any rule set of its size would clear something from this board.
bool has_complete_line(const Board& board);

/// "threw (its message)", "was killed by signal 11", "answered no".
std::string outcome_text(const Reply& reply);

/// The anchor that puts the piece in the top left corner.
inline Cell corner_for(const RawShape& piece) { return {-piece.least().row, -piece.least().col}; }

/// A move that lies on the board, and may collide.
struct Probe {
  Board board;
  Step step;
  Reply reply;
};

/// What these moves say of the axes and the anchor, and of how a tray writes its pieces.
std::vector<Result> conventions_in(const Questioner& questioner, std::span<const Probe> probes,
                                   bool dealt);

// The examinations. Each is of loaded games, but for the last.

/// Whether boards come back as they were loaded.
Result examine_loading(Questioner& questioner);

/// Whether a complete line is still there after loading.
Result examine_complete_line(Questioner& questioner);

/// Whether pieces can be played that no tray holds.
Result examine_need_of_tray(Questioner& questioner);

/// Whether moves land where they are sent.
std::vector<Result> examine_convention(Questioner& questioner);

/// Whether the engine has the size and the boxes that are declared.
Result examine_rule_set(Questioner& questioner);

/// Whether each verb that is offered can be asked at all.
Result examine_verbs(Questioner& questioner);

/// Whether a new game is as declared, follows its seed, and can be played.
std::vector<Result> examine_dealing(Questioner& questioner, Depth depth);

}  // namespace gridlaw::doctor
