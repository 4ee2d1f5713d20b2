// Scenarios about whether one move is legal.
#include <algorithm>

#include <gridlaw/notation.hpp>

#include "properties/generators/scenarios.hpp"

namespace gridlaw::generators {
namespace {

/// Asks about a legal move in every way, and then makes it.
void settle(CaseBuilder& builder, const Placement& move) {
  builder.probe(move);
  if (builder.choices.one_in(4)) builder.ask(Verb::moves, move.piece);
  builder.commit(move);
}

}  // namespace

void edges(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  constexpr Cell directions[] = {{-1, -1}, {-1, 0}, {-1, 1}, {0, -1},
                                 {0, 1},   {1, -1}, {1, 0},  {1, 1}};
  const int index = choices.sweep(builder.pieces().size() * std::size(directions));
  const RawShape& piece = builder.pieces()[index / std::size(directions)];
  const Cell out = directions[index % std::size(directions)];
  const Placement contact = placed_near(builder.rules, piece,
                                        {choices.below(builder.rules.rows()) + out.row * max_side,
                                         choices.below(builder.rules.cols()) + out.col * max_side});
  // Mostly bare, so that a cell which wraps to the far side finds room there.
  builder.load(choices.one_in(3)
                   ? masks::without(any_board(builder, 1, 3), contact.cells(builder.rules))
                   : builder.rules.empty_board());
  const auto push = [&](int rows, int cols) {
    const Cell at{contact.anchor.row + rows * out.row, contact.anchor.col + cols * out.col};
    if (at != contact.anchor) builder.probe({piece, at});
  };
  push(1, 0);
  push(0, 1);
  const Cell far{choices.between(0, 5), choices.between(1, 5)};
  push(far.row, far.col);
  if (choices.one_in(2)) push(choices.between(2, 5), 0);
  settle(builder, contact);
}

void collisions(CaseBuilder& builder) {
  Choices& choices = builder.choices;
  const Placement move = sweep_placements(builder);
  const Board own = move.cells(builder.rules);
  const Cell blocked = any_cell(choices, own);
  Board board = masks::without(noise(builder, choices.one_in(3) ? choices.between(1, 5) : 0), own);
  board.set(blocked.row, blocked.col);
  builder.load(break_lines(builder, board, builder.rules.empty_board()));
  // Each cell of the piece in turn over the one that is occupied.
  for (const Cell offset : move.piece.cells()) {
    const RawMove over{move.piece, Cell{blocked.row - offset.row, blocked.col - offset.col}};
    if (masks::fit(builder.board(), over.shape, over.at) == masks::Fit::collision)
      builder.probe(over);
  }
  builder.commit(move);
  if (choices.one_in(2)) follow_up(builder, move);
}

void snug_fit(CaseBuilder& builder) {
  const Placement move = sweep_placements(builder);
  const Board around = noise(builder, builder.choices.between(6, 8));
  // The cells beside the piece stay occupied, holes and corners of its bounding box among them.
  Board box = builder.rules.empty_board();
  for (int row = move.piece.least().row; row <= move.piece.most().row; ++row) {
    for (int col = move.piece.least().col; col <= move.piece.most().col; ++col)
      box.set(move.anchor.row + row, move.anchor.col + col);
  }
  builder.load(before_move(builder, masks::either(around, box), move, box));
  builder.ask(Verb::moves, move.piece);
  builder.probe({move.piece, Cell{move.anchor.row + builder.choices.between(-1, 1),
                                  move.anchor.col + builder.choices.between(-1, 1)}});
  builder.probe(move);
  builder.commit(move);
}

void every_anchor(CaseBuilder& builder) {
  const std::vector<RawShape>& pieces = builder.pieces();
  const int index = builder.choices.sweep(2 * pieces.size());
  const RawShape& piece = pieces[index / 2];
  builder.load(index % 2 == 0 ? builder.rules.empty_board() : any_board(builder, 1, 2));
  // Of a large board, the part at its far corner.
  constexpr int most = 12;
  for (int row = std::max(-1, builder.rules.rows() - most); row <= builder.rules.rows(); ++row) {
    for (int col = std::max(-1, builder.rules.cols() - most); col <= builder.rules.cols(); ++col)
      builder.ask(Verb::can, {piece, Cell{row, col}});
  }
}

void lists(CaseBuilder& builder) {
  // Pieces too large for the board have a list as well, an empty one.
  const std::vector<RawShape>& pieces = builder.catalogue.pieces();
  const RawShape& piece = pieces[builder.choices.sweep(pieces.size())];
  builder.load(any_board(builder, 0, 4));
  builder.ask(Verb::moves, piece);
  builder.ask(Verb::moves, builder.choices.one_in(3) ? piece : any_piece(builder));
  const std::optional<Placement> move =
      legal_placement(builder, builder.board(), any_piece(builder));
  if (!move || !builder.commit(*move)) return;
  builder.ask(Verb::moves, piece);
  if (builder.ask(Verb::undo)) builder.ask(Verb::moves, piece);
}

void images(CaseBuilder& builder) {
  const Placement move = sweep_placements(builder);
  const Board board =
      builder.choices.one_in(4) ? any_board(builder, 0, 2) : board_to_clear(builder, move);
  const Rules turned(builder.rules.cols(), builder.rules.rows(), builder.rules.boxes());
  const bool transposes = builder.profile().offers(turned) && builder.choices.one_in(2);
  const auto image = transposes ? masks::transposed : masks::mirrored;
  const bool plays =
      builder.offers(Verb::play) && (!builder.offers(Verb::can) || !builder.choices.one_in(4));
  const Verb verb = plays ? Verb::play : Verb::can;
  builder.load(board);
  builder.ask(verb, move);

  const RawShape cells(occupied_cells(image(move.cells(builder.rules))));
  builder.load(transposes ? turned : builder.rules, image(board));
  if (const RawShape* piece = builder.model().catalogue().lookalike(cells)) {
    builder.ask(verb, {*piece, Cell{cells.least().row - piece->least().row,
                                    cells.least().col - piece->least().col}});
  }
}

}  // namespace gridlaw::generators
