#include "cli/tools/perft/counting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <gridlaw/fast.hpp>
#include <gridlaw/reference.hpp>

#include "harness/subject/reference_engine.hpp"
#include "harness/support/errors.hpp"
#include "harness/support/interrupt.hpp"

namespace gridlaw {
namespace {

using Shapes = std::span<const Shape>;

struct EngineDied {};

/// The fast engine cannot be interrupted, so it is given only trees that it counts in a moment.
std::uint64_t right_count(const Rules& rules, const Board& board, Shapes shapes) {
  const bool small = std::pow(rules.rows() * rules.cols(), shapes.size()) < 2e9;
  return small ? fast::perft(rules, board, shapes) : perft_by_anchor(rules, board, shapes).total;
}

/// The anchors that put the corner of the shape's bounding box on the board, as a game scans them.
std::vector<Cell> scanned_anchors(const Board& board, const RawShape& shape) {
  std::vector<Cell> anchors;
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      const auto anchor = exact_cell(1.0 * row - shape.least().row, 1.0 * col - shape.least().col);
      if (anchor) anchors.push_back(*anchor);
    }
  }
  return anchors;
}

std::string detail(Verb verb, const Reply& right, const Reply& got) {
  if (is_death(got.answer)) return "The engine gave no reply.";
  if (verb != Verb::perft) return fmt::format("It differs in `{}`.", difference(verb, right, got));
  return "Each move from here is answered rightly, so its search does not use the same code.";
}

/// Walks an engine down the tree, and notes the first reply that is not the reference's.
class Descent {
 public:
  Descent(Subject& subject, const Rules& rules)
      : subject_(subject), offer_(subject.profile()), rules_(rules) {}

  EnginePerft run(const Board& board, Shapes shapes) {
    try {
      PerftCounts counts = divide(board, shapes);
      if (offers(Verb::perft)) counts.total = count(board, shapes);
      return {counts, divergence_};
    } catch (const EngineDied&) {
      return {std::nullopt, divergence_};
    }
  }

 private:
  bool offers(Verb verb) const { return offer_.profile().offers(verb); }

  Step load(const Board& board) const {
    return load_step({rules_, board, offer_.profile().scoring.value_or(Scoring::none)});
  }

  std::uint64_t count(const Board& board, Shapes shapes) {
    if (!offers(Verb::perft)) return divide(board, shapes).total;
    const Case script{
        {load(board), {.verb = Verb::perft, .shapes = {shapes.begin(), shapes.end()}}}};
    const Transcript replies = ask(script);
    if (!divergence_) {
      Reply right{.board = board};
      right.nodes = right_count(rules_, board, shapes);
      if (replies.back().nodes != right.nodes) {
        // The count is blamed only if no move here, and no count further down, can be.
        divide(board, shapes);
        note(script, right, replies.back());
      }
    }
    return replies.back().nodes.value_or(0);
  }

  PerftCounts divide(const Board& board, Shapes shapes) {
    const RawShape shape(shapes.front());
    const bool last = shapes.size() == 1;
    PerftCounts counts;
    std::map<Cell, RawBoard> boards;
    for (const Cell anchor : anchors(board, shape)) {
      counts.by_anchor[anchor] = last ? 1 : 0;
      if (!last) boards[anchor] = after_move(board, shape, anchor);
    }
    for (const auto& [anchor, after] : boards) {
      if (!rules_.fits(after.board())) continue;
      path_.push_back({shapes.front(), anchor});
      counts.by_anchor[anchor] = count(after.board(), shapes.subspan(1));
      path_.pop_back();
    }
    for (const auto& [anchor, nodes] : counts.by_anchor) counts.total += nodes;
    return counts;
  }

  std::vector<Cell> anchors(const Board& board, const RawShape& shape) {
    if (offers(Verb::moves)) {
      const Case script{{load(board), {.verb = Verb::moves, .shape = shape}}};
      return ask(script).back().anchors.value_or(std::vector<Cell>{});
    }
    const Verb verb = offers(Verb::can) ? Verb::can : Verb::play;
    Case script;
    for (const Cell anchor : scanned_anchors(board, shape)) {
      if (script.steps.empty() || verb == Verb::play) script.steps.push_back(load(board));
      script.steps.push_back({.verb = verb, .shape = shape, .at = anchor});
    }
    const Transcript replies = ask(script);
    std::vector<Cell> accepted;
    for (std::size_t i = 0; i < replies.size(); ++i) {
      if (script.steps[i].verb != verb) continue;
      const Cell anchor = *script.steps[i].at.exact();
      if (took(verb, board, {shape.cells(), anchor}, replies[i])) accepted.push_back(anchor);
    }
    return accepted;
  }

  /// A `play` that does not say is judged by its board, which a legal move can leave as it was.
  bool took(Verb verb, const Board& board, const Move& move, const Reply& reply) const {
    if (verb == Verb::can || reply.answer == Answer::yes || reply.answer == Answer::no) {
      return reply.answer == Answer::yes;
    }
    const auto right = reference::play(rules_, board, move.shape, move.anchor);
    return reply.board != board || (right && right->board == board);
  }

  /// As the engine plays it; as the rules do where it cannot be asked, and so no board if illegal.
  RawBoard after_move(const Board& board, const RawShape& shape, Cell anchor) {
    const auto right = reference::play(rules_, board, shape.cells(), anchor);
    const bool in_halves = !offers(Verb::play);
    if ((in_halves && !(offers(Verb::place) && offers(Verb::clear))) ||
        (!right && !offer_.profile().validates)) {
      return right ? RawBoard(right->board) : RawBoard();
    }
    Case script{{load(board),
                 {.verb = in_halves ? Verb::place : Verb::play, .shape = shape, .at = anchor}}};
    if (in_halves) script.steps.push_back({.verb = Verb::clear});
    return ask(script).back().board;
  }

  /// A reply for every step, each but a count compared with the reference's.
  Transcript ask(const Case& script) {
    throw_if_interrupted();
    if (const Admitted admitted = admit(offer_, script); !admitted.omitted.empty()) {
      throw EngineError(fmt::format("it cannot count this: {}", admitted.omitted.front().reason));
    }
    Transcript replies = subject_.run_one(script);
    ReferenceEngine reference;
    for (std::size_t i = 0; i < replies.size(); ++i) {
      const Step& step = script.steps[i];
      const Reply& got = replies[i];
      if (got.answer == Answer::skip) {
        throw EngineError(fmt::format("it answered `{}` with skip", to_text(step.verb)),
                          subject_.output());
      }
      if (step.verb == Verb::perft && got.answer == Answer::hung) {
        throw EngineError("it did not finish counting in time: raise --timeout", subject_.output());
      }
      if (divergence_) continue;
      Reply right{.board = reference.board()};
      if (step.verb != Verb::perft) gridlaw::ask(reference, step, right = {});
      if (difference(step.verb, right, got) == nullptr) continue;
      Case alone{{script.steps[game_start(script, i)]}};
      if (step.verb == Verb::clear) alone.steps.push_back(script.steps[i - 1]);
      if (step.verb != Verb::load) alone.steps.push_back(step);
      note(alone, right, got);
    }
    if (replies.size() < script.steps.size() || is_death(replies.back().answer)) throw EngineDied{};
    return replies;
  }

  void note(Case script, const Reply& right, const Reply& got) {
    if (divergence_) return;
    // The reference would be slow to count, so the last expectation is made from `right`.
    Step last = script.steps.back();
    script.steps.pop_back();
    script = with_expectations(script);
    last.expect =
        std::make_shared<const Expectation>(Expectation{right, right.answer, right.board});
    script.steps.push_back(std::move(last));
    const Verb verb = script.steps.back().verb;
    const Evidence evidence{nullptr, detail(verb, right, got), script, right,
                            got,     subject_.output()};
    divergence_ = {path_, {evidence, severity_of(offer_, script, script.steps.size() - 1)}};
  }

  Subject& subject_;
  Offer offer_;
  Rules rules_;
  std::vector<Move> path_;
  std::optional<Divergence> divergence_;
};

}  // namespace

PerftCounts perft_by_anchor(const Rules& rules, const Board& board, Shapes shapes) {
  PerftCounts counts;
  for (const Cell anchor : reference::anchors(board, shapes.front())) {
    throw_if_interrupted();
    const Board after = reference::play(rules, board, shapes.front(), anchor)->board;
    counts.total += counts.by_anchor[anchor] = right_count(rules, after, shapes.subspan(1));
  }
  return counts;
}

EnginePerft perft_on(Subject& subject, const Rules& rules, const Board& board, Shapes shapes) {
  return Descent(subject, rules).run(board, shapes);
}

}  // namespace gridlaw
