// Emptier and smaller boards.
#include <algorithm>
#include <optional>

#include <gridlaw/notation.hpp>

#include "harness/model/game_model.hpp"
#include "harness/triage/shrink/simplifier.hpp"

namespace gridlaw::simplify {
namespace {

bool try_board(Simplifier& simplifier, std::size_t load, const RawBoard& board) {
  return load < simplifier.best().steps.size() &&
         row_of(simplifier.best().steps[load].verb).takes(Argument::board) &&
         simplifier.attempt(with_board(simplifier.best(), load, board));
}

Board board_at(const Simplifier& simplifier, std::size_t load) {
  const std::vector<Step>& steps = simplifier.best().steps;
  return load < steps.size() ? board_of(steps[load]) : Board();
}

/// The lines that the moves of a game complete.
std::vector<Board> lines_completed(const Offer& offer, const Case& script, std::size_t load) {
  std::vector<Board> lines;
  GameModel model = model_before(offer, script, load);
  model.apply(script.steps[load]);
  Effect effect;
  for (std::size_t i = load + 1; i < script.steps.size() && !script.steps[i].setup &&
                                 !script.steps[i].arranged && lines.size() < 16;
       ++i) {
    model.foresee(script.steps[i], effect);
    if (effect.lines.count > 0) {
      for (const Board& line : masks::lines_through(model.rules(), effect.lines.cells)) {
        if (masks::is_subset(line, effect.placed) && std::ranges::count(lines, line) == 0)
          lines.push_back(line);
      }
    }
    model.apply(script.steps[i], effect);
  }
  return lines;
}

void keep_only_lines(Simplifier& simplifier, std::size_t load) {
  std::vector<Board> lines = lines_completed(simplifier.offer(), simplifier.best(), load);
  const Board board = board_at(simplifier, load);
  const auto keeps = [&](std::size_t left_out) {
    Board kept(board.rows(), board.cols());
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (i != left_out) kept = masks::either(kept, lines[i]);
    }
    return try_board(simplifier, load, masks::both(board, kept));
  };
  keeps(lines.size());
  for (std::size_t i = lines.size(); i-- > 0;) {
    if (keeps(i)) lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(i));
  }
}

void empty_cells(Simplifier& simplifier, std::size_t load) {
  for (std::size_t run = board_at(simplifier, load).count(); run > 0; run /= run > 8 ? 4 : 2) {
    for (std::size_t first = 0; !simplifier.spent();) {
      Board board = board_at(simplifier, load);
      const Shape cells = occupied_cells(board);
      if (first >= cells.size()) break;
      for (const Cell cell : std::span(cells).subspan(first, std::min(run, cells.size() - first)))
        board.set(cell.row, cell.col, false);
      if (!try_board(simplifier, load, board)) first += run;
    }
  }
}

/// The one-game case on a smaller board, made by cutting out the rows and columns from `cut` on.
Case cropped(Case script, const Rules& rules, Cell cut) {
  const Setup old = script.setup();
  const Cell lost{old.rules.rows() - rules.rows(), old.rules.cols() - rules.cols()};
  Board board = rules.empty_board();
  for (int row = 0; row < rules.rows(); ++row) {
    for (int col = 0; col < rules.cols(); ++col) {
      board.set(row, col,
                old.board.board().occupied(row + (row < cut.row ? 0 : lost.row),
                                           col + (col < cut.col ? 0 : lost.col)));
    }
  }
  script.steps[0] = load_step({rules, board, old.scoring});
  for (Step& step : script.steps) {
    if (!verbs::with_anchor.has(step.verb)) continue;
    if (step.at.row + step.shape.least().row > cut.row) step.at.row -= lost.row;
    if (step.at.col + step.shape.least().col > cut.col) step.at.col -= lost.col;
  }
  return script;
}

std::vector<Rules> smaller_rules(const Profile& profile, const Rules& rules) {
  if (!profile.any_rules()) return profile.rules;
  const int rows = rules.rows();
  const int cols = rules.cols();
  std::vector<Rules> all{{rows, cols}};
  for (const int less : {16, 6, 3, 1}) {
    const bool boxes = rules.boxes() && less % box_side == 0;
    if (rows > less) all.emplace_back(rows - less, cols, boxes);
    if (cols > less) all.emplace_back(rows, cols - less, boxes);
    if (rows > less && cols > less) all.emplace_back(rows - less, cols - less, boxes);
  }
  return all;
}

bool crop(Simplifier& simplifier) {
  const Case script = simplifier.best();
  const Rules& old = script.setup().rules;
  if (game_start(script, script.steps.size() - 1) != 0 || is_dealt(script, 0) ||
      !script.setup().board.regular())
    return false;
  for (const Rules& rules : smaller_rules(simplifier.offer().profile(), old)) {
    if (rules.rows() > old.rows() || rules.cols() > old.cols()) continue;
    const auto cuts = [](int kept, int was) {
      return kept == was ? std::vector{kept} : std::vector{kept, 0, kept / 2};
    };
    for (const int row : cuts(rules.rows(), old.rows())) {
      for (const int col : cuts(rules.cols(), old.cols())) {
        if (simplifier.attempt(cropped(script, rules, {row, col}))) return true;
      }
    }
  }
  return false;
}

}  // namespace

void boards(Simplifier& simplifier) {
  for (std::size_t load = 0; load < simplifier.best().steps.size() && !simplifier.spent(); ++load) {
    const Step step = simplifier.best().steps[load];
    if (!row_of(step.verb).takes(Argument::board)) continue;
    const Setup setup = *simplifier.best().steps[game_start(simplifier.best(), load)].setup;
    if (step.setup && !simplifier.offer().profile().scoring) {
      Case unscored = simplifier.best();
      unscored.steps[load] = load_step({setup.rules, setup.board});
      simplifier.attempt(std::move(unscored));
    }
    if (!setup.board.regular()) {
      std::string text = setup.board.text();
      std::ranges::replace(text, '#', '.');
      try_board(simplifier, load, RawBoard::parse(text));
    } else if (!try_board(simplifier, load, setup.rules.empty_board()) &&
               load < simplifier.best().steps.size()) {
      keep_only_lines(simplifier, load);
      empty_cells(simplifier, load);
    }
  }
  while (crop(simplifier)) {
  }
}

}  // namespace gridlaw::simplify
