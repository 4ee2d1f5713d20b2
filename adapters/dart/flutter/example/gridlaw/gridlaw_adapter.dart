// Run `gridlaw init flutter` in a copy of this project, and put this in place of the starter.
import 'package:blocks/game.dart';
import 'package:flutter/material.dart';

import 'gridlaw.dart';

Future<void> main() {
  var game = Game();
  int piece(Shape shape) => catalogue.indexOf(pick(shape, catalogue, xy));
  return serve(
    name: 'flutter-example',
    rules: '8x8',
    scoring: 'cells + 10*lines',
    newGame: (seed, rules) => game.restart(),
    load: (cells, rules) =>
        game = Game()..cells = {for (final at in xy(offsets(cells))) at: Colors.teal},
    board: () => grid(side, side, (row, col) => game.cells[(col, row)]),
    pieces: (rules) => catalogue.map(xy),
    remaining: () => game.tray.map((piece) => xy(catalogue[piece])),
    score: () => game.score,
    can: (shape, row, col) => game.fits(piece(shape), col, row),
    play: (shape, row, col) => game.drop(piece(shape), col, row),
    over: () => game.isOver,
    reopen: () async {
      await game.save();
      await (game = Game()).restore();
    },
    invariants: {'nothing is left flashing': () => !field<bool>(game, '_isClearing')},
  );
}
