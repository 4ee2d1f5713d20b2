// Faults in judging a move and writing it to the board.
#include <algorithm>
#include <stdexcept>

#include "properties/mutants/mutants.hpp"
#include "properties/mutants/sound_engine.hpp"

namespace gridlaw::mutants {
namespace {

enum Edge { top = 1, bottom = 2, left = 4, right = 8 };

/// Which edges the cell lies beyond, on a board that is smaller all round by `inset`.
int beyond(const Board& board, std::int64_t row, std::int64_t col, int inset = 0) {
  return (row < inset ? top : 0) | (row >= board.rows() - inset ? bottom : 0) |
         (col < inset ? left : 0) | (col >= board.cols() - inset ? right : 0);
}

template <int Edges>
struct TooStrict : SoundEngine {
  bool is_free(const Board& board, Spot spot) override {
    return (beyond(board, spot.row, spot.col, 1) & Edges) == 0 && SoundEngine::is_free(board, spot);
  }
};

template <int Edges>
struct Overhang : SoundEngine {
  bool is_free(const Board& board, Spot spot) override {
    const int edges = beyond(board, spot.row, spot.col);
    return edges != 0 ? (edges & ~Edges) == 0 : SoundEngine::is_free(board, spot);
  }
};

struct NegativeIndexWraps : SoundEngine {
  Spot locate(const Move& move, Cell offset) override {
    const auto [row, col] = SoundEngine::locate(move, offset);
    return {row < 0 ? row + rules.rows() : row, col < 0 ? col + rules.cols() : col};
  }
};

template <int Edges>
struct FlatIndex : SoundEngine {
  Spot locate(const Move& move, Cell offset) override {
    const Spot spot = SoundEngine::locate(move, offset);
    const std::int64_t index = spot.row * rules.cols() + spot.col;
    const bool wraps = index >= 0 && (beyond(now.board, spot.row, spot.col) & ~Edges) == 0;
    return wraps ? Spot{index / rules.cols(), index % rules.cols()} : spot;
  }
};

struct AnchorClamped : SoundEngine {
  Move read(const RawShape& shape, RawCell at) override {
    Move move = SoundEngine::read(shape, at);
    if (shape.least() == Cell{}) move.at = {std::max(move.at.row, 0), std::max(move.at.col, 0)};
    return move;
  }
};

struct SizeEight : SoundEngine {
  bool is_free(const Board& board, Spot spot) override {
    return spot.row < 8 && spot.col < 8 && SoundEngine::is_free(board, spot);
  }
};

struct AssumesSquare : SoundEngine {
  bool is_free(const Board& board, Spot spot) override {
    return spot.col < board.rows() && SoundEngine::is_free(board, spot);
  }
};

struct CornerRefused : SoundEngine {
  bool is_free(const Board& board, Spot spot) override {
    return (spot.row != board.rows() - 1 || spot.col != board.cols() - 1) &&
           SoundEngine::is_free(board, spot);
  }
};

struct CornerNeverCollides : SoundEngine {
  bool is_free(const Board& board, Spot spot) override {
    return (spot.row == board.rows() - 1 && spot.col == 0) || SoundEngine::is_free(board, spot);
  }
};

struct ValidatorTransposes : SoundEngine {
  bool fits(const Board& board, const Move& move) override {
    return move.shape.size() > 0 && std::ranges::all_of(move.shape.cells(), [&](Cell offset) {
             return is_free(board, locate(move, {offset.col, offset.row}));
           });
  }
};

struct WriterTransposes : SoundEngine {
  void write(Board& board, const Move& move) override {
    for (const Cell offset : move.shape.cells()) set(board, locate(move, {offset.col, offset.row}));
  }
};

Shape bounding_box(const RawShape& shape) {
  Shape box;
  for (std::size_t row = 0; row < shape.row_masks().size(); ++row) {
    for (int col = 0; col <= shape.most().col - shape.least().col; ++col)
      box.push_back({shape.least().row + static_cast<int>(row), shape.least().col + col});
  }
  return box;
}

struct BoxMustBeEmpty : SoundEngine {
  bool fits(const Board& board, const Move& move) override {
    return SoundEngine::fits(board, move) &&
           std::ranges::all_of(bounding_box(move.shape),
                               [&](Cell offset) { return is_free(board, locate(move, offset)); });
  }
};

struct AnchorMustBeEmpty : SoundEngine {
  bool fits(const Board& board, const Move& move) override {
    return is_free(board, locate(move, {})) && SoundEngine::fits(board, move);
  }
};

template <bool Occupied>
struct BoxWritten : SoundEngine {
  void write(Board& board, const Move& move) override {
    for (const Cell offset : bounding_box(move.shape)) set(board, locate(move, offset), Occupied);
    SoundEngine::write(board, move);
  }
};

/// Keeps a move on the board, and leaves it to `ignores` which collisions pass.
struct Overlapping : SoundEngine {
  virtual bool ignores(std::size_t index, std::size_t size, std::size_t collisions) = 0;

  bool fits(const Board& board, const Move& move) override {
    if (!SoundEngine::fits(rules.empty_board(), move)) return false;
    const Shape& cells = move.shape.cells();
    const auto collides = [&](Cell offset) { return !is_free(board, locate(move, offset)); };
    const auto collisions = std::ranges::count_if(cells, collides);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (collides(cells[i]) && !ignores(i, cells.size(), collisions)) return false;
    }
    return true;
  }
};

struct NoCollisions : Overlapping {
  bool ignores(std::size_t, std::size_t, std::size_t) override { return true; }
};
struct PartialOverlap : Overlapping {
  bool ignores(std::size_t, std::size_t size, std::size_t hits) override { return hits < size; }
};
struct OnlyFirstCellChecked : Overlapping {
  bool ignores(std::size_t index, std::size_t, std::size_t) override { return index > 0; }
};
struct LastCellUnchecked : Overlapping {
  bool ignores(std::size_t index, std::size_t size, std::size_t) override {
    return index + 1 == size;
  }
};
struct FifthCellUnchecked : Overlapping {
  bool ignores(std::size_t index, std::size_t, std::size_t) override { return index >= 4; }
};

struct PlayOverwrites : SoundEngine {
  bool allows(const Move& move) override { return fits(rules.empty_board(), move); }
};

struct OnePieceLosesACell : SoundEngine {
  void write(Board& board, const Move& move) override {
    SoundEngine::write(board, move);
    if (move.shape.text() == "0,2;1,2;2,0;2,1;2,2") set(board, locate(move, {2, 0}), false);
  }
};

struct OnePieceInOneCorner : SoundEngine {
  bool fits(const Board& board, const Move& move) override {
    const bool there = move.at == Cell{0, board.cols() - 2} && move.shape.text() == "0,0;0,1;1,1";
    return !there && SoundEngine::fits(board, move);
  }
};

/// Writes as it checks. What it does on meeting a bad cell is left to `give_up`.
struct HalfWritten : SoundEngine {
  virtual void give_up(const Move& /*move*/) {}

  void reject(const Move& move) override {
    for (const Cell offset : move.shape.cells()) {
      if (!is_free(now.board, locate(move, offset))) break;
      set(now.board, locate(move, offset));
    }
    give_up(move);
  }
};

struct RollbackErases : HalfWritten {
  void give_up(const Move& move) override {
    for (const Cell offset : move.shape.cells()) set(now.board, locate(move, offset), false);
  }
};

struct ThrowsHalfWay : SoundEngine {
  void reject(const Move& move) override {
    const Shape& cells = move.shape.cells();
    const auto off = std::ranges::find_if(
        cells, [&](Cell offset) { return !on(now.board, locate(move, offset)); });
    if (off == cells.end()) return;
    std::for_each(cells.begin(), off, [&](Cell offset) { set(now.board, locate(move, offset)); });
    throw std::out_of_range("index out of range");
  }
};

struct RowGrows : SoundEngine {
  int grown = -1;

  void load(const Setup& setup) override {
    SoundEngine::load(setup);
    grown = -1;
  }
  void reject(const Move& move) override {
    for (const Cell offset : move.shape.cells()) {
      const Spot spot = locate(move, offset);
      if (spot.col == rules.cols() && on(now.board, {spot.row, 0}))
        grown = static_cast<int>(spot.row);
    }
  }
  RawBoard board() const override {
    if (grown < 0) return now.board;
    std::string text = RawBoard(now.board).text();
    return RawBoard::parse(text.insert(static_cast<std::size_t>(grown) * (rules.cols() + 1), "."));
  }
};

struct CrashesBelowTheBoard : SoundEngine {
  void reject(const Move& move) override {
    if (locate(move, move.shape.most()).row == rules.rows())
      throw EngineCrash("segmentation fault");
  }
};

constexpr Mutant placing_mutants[] = {
    {"first-row-refused", "behaves as if the first row were off the board", make<TooStrict<top>>},
    {"last-row-refused", "behaves as if the last row were off the board", make<TooStrict<bottom>>},
    {"first-column-refused", "behaves as if the first column were off the board",
     make<TooStrict<left>>},
    {"last-column-refused", "behaves as if the last column were off the board",
     make<TooStrict<right>>},
    {"far-edges-refused", "behaves as if the last row and column were off the board",
     make<TooStrict<bottom | right>>},
    {"size-eight", "behaves as if a size of 8 were hard-coded", make<SizeEight>},
    {"assumes-square", "behaves as if columns were checked against the number of rows",
     make<AssumesSquare>},
    {"corner-refused", "behaves as if the bottom-right cell were off the board",
     make<CornerRefused>, narrow},
    {"overhang-top", "behaves as if the top edge were not checked", make<Overhang<top>>},
    {"overhang-bottom", "behaves as if the bottom edge were not checked", make<Overhang<bottom>>},
    {"overhang-left", "behaves as if the left edge were not checked", make<Overhang<left>>},
    {"overhang-right", "behaves as if the right edge were not checked", make<Overhang<right>>},
    {"overhang-sides", "behaves as if rows were checked against the bounds and columns were not",
     make<Overhang<left | right>>},
    {"overhang-negative", "behaves as if negative rows and columns were not checked",
     make<Overhang<top | left>>},
    {"overhang-anywhere", "behaves as if cells off the board were ignored",
     make<Overhang<top | bottom | left | right>>},
    {"negative-index-wraps", "behaves as if a negative index counted from the far edge",
     make<NegativeIndexWraps>},
    {"right-edge-wraps", "behaves as if the right edge wrapped onto the next row",
     make<FlatIndex<right>>},
    {"flat-index-wraps",
     "behaves as if only row * width + column were checked, so that both sides wrap",
     make<FlatIndex<left | right>>},
    {"anchor-clamped", "behaves as if a negative anchor were moved onto the board",
     make<AnchorClamped>},
    {"validator-transposes", "behaves as if the validator transposed the piece",
     make<ValidatorTransposes>},
    {"writer-transposes", "behaves as if the piece were transposed when it is written",
     make<WriterTransposes>},
    {"box-must-be-empty", "behaves as if the piece's whole bounding box had to be empty",
     make<BoxMustBeEmpty>},
    {"anchor-must-be-empty",
     "behaves as if the anchor had to be empty even where the piece has no cell",
     make<AnchorMustBeEmpty>},
    {"box-written", "behaves as if the piece's whole bounding box were filled",
     make<BoxWritten<true>>},
    {"holes-written", "behaves as if the piece's holes were written over the board as empty cells",
     make<BoxWritten<false>>},
    {"no-collisions", "behaves as if occupied cells were never looked at", make<NoCollisions>},
    {"partial-overlap", "behaves as if one empty cell under the piece were enough",
     make<PartialOverlap>},
    {"only-first-cell-checked",
     "behaves as if only the piece's first cell were checked for a collision",
     make<OnlyFirstCellChecked>},
    {"last-cell-unchecked", "behaves as if the piece's last cell were not checked for a collision",
     make<LastCellUnchecked>},
    {"fifth-cell-unchecked",
     "behaves as if only four cells of a piece were checked for a collision",
     make<FifthCellUnchecked>, narrow},
    {"corner-never-collides", "behaves as if the bottom-left cell were always empty",
     make<CornerNeverCollides>, narrow},
    {"play-overwrites",
     "behaves as if a move were checked for collisions when asked about, but not when played",
     make<PlayOverwrites>},
    {"one-piece-loses-a-cell", "behaves as if the piece ..#/..#/### lacked a cell when written",
     make<OnePieceLosesACell>, narrow},
    {"one-piece-in-one-corner", "refuses the piece ##/.# in the top-right corner",
     make<OnePieceInOneCorner>, narrow},
    {"half-written", "behaves as if each cell were written before the next is checked",
     make<HalfWritten>},
    {"rollback-erases",
     "behaves as if a rejected piece were taken back by emptying all of its cells",
     make<RollbackErases>},
    {"throws-half-way", "behaves as if cells were written until one off the board throws",
     make<ThrowsHalfWay>},
    {"row-grows", "behaves as if a move past the right edge lengthened a row", make<RowGrows>},
    {"crashes-below-the-board", "crashes on a move that reaches below the board",
     make<CrashesBelowTheBoard>},
};

}  // namespace

std::span<const Mutant> placing() { return placing_mutants; }

}  // namespace gridlaw::mutants
