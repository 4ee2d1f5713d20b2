#include "harness/subject/fast_engine.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <gridlaw/fast.hpp>
#include <gridlaw/notation.hpp>

namespace gridlaw {
namespace {

/// A step in integers. What is not made of them becomes the empty shape, which fits nowhere.
struct Question {
  Verb verb;
  const Shape& shape;
  Cell anchor;
};

Question question_of(const Step& step) {
  static const Shape no_shape;
  if (!verbs::with_anchor.has(step.verb)) return {step.verb, step.shape.cells(), {}};
  const std::optional<Cell> anchor = step.at.exact();
  return {step.verb, anchor ? step.shape.cells() : no_shape, anchor.value_or(Cell{})};
}

void answer_with_row_masks(const Rules& rules, const Question& asked, Board& board, Reply& reply) {
  const fast::Piece piece(asked.shape);
  if (asked.verb == Verb::can) {
    reply.answer = yes_or_no(fast::can(board, piece, asked.anchor));
  } else if (asked.verb == Verb::place) {
    reply.answer = yes_or_no(fast::place(board, piece, asked.anchor));
  } else if (asked.verb == Verb::play) {
    reply.lines = fast::play(rules, board, piece, asked.anchor);
    reply.answer = yes_or_no(reply.lines.has_value());
  } else if (asked.verb == Verb::clear) {
    reply.lines = fast::clear(rules, board);
  } else {
    reply.anchors = occupied_cells(fast::anchors(board, piece));
    for (Cell& cell : *reply.anchors) {
      cell = {cell.row - piece.corner().row, cell.col - piece.corner().col};
    }
  }
}

/// One move in every third element of a batch, between moves that differ from it in everything, so
/// that an answer which strays to another lane shows.
template <class Tuned>
class Batch {
  using Bits = typename Tuned::Bits;
  /// Two of the widest vectors and the longest tail.
  static constexpr std::size_t longest = 23;
  static constexpr std::size_t stride = 3;

 public:
  /// The length and the places follow from the salt alone, so that a case replays as it ran.
  Batch(const Tuned& engine, Bits board, fast::PieceId piece, Cell anchor, std::size_t salt)
      : engine_(engine), size_(salt % longest + 1), first_(salt % std::min(size_, stride)) {
    pieces_.fill(piece ^ 1);
    anchors_.fill({anchor.row ^ 1, anchor.col ^ 1});
    for (std::size_t i = first_; i < size_; i += stride) {
      boards_[i] = board;
      pieces_[i] = piece;
      anchors_[i] = anchor;
    }
  }

  void confirm_can(bool alone) {
    engine_.can(used(boards_), used(pieces_), used(anchors_), used(legal_));
    confirm(legal_, alone, "validity");
  }

  void confirm_anchors(Bits alone) {
    engine_.anchors(used(boards_), used(pieces_), used(results_));
    confirm(results_, alone, "set of anchors");
  }

  void confirm_play(const typename Tuned::Outcome& alone) {
    // Counting lines and not counting them are two loops.
    for (const auto lines : {std::span<std::uint8_t>(), used(lines_)}) {
      results_ = {};
      legal_ = {};
      engine_.play(used(boards_), used(pieces_), used(anchors_), used(results_), used(legal_),
                   lines);
      confirm(legal_, alone.legal, "validity");
      confirm(results_, alone.board, "board");
    }
    confirm(lines_, alone.lines, "count of lines");
  }

 private:
  template <class Element>
  std::span<Element> used(std::array<Element, longest>& all) const {
    return {all.data(), size_};
  }

  template <class Element, class Value>
  void confirm(const std::array<Element, longest>& answers, Value alone, const char* what) const {
    for (std::size_t i = first_; i < size_; i += stride) {
      if (answers[i] == alone) continue;
      throw EngineCrash("element " + std::to_string(i) + " of a batch of " + std::to_string(size_) +
                        " has another " + what + " than the single call");
    }
  }

  const Tuned& engine_;
  std::size_t size_;
  std::size_t first_;
  std::array<Bits, longest> boards_{};
  std::array<fast::PieceId, longest> pieces_{};
  std::array<Cell, longest> anchors_{};
  std::array<Bits, longest> results_{};
  std::array<std::uint8_t, longest> legal_{};
  std::array<std::uint8_t, longest> lines_{};
};

template <int Side>
class Bitboards {
  using Tuned = fast::Tuned<Side>;

 public:
  explicit Bitboards(fast::Kernel kernel) : kernel_(kernel), dealt_(pieces_, kernel) {}

  /// False, with nothing done, for rules or a shape that are not for this path.
  bool answer(const Rules& rules, const Question& asked, Board& board, Reply& reply) const {
    if (rules != rules_) return false;
    if (const auto found = std::ranges::find(pieces_, asked.shape); found != pieces_.end()) {
      answer(dealt_, static_cast<fast::PieceId>(found - pieces_.begin()), asked, board, reply);
    } else if (Tuned::holds(asked.shape)) {
      answer(Tuned({&asked.shape, 1}, kernel_), 0, asked, board, reply);
    } else {
      return false;
    }
    return true;
  }

 private:
  static void answer(const Tuned& engine, fast::PieceId piece, const Question& asked, Board& board,
                     Reply& reply) {
    const auto bits = Tuned::pack(board);
    Batch batch(engine, bits, piece, asked.anchor, board.row_bits(Side / 2) + piece);
    if (asked.verb == Verb::can) {
      const bool legal = engine.can(bits, piece, asked.anchor);
      batch.confirm_can(legal);
      reply.answer = yes_or_no(legal);
    } else if (asked.verb == Verb::place) {
      const auto placed = engine.place(bits, piece, asked.anchor);
      board = Tuned::unpack(placed.board);
      reply.answer = yes_or_no(placed.legal);
    } else if (asked.verb == Verb::play) {
      const auto played = engine.play(bits, piece, asked.anchor);
      batch.confirm_play(played);
      board = Tuned::unpack(played.board);
      reply.answer = yes_or_no(played.legal);
      if (played.legal) reply.lines = played.lines;
    } else if (asked.verb == Verb::clear) {
      const auto cleared = Tuned::clear(bits);
      board = Tuned::unpack(cleared.board);
      reply.lines = cleared.lines;
    } else {
      const auto anchors = engine.anchors(bits, piece);
      batch.confirm_anchors(anchors);
      reply.anchors = occupied_cells(Tuned::unpack(anchors));
    }
  }

  Rules rules_ = Tuned::rules();
  const std::vector<Shape>& pieces_ = preset_for(rules_).pieces;
  fast::Kernel kernel_;
  Tuned dealt_;
};

class FastEngine final : public Engine {
 public:
  FastEngine(std::string name, std::vector<Rules> offered, fast::Kernel kernel)
      : name_(std::move(name)), offered_(std::move(offered)), kernel_(kernel) {}

  Profile profile() const override {
    return {.name = name_,
            .rules = offered_,
            .verbs = {Verb::load, Verb::can, Verb::play, Verb::place, Verb::clear, Verb::moves,
                      Verb::perft},
            .non_integers = true,
            .ragged_boards = true};
  }

  void answer(const Step& step, Reply& reply) override {
    if (step.verb == Verb::load) {
      rules_ = step.setup->rules;
      board_ = rules_.fits(step.setup->board.board()) ? step.setup->board.board() : Board();
    }
    if (!rules_.fits(board_)) {
      reply.answer = Answer::no;
    } else if (step.verb == Verb::perft) {
      const std::size_t depth = board_.rows() * board_.cols() > 100 ? 3 : 5;
      reply.nodes = perft_in_parts(rules_, board_, step.shapes, depth,
                                   [this](const Board& board, const std::vector<Shape>& shapes) {
                                     return fast::perft(rules_, board, shapes, kernel_);
                                   });
    } else if (step.verb != Verb::load) {
      answer_on_the_fastest_path(question_of(step), reply);
    }
  }

  RawBoard board() const override { return board_; }

 private:
  void answer_on_the_fastest_path(const Question& asked, Reply& reply) {
    if (eight_.answer(rules_, asked, board_, reply)) return;
    if (nine_.answer(rules_, asked, board_, reply)) return;
    if (ten_.answer(rules_, asked, board_, reply)) return;
    answer_with_row_masks(rules_, asked, board_, reply);
  }

  std::string name_;
  std::vector<Rules> offered_;
  fast::Kernel kernel_;
  Bitboards<8> eight_{kernel_};
  Bitboards<9> nine_{kernel_};
  Bitboards<10> ten_{kernel_};
  Rules rules_;
  Board board_;  ///< Without cells after a refused load.
};

}  // namespace

std::unique_ptr<Engine> make_fast_engine() {
  return std::make_unique<FastEngine>("fast", std::vector<Rules>(), fast::Kernel::best());
}

std::unique_ptr<Engine> make_fast_engine(fast::Kernel kernel) {
  return std::make_unique<FastEngine>("fast:" + std::string(kernel.name()), standard_rules(),
                                      kernel);
}

}  // namespace gridlaw
