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
  /// other than `can`. The lines' cells leave out any `*` that the engine was seen to keep.
  Board placed;
  masks::Lines lines;

  bool legal() const { return fit == masks::Fit::legal; }
  Board cleared() const { return lines.count > 0 ? masks::without(placed, lines.cells) : placed; }
};

/// Whether the engine took or approved the step's move. `ok` and `threw` are judged by the board.
bool was_accepted(const Step& step, const Effect& effect, const Rules& rules,
                  const RawBoard& before, const Reply& reply);

/// The pieces in a player's hand.
struct Tray {
  std::vector<RawShape> pieces;
  /// Whether the engine may have dealt itself more, which have not been seen.
  bool partial = false;
};

/// Where a game stands after some steps, and so what may be asked next. A loaded game stands as it
/// would had they all been answered rightly. A dealt game resumes from what each step has `seen`.
class GameModel {
 public:
  struct Streak {
    int clears = 0;
    int lines = 0;
    int misses = 0;     ///< Since the last clear.
    bool known = true;  ///< Not after half a move or an action, until it has surely ended.
  };
  struct Position {
    Board board;
    Tray tray;
    Streak streak;
    std::optional<std::int64_t> score;  ///< Only in a dealt game.
  };

  /// The first step must start a game.
  explicit GameModel(const Offer& offer) : offer_(&offer) {}

  const Offer& offer() const { return *offer_; }
  const Profile& profile() const { return offer_->profile(); }
  const Variant& variant() const { return profile().variant; }
  const Catalogue& catalogue() const { return *catalogue_; }
  const Rules& rules() const { return catalogue_->rules(); }
  const Formula& scoring() const { return scoring_; }

  const Position& now() const { return now_; }
  const Board& board() const { return now_.board; }
  bool ragged() const { return board().rows() == 0; }
  const std::vector<RawShape>& tray() const { return now_.tray.pieces; }
  /// Whether only the tray's pieces may be played.
  bool has_tray() const { return has_tray_; }
  /// Whether it is the engine that deals.
  bool dealt() const { return dealt_; }
  const std::optional<RawMove>& hovered() const { return hovered_; }
  /// Clearing moves in the streak so far.
  int streak() const { return now_.streak.clears; }
  /// Accepted moves since the game began.
  int moves() const { return moves_; }
  /// Whether `place` or `clear` was used, after which scores and history mean nothing.
  bool in_halves() const { return in_halves_; }
  /// Whether the last move was hurried, so that the game's timers have yet to run.
  bool hurried() const { return hurried_; }
  /// Whether the last step left another board or tray than the rules do.
  bool strayed() const { return strayed_; }
  /// What an undo would go back to, or null.
  const Position* undoable() const { return history_ == History::one_move ? &previous_ : nullptr; }

  /// The tray's pieces, and their turns where those may be played.
  std::vector<RawShape> playable() const;
  /// Whether the shape is one of those, as it must be written.
  bool holds(const RawShape& shape) const;
  /// The tray once that shape is played. It is partial if the engine is then to refill it.
  Tray tray_after(const RawShape& shape) const;
  /// The pieces that a reply shows besides this tray; nothing if it shows too few, or too many.
  std::optional<std::vector<RawShape>> added_to(const Tray& tray, const Reply& reply) const;
  bool shows_other_tray(const Reply& reply, const Tray& tray) const;
  bool solvable(const Board& board, std::span<const RawShape> pieces) const;

  /// Of a legal whole move.
  MoveFacts facts(const Effect& effect) const;
  /// What it scores, if a formula is declared and all that it mentions is known.
  std::optional<double> points(const Effect& effect) const;

  /// The effect points into the step and this model, and lasts until either changes.
  void foresee(const Step& step, Effect& effect) const;
  void apply(const Step& step, const Effect& effect);
  void apply(const Step& step);

  /// Why the protocol or the engine's profile forbids the step now, or null.
  const char* refusal(const Step& step) const;

  /// Whether sound engines could differ on a step that is not forbidden, or be too slow for it.
  /// Such a step is run if a loaded game in a case file has it, and never made up.
  bool doubtful(const Step& step) const;

  bool welcomes(const Step& step) const { return refusal(step) == nullptr && !doubtful(step); }

 private:
  enum class History { nothing, one_move, unknown };

  void start(const Step& step);
  void take_turn(const Effect& effect, bool hurried);
  void change_behind_the_player();
  void resume_from(const Reply& seen);
  bool was_refused(const Step& step, const Effect& effect) const;
  bool same_piece(const RawShape& a, const RawShape& b) const;
  Streak streak_after(int lines) const;
  const char* refusal_of_shape(const RawShape& shape) const;
  const char* refusal_of_move(Verb verb, const RawShape& shape, RawCell at) const;
  bool might_snap(const Step& step) const;

  const Offer* offer_;
  const Catalogue* catalogue_ = nullptr;
  Formula scoring_;
  Position now_;
  Position previous_;
  std::optional<Board> lasting_;
  History history_ = History::nothing;
  std::optional<RawMove> hovered_;
  int moves_ = 0;
  bool dealt_ = false;
  bool has_tray_ = false;
  bool in_halves_ = false;
  bool just_moved_ = false;
  bool arranged_ = false;  ///< Since the last move.
  bool hurried_ = false;
  bool strayed_ = false;
  bool beyond_the_rules_ = false;
  bool hover_in_doubt_ = false;
};

/// The model as it stands before a step of the case.
GameModel model_before(const Offer& offer, const Case& script, std::size_t step);

/// What the rules give for each step of the case. What they leave to a dealer is as it was seen.
Transcript right_replies(const Offer& offer, const Case& script);

/// A step that was taken in a dealt game, as a loaded game of its own: the board, then the tray and
/// the drag if it needs them. Nothing for a step that only a dealt game has.
std::optional<Case> as_loaded(const Offer& offer, const Case& script, std::size_t step,
                              bool with_tray);

}  // namespace gridlaw
