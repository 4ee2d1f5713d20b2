// Faults in listing moves, in judging the game over, and in solving a tray.
#include <algorithm>
#include <map>
#include <numeric>
#include <string>

#include "properties/mutants/mutants.hpp"
#include "properties/mutants/sound_engine.hpp"

namespace gridlaw::mutants {
namespace {

/// Leaves out of every search the anchors that `skips` picks.
struct ShortScan : SoundEngine {
  virtual bool skips(const Board& board, const RawShape& shape, Cell at) = 0;

  std::vector<Cell> anchors(const Board& board, const RawShape& shape) override {
    std::vector<Cell> all = SoundEngine::anchors(board, shape);
    std::erase_if(all, [&](Cell at) { return skips(board, shape, at); });
    return all;
  }
};

struct SkipsOccupiedAnchors : ShortScan {
  bool skips(const Board& board, const RawShape& /*shape*/, Cell at) override {
    return !is_free(board, {at.row, at.col});
  }
};
struct ScansPieceSize : ShortScan {
  bool skips(const Board& /*board*/, const RawShape& shape, Cell at) override {
    return at.row > shape.most().row || at.col > shape.most().col;
  }
};
template <bool Rows, bool Columns>
struct StopsShort : ShortScan {
  bool skips(const Board& board, const RawShape& shape, Cell at) override {
    return (Rows && at.row + shape.most().row == board.rows() - 1) ||
           (Columns && at.col + shape.most().col == board.cols() - 1);
  }
};
struct SkipsLastAnchor : ShortScan {
  bool skips(const Board& board, const RawShape& shape, Cell at) override {
    return at.row + shape.most().row == board.rows() - 1 &&
           at.col + shape.most().col == board.cols() - 1;
  }
};

/// Has the fault of `Scan` only when it asks whether the game is over.
template <class Scan>
struct OnlyInOver : Scan {
  std::vector<Cell> anchors(const Board& board, const RawShape& shape) override {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): going round the scan is the point.
    return SoundEngine::anchors(board, shape);
  }
  bool is_stuck(const RawShape& piece) override {
    return Scan::anchors(this->now.board, piece).empty();
  }
};

struct ListingWrites : SoundEngine {
  std::vector<Cell> moves(const RawShape& shape) override {
    std::vector<Cell> all = SoundEngine::moves(shape);
    if (!all.empty()) write(now.board, {shape, all.front()});
    return all;
  }
};

struct ListingClears : SoundEngine {
  std::vector<Cell> moves(const RawShape& shape) override {
    std::vector<Cell> all = SoundEngine::moves(shape);
    for (const Cell at : all) {
      now.board = foresee(now.board, {shape, at});
      for (const Cell offset : shape.cells()) set(now.board, locate({shape, at}, offset), false);
    }
    return all;
  }
};

/// Keeps each list until a move or a load, and so past an undo.
struct ListOutlivesUndo : SoundEngine {
  std::map<std::string, std::vector<Cell>> lists;

  void answer(const Step& step, Reply& reply) override {
    if (!verbs::queries.has(step.verb) && step.verb != Verb::undo) lists.clear();
    SoundEngine::answer(step, reply);
  }
  std::vector<Cell> moves(const RawShape& shape) override {
    return lists.try_emplace(shape.text(), SoundEngine::moves(shape)).first->second;
  }
};

struct AskingReserves : SoundEngine {
  std::optional<Move> reserved;

  void answer(const Step& step, Reply& reply) override {
    if (step.verb != Verb::can) reserved.reset();
    SoundEngine::answer(step, reply);
  }
  bool can(const Move& move) override {
    const bool again = reserved && reserved->at == move.at && reserved->shape == move.shape;
    reserved = move;
    return !again && SoundEngine::can(move);
  }
};

struct NeverOver : SoundEngine {
  bool over() override { return false; }
};

struct OverIfAnyStuck : SoundEngine {
  bool over() override {
    return std::ranges::any_of(now.tray, [this](const RawShape& piece) { return is_stuck(piece); });
  }
};

template <std::size_t Slots>
struct OverSeesSlots : SoundEngine {
  bool over() override {
    return std::ranges::all_of(std::span(now.tray).first(std::min(Slots, now.tray.size())),
                               [this](const RawShape& piece) { return is_stuck(piece); });
  }
};

struct OverByLastPiece : SoundEngine {
  bool over() override { return !now.tray.empty() && is_stuck(now.tray.back()); }
};

struct OverBeforeClear : SoundEngine {
  bool is_stuck(const RawShape& piece) override {
    return anchors(uncleared.value_or(now.board), piece).empty();
  }
  void answer(const Step& step, Reply& reply) override {
    if (step.verb == Verb::load || step.verb == Verb::undo || step.verb == Verb::tray)
      uncleared.reset();
    SoundEngine::answer(step, reply);
  }
  void use_up(const RawShape& piece) override {
    uncleared = now.board;
    SoundEngine::use_up(piece);
  }

  std::optional<Board> uncleared;
};

struct OverSeesSpentPiece : SoundEngine {
  bool over() override {
    return SoundEngine::over() &&
           (!previous || std::ranges::all_of(previous->tray, [this](const RawShape& piece) {
             return is_stuck(piece);
           }));
  }
};

struct OverTurnsPieces : SoundEngine {
  bool is_stuck(const RawShape& piece) override {
    Shape turned = piece.cells();
    for (Cell& offset : turned) offset = {offset.col, offset.row};
    return SoundEngine::is_stuck(piece) && SoundEngine::is_stuck(RawShape(turned));
  }
};

struct SolvesInOrder : SoundEngine {
  bool solve(const Board& board, const Pieces& pieces) override { return perft(board, pieces) > 0; }
};

struct SolvesFiveOrders : SoundEngine {
  bool solve(const Board& board, const Pieces& pieces) override {
    std::vector<std::size_t> order(pieces.size());
    std::iota(order.begin(), order.end(), 0);
    for (int tried = 0; tried < 5; ++tried, std::ranges::next_permutation(order)) {
      Pieces ordered;
      for (const std::size_t slot : order) ordered.push_back(pieces[slot]);
      if (perft(board, ordered) > 0) return true;
    }
    return false;
  }
};

struct SolvesEachAlone : SoundEngine {
  bool solve(const Board& board, const Pieces& pieces) override {
    return std::ranges::none_of(
        pieces, [&](const RawShape& piece) { return anchors(board, piece).empty(); });
  }
};

struct SolvesGreedily : SoundEngine {
  bool solve(const Board& board, const Pieces& pieces) override {
    for (auto piece = pieces.begin(); piece != pieces.end(); ++piece) {
      const std::vector<Cell> all = anchors(board, *piece);
      Pieces rest(pieces.begin(), piece);
      rest.insert(rest.end(), piece + 1, pieces.end());
      if (!all.empty() && solve(foresee(board, {*piece, all.front()}), rest)) return true;
    }
    return pieces.empty();
  }
};

struct PerftCountsDeadEnds : SoundEngine {
  std::uint64_t perft(const Board& board, std::span<const RawShape> shapes) override {
    return std::max<std::uint64_t>(1, SoundEngine::perft(board, shapes));
  }
};

constexpr Mutant searching_mutants[] = {
    {"skips-occupied-anchors",
     "behaves as if its search for moves skipped occupied anchors, even where the piece has no "
     "cell there",
     make<SkipsOccupiedAnchors>},
    {"scans-piece-size",
     "behaves as if its search for moves covered the piece's size instead of the board's",
     make<ScansPieceSize>},
    {"scan-stops-short",
     "behaves as if its search for moves stopped one short of the last row and column",
     make<StopsShort<true, true>>},
    {"scan-misses-last-row", "behaves as if its search for moves stopped one short of the last row",
     make<StopsShort<true, false>>},
    {"scan-misses-last-column",
     "behaves as if its search for moves stopped one short of the last column",
     make<StopsShort<false, true>>},
    {"listing-writes", "behaves as if listing moves tried them on the live board",
     make<ListingWrites>},
    {"listing-clears", "behaves as if listing moves cleared lines on the live board",
     make<ListingClears>},
    {"list-outlives-undo",
     "behaves as if its list of moves were cached and an undo did not drop it",
     make<ListOutlivesUndo>},
    {"asking-reserves", "refuses a legal move when asked about it twice", make<AskingReserves>},
    {"never-over", "never finds the game over", make<NeverOver>},
    {"over-if-any-stuck",
     "behaves as if the game were over when any piece is stuck, instead of all",
     make<OverIfAnyStuck>},
    {"over-by-first-piece", "behaves as if only the tray's first piece were tried for game over",
     make<OverSeesSlots<1>>},
    {"over-by-last-piece", "behaves as if only the tray's last piece were tried for game over",
     make<OverByLastPiece>},
    {"over-ignores-third-piece",
     "behaves as if the tray's third piece were not tried for game over", make<OverSeesSlots<2>>,
     narrow},
    {"over-before-clear", "behaves as if game over were judged before the clear",
     make<OverBeforeClear>},
    {"over-sees-spent-piece", "behaves as if the piece just played were still tried for game over",
     make<OverSeesSpentPiece>},
    {"over-turns-pieces", "behaves as if pieces could be turned to avoid game over",
     make<OverTurnsPieces>},
    {"over-misses-corner", "behaves as if the bottom-right place were not tried for game over",
     make<OnlyInOver<SkipsLastAnchor>>, narrow},
    {"solves-in-order", "behaves as if a tray could be placed only in the order dealt",
     make<SolvesInOrder>},
    {"solves-five-orders", "behaves as if a tray were never tried in reverse order",
     make<SolvesFiveOrders>, narrow},
    {"solves-each-alone",
     "behaves as if a tray were solvable exactly when each piece fits by itself",
     make<SolvesEachAlone>},
    {"solves-greedily", "behaves as if only each piece's first anchor were tried when solving",
     make<SolvesGreedily>},
    {"perft-counts-dead-ends", "behaves as if perft counted a position with no move as one",
     make<PerftCountsDeadEnds>},
};

}  // namespace

std::span<const Mutant> searching() { return searching_mutants; }

}  // namespace gridlaw::mutants
