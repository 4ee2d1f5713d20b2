// Shows the library's workings to ../../tests/probe_test.py, whose scripts say what it must do.
import 'dart:async';
import 'dart:io';
import 'dart:math';

import '../gridlaw.dart';

Future<void> main(List<String> arguments) => switch (arguments.firstOrNull) {
  'dealt' => Probe().deal(arguments),
  'timers' => serveTimers(),
  _ => Probe().load(needsTray: arguments.contains('needs-tray')),
};

class Probe {
  List<List<int>>? _cells;
  var tray = <Shape?>[];
  int? score;
  var games = 0;

  List<List<int>> get cells => _cells ?? (throw StateError('the board is gone'));

  Future<void> load({required bool needsTray}) => serve(
    name: ' the\tprobe\n',
    rules: '2x3, 9x9-boxes',
    validates: false,
    overAfterPlay: true,
    needsTray: needsTray,
    scoring: '1010',
    acceptsRaggedBoards: true,
    load: (rows, rules) => rules.boxes ? throw StateError('no boxes') : (_cells = rows).isNotEmpty,
    board: () => field(this, 'cells'),
    pieces: (rules) => [
      offsets(grid(2, 3, (row, col) => col > row)),
      [(rules.rows, rules.boxes ? -rules.cols : rules.cols)],
    ],
    can: (shape, row, col) => invoke<bool>(this, '_can', [shape, row, col]),
    play: (shape, row, col) {
      setField(this, '_cells', matrix(shape));
      return Played(accepted: true, lines: row, points: col);
    },
    place: (shape, row, col) =>
        Played(lines: centre(shape, row, col).$1, points: centre(shape, row, col).$2),
    clear: () {},
    moves: xy,
    hover: (shape, row, col) => (row == 0, row == 0 ? transpose(cells) : null),
    drop: () async => false,
    tray: (shapes) => tray = [...shapes],
    remaining: () => tray,
    over: () => false,
    solve: () => true,
    undo: () => tray.remove(pick<Shape>(tray.first!, tray, (shape) => shape)),
    perft: (shapes) => shapes.length << 40,
  );

  // ignore: unused_element, since invoke() calls it.
  bool _can(Shape shape, int row, int col) {
    switch (row) {
      case 2:
        cells[0][0] = 7;
        throw StateError('50% + é\n=');
      case 3:
        skip();
      case 4:
        stdout.write('chatter');
      case 5:
        _cells = null;
      case 6:
        return flatIndex(shape[0].$1, shape[0].$2, 9) == col;
      case 7:
        _cells = matrix(shape, col);
    }
    return row != 1;
  }

  Future<void> deal(List<String> arguments) => serve(
    name: 'dealer',
    rules: '2x3',
    traySize: 2,
    refill: 'each-move',
    deals: 'one-fits',
    rotation: true,
    misses: 1,
    scoring: 'cells + 10*lines',
    seeded: !arguments.contains('unseeded'),
    newGame: (seed, rules) {
      if (rules.boxes) throw StateError('no boxes');
      _cells = grid(rules.rows, rules.cols, (_, _) => 0);
      tray = [
        [(0, 0)],
        null,
        [(seed, ++games)],
      ];
      score = 0;
    },
    board: () => cells,
    ice: (row, col) => col == 2,
    remaining: () => tray,
    score: () => score ?? (throw StateError('the score is gone')),
    play: (shape, row, col) {
      if (row == 0) {
        cells[row][col] = 1;
        tray[tray.indexWhere((slot) => slot != null)] = null;
      }
      final source = arguments.contains('by-game') ? Random() : chance;
      score = [score! + 10, score, source.nextInt(1000000000), col, -1, null][row];
      return row == 4 ? throw StateError('dropped') : row != 1;
    },
    reopen: () => score = score! + 1,
    hint: () => tray.nonNulls.isEmpty ? null : (tray.nonNulls.first, 1, 2),
    actions: {
      'bomb': (_) => _cells = grid(2, 3, (_, _) => 0),
      'lucky dip': (random) => score = random.nextInt(1000000000),
    },
    invariants: {'never negative': () => score! < -1 ? throw StateError('far below') : score! >= 0},
  );
}

/// A move's column is a number of seconds, and its row says what waits for them to add a point.
Future<void> serveTimers() {
  var score = 0;
  return serve(
    name: 'timers',
    rules: '1x1',
    newGame: (_, _) {},
    board: () => [],
    remaining: () => [],
    score: () => score,
    play: (shape, row, col) async {
      final delay = Duration(seconds: col);
      switch (row) {
        case 0:
          Timer(delay, () => score++);
        case 1:
          await Future.delayed(delay, () => score++);
        case 2:
          Timer.periodic(delay, (_) => score++);
        case 3:
          Timer(delay, () => score++).cancel();
        case 4:
          Timer(delay, () => throw StateError('late'));
      }
      return true;
    },
  );
}
