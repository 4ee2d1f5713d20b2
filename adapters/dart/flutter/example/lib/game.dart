import 'dart:math';

import 'package:flutter/material.dart';
import 'package:shared_preferences/shared_preferences.dart';

const side = 8;

/// Each piece is a list of (x, y) cells.
const catalogue = [
  [(0, 0)],
  [(0, 0), (1, 0), (2, 0)],
  [(0, 0), (0, 1), (0, 2), (0, 3)],
  [(0, 0), (1, 0), (1, 1)],
  [(0, 0), (1, 0), (0, 1), (1, 1)],
];

/// A game whose full lines flash before they go, and which takes no move meanwhile.
class Game extends ChangeNotifier {
  final _random = Random();
  var _isClearing = false;
  var _round = 0;

  var cells = <(int, int), Color>{};
  var tray = <int>[];
  var score = 0;

  bool get isOver => !tray.any((piece) => _all.any((at) => fits(piece, at.$1, at.$2)));
  Iterable<(int, int)> get _all => Iterable.generate(side * side, (i) => (i % side, i ~/ side));

  void restart() {
    _round++;
    _isClearing = false;
    cells = {};
    score = 0;
    _deal();
    notifyListeners();
  }

  bool fits(int piece, int x, int y) => _cover(
    piece,
    x,
    y,
  ).every((at) => min(at.$1, at.$2) >= 0 && max(at.$1, at.$2) < side && !cells.containsKey(at));

  Future<bool> drop(int piece, int x, int y) async {
    if (_isClearing || !fits(piece, x, y)) return false;
    cells.addAll({for (final at in _cover(piece, x, y)) at: Colors.teal});
    tray.remove(piece);
    if (tray.isEmpty) _deal();
    final lines = _fullLines();
    score += catalogue[piece].length + 10 * lines.length;
    notifyListeners();
    if (lines.isNotEmpty) await _clear(lines);
    return true;
  }

  Future<void> save() async {
    final saves = await SharedPreferences.getInstance();
    await saves.setString('cells', _all.map((at) => cells.containsKey(at) ? '#' : '.').join());
    await saves.setStringList('tray', [for (final piece in tray) '$piece']);
    await saves.setInt('score', score);
  }

  Future<void> restore() async {
    final saves = await SharedPreferences.getInstance();
    cells = {
      for (final (i, at) in _all.indexed)
        if (saves.getString('cells')![i] == '#') at: Colors.teal,
    };
    tray = [...saves.getStringList('tray')!.map(int.parse)];
    score = saves.getInt('score')!;
    notifyListeners();
  }

  Iterable<(int, int)> _cover(int piece, int x, int y) =>
      catalogue[piece].map((cell) => (x + cell.$1, y + cell.$2));

  List<Iterable<(int, int)>> _fullLines() => [
    for (var i = 0; i < side; i++) ...[
      Iterable.generate(side, (j) => (i, j)),
      Iterable.generate(side, (j) => (j, i)),
    ],
  ]..retainWhere((line) => line.every(cells.containsKey));

  Future<void> _clear(List<Iterable<(int, int)>> lines) async {
    final round = _round;
    _isClearing = true;
    await Future<void>.delayed(const Duration(milliseconds: 300));
    if (round != _round) return;
    lines.expand((line) => line).forEach(cells.remove);
    _isClearing = false;
    notifyListeners();
  }

  void _deal() => tray = List.generate(3, (_) => _random.nextInt(catalogue.length));
}
