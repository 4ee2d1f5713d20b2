// Faults that only a game which deals for itself can have.
#include <algorithm>
#include <utility>

#include "harness/model/masks.hpp"
#include "harness/subject/reference_engine.hpp"
#include "harness/subject/whole_game.hpp"
#include "properties/mutants/mutants.hpp"

namespace gridlaw::mutants {
namespace {

struct SoundGame : WholeGame {
  explicit SoundGame(Variant house_rules = {})
      : WholeGame(std::make_unique<ReferenceEngine>(), house_rules) {}
};

// Dealing.

struct SlotStaysSpent : SoundGame {
  void spend(const RawShape& shape) override {
    const bool refills = now.tray.size() == 1;
    SoundGame::spend(shape);
    if (refills) now.tray.pop_back();
  }
};

struct RefillsEarly : SoundGame {
  void spend(const RawShape& shape) override {
    SoundGame::spend(shape);
    if (now.tray.size() == 1) refill();
  }
};

struct OverBeforeRefill : SoundGame {
  bool ran_out = false;
  void spend(const RawShape& shape) override {
    ran_out = now.tray.size() == 1;
    SoundGame::spend(shape);
  }
  void start(std::int32_t seed) override {
    ran_out = false;
    SoundGame::start(seed);
  }
  bool over() override { return ran_out || SoundGame::over(); }
};

struct DealsPastTheCatalogue : SoundGame {
  RawShape draw() override {
    return now.dice.one_in(40) ? RawShape(Shape{{0, 0}, {0, 0}}) : SoundGame::draw();
  }
};

struct SeedIgnored : SoundGame {
  std::int32_t games = 0;
  void start(std::int32_t /*seed*/) override { SoundGame::start(++games); }
};

struct HintMovesTheDealer : SoundGame {
  std::optional<Move> hint() override {
    now.dice.below(2);
    return SoundGame::hint();
  }
};

struct SolvablePieceByPiece : SoundGame {
  SolvablePieceByPiece() : SoundGame({.deals = Promise::solvable}) {}
  bool keeps_promise(const Pieces& fresh) override {
    return std::ranges::all_of(
        fresh, [this](const RawShape& piece) { return find_move({piece}).has_value(); });
  }
};

struct OverIgnoresRotation : SoundGame {
  OverIgnoresRotation() : SoundGame({.rotation = true}) {}
  bool over() override { return !masks::has_room(board().board(), now.tray); }
};

// Restarting.

struct ScoreSurvivesRestart : SoundGame {
  void start(std::int32_t seed) override {
    const std::int64_t old = now.score;
    SoundGame::start(seed);
    now.score = old;
  }
};

struct OverSurvivesRestart : SoundGame {
  bool ended = false;
  bool over() override { return ended |= SoundGame::over(); }
};

// Scoring.

struct PointsAddedTwice : SoundGame {
  std::int64_t earn(const MoveFacts& move) override {
    now.score += move.lines > 0 ? SoundGame::earn(move) : 0;
    return SoundGame::earn(move);
  }
};

struct RejectionCostsAPoint : SoundGame {
  void move(const Step& step, const RawShape& shape, Reply& reply) override {
    SoundGame::move(step, shape, reply);
    now.score -= reply.answer == Answer::no ? 1 : 0;
  }
};

/// Its points follow the streak, by no declared formula.
struct UndeclaredScoring : SoundGame {
  Profile profile() const override {
    Profile declared = SoundGame::profile();
    declared.scoring = Formula();
    return declared;
  }
  std::int64_t earn(const MoveFacts& move) override {
    return move.cells + std::int64_t{10} * move.lines * move.streak;
  }
};

struct StreakGrowsWithoutAClear : UndeclaredScoring {
  void extend_streak(int /*lines*/) override { ++now.streak; }
};

// Saving.

struct SaveTurnsAPiece : SoundGame {
  void reopen() override { now.tray.back() = turns_of(now.tray.back()).back(); }
};

struct SaveReturnsSpentPieces : SoundGame {
  Pieces as_dealt;
  void refill() override {
    SoundGame::refill();
    as_dealt = now.tray;
  }
  void reopen() override { now.tray = as_dealt; }
};

struct SaveLosesTheStreak : UndeclaredScoring {
  void reopen() override { now.streak = 0; }
};

// Timers.

/// Knows what a hurried move is still to clear, until the next move or game.
struct LateClear : SoundGame {
  std::optional<Board> fading;
  std::int64_t owed = 0;

  virtual void move_during_clear(const Step& step, const RawShape& shape, Reply& reply) {
    SoundGame::move(step, shape, reply);
  }
  void move(const Step& step, const RawShape& shape, Reply& reply) override {
    const Board before = board().board();
    fading ? move_during_clear(step, shape, reply) : SoundGame::move(step, shape, reply);
    fading.reset();
    owed = 0;
    if (step.verb != Verb::hurry || reply.lines == 0) return;
    fading = masks::without(before, board().board());
    owed = reply.points.value_or(0);
  }
  void start(std::int32_t seed) override {
    fading.reset();
    owed = 0;
    SoundGame::start(seed);
  }
};

struct LateClearErasesAPiece : LateClear {
  void move_during_clear(const Step& step, const RawShape& shape, Reply& reply) override {
    LateClear::move_during_clear(step, shape, reply);
    lay_out(masks::without(board().board(), *fading));
  }
};

struct PieceVanishesDuringClear : LateClear {
  void move_during_clear(const Step& /*step*/, const RawShape& shape, Reply& reply) override {
    spend(shape);
    reply.answer = Answer::no;
  }
};

struct LineScoredAgain : LateClear {
  void move_during_clear(const Step& step, const RawShape& shape, Reply& reply) override {
    LateClear::move_during_clear(step, shape, reply);
    now.score += owed;
  }
};

struct TimerSurvivesRestart : LateClear {
  void start(std::int32_t seed) override {
    const std::int64_t late = owed;
    LateClear::start(seed);
    now.score += late;
  }
};

// Hints, and the author's own rules.

struct HintTransposed : SoundGame {
  std::optional<Move> hint() override {
    std::optional<Move> move = SoundGame::hint();
    if (move) std::swap(move->anchor.row, move->anchor.col);
    return move;
  }
};

struct HintsASpentPiece : SaveReturnsSpentPieces {
  // NOLINTNEXTLINE(bugprone-parent-virtual-call): only the hint is at fault here.
  void reopen() override { SoundGame::reopen(); }
  std::optional<Move> hint() override { return find_move(as_dealt); }
};

struct HintTriesOnePiece : SoundGame {
  std::optional<Move> hint() override { return find_move({now.tray.front()}); }
};

struct BombsOnCredit : SoundGame {
  int bombs = 0;
  void start(std::int32_t seed) override {
    bombs = 3;
    SoundGame::start(seed);
  }
  void answer(const Step& step, Reply& reply) override {
    SoundGame::answer(step, reply);
    if (step.action == "bomb" && --bombs < 0)
      reply.remarks = std::make_shared<const Remarks>(Remarks{"bombsNeverNegative"});
  }
};

struct ActionThrows : SoundGame {
  void act(const Step& step) override {
    if (now.tray.size() == 1) throw std::out_of_range("there is no second piece");
    SoundGame::act(step);
  }
};

struct ArrangingDeals : SoundGame {
  void answer(const Step& step, Reply& reply) override {
    if (step.verb == Verb::arrange) refill();
    SoundGame::answer(step, reply);
  }
};

constexpr Mutant dealing_mutants[] = {
    {"slot-stays-spent", "keeps an old slot marked as spent when it refills", make<SlotStaysSpent>},
    {"refills-early", "refills the tray while a piece is left", make<RefillsEarly>},
    {"over-before-refill", "judges game over on the empty tray", make<OverBeforeRefill>},
    {"deals-past-the-catalogue", "now and then deals what is no piece",
     make<DealsPastTheCatalogue>},
    {"seed-ignored", "deals from another source than its seed", make<SeedIgnored>},
    {"hint-moves-the-dealer", "draws on the dealer's numbers for a hint", make<HintMovesTheDealer>},
    {"solvable-piece-by-piece", "promises a solvable tray, but tries each piece alone",
     make<SolvablePieceByPiece>},
    {"over-ignores-rotation", "ends the game though a turned piece fits",
     make<OverIgnoresRotation>},
    {"score-survives-restart", "starts a game with the last one's score",
     make<ScoreSurvivesRestart>},
    {"over-survives-restart", "stays over in the next game", make<OverSurvivesRestart>},
    {"timer-survives-restart", "pays a late clear to the next game", make<TimerSurvivesRestart>},
    {"points-added-twice", "adds the points of a clear to the score twice", make<PointsAddedTwice>},
    {"rejection-costs-a-point", "lowers the score for a rejected move", make<RejectionCostsAPoint>},
    {"streak-grows-without-a-clear", "counts every move towards the streak",
     make<StreakGrowsWithoutAClear>},
    {"save-turns-a-piece", "loses a piece's orientation in a save", make<SaveTurnsAPiece>},
    {"save-returns-spent-pieces", "restores the tray as it was dealt",
     make<SaveReturnsSpentPieces>},
    {"save-loses-the-streak", "does not save the streak", make<SaveLosesTheStreak>},
    {"late-clear-erases-a-piece", "lets a late clear erase the next piece",
     make<LateClearErasesAPiece>},
    {"piece-vanishes-during-clear", "spends a piece that it refuses during a clear",
     make<PieceVanishesDuringClear>},
    {"line-scored-again", "scores a line again if a move comes during its clear",
     make<LineScoredAgain>},
    {"hint-transposed", "hints the column for the row", make<HintTransposed>},
    {"hints-a-spent-piece", "hints a piece that has left the tray", make<HintsASpentPiece>},
    {"hint-tries-one-piece", "gives up if the first piece has no room", make<HintTriesOnePiece>},
    {"bombs-on-credit", "breaks its own rule that bombs never run below zero", make<BombsOnCredit>},
    {"action-throws", "throws if an action finds one piece in the tray", make<ActionThrows>},
    {"arranging-deals", "refills the tray when its board is replaced", make<ArrangingDeals>},
};

}  // namespace

std::span<const Mutant> dealing() { return dealing_mutants; }

}  // namespace gridlaw::mutants
