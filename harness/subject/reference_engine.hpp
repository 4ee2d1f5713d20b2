#pragma once

#include <optional>

#include <gridlaw/drag.hpp>
#include <gridlaw/game.hpp>

#include "harness/subject/engine.hpp"

namespace gridlaw {

/// The reference, its game and its drag behind the protocol's verbs.
class ReferenceEngine final : public Engine {
 public:
  Profile profile() const override { return full_profile("reference"); }
  void answer(const Step& step, Reply& reply) override;
  RawBoard board() const override { return game_ ? game_->board() : Board(); }

 private:
  void load(const Setup& setup, Reply& reply);
  void answer_in_game(const Step& step, Reply& reply);
  void report_turn(const std::optional<Reward>& reward, Reply& reply) const;
  bool solves() const;
  void replace_board(const Board& board);

  std::optional<Game> game_;  ///< Absent after a refused load.
  Drag drag_;
  Scoring scoring_ = Scoring::none;
  std::vector<RawShape> dealt_;
};

/// To a case of loaded games.
Transcript reference_replies(const Case& script);

/// The case with those as the expectation of every step.
Case with_expectations(const Case& script);

}  // namespace gridlaw
