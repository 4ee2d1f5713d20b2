#pragma once

#include <optional>
#include <vector>

#include "harness/case/case.hpp"
#include "harness/model/catalogue.hpp"
#include "harness/model/masks.hpp"

namespace gridlaw {

struct RawMove {
  RawShape shape;
  RawCell at;

  friend bool operator==(const RawMove&, const RawMove&) = default;
};

/// What the rules make of a step.
struct Effect {
  const RawShape* shape = nullptr;  ///< Of its move; for a drop, the one hovered.
  RawCell at;
  masks::Fit fit = masks::Fit::no_move;
  /// The board with the piece on it, and its complete lines: for a clear, and for a legal move
  /// other than `can`.
  Board placed;
  masks::Lines lines;

  bool legal() const { return fit == masks::Fit::legal; }
};

/// Where a game stands after some steps, had they all been answered rightly, and so what may be
/// asked next.
class GameModel {
 public:
  struct Position {
    Board board;
    std::vector<RawShape> tray;
    int streak = 0;
  };

  /// The first step must be a load.
  explicit GameModel(const Offer& offer) : offer_(&offer) {}

  const Profile& profile() const { return offer_->profile(); }
  const Catalogue& catalogue() const { return *catalogue_; }
  const Rules& rules() const { return catalogue_->rules(); }
  Scoring scoring() const { return scoring_; }

  const Board& board() const { return now_.board; }
  bool ragged() const { return board().rows() == 0; }
  const std::vector<RawShape>& tray() const { return now_.tray; }
  bool dealt() const { return dealt_; }
  const std::optional<RawMove>& hovered() const { return hovered_; }
  /// Clearing moves in a row so far.
  int streak() const { return now_.streak; }
  /// Accepted moves since the load.
  int moves() const { return moves_; }
  /// Whether `place` or `clear` was used, after which streaks and history mean nothing.
  bool in_halves() const { return in_halves_; }
  /// What an undo would go back to, or null.
  const Position* undoable() const { return history_ == History::one_move ? &previous_ : nullptr; }

  /// The effect points into the step and this model, and lasts until either changes.
  void foresee(const Step& step, Effect& effect) const;
  void apply(const Step& step, const Effect& effect);
  void apply(const Step& step);

  /// Why the protocol or the engine's profile forbids the step now, or null.
  const char* refusal(const Step& step) const;

  /// Whether sound engines could differ on a step that is not forbidden, or be too slow for it.
  /// Such a step is run if a case file has it, and never made up.
  bool doubtful(const Step& step) const;

  bool welcomes(const Step& step) const { return refusal(step) == nullptr && !doubtful(step); }

 private:
  enum class History { nothing, one_move, unknown };

  void start(const Setup& setup);
  void take_turn(const Effect& effect);
  const char* refusal_of_shape(const RawShape& shape) const;
  const char* refusal_of_move(Verb verb, const RawShape& shape, RawCell at) const;

  const Offer* offer_;
  const Catalogue* catalogue_ = nullptr;
  Scoring scoring_ = Scoring::none;
  Position now_;
  Position previous_;
  History history_ = History::nothing;
  std::optional<RawMove> hovered_;
  int moves_ = 0;
  bool dealt_ = false;
  bool in_halves_ = false;
  bool just_moved_ = false;
  bool hover_in_doubt_ = false;
};

/// The model as it stands before a step of the case.
GameModel model_before(const Offer& offer, const Case& script, std::size_t step);

}  // namespace gridlaw
