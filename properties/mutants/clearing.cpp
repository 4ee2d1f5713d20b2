// Faults in finding, clearing and counting lines.
#include <algorithm>
#include <initializer_list>
#include <utility>

#include "properties/mutants/mutants.hpp"
#include "properties/mutants/sound_engine.hpp"

namespace gridlaw::mutants {
namespace {

/// Finds and clears the lines of one phase before it looks for those of the next.
struct Phased : SoundEngine {
  virtual int phase(const Line& line) = 0;

  Lines clear(Board& board) override {
    Lines lines = complete_lines(board);
    std::ranges::stable_sort(lines, {}, [this](const Line& line) { return phase(line); });
    Lines cleared;
    Board seen = board;
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (i > 0 && phase(lines[i]) != phase(lines[i - 1])) seen = board;
      if (!is_complete(seen, lines[i])) continue;
      wipe(board, lines[i]);
      cleared.push_back(lines[i]);
    }
    return cleared;
  }
};

template <int Rows, int Columns, int Boxes>
struct InOrder : Phased {
  int phase(const Line& line) override {
    return line.kind == Kind::row ? Rows : line.kind == Kind::column ? Columns : Boxes;
  }
};

struct LineByLine : Phased {
  int phase(const Line& line) override { return 3 * line.index + static_cast<int>(line.kind); }
};

/// Never finds the lines that `misses` picks.
struct Blind : SoundEngine {
  virtual bool misses(const Line& line) = 0;

  bool is_complete(const Board& board, const Line& line) override {
    return !misses(line) && SoundEngine::is_complete(board, line);
  }
};

struct NoColumns : Blind {
  bool misses(const Line& line) override { return line.kind == Kind::column; }
};
struct NoRows : Blind {
  bool misses(const Line& line) override { return line.kind == Kind::row; }
};
struct LastRowMissed : Blind {
  bool misses(const Line& line) override {
    return line.kind == Kind::row && line.index == rules.rows() - 1;
  }
};
struct LastColumnMissed : Blind {
  bool misses(const Line& line) override {
    return line.kind == Kind::column && line.index == rules.cols() - 1;
  }
};
struct EightLinesScanned : Blind {
  bool misses(const Line& line) override { return line.kind != Kind::box && line.index >= 8; }
};
struct LastBoxMissed : Blind {
  bool misses(const Line& line) override { return line.kind == Kind::box && line.index == 8; }
};
struct OnlyAnchorLines : Blind {
  bool misses(const Line& line) override {
    return line.kind != Kind::box &&
           line.index != (line.kind == Kind::row ? last_move.at.row : last_move.at.col);
  }
};

struct BoxesIgnored : SoundEngine {
  bool has_boxes() override { return false; }
};
struct BoxesUndeclared : SoundEngine {
  bool has_boxes() override { return rules.rows() % box_side == 0 && rules.cols() % box_side == 0; }
};

struct UnalignedBoxes : SoundEngine {
  Lines complete_lines(const Board& board) override {
    Lines lines = SoundEngine::complete_lines(board);
    for (int at = 0; has_boxes() && at < rules.rows() * rules.cols(); ++at) {
      const Line box{Kind::box, 0, {at / rules.cols(), at % rules.cols()}, {box_side, box_side}};
      const bool aligned = box.corner.row % box_side == 0 && box.corner.col % box_side == 0;
      if (!aligned && is_complete(board, box)) lines.push_back(box);
    }
    return lines;
  }
};

template <std::size_t Most>
struct AtMost : SoundEngine {
  Lines complete_lines(const Board& board) override {
    Lines lines = SoundEngine::complete_lines(board);
    lines.resize(std::min(lines.size(), Most));
    return lines;
  }
};

struct AdjacentRowSkipped : SoundEngine {
  Lines complete_lines(const Board& board) override {
    Lines lines;
    for (const Line& line : SoundEngine::complete_lines(board)) {
      const bool follows =
          !lines.empty() && line.kind == Kind::row && lines.back().index + 1 == line.index;
      if (!follows) lines.push_back(line);
    }
    return lines;
  }
};

struct LastCellNotScanned : SoundEngine {
  bool is_complete(const Board& board, const Line& line) override {
    Line shorter = line;
    if (line.kind == Kind::row && line.size.col > 1) --shorter.size.col;
    return SoundEngine::is_complete(board, shorter);
  }
};

struct LastCellNotWiped : SoundEngine {
  void wipe(Board& board, const Line& line) override {
    Line shorter = line;
    if (line.kind == Kind::column) --shorter.size.row;
    SoundEngine::wipe(board, shorter);
  }
};

struct ColumnAsRow : SoundEngine {
  void wipe(Board& board, const Line& line) override {
    const Line row{Kind::row, line.index, {line.index, 0}, {1, rules.cols()}};
    SoundEngine::wipe(board, line.kind == Kind::column ? row : line);
  }
};

struct BoxTransposed : SoundEngine {
  void wipe(Board& board, const Line& line) override {
    Line turned = line;
    if (line.kind == Kind::box) std::swap(turned.corner.row, turned.corner.col);
    SoundEngine::wipe(board, turned);
  }
};

struct SharedCellToggles : SoundEngine {
  void wipe(Board& board, const Line& line) override {
    for (const auto [row, col] : cells_of(line)) board.set(row, col, !board.occupied(row, col));
  }
};

struct RowsFall : SoundEngine {
  Lines clear(Board& board) override {
    Lines lines = SoundEngine::clear(board);
    for (const Line& line : lines) {
      for (int row = line.index; line.kind == Kind::row && row >= 0; --row)
        board.set_row_bits(row, row > 0 ? board.row_bits(row - 1) : 0);
    }
    return lines;
  }
};

struct ClearsBeforePlacing : SoundEngine {
  void take_turn(const Move& move, Reply& reply) override {
    SoundEngine::take_turn(move, reply);
    now.board = previous->board;
    clear(now.board);
    write(now.board, move);
  }
};

struct PieceSurvivesClear : SoundEngine {
  void take_turn(const Move& move, Reply& reply) override {
    SoundEngine::take_turn(move, reply);
    write(now.board, move);
  }
};

/// Remembers the lines that the latest real clear emptied.
struct Remembering : SoundEngine {
  Lines latest;

  void load(const Setup& setup) override {
    SoundEngine::load(setup);
    latest.clear();
  }
  bool undo() override {
    latest.clear();
    return SoundEngine::undo();
  }
};

struct LateAnimation : Remembering {
  Lines clear(Board& board) override {
    Lines lines = SoundEngine::clear(board);
    if (&board != &now.board) return lines;
    for (const Line& line : std::exchange(latest, lines)) wipe(board, line);
    return lines;
  }
};

struct CountOutlivesClear : Remembering {
  int count(const Lines& cleared) override {
    if (!cleared.empty()) latest = cleared;
    return SoundEngine::count(latest);
  }
};

/// Counts the cells of each row, and takes a cell that two lines share off twice.
struct RowCounterDrifts : Remembering {
  bool is_complete(const Board& board, const Line& line) override {
    const bool short_count =
        line.kind == Kind::row &&
        std::ranges::any_of(latest, [&](const Line& old) { return old.index == line.index; });
    return !short_count && SoundEngine::is_complete(board, line);
  }
  int count(const Lines& cleared) override {
    for (const Line& line : cleared) {
      if (line.kind == Kind::row && cleared.back().kind != Kind::row) latest.push_back(line);
    }
    return SoundEngine::count(cleared);
  }
};

struct BoxesNotCounted : SoundEngine {
  int count(const Lines& cleared) override {
    return SoundEngine::count(cleared) -
           static_cast<int>(std::ranges::count(cleared, Kind::box, &Line::kind));
  }
};

struct LinesCountedByCells : SoundEngine {
  int count(const Lines& cleared) override {
    Board cells = rules.empty_board();
    for (const Line& line : cleared) {
      for (const auto [row, col] : cells_of(line)) cells.set(row, col);
    }
    return cells.count() / rules.cols();
  }
};

/// Plays rightly, and looks ahead as `Helper` would.
template <class Helper>
struct OtherLookAhead : Helper {
  typename Helper::Lines clear(Board& board) override {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): going round the helper is the point.
    return &board == &this->now.board ? SoundEngine::clear(board) : Helper::clear(board);
  }
};

struct NeverClears : SoundEngine {
  Lines clear(Board& /*board*/) override { return {}; }
};

constexpr Mutant clearing_mutants[] = {
    {"rows-before-columns",
     "behaves as if rows were cleared before columns are scanned{then_boxes}",
     make<InOrder<0, 1, 2>>},
    {"columns-before-rows",
     "behaves as if columns were cleared before rows are scanned{then_boxes}",
     make<InOrder<1, 0, 2>>},
    {"lines-before-boxes", "behaves as if rows and columns were cleared before boxes are scanned",
     make<InOrder<0, 0, 1>>},
    {"boxes-before-lines", "behaves as if boxes were cleared before rows and columns are scanned",
     make<InOrder<1, 1, 0>>},
    {"boxes-rows-columns",
     "behaves as if boxes, rows and columns were each cleared before the next are scanned",
     make<InOrder<1, 2, 0>>},
    {"line-by-line", "behaves as if each line were cleared before the next is scanned",
     make<LineByLine>},
    {"never-clears", "never clears a line", make<NeverClears>},
    {"no-columns", "never clears a column", make<NoColumns>},
    {"no-rows", "never clears a row", make<NoRows>},
    {"last-row-missed", "never clears the last row", make<LastRowMissed>, narrow},
    {"last-column-missed", "never clears the last column", make<LastColumnMissed>, narrow},
    {"eight-lines-scanned", "behaves as if only eight rows and columns were scanned for clearing",
     make<EightLinesScanned>},
    {"last-box-missed", "never clears the ninth box", make<LastBoxMissed>, narrow},
    {"only-anchor-lines", "behaves as if only the anchor's row and column were scanned",
     make<OnlyAnchorLines>},
    {"boxes-ignored", "plays by {size} rules, but declares {size}-boxes", make<BoxesIgnored>},
    {"boxes-undeclared", "plays by {size}-boxes rules, but declares {size}", make<BoxesUndeclared>},
    {"unaligned-boxes", "behaves as if any full 3x3 square were a box", make<UnalignedBoxes>},
    {"one-line-a-move", "clears only the first complete line that it finds", make<AtMost<1>>},
    {"four-lines-a-move", "clears at most four lines in a move", make<AtMost<4>>, narrow},
    {"five-lines-a-move", "clears at most five lines in a move", make<AtMost<5>>, narrow},
    {"adjacent-row-skipped", "behaves as if the row after a cleared one were not scanned",
     make<AdjacentRowSkipped>},
    {"last-cell-not-scanned", "behaves as if a row were complete without its last cell",
     make<LastCellNotScanned>},
    {"last-cell-not-wiped", "leaves the last cell of a cleared column", make<LastCellNotWiped>},
    {"column-as-row", "behaves as if column c were cleared as row c", make<ColumnAsRow>},
    {"box-transposed", "behaves as if a box's row and column were swapped when it is cleared",
     make<BoxTransposed>},
    {"shared-cell-toggles",
     "behaves as if clearing toggled cells, so that one in two lines comes back",
     make<SharedCellToggles>},
    {"rows-fall", "behaves as if the rows above a cleared row fell", make<RowsFall>},
    {"clears-before-placing",
     "behaves as if lines were cleared before the piece is placed, one move late",
     make<ClearsBeforePlacing>},
    {"piece-survives-clear", "behaves as if the piece were written again after the clear",
     make<PieceSurvivesClear>},
    {"late-animation", "behaves as if cleared lines were emptied again after the next move",
     make<LateAnimation>},
    {"count-outlives-clear", "reports the lines of its latest clear until there is another",
     make<CountOutlivesClear>},
    {"row-counter-drifts", "behaves as if a row's count of cells lost a shared cell twice",
     make<RowCounterDrifts>},
    {"boxes-not-counted", "leaves boxes out of its count of lines", make<BoxesNotCounted>},
    {"lines-counted-by-cells",
     "behaves as if lines were counted by dividing the cleared cells by the width",
     make<LinesCountedByCells>},
    {"look-ahead-rows-first",
     "behaves as if its look-ahead, unlike its moves, cleared rows before scanning columns",
     make<OtherLookAhead<InOrder<0, 1, 2>>>},
    {"look-ahead-never-clears", "behaves as if its look-ahead, unlike its moves, did not clear",
     make<OtherLookAhead<NeverClears>>},
};

}  // namespace

std::span<const Mutant> clearing() { return clearing_mutants; }

}  // namespace gridlaw::mutants
