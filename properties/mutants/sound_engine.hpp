#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "harness/subject/engine.hpp"

namespace gridlaw::mutants {

/// A right engine in which each decision is a function of its own, for a mutant to get wrong.
/// It stays within its board whatever those decide.
class SoundEngine : public Engine {
 public:
  Profile profile() const override { return full_profile("mutant"); }
  void answer(const Step& step, Reply& reply) override;
  RawBoard board() const override { return now.board; }

 protected:
  struct Move {
    RawShape shape;  ///< Empty if the step made no sense.
    Cell at;
  };
  /// Where a cell of a piece lands, which may be far from the board.
  struct Spot {
    std::int64_t row;
    std::int64_t col;
  };
  enum class Kind { row, column, box };
  struct Line {
    Kind kind;
    int index;  ///< Among those of its kind.
    Cell corner;
    Cell size;
  };
  using Lines = std::vector<Line>;
  using Pieces = std::vector<RawShape>;
  struct State {
    Board board;
    Pieces tray;
    int streak = 0;
  };

  virtual void load(const Setup& setup);
  virtual Move read(const RawShape& shape, RawCell at);

  // Placing.
  virtual Spot locate(const Move& move, Cell offset);
  virtual bool is_free(const Board& board, Spot spot);
  virtual bool fits(const Board& board, const Move& move);
  virtual void write(Board& board, const Move& move);

  // Clearing.
  virtual bool has_boxes() { return rules.boxes(); }
  virtual bool is_complete(const Board& board, const Line& line);
  virtual Lines complete_lines(const Board& board);
  virtual void wipe(Board& board, const Line& line);
  virtual Lines clear(Board& board);
  virtual int count(const Lines& cleared) { return static_cast<int>(cleared.size()); }

  // Looking ahead.
  virtual bool can(const Move& move) { return fits(now.board, move); }
  virtual std::vector<Cell> anchors(const Board& board, const RawShape& shape);
  virtual std::vector<Cell> moves(const RawShape& shape) { return anchors(now.board, shape); }
  virtual Board foresee(Board board, const Move& move);
  virtual bool is_stuck(const RawShape& piece) { return anchors(now.board, piece).empty(); }
  virtual bool over();
  virtual bool solve(const Board& board, const Pieces& pieces);
  virtual std::uint64_t perft(const Board& board, std::span<const RawShape> shapes);

  // Playing.
  virtual bool allows(const Move& move) { return fits(now.board, move); }
  virtual void reject(const Move& /*move*/) {}
  virtual void take_turn(const Move& move, Reply& reply);
  virtual void use_up(const RawShape& piece);
  virtual int next_streak(int lines) { return lines > 0 ? now.streak + 1 : 0; }
  virtual std::int64_t score(int cells, int lines) {
    return points(scoring, cells, lines, now.streak);
  }
  virtual void deal(const Pieces& pieces) { now.tray = pieces; }
  virtual bool hover(const Move& move);
  virtual bool drop(Reply& reply);
  virtual bool undo();

  bool play(const Move& move, Reply& reply);
  static bool on(const Board& board, Spot spot) { return board.contains(spot.row, spot.col); }
  /// Does nothing off the board.
  static void set(Board& board, Spot spot, bool occupied = true);
  static Shape cells_of(const Line& line);

  Rules rules;
  Scoring scoring = Scoring::none;
  State now;
  std::optional<State> previous;
  std::optional<Move> hovered;
  Move last_move;  ///< The one being written or cleared after, in a look ahead too.

 private:
  Answer respond(const Step& step, Reply& reply);
  template <class Visit>
  void each_line(Visit visit);
};

}  // namespace gridlaw::mutants
