#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <gridlaw/game.hpp>

#include "harness/subject/engine.hpp"
#include "harness/support/choices.hpp"

namespace gridlaw {

/// Makes an engine that knows only loaded games deal as well: it adds the tray, the score, saves,
/// hints and two actions, and leaves the board to that engine. It does not use the model, so that
/// the laws can check it. Each decision is a function of its own, for a mutant to get wrong.
class WholeGame : public Engine {
 public:
  explicit WholeGame(std::unique_ptr<Engine> board_engine, Variant house_rules = {});

  Profile profile() const override;
  void answer(const Step& step, Reply& reply) override;
  RawBoard board() const override { return inner_->board(); }

 protected:
  using Pieces = std::vector<RawShape>;
  struct State {
    Pieces tray;
    std::int64_t score = 0;
    int streak = 0;
    int streak_lines = 0;
    int misses = 0;
    Choices dice{0, 0};
  };

  virtual void start(std::int32_t seed);
  virtual RawShape draw();
  virtual bool keeps_promise(const Pieces& fresh);
  virtual void refill();
  virtual void spend(const RawShape& shape);
  virtual void extend_streak(int lines);
  virtual std::int64_t earn(const MoveFacts& move);
  /// Answers `play`, `hurry` and `drop`, whose piece this is.
  virtual void move(const Step& step, const RawShape& shape, Reply& reply);
  virtual Pieces ways_to_hold(const RawShape& piece);
  virtual std::optional<Move> hint();
  virtual bool over() { return !find_move(now.tray); }
  virtual void reopen();
  virtual void act(const Step& step);

  std::optional<Move> find_move(const Pieces& pieces);
  /// Starts the board's engine afresh on this board.
  void lay_out(const Board& board);

  Variant variant;
  Setup setup;
  State now;

 private:
  void answer_in_dealt_game(const Step& step, Reply& reply);

  std::unique_ptr<Engine> inner_;
  bool deals_ = false;
  std::optional<State> previous_;
  RawShape hovered_;
};

}  // namespace gridlaw
