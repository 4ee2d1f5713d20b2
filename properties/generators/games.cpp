// Scenarios of many moves, mixed with everything else that can be asked.
#include <algorithm>
#include <array>

#include "harness/limits.hpp"
#include "properties/generators/scenarios.hpp"

namespace gridlaw::generators {
namespace {

constexpr int tray_size = limits::tray_pieces;

RawMove anywhere(Draft& draft, const RawShape& piece) {
  if (draft.keeps_to_the_board) return any_placement(draft, piece);
  return {piece, Cell{draft.choices.between(-1, draft.rules.rows() - 1),
                      draft.choices.between(-1, draft.rules.cols() - 1)}};
}

/// A step or two that leave the game as it is.
void interlude(Draft& draft) {
  const std::vector<RawShape>& tray = draft.table().tray();
  const RawShape piece = tray.empty() ? any_piece(draft) : draft.choices.pick(tray);
  switch (draft.choices.below(6)) {
    case 0: draft.ask(Verb::moves, piece); break;
    case 1: draft.ask(Verb::over); break;
    case 2: draft.ask(Verb::solve); break;
    default: draft.probe(anywhere(draft, piece));
  }
}

/// A move into one of the fuller lines, as a player who means to last would make.
std::optional<Placement> sensible_move(Draft& draft, const Board& board) {
  const Board vacant = masks::without(masks::filled(draft.rules), board);
  if (masks::is_empty(vacant)) return std::nullopt;
  const auto crowding = [&](Cell cell) {
    int column = 0;
    for (int row = 0; row < board.rows(); ++row) column += board.occupied(row, cell.col) ? 1 : 0;
    return std::max(column, std::popcount(board.row_bits(cell.row)));
  };
  for (int tries = 0; tries < 8; ++tries) {
    std::array<Cell, 3> cells;
    for (Cell& cell : cells) cell = any_cell(draft.choices, vacant);
    if (auto move = covering(draft, board, std::ranges::max(cells, {}, crowding))) return move;
  }
  return std::nullopt;
}

/// The next moves are chosen first and dealt afterwards, so that the game can go on and on.
std::vector<Placement> plan_a_tray(Draft& draft) {
  std::vector<Placement> moves;
  Board board = draft.board();
  while (std::ssize(moves) < tray_size) {
    std::optional<Placement> move;
    if (!moves.empty() && draft.choices.one_in(5))
      move = legal_placement(draft, board, draft.choices.pick(moves).piece);
    if (!move) move = sensible_move(draft, board);
    if (!move) break;
    board = masks::after_move(draft.rules, board, move->piece, move->anchor);
    moves.push_back(*move);
  }
  return moves;
}

void deal(Draft& draft, std::span<const Placement> moves) {
  std::vector<RawShape> pieces(moves.size());
  std::ranges::transform(moves, pieces.begin(), &Placement::piece);
  draft.choices.shuffle(pieces);
  draft.ask(Verb::tray, std::move(pieces));
}

/// About one move in `calm` has each kind of interruption.
void play_on(Draft& draft, int moves, int calm) {
  Choices& choices = draft.choices;
  const bool deals = choices.one_in(2);
  draft.keeps_to_the_board = choices.one_in(2);
  while (draft.table().moves() < moves) {
    const std::vector<Placement> plan = plan_a_tray(draft);
    if (plan.empty()) return;
    if (deals) deal(draft, plan);
    bool held = false;
    for (std::size_t i = 0; i < plan.size(); ++i) {
      if (choices.one_in(calm)) interlude(draft);
      if (held && draft.table().hovered() == plan[i] && draft.ask(Verb::drop)) continue;
      // Picks up the next piece while this one is still to be played.
      held = i + 1 < plan.size() && choices.one_in(2 * calm) && draft.ask(Verb::hover, plan[i + 1]);
      if (!(held ? draft.ask(Verb::play, plan[i]) : draft.commit(plan[i]))) return;
      if (choices.one_in(calm)) draft.ask(Verb::over);
      if (choices.one_in(2 * calm) && draft.ask(Verb::undo) && !draft.commit(plan[i])) return;
      if (draft.table().in_halves() && (!draft.offers(Verb::clear) || --moves <= 0)) return;
    }
  }
}

/// A few moves that get in each other's way, the first of which clears.
std::vector<Placement> rival_moves(Draft& draft) {
  const Placement first = sweep_placements(draft);
  draft.load(board_to_clear(draft, first));
  const Board own = first.cells(draft.rules);
  const Board after = masks::after_move(draft.rules, draft.board(), first.piece, first.anchor);
  const Cell in_line =
      any_cell(draft.choices, draft.choices.pick(masks::lines_through(draft.rules, own)));
  std::vector<Placement> rivals;
  for (const std::optional<Placement>& move :
       {covering(draft, draft.board(), any_cell(draft.choices, own)),
        covering(draft, after, in_line), legal_placement(draft, draft.board(), first.piece),
        legal_placement(draft, draft.board(), any_piece(draft))}) {
    if (move) rivals.push_back(*move);
  }
  draft.choices.shuffle(rivals);
  rivals.insert(rivals.begin(), first);
  rivals.resize(std::min<std::size_t>(rivals.size(), draft.choices.between(2, tray_size)));
  return rivals;
}

void jumble(Draft& draft, const std::vector<Placement>& moves, int steps) {
  Choices& choices = draft.choices;
  for (int tries = 0; steps > 0 && tries < 30; ++tries) {
    RawMove move = choices.pick(moves);
    if (choices.one_in(6)) move = anywhere(draft, move.shape);
    const bool dragging = draft.table().hovered().has_value();
    bool asked = false;
    switch (choices.below(12)) {
      case 0:
      case 1:
      case 2: asked = dragging ? draft.ask(Verb::drop) : draft.ask(Verb::hover, move); break;
      case 3: asked = draft.ask(Verb::hover, move); break;
      case 4: asked = draft.ask(Verb::drop); break;
      case 5: asked = draft.ask(Verb::undo); break;
      case 6:
        asked = draft.ask(Verb::can, move) && (choices.one_in(2) || draft.ask(Verb::can, move));
        break;
      case 7:
        asked = choices.one_in(2) ? draft.ask(Verb::moves, move.shape) : draft.ask(Verb::over);
        break;
      default: asked = draft.ask(Verb::play, move);
    }
    steps -= asked ? 1 : 0;
  }
}

}  // namespace

void drags(Draft& draft) {
  Choices& choices = draft.choices;
  const int kind = choices.sweep(4);
  const Placement move = any_placement(draft, any_piece(draft));
  const Board own = move.cells(draft.rules);
  if (kind == 0) {
    // The piece clears away whole, so that there is room to drop it a second time.
    Board rows = own;
    for (int row = 0; row < rows.rows(); ++row)
      rows.set_row_bits(row, own.row_bits(row) != 0 ? ~0U : 0);
    draft.load(before_move(draft, rows, move, rows));
    draft.ask(Verb::hover, move);
    draft.ask(Verb::drop);
    draft.ask(Verb::drop);
    return;
  }
  draft.load(board_to_clear(draft, move));
  // A move that the clear makes legal, or one that the piece gets in the way of.
  const Board after = masks::after_move(draft.rules, draft.board(), move.piece, move.anchor);
  const Board freed = masks::without(draft.board(), after);
  const Board taken = masks::both(own, after);
  const bool blocks = kind == 1 || masks::is_empty(freed);
  const std::optional<Placement> held =
      blocks
          ? covering(draft, draft.board(), any_cell(choices, masks::is_empty(taken) ? own : taken))
          : covering(draft, after, any_cell(choices, freed));
  draft.ask(Verb::hover, held.value_or(move));
  if (kind == 3) draft.ask(Verb::drop);
  draft.ask(Verb::play, move);
  draft.ask(Verb::drop);
  if (choices.one_in(2) && draft.ask(Verb::undo)) draft.commit(move);
}

void tangle(Draft& draft) {
  const std::vector<Placement> moves = rival_moves(draft);
  if (draft.choices.one_in(2)) deal(draft, moves);
  jumble(draft, moves, draft.choices.between(3, 9));
  if (draft.table().hovered()) draft.ask(Verb::drop);
}

void two_games(Draft& draft) {
  const std::vector<Placement> moves = rival_moves(draft);
  const Board first = draft.board();
  for (int game = 0; game < 2; ++game) {
    if (game > 0) draft.load(draft.choices.one_in(2) ? first : any_board(draft, 0, 3));
    if (game > 0 && draft.choices.one_in(2))
      draft.ask(draft.choices.one_in(2) ? Verb::undo : Verb::drop);
    if (draft.choices.one_in(3)) deal(draft, moves);
    jumble(draft, moves, draft.choices.between(0, 2));
    draft.commit(moves.front());
    jumble(draft, moves, draft.choices.between(0, 2));
  }
}

void last_turns(Draft& draft) {
  draft.load(any_board(draft, 3, 5));
  for (int turn = 0; turn < 12; ++turn) {
    if (draft.table().tray().empty()) {
      std::vector<RawShape> pieces(tray_size);
      for (RawShape& piece : pieces) piece = any_piece(draft);
      if (draft.choices.one_in(4)) pieces.back() = pieces.front();
      if (!draft.ask(Verb::tray, std::move(pieces))) return;
    }
    draft.ask(Verb::over);
    if (draft.choices.one_in(3)) interlude(draft);
    std::vector<RawShape> tray = draft.table().tray();
    draft.choices.shuffle(tray);
    std::optional<Placement> move;
    for (auto piece = tray.begin(); piece != tray.end() && !move; ++piece)
      move = legal_placement(draft, draft.board(), *piece);
    if (!move || !draft.commit(*move)) return;
  }
}

void short_game(Draft& draft) {
  draft.load(any_board(draft, 0, 4));
  play_on(draft, draft.choices.between(4, 40), 3);
}

void long_game(Draft& draft) {
  // Past the round numbers at which a counter or a buffer gives out.
  constexpr std::array lengths{130, 270, 130, 530, 210, 1040, 130, 310};
  const int moves = lengths[draft.choices.sweep(lengths.size())];
  draft.load(draft.rules.empty_board());
  play_on(draft, moves, 6);
}

}  // namespace gridlaw::generators
