// Scenarios about whether one move is legal.
#include <algorithm>

#include <gridlaw/notation.hpp>

#include "properties/generators/scenarios.hpp"

namespace gridlaw::generators {
namespace {

/// Asks about a legal move in every way, and then makes it.
void settle(Draft& draft, const Placement& move) {
  draft.probe(move);
  if (draft.choices.one_in(4)) draft.ask(Verb::moves, move.piece);
  draft.commit(move);
}

}  // namespace

void edges(Draft& draft) {
  Choices& choices = draft.choices;
  constexpr Cell directions[] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                 {0, 1},   {1, -1}, {1, 0},  {1, 1}};
  const int index = choices.sweep(draft.catalogue.fitting().size() * std::size(directions));
  const RawShape& piece = draft.catalogue.fitting()[index / std::size(directions)];
  const Cell out = directions[index % std::size(directions)];
  const Placement contact = placed_near(draft.rules, piece,
                                        {choices.below(draft.rules.rows()) + out.row * max_side,
                                         choices.below(draft.rules.cols()) + out.col * max_side});
  // Mostly bare, so that a cell which wraps to the far side finds room there.
  draft.load(choices.one_in(3) ? masks::without(any_board(draft, 1, 3), contact.cells(draft.rules))
                               : draft.rules.empty_board());
  const auto push = [&](int rows, int cols) {
    const Cell at{contact.anchor.row + rows * out.row, contact.anchor.col + cols * out.col};
    if (at != contact.anchor) draft.probe({piece, at});
  };
  push(1, 0);
  push(0, 1);
  push(choices.between(0, 5), choices.between(1, 5));
  if (choices.one_in(2)) push(choices.between(2, 5), 0);
  settle(draft, contact);
}

void collisions(Draft& draft) {
  Choices& choices = draft.choices;
  const Placement move = sweep_placements(draft);
  const Board own = move.cells(draft.rules);
  const Cell blocked = any_cell(choices, own);
  Board board = masks::without(noise(draft, choices.one_in(3) ? choices.between(1, 5) : 0), own);
  board.set(blocked.row, blocked.col);
  draft.load(break_lines(draft, board, draft.rules.empty_board()));
  // Each cell of the piece in turn over the one that is occupied.
  for (const Cell offset : move.piece.cells()) {
    const RawMove over{move.piece, Cell{blocked.row - offset.row, blocked.col - offset.col}};
    if (masks::fit(draft.board(), over.shape, over.at) == masks::Fit::collision) draft.probe(over);
  }
  draft.commit(move);
  if (choices.one_in(2)) follow_up(draft, move);
}

void snug_fit(Draft& draft) {
  const Placement move = sweep_placements(draft);
  const Board around = noise(draft, draft.choices.between(6, 8));
  // The cells beside the piece stay occupied, holes and corners of its bounding box among them.
  Board box = draft.rules.empty_board();
  for (int row = move.piece.least().row; row <= move.piece.most().row; ++row) {
    for (int col = move.piece.least().col; col <= move.piece.most().col; ++col)
      box.set(move.anchor.row + row, move.anchor.col + col);
  }
  draft.load(before_move(draft, masks::either(around, box), move, box));
  draft.ask(Verb::moves, move.piece);
  draft.probe({move.piece, Cell{move.anchor.row + draft.choices.between(-1, 1),
                                move.anchor.col + draft.choices.between(-1, 1)}});
  draft.probe(move);
  draft.commit(move);
}

void every_anchor(Draft& draft) {
  const std::vector<RawShape>& pieces = draft.catalogue.fitting();
  const int index = draft.choices.sweep(2 * pieces.size());
  const RawShape& piece = pieces[index / 2];
  draft.load(index % 2 == 0 ? draft.rules.empty_board() : any_board(draft, 1, 2));
  // Of a large board, the part at its far corner.
  constexpr int most = 12;
  for (int row = std::max(-1, draft.rules.rows() - most); row <= draft.rules.rows(); ++row) {
    for (int col = std::max(-1, draft.rules.cols() - most); col <= draft.rules.cols(); ++col)
      draft.ask(Verb::can, {piece, Cell{row, col}});
  }
}

void lists(Draft& draft) {
  // Pieces too large for the board have a list as well, an empty one.
  const std::vector<RawShape>& pieces = draft.catalogue.pieces();
  const RawShape& piece = pieces[draft.choices.sweep(pieces.size())];
  draft.load(any_board(draft, 0, 4));
  draft.ask(Verb::moves, piece);
  draft.ask(Verb::moves, draft.choices.one_in(3) ? piece : any_piece(draft));
  const std::optional<Placement> move = legal_placement(draft, draft.board(), any_piece(draft));
  if (!move || !draft.commit(*move)) return;
  draft.ask(Verb::moves, piece);
  if (draft.ask(Verb::undo)) draft.ask(Verb::moves, piece);
}

void images(Draft& draft) {
  const Placement move = sweep_placements(draft);
  const Board board =
      draft.choices.one_in(4) ? any_board(draft, 0, 2) : board_to_clear(draft, move);
  const Rules turned(draft.rules.cols(), draft.rules.rows(), draft.rules.boxes());
  const bool transposes = draft.profile().offers(turned) && draft.choices.one_in(2);
  const auto image = transposes ? masks::transposed : masks::mirrored;
  const bool plays =
      draft.offers(Verb::play) && (!draft.offers(Verb::can) || !draft.choices.one_in(4));
  const Verb verb = plays ? Verb::play : Verb::can;
  draft.load(board);
  draft.ask(verb, move);

  const RawShape cells(occupied_cells(image(move.cells(draft.rules))));
  draft.load(transposes ? turned : draft.rules, image(board));
  if (const RawShape* piece = draft.table().catalogue().lookalike(cells)) {
    draft.ask(verb, {*piece, Cell{cells.least().row - piece->least().row,
                                  cells.least().col - piece->least().col}});
  }
}

}  // namespace gridlaw::generators
