#pragma once

#include <optional>
#include <vector>

#include "harness/model/game_model.hpp"
#include "harness/support/choices.hpp"

namespace gridlaw::generators {

/// A case being written. It drops any step that the engine may not be sent, so a scenario is
/// written once, for an engine that offers everything.
class CaseBuilder {
 public:
  CaseBuilder(const Offer& offer, const Rules& played, Choices& source);

  Choices& choices;
  const Rules rules;
  const Catalogue& catalogue;
  /// Some engines cannot be told of a cell off the board, and their `skip` would end the game.
  bool keeps_to_the_board = false;

  const Profile& profile() const { return model_.profile(); }
  bool offers(Verb verb) const { return profile().offers(verb); }
  const GameModel& model() const { return model_; }
  const Board& board() const { return model_.board(); }
  bool is_legal(const RawMove& move) const;

  void load(const RawBoard& board) { load(rules, board); }
  void load(const Rules& other, const RawBoard& board);

  // Each says whether the step was added.
  bool ask(Verb verb) { return add({.verb = verb}); }
  bool ask(Verb verb, const RawShape& shape) { return add({.verb = verb, .shape = shape}); }
  bool ask(Verb verb, const RawMove& move);
  bool ask(Verb verb, std::vector<RawShape> shapes);

  /// Has the move judged and leaves the board as it is: an illegal one is committed too.
  void probe(const RawMove& move);

  /// Makes the move by one of the engine's ways: `play`, a drag, or `place` and `clear`.
  bool commit(const RawMove& move);

  Case finish() { return std::move(script_); }

 private:
  bool add(Step step);

  Case script_;
  GameModel model_;
  Scoring scoring_;
  bool in_halves_ = false;  ///< For a whole game, since one `place` ends its score and history.
};

}  // namespace gridlaw::generators
