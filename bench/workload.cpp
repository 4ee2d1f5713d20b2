#include "workload.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <tuple>
#include <utility>

#include <gridlaw/presets.hpp>
#include <gridlaw/reference.hpp>

namespace gridlaw::bench {
namespace {

using reference::Verdict;

/// The standard distributions differ between libraries, and the inputs must not.
class Dice {
 public:
  explicit Dice(unsigned seed) : random_(seed) {}

  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

  /// Up to `margin` cells off the board.
  Cell cell(const Rules& rules, int margin = 0) {
    return {below(rules.rows() + 2 * margin) - margin, below(rules.cols() + 2 * margin) - margin};
  }

 private:
  std::mt19937 random_;
};

std::vector<Board> play_random_games(const Rules& rules) {
  Dice dice(1);
  const std::vector<Shape>& shapes = preset_for(rules).pieces;
  const int cells = rules.rows() * rules.cols();
  std::vector<Board> boards;
  Board board = rules.empty_board();
  // Trying random anchors picks evenly among the legal ones, and costs less than listing them.
  for (int misses = 0; boards.size() < input_count; ++misses) {
    const auto played =
        reference::play(rules, board, shapes[dice.below(shapes.size())], dice.cell(rules));
    if (played) {
      board = played->board;
      misses = 0;
      const int percent = 100 * board.count() / cells;
      if (percent >= 35 && percent < 50) boards.push_back(board);
      if (percent >= 50) board = rules.empty_board();
    } else if (misses > 10 * cells) {
      board = rules.empty_board();
    }
  }
  // Neighbours in a game are alike, which a predictor would notice.
  for (std::size_t i = boards.size(); i > 1; --i) std::swap(boards[i - 1], boards[dice.below(i)]);
  return boards;
}

/// Calls `Make` once for each set of arguments.
template <auto Make, class... Args>
const auto& remembered(const Args&... args) {
  static std::map<std::tuple<Args...>, decltype(Make(args...))> made;
  const std::tuple key(args...);
  if (!made.contains(key)) made.emplace(key, Make(args...));
  return made.at(key);
}

const std::vector<Board>& boards_for(const Rules& rules) {
  return remembered<play_random_games>(rules);
}

Verdict next_verdict(Mix mix, Dice& dice) {
  if (mix == Mix::realistic || mix == Mix::on_board) {
    const int tenth = dice.below(mix == Mix::realistic ? 10 : 9);
    return tenth < 5 ? Verdict::legal : tenth < 9 ? Verdict::collision : Verdict::out_of_bounds;
  }
  if (mix == Mix::legal) return Verdict::legal;
  if (mix == Mix::collision) return Verdict::collision;
  return mix == Mix::out_of_bounds ? Verdict::out_of_bounds : Verdict::malformed;
}

Workload make_validations(const Rules& rules, Mix mix) {
  Dice dice(2);
  Workload work{rules, preset_for(rules).pieces, boards_for(rules)};
  if (mix == Mix::malformed) {
    for (Shape& shape : work.shapes) shape.push_back(shape[dice.below(shape.size())]);
  }
  for (const Board& board : work.boards) {
    const Verdict wanted = next_verdict(mix, dice);
    int piece = 0;
    Cell anchor;
    do {
      piece = dice.below(work.shapes.size());
      anchor = dice.cell(rules, wanted == Verdict::out_of_bounds ? 2 : 0);
    } while (reference::validate(board, work.shapes[piece], anchor) != wanted);
    work.pieces.push_back(piece);
    work.anchors.push_back(anchor);
    work.legal.push_back(wanted == Verdict::legal);
  }
  return work;
}

Workload make_listings(const Rules& rules) {
  Dice dice(4);
  Workload work{rules, preset_for(rules).pieces, boards_for(rules)};
  for (const Board& board : work.boards) {
    work.pieces.push_back(dice.below(work.shapes.size()));
    Board& marked = work.answers.emplace_back(rules.empty_board());
    for (const Cell anchor : reference::anchors(board, work.shapes[work.pieces.back()])) {
      marked.set(anchor.row, anchor.col);
    }
  }
  return work;
}

Workload make_plays(const Rules& rules) {
  Workload work = validations(rules, Mix::legal);
  for (std::size_t i = 0; i < work.boards.size(); ++i) {
    work.answers.push_back(
        reference::play(rules, work.boards[i], work.shapes[work.pieces[i]], work.anchors[i])
            ->board);
  }
  return work;
}

Searches make_searches(const Rules& rules) {
  Dice dice(3);
  Searches searches{rules, preset_for(rules).pieces};
  std::size_t listed = 0;
  for (const Board& board : boards_for(rules)) {
    if (listed >= input_count) break;
    Searches::Root root{board};
    std::vector<Shape> shapes;
    while (shapes.size() < 3) {
      listed += reference::perft(rules, board, shapes);
      root.pieces.push_back(dice.below(searches.shapes.size()));
      shapes.push_back(searches.shapes[root.pieces.back()]);
    }
    root.nodes = reference::perft(rules, board, shapes);
    searches.nodes += root.nodes;
    searches.roots.push_back(root);
  }
  return searches;
}

}  // namespace

const Workload& validations(const Rules& rules, Mix mix) {
  return remembered<make_validations>(rules, mix);
}

const Workload& listings(const Rules& rules) { return remembered<make_listings>(rules); }
const Workload& plays(const Rules& rules) { return remembered<make_plays>(rules); }
const Searches& searches(const Rules& rules) { return remembered<make_searches>(rules); }

}  // namespace gridlaw::bench
