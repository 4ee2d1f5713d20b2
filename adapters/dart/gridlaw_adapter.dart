// Tells gridlaw how to drive your engine. `gridlaw check` compiles this file once, and runs it.
// Pass each call straight on: a check or a copy made here hides the faults that gridlaw looks for.
import 'gridlaw.dart';

Future<void> main() {
  late StandIn game;
  return serve(
    name: 'my-game',
    rules: '8x8', // or '10x10', '9x9-boxes', ...
    load: (cells, rules) => game = StandIn(cells), // A fresh game on these rows of 0 and 1.
    board: () => game.cells, // Any but null, false and 0 is occupied.
    // matrix(), xy(), transpose() and centre() give other notations; field() and invoke() reach
    // private members. serve() lists more to offer, such as newGame, tray and undo.
    can: (shape, row, col) => game.fits(shape, row, col),
    play: (shape, row, col) => game.move(shape, row, col),
  );
}

/// REPLACE this with an import of your own game.
class StandIn {
  StandIn(this.cells);
  final List<List<int>> cells;

  bool isFree(int row, int col) =>
      row >= 0 && row < 8 && col >= 0 && col < 8 && cells[row][col] == 0;

  bool fits(Shape shape, int row, int col) =>
      shape.isNotEmpty &&
      shape.toSet().length == shape.length &&
      shape.every((at) => isFree(row + at.$1, col + at.$2));

  bool move(Shape shape, int row, int col) {
    if (!fits(shape, row, col)) return false;
    for (final (down, across) in shape) {
      cells[row + down][col + across] = 1;
    }
    bool isDoomed((int, int) at) =>
        !cells[at.$1].contains(0) || cells.every((line) => line[at.$2] != 0);
    for (final (row, col) in offsets(cells).where(isDoomed).toList()) {
      cells[row][col] = 0;
    }
    return true;
  }
}
