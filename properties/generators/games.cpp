// Scenarios of many moves, mixed with everything else that can be asked.
#include <algorithm>
#include <array>

#include "harness/support/limits.hpp"
#include "properties/generators/scenarios.hpp"

namespace gridlaw::generators {
namespace {

/// A step or two that leave the game as it is.
void interlude(CaseBuilder& builder) {
  const std::vector<RawShape>& tray = builder.model().tray();
  const RawShape piece = tray.empty() ? any_piece(builder) : builder.choices.pick(tray);
  switch (builder.choices.below(6)) {
    case 0: builder.ask(Verb::moves, piece); break;
    case 1: builder.ask(Verb::over); break;
    case 2: builder.ask(Verb::solve); break;
    default: builder.probe(anywhere(builder, piece));
  }
}

/// A move into one of the fuller lines, as a player who means to last would make.
std::optional<Placement> sensible_move(CaseBuilder& builder, const Board& board) {
  const Board vacant = masks::without(masks::filled(builder.rules), board);
  if (masks::is_empty(vacant)) return std::nullopt;
  const auto crowding = [&](Cell cell) {
    int column = 0;
    for (int row = 0; row < board.rows(); ++row) column += board.occupied(row, cell.col) ? 1 : 0;
    return std::max(column, std::popcount(board.row_bits(cell.row)));
  };
  for (int tries = 0; tries < 8; ++tries) {
    std::array<Cell, 3> cells;
    for (Cell& cell : cells) cell = any_cell(builder.choices, vacant);
    if (auto move = covering(builder, board, std::ranges::max(cells, {}, crowding))) return move;
  }
  return std::nullopt;
}

/// The next moves are chosen first and dealt afterwards, so that the game can go on and on.
std::vector<Placement> plan_a_tray(CaseBuilder& builder) {
  std::vector<Placement> moves;
  Board board = builder.board();
  while (std::ssize(moves) < tray_size) {
    std::optional<Placement> move;
    if (!moves.empty() && builder.choices.one_in(5))
      move = legal_placement(builder, board, builder.choices.pick(moves).piece);
    if (!move) move = sensible_move(builder, board);
    if (!move) break;
    board = masks::after_move(builder.rules, board, move->piece, move->anchor);
    moves.push_back(*move);
  }
  return moves;
}

void deal(CaseBuilder& builder, std::span<const Placement> moves) {
  std::vector<RawShape> pieces(moves.size());
  std::ranges::transform(moves, pieces.begin(), &Placement::piece);
  builder.choices.shuffle(pieces);
  builder.ask(Verb::tray, std::move(pieces));
}

/// About one move in `calm` has each kind of interruption.
void play_on(CaseBuilder& builder, int moves, int calm) {
  Choices& choices = builder.choices;
  const bool deals = choices.one_in(2);
  builder.keeps_to_the_board = choices.one_in(2);
  while (builder.model().moves() < moves) {
    const std::vector<Placement> plan = plan_a_tray(builder);
    if (plan.empty()) return;
    if (deals) deal(builder, plan);
    bool held = false;
    for (std::size_t i = 0; i < plan.size(); ++i) {
      if (choices.one_in(calm)) interlude(builder);
      if (held && builder.model().hovered() == plan[i] && builder.ask(Verb::drop)) continue;
      // Picks up the next piece while this one is still to be played.
      held =
          i + 1 < plan.size() && choices.one_in(2 * calm) && builder.ask(Verb::hover, plan[i + 1]);
      if (!(held ? builder.ask(Verb::play, plan[i]) : builder.commit(plan[i]))) return;
      if (choices.one_in(calm)) builder.ask(Verb::over);
      if (choices.one_in(2 * calm) && builder.ask(Verb::undo) && !builder.commit(plan[i])) return;
      if (builder.model().in_halves() && (!builder.offers(Verb::clear) || --moves <= 0)) return;
    }
  }
}

/// A few moves that get in each other's way, the first of which clears.
std::vector<Placement> rival_moves(CaseBuilder& builder) {
  const Placement first = sweep_placements(builder);
  builder.load(board_to_clear(builder, first));
  const Board own = first.cells(builder.rules);
  const Board after = masks::after_move(builder.rules, builder.board(), first.piece, first.anchor);
  const Cell in_line =
      any_cell(builder.choices, builder.choices.pick(masks::lines_through(builder.rules, own)));
  std::vector<Placement> rivals;
  for (const std::optional<Placement>& move :
       {covering(builder, builder.board(), any_cell(builder.choices, own)),
        covering(builder, after, in_line), legal_placement(builder, builder.board(), first.piece),
        legal_placement(builder, builder.board(), any_piece(builder))}) {
    if (move) rivals.push_back(*move);
  }
  builder.choices.shuffle(rivals);
  rivals.insert(rivals.begin(), first);
  rivals.resize(std::min<std::size_t>(rivals.size(), builder.choices.between(2, tray_size)));
  return rivals;
}

void jumble(CaseBuilder& builder, const std::vector<Placement>& moves, int steps) {
  Choices& choices = builder.choices;
  for (int tries = 0; steps > 0 && tries < 30; ++tries) {
    RawMove move = choices.pick(moves);
    if (choices.one_in(6)) move = anywhere(builder, move.shape);
    const bool dragging = builder.model().hovered().has_value();
    bool asked = false;
    switch (choices.below(12)) {
      case 0:
      case 1:
      case 2: asked = dragging ? builder.ask(Verb::drop) : builder.ask(Verb::hover, move); break;
      case 3: asked = builder.ask(Verb::hover, move); break;
      case 4: asked = builder.ask(Verb::drop); break;
      case 5: asked = builder.ask(Verb::undo); break;
      case 6:
        asked = builder.ask(Verb::can, move) && (choices.one_in(2) || builder.ask(Verb::can, move));
        break;
      case 7:
        asked = choices.one_in(2) ? builder.ask(Verb::moves, move.shape) : builder.ask(Verb::over);
        break;
      default: asked = builder.ask(Verb::play, move);
    }
    steps -= asked ? 1 : 0;
  }
}

}  // namespace

void drags(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  const int kind = choices.sweep(4);
  const Placement move = any_placement(builder, any_piece(builder));
  const Board own = move.cells(builder.rules);
  if (kind == 0) {
    // The piece clears away whole, so that there is room to drop it a second time.
    Board rows = own;
    for (int row = 0; row < rows.rows(); ++row)
      rows.set_row_bits(row, own.row_bits(row) != 0 ? ~0U : 0);
    builder.load(before_move(builder, rows, move, rows));
    builder.ask(Verb::hover, move);
    builder.ask(Verb::drop);
    builder.ask(Verb::drop);
    return;
  }
  builder.load(board_to_clear(builder, move));
  // A move that the clear makes legal, or one that the piece gets in the way of.
  const Board after = masks::after_move(builder.rules, builder.board(), move.piece, move.anchor);
  const Board freed = masks::without(builder.board(), after);
  const Board taken = masks::both(own, after);
  const bool blocks = kind == 1 || masks::is_empty(freed);
  const std::optional<Placement> held =
      blocks ? covering(builder, builder.board(),
                        any_cell(choices, masks::is_empty(taken) ? own : taken))
             : covering(builder, after, any_cell(choices, freed));
  builder.ask(Verb::hover, held.value_or(move));
  if (kind == 3) builder.ask(Verb::drop);
  builder.ask(Verb::play, move);
  builder.ask(Verb::drop);
  if (choices.one_in(2) && builder.ask(Verb::undo)) builder.commit(move);
}

void tangle(CaseBuilder& builder) {
  const std::vector<Placement> moves = rival_moves(builder);
  if (builder.choices.one_in(2)) deal(builder, moves);
  jumble(builder, moves, builder.choices.between(3, 9));
  if (builder.model().hovered()) builder.ask(Verb::drop);
}

void two_games(CaseBuilder& builder) {
  const std::vector<Placement> moves = rival_moves(builder);
  const Board first = builder.board();
  for (int game = 0; game < 2; ++game) {
    if (game > 0) builder.load(builder.choices.one_in(2) ? first : any_board(builder, 0, 3));
    if (game > 0 && builder.choices.one_in(2))
      builder.ask(builder.choices.one_in(2) ? Verb::undo : Verb::drop);
    if (builder.choices.one_in(3)) deal(builder, moves);
    jumble(builder, moves, builder.choices.between(0, 2));
    builder.commit(moves.front());
    jumble(builder, moves, builder.choices.between(0, 2));
  }
}

void last_turns(CaseBuilder& builder) {
  builder.load(any_board(builder, 3, 5));
  for (int turn = 0; turn < 12; ++turn) {
    if (builder.model().tray().empty()) {
      std::vector<RawShape> pieces(tray_size);
      for (RawShape& piece : pieces) piece = any_piece(builder);
      if (builder.choices.one_in(4)) pieces.back() = pieces.front();
      if (!builder.ask(Verb::tray, std::move(pieces))) return;
    }
    builder.ask(Verb::over);
    if (builder.choices.one_in(3)) interlude(builder);
    std::vector<RawShape> tray = builder.model().tray();
    builder.choices.shuffle(tray);
    std::optional<Placement> move;
    for (auto piece = tray.begin(); piece != tray.end() && !move; ++piece)
      move = legal_placement(builder, builder.board(), *piece);
    if (!move || !builder.commit(*move)) return;
  }
}

void short_game(CaseBuilder& builder) {
  builder.load(any_board(builder, 0, 4));
  play_on(builder, builder.choices.between(4, 40), 3);
}

void long_game(CaseBuilder& builder) {
  // Past the round numbers at which a counter or a buffer gives out.
  constexpr std::array lengths{130, 270, 130, 530, 210, 1040, 130, 310};
  const int moves = lengths[builder.choices.sweep(lengths.size())];
  builder.load(builder.rules.empty_board());
  play_on(builder, moves, 6);
}

}  // namespace gridlaw::generators
