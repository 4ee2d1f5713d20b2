// Faults in the tray, the score, undo, and what lasts from move to move.
#include <algorithm>
#include <set>
#include <string>

#include "harness/model/masks.hpp"
#include "properties/mutants/mutants.hpp"
#include "properties/mutants/sound_engine.hpp"

namespace gridlaw::mutants {
namespace {

struct RejectionSpendsPiece : SoundEngine {
  void reject(const Move& move) override { use_up(move.shape); }
};

struct RejectionReplacesPiece : SoundEngine {
  void reject(const Move& move) override {
    const auto piece = std::ranges::find(now.tray, move.shape);
    if (piece != now.tray.end()) *piece = RawShape(Shape{{0, 0}});
  }
};

struct TwinsBothSpent : SoundEngine {
  void use_up(const RawShape& piece) override { std::erase(now.tray, piece); }
};

struct FirstSlotSpent : SoundEngine {
  void use_up(const RawShape& /*piece*/) override {
    if (!now.tray.empty()) now.tray.erase(now.tray.begin());
  }
};

struct PieceNeverSpent : SoundEngine {
  void use_up(const RawShape& /*piece*/) override {}
};

/// Marks a piece as spent in the catalogue, where every later tray finds it.
struct TrayAliasesCatalogue : SoundEngine {
  std::set<std::string> spent;

  void use_up(const RawShape& piece) override {
    if (!now.tray.empty()) spent.insert(piece.text());
    SoundEngine::use_up(piece);
  }
  void deal(const Pieces& pieces) override {
    now.tray = pieces;
    std::erase_if(now.tray, [this](const RawShape& piece) { return spent.contains(piece.text()); });
  }
};

struct StreakNeverResets : SoundEngine {
  int next_streak(int lines) override { return now.streak + (lines > 0 ? 1 : 0); }
};

struct StreakCountsLines : SoundEngine {
  int next_streak(int lines) override { return lines > 0 ? now.streak + lines : 0; }
};

struct StreakCapped : SoundEngine {
  int next_streak(int lines) override { return std::min(SoundEngine::next_streak(lines), 5); }
};

struct RejectionEndsStreak : SoundEngine {
  void reject(const Move& /*move*/) override { now.streak = 0; }
};

struct DealEndsStreak : SoundEngine {
  void deal(const Pieces& pieces) override { now = {now.board, pieces}; }
};

struct OtherScoring : SoundEngine {
  std::int64_t score(int cells, int lines) override {
    return points(scoring == Scoring::woodoku ? Scoring::ten_ten : Scoring::woodoku, cells, lines,
                  now.streak);
  }
};

struct LinesScoredSingly : SoundEngine {
  std::int64_t score(int cells, int lines) override {
    return cells + lines * SoundEngine::score(0, 1);
  }
};

struct UndoKeepsClear : SoundEngine {
  bool undo() override {
    if (previous) previous->board = masks::both(previous->board, now.board);
    return SoundEngine::undo();
  }
};

struct UndoKeepsTray : SoundEngine {
  bool undo() override {
    if (previous) previous->tray = now.tray;
    return SoundEngine::undo();
  }
};

struct UndoKeepsStreak : SoundEngine {
  bool undo() override {
    if (previous) previous->streak = now.streak;
    return SoundEngine::undo();
  }
};

struct HistoryAliasesBoard : SoundEngine {
  bool undo() override {
    if (previous) previous->board = now.board;
    return SoundEngine::undo();
  }
};

struct RejectionEntersHistory : SoundEngine {
  void reject(const Move& /*move*/) override { previous = now; }
};

struct HistoryOutlivesLoad : SoundEngine {
  void load(const Setup& setup) override {
    const std::optional<State> kept = setup.rules == rules ? previous : std::nullopt;
    SoundEngine::load(setup);
    previous = kept;
  }
};

struct StreakOutlivesLoad : SoundEngine {
  void load(const Setup& setup) override {
    const int streak = now.streak;
    SoundEngine::load(setup);
    now.streak = streak;
  }
};

struct CellsOutliveLoad : SoundEngine {
  void load(const Setup& setup) override {
    const Board old = now.board;
    SoundEngine::load(setup);
    if (rules.fits(old) && rules.fits(now.board)) now.board = masks::either(now.board, old);
  }
};

/// Validates against a second board, in which some cells have stayed occupied by mistake.
struct Haunted : SoundEngine {
  Board ghosts;

  void load(const Setup& setup) override {
    SoundEngine::load(setup);
    ghosts = rules.empty_board();
  }
  bool is_free(const Board& board, Spot spot) override {
    return SoundEngine::is_free(board, spot) && SoundEngine::is_free(ghosts, spot);
  }
};

struct RejectionDirtiesCache : Haunted {
  void reject(const Move& move) override {
    if (move.shape.size() == 0) return;
    const Spot first = locate(move, move.shape.cells().front());
    if (is_free(now.board, first)) set(ghosts, first);
  }
};

struct CacheMissesSecondLine : Haunted {
  int count(const Lines& cleared) override {
    if (cleared.size() > 1) {
      for (const auto [row, col] : cells_of(cleared.back())) ghosts.set(row, col);
    }
    return SoundEngine::count(cleared);
  }
};

template <int Late>
struct LateMoveLost : SoundEngine {
  int turns = 0;

  void load(const Setup& setup) override {
    SoundEngine::load(setup);
    turns = 0;
  }
  void take_turn(const Move& move, Reply& reply) override {
    SoundEngine::take_turn(move, reply);
    if (++turns == Late) now.board = previous->board;
  }
};

constexpr Mutant playing_mutants[] = {
    {"rejection-spends-piece", "behaves as if a rejected move used up its piece",
     make<RejectionSpendsPiece>},
    {"rejection-replaces-piece", "behaves as if a rejected move replaced its piece in the tray",
     make<RejectionReplacesPiece>},
    {"twins-both-spent", "behaves as if a move used up every piece of the same shape",
     make<TwinsBothSpent>},
    {"first-slot-spent",
     "behaves as if a move used up the tray's first piece, whichever was played",
     make<FirstSlotSpent>},
    {"piece-never-spent", "leaves a played piece in the tray", make<PieceNeverSpent>},
    {"tray-aliases-catalogue",
     "behaves as if the tray shared its pieces with the catalogue, so that one stays spent",
     make<TrayAliasesCatalogue>},
    {"streak-never-resets", "behaves as if a move without a clear did not end the streak",
     make<StreakNeverResets>},
    {"streak-counts-lines", "behaves as if the streak counted lines instead of moves",
     make<StreakCountsLines>},
    {"streak-capped", "behaves as if a streak stopped growing at five", make<StreakCapped>, narrow},
    {"rejection-ends-streak", "behaves as if a rejected move ended the streak",
     make<RejectionEndsStreak>},
    {"deal-ends-streak", "behaves as if a new tray ended the streak", make<DealEndsStreak>},
    {"other-scoring", "scores by the other profile than the one that it declares",
     make<OtherScoring>},
    {"lines-scored-singly", "behaves as if each line of a move were scored by itself",
     make<LinesScoredSingly>},
    {"undo-keeps-clear", "behaves as if undo lifted the piece and left its lines cleared",
     make<UndoKeepsClear>},
    {"undo-keeps-tray", "behaves as if undo did not give the piece back", make<UndoKeepsTray>},
    {"undo-keeps-streak", "behaves as if undo did not restore the streak", make<UndoKeepsStreak>},
    {"history-aliases-board", "behaves as if its history held the live board instead of a copy",
     make<HistoryAliasesBoard>},
    {"rejection-enters-history", "behaves as if a rejected move were recorded for undo",
     make<RejectionEntersHistory>},
    {"history-outlives-load", "behaves as if a new game kept the last one's history",
     make<HistoryOutlivesLoad>},
    {"streak-outlives-load", "behaves as if a new game kept the last one's streak",
     make<StreakOutlivesLoad>},
    {"cells-outlive-load", "behaves as if a new game kept the last one's cells",
     make<CellsOutliveLoad>},
    {"rejection-dirties-cache",
     "behaves as if a rejected move marked a cell as taken in a second copy of the board",
     make<RejectionDirtiesCache>},
    {"cache-misses-second-line",
     "behaves as if a second copy of the board missed one line of a multiple clear",
     make<CacheMissesSecondLine>},
    {"move-100-lost", "loses the 100th move of a game", make<LateMoveLost<100>>, narrow},
    {"move-256-lost", "loses the 256th move of a game", make<LateMoveLost<256>>, narrow},
};

}  // namespace

std::span<const Mutant> playing() { return playing_mutants; }

}  // namespace gridlaw::mutants
