// Connects a block-puzzle engine written in Dart to gridlaw, by protocol 1. Dart 3, MIT licence.
// It converts notation and nothing else: copying or validating here would hide the engine's faults.
import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:math';
import 'dart:mirrors';

/// The (row, column) offsets that a move adds to its anchor.
typedef Shape = List<(int, int)>;
typedef Pairs = Iterable<(int, int)>;

/// Rows of cells. Any but null, false and 0 is occupied.
typedef Cells = Iterable<Iterable<Object?>>;
typedef Rules = ({int rows, int cols, bool boxes});
typedef Move<T> = FutureOr<T> Function(Shape shape, int row, int col);

/// What a move did, as far as the engine says. True, false or nothing will do for one.
class Played {
  const Played({this.accepted, this.lines, this.points});
  final bool? accepted;
  final int? lines, points;
}

/// Answers gridlaw on standard input and output, then ends the process.
///
/// Supply [board], and [load] with [can] or [play], or [newGame] with [play] and [remaining], or
/// both. Then add whichever others the engine has. Make the game within [load] or [newGame], so
/// that its timers are on the virtual clock.
Future<Never> serve({
  required String name,
  required String rules, // Such as '8x8', '9x9-boxes', '8x8,10x10' or 'any'.
  required Cells Function() board, // The engine's own, as it is now.
  dynamic Function(List<List<int>> cells, Rules rules)? load, // False refuses the board.
  Iterable<Pairs> Function(Rules rules)? pieces, // The only shapes that it takes.
  Move<bool>? can,
  Move<dynamic>? play, // Places and clears.
  Move<dynamic>? place,
  dynamic Function()? clear,
  FutureOr<Pairs> Function(Shape shape)? moves, // Every legal anchor.
  Move<(bool accepted, Cells? shows)>? hover,
  dynamic Function()? drop, // Plays the move last hovered.
  FutureOr<void> Function(List<Shape> shapes)? tray, // Deals these pieces.
  Iterable<Pairs?> Function()? remaining, // The engine's own tray. A spent slot may be null.
  FutureOr<bool> Function()? over,
  FutureOr<bool> Function()? solve,
  FutureOr<bool> Function()? undo,
  FutureOr<int> Function(List<Shape> shapes)? perft,
  FutureOr<void> Function(int seed, Rules rules)? newGame, // As the New Game button does.
  int Function()? score,
  FutureOr<void> Function()? reopen, // Saves, and restores into a fresh instance.
  FutureOr<(Pairs shape, int row, int col)?> Function()? hint,
  bool Function(int row, int col)? ice, // Whether a clear may leave this occupied cell.
  Map<String, FutureOr<void> Function(Random random)> actions = const {},
  Map<String, bool Function()> invariants = const {},
  bool validates = true, // False if play trusts its caller to have asked can.
  bool overAfterPlay = false,
  bool needsTray = false,
  bool acceptsRaggedBoards = false,
  bool seeded = true, // False if the game draws from a source that no seed reaches.
  bool hurry = true, // Whether to move while the game's timers are pending.
  bool rotation = false,
  int? traySize,
  int? misses,
  String? refill,
  String? deals,
  String? scoring,
  Duration wait = const Duration(seconds: 2), // The virtual time that passes after each move.
}) async {
  final verbs = <String, Future<String> Function(List<String> words)>{
    if (load != null)
      'load': (w) async => await load(_readBoard(w[1]), _readRules(w[0])) == false ? 'no' : 'ok',
    if (pieces != null) 'pieces': (w) async => 'ok pieces=${_shapes(pieces(_readRules(w[0])))}',
    if (can != null) 'can': (w) => _verdict(_move(can, w)),
    if (play != null) 'play': (w) => _verdict(_move(play, w)),
    if (place != null) 'place': (w) => _verdict(_move(place, w)),
    if (clear != null) 'clear': (_) => _verdict(clear()),
    if (moves != null) 'moves': (w) async => 'ok anchors=${_pairs(await moves(_readShape(w[0])))}',
    if (hover != null) 'hover': (w) => _verdict(_move(hover, w)),
    if (drop != null) 'drop': (_) => _verdict(drop()),
    if (tray != null) 'tray': (w) => _ok(tray([...w.map(_readShape)])),
    if (over != null) 'over': (_) => _verdict(over()),
    if (solve != null) 'solve': (_) => _verdict(solve()),
    if (undo != null) 'undo': (_) => _verdict(undo()),
    if (perft != null) 'perft': (w) async => 'ok nodes=${await perft([...w.map(_readShape)])}',
    if (newGame != null) 'new': (w) => _ok(newGame(int.parse(w[1]), _readRules(w[0]))),
    if (reopen != null) 'reopen': (_) => _ok(reopen()),
    if (hint != null) 'hint': (_) async => _verdict(await hint() ?? false),
    if (actions.isNotEmpty)
      'act': (w) => _ok(actions[Uri.decodeComponent(w[0])]!(Random(int.parse(w[1])))),
    if (newGame != null && hurry) 'hurry': (w) => _verdict(_move(play!, w)),
  };
  final hello = _fields({
    'protocol': 1,
    'name': name.trim().replaceAll(RegExp(r'\s+'), '-'),
    'rules': rules.replaceAll(' ', ''),
    'verbs': verbs.keys.where((verb) => verb != 'load').join(','),
    if (!validates) 'validates': 'no',
    if (overAfterPlay) 'over': 'after-play',
    if (needsTray) 'needs-tray': 'yes',
    if (acceptsRaggedBoards) 'accepts': 'ragged-boards',
    if (load == null) 'loads': 'no',
    if (!seeded) 'seeded': 'no',
    if (rotation) 'rotation': 'yes',
    'tray-size': traySize,
    'refill': refill,
    'deals': deals,
    'misses': misses,
    if (scoring != null) 'scoring': _encode(scoring),
    if (actions.isNotEmpty) 'actions': actions.keys.map(_encode).join(','),
  });

  final clock = _Clock(wait);
  String? begun; // How the game began: 'load' or 'new'.
  var (isRefused, hasTray, seed, turn, lastSeen) = (false, false, 0, 0, '');

  String readBack() {
    final isDealt = begun == 'new';
    if (isRefused) return isDealt ? ' tray=- board=-' : ' board=-';
    _doing = 'remaining';
    final slots = isDealt || hasTray ? remaining?.call() : null;
    final held = slots == null ? null : _shapes(slots.nonNulls.where((slot) => slot.isNotEmpty));
    _doing = 'score';
    final total = isDealt ? score?.call() : null;
    _doing = 'board';
    final cells = _board(board(), isDealt ? ice : null);
    return _fields({'tray': isDealt && held == '' ? '-' : held, 'score': total, 'board': cells});
  }

  Future<String> answer(String verb, List<String> words) async {
    _doing = verb;
    if (verb == 'hello') return 'ok$hello';
    final call = verbs[verb] ?? _giveUp('it has no such function');
    final begins = verb == 'load' || verb == 'new';
    if (begins) (seed, turn, lastSeen) = (verb == 'new' ? int.parse(words[1]) : 0, 0, '');
    // Seeded afresh each time, so that the sparks of a refused move do not change the next deal.
    chance = Random(seed << 32 | turn);
    final reply = await clock.run(verb, () => call(words));
    if (begins) (begun, isRefused, hasTray) = (verb, reply != 'ok', false);
    if (verb == 'tray') hasTray = reply == 'ok';
    if (begun == null) return reply;
    final seen = readBack();
    if (seen != lastSeen) (turn, lastSeen) = (turn + 1, seen);
    // A loaded position need not be one that the game could reach, so dealt games are preferred.
    final isReachable = newGame == null || begun == 'new';
    final isAtRest = !isRefused && verb != 'hurry' && !reply.startsWith('threw');
    return reply + (isReachable && isAtRest ? _broken(invariants) : '') + seen;
  }

  await for (final line in stdin.transform(latin1.decoder).transform(const LineSplitter())) {
    if ((_request = line).trim().split(' ') case [final id, final verb, ...final words]) {
      try {
        stdout.write('@gridlaw $id ${await answer(verb, words)}\n');
      } catch (error, stack) {
        _giveUp('$error\n$stack');
      }
      await stdout.flush();
    }
  }
  exit(0);
}

/// The source that gridlaw seeds for each request. A Flutter game's `Random()` draws from it.
Random chance = Random(0);

/// Ends a request that the engine has no way to express. gridlaw counts it and moves on.
Never skip() => throw _Skipped();

/// Builds rows of cells, for an engine that keeps its board in some other form.
List<List<T>> grid<T>(int rows, int cols, T Function(int row, int col) cellAt) =>
    List.generate(rows, (row) => List.generate(cols, (col) => cellAt(row, col)));

/// A shape as rows of 0 and 1, padded to any [side] given. Skips one that no matrix can express.
List<List<int>> matrix(Shape shape, [int? side]) {
  bool isDrawable(int n) => n >= 0 && n < (side ?? _largestMatrix);
  if (shape.isEmpty || shape.toSet().length < shape.length) skip();
  if (!shape.every((at) => isDrawable(at.$1) && isDrawable(at.$2))) skip();
  int height(Shape cells) => side ?? cells.map((at) => at.$1).reduce(max) + 1;
  return grid(height(shape), height(xy(shape)), (row, col) => shape.contains((row, col)) ? 1 : 0);
}

/// The occupied cells, row by row.
Shape offsets(Cells cells) => [
  for (final (row, line) in cells.indexed)
    for (final (col, cell) in line.indexed)
      if (_isOccupied(cell)) (row, col),
];

/// Turns (row, column) pairs into (x, y) pairs, and back.
Shape xy(Pairs pairs) => [for (final (row, col) in pairs) (col, row)];

/// Turns `cells[row][column]` into `cells[x][y]`, and back. Uneven lines stay uneven.
List<List<T>> transpose<T>(List<List<T>> cells) => [
  for (var i = 0; cells.any((line) => i < line.length); i++)
    [for (final line in cells.where((line) => i < line.length)) line[i]],
];

/// The cell under the middle of an anchored shape; the later of two middles.
(int, int) centre(Shape shape, int row, int col) {
  int middle(Iterable<int> along) => (along.reduce(min) + along.reduce(max) + 1) >> 1;
  if (shape.isEmpty) skip();
  return (row + middle(shape.map((at) => at.$1)), col + middle(shape.map((at) => at.$2)));
}

/// A cell of a square board as one number, counted row by row. Skips a cell that has none.
int flatIndex(int row, int col, int side) =>
    min(row, col) >= 0 && max(row, col) < side ? row * side + col : skip();

/// The first of the engine's own pieces that has this shape. Skips if none has.
T pick<T extends Object>(Shape shape, Iterable<T?> pieces, Pairs Function(T piece) shapeOf) =>
    pieces.nonNulls.firstWhere((piece) => _pairs(shapeOf(piece)) == _pairs(shape), orElse: skip);

/// Reads a field or a getter, however private.
T field<T>(Object owner, String name) =>
    reflect(owner).getField(_symbol(owner, name)).reflectee as T;

void setField(Object owner, String name, Object? value) =>
    reflect(owner).setField(_symbol(owner, name), value);

/// Calls a method, however private.
T invoke<T>(Object owner, String name, [List<Object?> arguments = const []]) =>
    reflect(owner).invoke(_symbol(owner, name), arguments).reflectee as T;

const _largestMatrix = 64;
var _doing = 'serve', _request = 'none yet';

class _Skipped extends Error {}

Never _giveUp(String cause) {
  stderr.writeln('gridlaw: the adapter failed in $_doing(): $cause\nThe request was: $_request');
  exit(3);
}

Symbol _symbol(Object owner, String name) {
  final members = reflect(owner).type.instanceMembers.keys;
  return members.where((it) => MirrorSystem.getName(it) == name).firstOrNull ??
      _giveUp('${owner.runtimeType} has no $name');
}

/// Runs the game's timers in virtual time, and hears of the errors that nothing awaits.
class _Clock {
  _Clock(this.wait);
  static const questions = {'pieces', 'can', 'moves', 'over', 'solve', 'perft', 'hint'};

  /// A timer that fires once is waited for longer than one that repeats.
  static const waitsForATimeout = 5;
  final Duration wait;
  final timers = <_Timer>[];
  final errors = <String>[];
  var now = Duration.zero;
  var games = 0;

  late final zone = Zone.current.fork(
    specification: ZoneSpecification(
      createTimer: (self, parent, zone, delay, call) =>
          _Timer(this, delay, (_) => zone.runGuarded(call)),
      createPeriodicTimer: (self, parent, zone, period, call) =>
          _Timer(this, period, zone.bindUnaryCallbackGuarded(call), repeats: true),
      handleUncaughtError: (self, parent, zone, error, stack) =>
          errors.add(error is _Skipped ? 'skip' : 'threw${_error(error, stack)}'),
    ),
  );

  /// The reply to a request, once the time that it is due has passed.
  Future<String> run(String verb, Future<String> Function() call) async {
    if (verb case 'load' || 'new') beginGame();
    String? reply;
    zone.runGuarded(() async => reply = await call());
    await letFuturesSettle();
    if (verb != 'hurry') {
      while (reply == null && errors.isEmpty) {
        if (!await step(null)) await letFuturesSettle();
      }
      final (least, most) = (now + wait, now + wait * waitsForATimeout);
      bool isAwaited(_Timer timer) => !timer.repeats && timer.due <= most;
      while (!questions.contains(verb) && await step(timers.any(isAwaited) ? most : least)) {}
    }
    final result = errors.firstOrNull ?? reply ?? 'ok';
    errors.clear();
    return result;
  }

  /// Abandoned games would tick on for ever, so only the latest to use a period keeps its timers.
  void beginGame() {
    final latest = {for (final timer in timers.where((it) => it.repeats)) timer.delay: timer.game};
    timers.removeWhere((timer) => timer.repeats && timer.game < latest[timer.delay]!);
    games++;
  }

  /// Fires the next timer, unless there is none by the [end].
  Future<bool> step(Duration? end) async {
    if (timers.isEmpty) return false;
    final next = timers.reduce((first, other) => other.due < first.due ? other : first);
    if (end != null && next.due > end) return false;
    now = next.due;
    next.tick++;
    next.repeats ? next.due += next.delay : next.cancel();
    next.call(next);
    await letFuturesSettle();
    return true;
  }

  Future<void> letFuturesSettle() => Future.delayed(Duration.zero);
}

class _Timer implements Timer {
  _Timer(this.clock, Duration wanted, this.call, {this.repeats = false})
    : delay = Duration(milliseconds: max(1, wanted.inMilliseconds)),
      game = clock.games {
    due = clock.now + delay;
    clock.timers.add(this);
  }
  final _Clock clock;
  final Duration delay; // Never zero, so that time moves on.
  final void Function(Timer) call;
  final bool repeats;
  final int game;
  late Duration due;

  @override
  int tick = 0;
  @override
  bool get isActive => clock.timers.contains(this);
  @override
  void cancel() => clock.timers.remove(this);
}

FutureOr<T> _move<T>(Move<T> move, List<String> words) =>
    move(_readShape(words[0]), int.parse(words[1]), int.parse(words[2]));

Future<String> _ok(FutureOr<void> done) => Future<void>.value(done).then((_) => 'ok');

List<String> _parts(String text, String separator) => text == '-' ? [] : text.split(separator);

Shape _readShape(String text) => [
  for (final [row, col] in _parts(text, ';').map((pair) => pair.split(',')))
    (int.parse(row), int.parse(col)),
];

List<List<int>> _readBoard(String text) => [
  for (final row in _parts(text, '/')) [for (final mark in row.split('')) mark == '#' ? 1 : 0],
];

Rules _readRules(String text) {
  final [rows, cols] = text.split('-').first.split('x');
  return (rows: int.parse(rows), cols: int.parse(cols), boxes: text.endsWith('-boxes'));
}

bool _isOccupied(Object? cell) => cell != null && cell != false && cell != 0;
String _encode(String text) => Uri.encodeComponent(text);
String _orDash(String text) => text.isEmpty ? '-' : text;
String _pairs(Pairs pairs) => _orDash(pairs.map((at) => '${at.$1},${at.$2}').join(';'));
String _shapes(Iterable<Pairs> shapes) => shapes.map(_pairs).join('|');

String _fields(Map<String, Object?> fields) =>
    fields.entries.map((it) => it.value == null ? '' : ' ${it.key}=${it.value}').join();

String _board(Cells cells, [bool Function(int row, int col)? ice]) {
  String mark(int row, int col) => ice?.call(row, col) ?? false ? '*' : '#';
  final rows = [
    for (final (row, line) in cells.indexed)
      [for (final (col, cell) in line.indexed) _isOccupied(cell) ? mark(row, col) : '.'].join(),
  ];
  return _orDash(rows.join('/'));
}

Future<String> _verdict(FutureOr<Object?> result) async => switch (await result) {
  null => 'ok',
  true => 'yes',
  false => 'no',
  Played(:final accepted, :final lines, :final points) =>
    await _verdict(accepted) + _fields({'lines': lines, 'points': points}),
  (final bool accepted, final Cells? shows) =>
    await _verdict(accepted) + _fields({if (shows != null) 'shows': _board(shows)}),
  (final Pairs shape, final int row, final int col) => 'yes shape=${_pairs(shape)} at=$row,$col',
  final other => _giveUp('expected true, false, nothing or a Played, but got $other'),
};

String _broken(Map<String, bool Function()> invariants) {
  for (final MapEntry(key: name, value: holds) in invariants.entries) {
    try {
      if (!holds()) return ' broken=${_encode(name)}';
    } catch (error, stack) {
      return ' broken=${_encode(name)}${_error(error, stack)}';
    }
  }
  return '';
}

String _error(Object error, StackTrace stack) {
  final frames = RegExp(r'\(((?:file|package):.+?):(\d+)(:\d+)?\)').allMatches('$stack');
  final notOwn = RegExp(r'/gridlaw\.dart$|/stand-ins/');
  final own = frames.where((frame) => !notOwn.hasMatch(frame[1]!)).firstOrNull;
  final file = Uri.decodeFull(own?[1]?.replaceFirst('${Directory.current.uri}', '') ?? '');
  return _fields({
    'error': _encode(String.fromCharCodes('$error'.runes.take(500))),
    if (own != null) 'where': _encode('${file.replaceFirst('file://', '')}:${own[2]}'),
  });
}
