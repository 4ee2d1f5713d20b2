#pragma once

#include <optional>
#include <vector>

#include "harness/subject/recording.hpp"
#include "harness/support/choices.hpp"

namespace gridlaw::generators {

/// A case being written. It drops any step that the engine may not be sent, so a scenario is
/// written once, for an engine that offers everything. A dealt game needs the engine itself.
class CaseBuilder {
 public:
  CaseBuilder(const Offer& offer, const Rules& played, Choices& source, Subject* dealer = nullptr);

  Choices& choices;
  const Rules rules;
  const Catalogue& catalogue;
  /// Some engines cannot be told of a cell off the board, and their `skip` would end the game.
  bool keeps_to_the_board = false;

  const Profile& profile() const { return model().profile(); }
  bool offers(Verb verb) const { return profile().offers(verb); }
  const GameModel& model() const { return recording_.model(); }
  const Board& board() const { return model().board(); }
  bool is_legal(const RawMove& move) const;

  /// What scenarios build on, fewest cells first: the pieces that fit an empty board. In a dealt
  /// game they are the tray's, as it was last looked at.
  const std::vector<RawShape>& pieces() const {
    return model().dealt() ? hand_ : catalogue.fitting();
  }
  /// False if there are none.
  bool look_at_tray();

  void resume(const Case& earlier) { recording_.resume(earlier); }
  void start(std::int32_t seed) { ask(new_game_step(rules, seed, scoring_)); }
  /// In a dealt game, this arranges the board.
  void load(const RawBoard& board);
  void load(const Rules& other, const RawBoard& board);

  // Each says whether the step was added.
  bool ask(Step step) { return recording_.add(std::move(step)); }
  bool ask(Verb verb) { return ask(Step{.verb = verb}); }
  bool ask(Verb verb, const RawShape& shape) { return ask(Step{.verb = verb, .shape = shape}); }
  bool ask(Verb verb, const RawMove& move);
  bool ask(Verb verb, std::vector<RawShape> shapes);

  /// Has the move judged and leaves the board as it is: an illegal one is committed too.
  void probe(const RawMove& move);

  /// Makes the move by one of the engine's ways: `play`, a drag, or `place` and `clear`.
  bool commit(const RawMove& move);

  Played finish() { return recording_.finish(); }

 private:
  Recording recording_;
  Formula scoring_;
  std::vector<RawShape> hand_;
  bool in_halves_ = false;  ///< For a whole game, since one `place` ends its score and history.
};

}  // namespace gridlaw::generators
