// Faults that only odd input shows.
#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "properties/mutants/mutants.hpp"
#include "properties/mutants/sound_engine.hpp"

namespace gridlaw::mutants {
namespace {

struct ThrowsToReject : SoundEngine {
  void reject(const Move& /*move*/) override { throw std::invalid_argument("illegal move"); }
};

struct RepeatsAllowed : SoundEngine {
  Move read(const RawShape& shape, RawCell at) override {
    return at.exact() && shape.integral() ? Move{shape, *at.exact()} : Move{};
  }
};

struct EmptyShapeFits : SoundEngine {
  bool empty = false;

  Move read(const RawShape& shape, RawCell at) override {
    empty = shape.size() == 0;
    return SoundEngine::read(shape, at);
  }
  bool fits(const Board& board, const Move& move) override {
    return move.shape.size() == 0 ? empty : SoundEngine::fits(board, move);
  }
};

template <class Narrow>
struct SumsWrap : SoundEngine {
  Spot locate(const Move& move, Cell offset) override {
    const auto [row, col] = SoundEngine::locate(move, offset);
    return {static_cast<Narrow>(row), static_cast<Narrow>(col)};
  }
};

struct FractionsTruncated : SoundEngine {
  Move read(const RawShape& shape, RawCell at) override {
    return SoundEngine::read(shape, {std::trunc(at.row), std::trunc(at.col)});
  }
};

struct RaggedBoardTaken : SoundEngine {
  void load(const Setup& setup) override {
    SoundEngine::load(setup);
    if (!setup.board.regular()) now.board = rules.empty_board();
  }
};

struct AnchorMustBeOnBoard : SoundEngine {
  bool fits(const Board& board, const Move& move) override {
    return on(board, locate(move, {})) && SoundEngine::fits(board, move);
  }
};

/// Takes the last offset for the lowest, and checks only that one against the bottom edge.
struct AssumesSortedOffsets : SoundEngine {
  bool fits(const Board& board, const Move& move) override {
    const Shape& cells = move.shape.cells();
    return !cells.empty() && std::ranges::all_of(cells, [&](Cell offset) {
      const Spot spot = locate(move, offset);
      return (spot.row >= board.rows() && offset.row > cells.back().row) || is_free(board, spot);
    });
  }
};

struct OnlyTouchedLines : SoundEngine {
  bool is_complete(const Board& board, const Line& line) override {
    return SoundEngine::is_complete(board, line) &&
           std::ranges::any_of(last_move.shape.cells(), [&](Cell offset) {
             const auto [row, col] = locate(last_move, offset);
             return row >= line.corner.row && row < line.corner.row + line.size.row &&
                    col >= line.corner.col && col < line.corner.col + line.size.col;
           });
  }
};

constexpr Mutant undefended_mutants[] = {
    {"throws-to-reject", "throws where it should reject", make<ThrowsToReject>},
    {"repeats-allowed", "does not look for a repeated offset", make<RepeatsAllowed>},
    {"empty-shape-fits", "behaves as if a shape without cells fitted anywhere",
     make<EmptyShapeFits>},
    {"sums-wrap", "behaves as if anchor + offset wrapped at 32 bits", make<SumsWrap<std::int32_t>>},
    {"bytes-wrap", "behaves as if coordinates were cut down to 8 bits",
     make<SumsWrap<std::int8_t>>},
    {"fractions-truncated", "behaves as if an anchor's fraction were cut off",
     make<FractionsTruncated>},
    {"ragged-board-taken", "does not check that a board is a rectangle", make<RaggedBoardTaken>},
    {"anchor-must-be-on-board", "behaves as if the anchor itself had to be on the board",
     make<AnchorMustBeOnBoard>},
    {"assumes-sorted-offsets", "behaves as if a shape's last offset were always its lowest",
     make<AssumesSortedOffsets>},
    {"only-touched-lines",
     "scans only the lines that the piece touches, and so misses one that was complete before",
     make<OnlyTouchedLines>},
};

}  // namespace

std::span<const Mutant> undefended() { return undefended_mutants; }

}  // namespace gridlaw::mutants
