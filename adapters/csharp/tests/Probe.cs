// Shows the library's workings to ../../tests/probe_test.py, whose scripts say what it must do.
using System;
using System.Collections.Generic;
using System.Linq;
using static Gridlaw;

sealed class Probe {
  bool[][] cells;
  List<(int Row, int Col)[]> tray;
  long? score;
  int games;

  static void Main(string[] args) {
    var probe = new Probe();
    Adapter adapter = args.Contains("dealt") ? probe.Dealer() : probe.Loader();
    adapter.NeedsTray = args.Contains("needs-tray");
    adapter.Seeded = !args.Contains("unseeded");
    adapter.SeededByGame = args.Contains("by-game");
    Serve(adapter);
  }

  Adapter Loader() => new() {
    Name = " the\tprobe\n",
    Rules = "2x3, 9x9-boxes",
    Validates = false,
    OverAfterPlay = true,
    Scoring = "1010",
    AcceptsRaggedBoards = true,
    Load = (rows, rules) => cells = rules.Boxes ? throw new ArgumentException("no boxes")
      : rows.Length == 0 ? throw Refuse() : rows,
    Board = () => cells ?? throw new InvalidOperationException("the board is gone"),
    Pieces = rules => new[] {
      Offsets(Grid(2, 3, (row, col) => col > row)),
      new[] { (rules.Rows, rules.Boxes ? -rules.Cols : rules.Cols) },
    },
    Can = (shape, row, col) => (bool)Invoke(this, nameof(Can), shape, row, col),
    Play = (shape, row, col) => {
      SetField(this, nameof(cells), Grid(Matrix(shape)));
      return new Played { Accepted = true, Lines = row, Points = col };
    },
    Place = (shape, row, col) =>
      new Played { Lines = Centre(shape, row, col).Row, Points = Centre(shape, row, col).Col },
    Clear = () => null,
    Moves = shape => Xy(shape),
    Hover = (shape, row, col) => (row == 0, row == 0 ? Transpose(cells) : null),
    Drop = () => false,
    Tray = shapes => tray = shapes.ToList(),
    Remaining = () => Field<List<(int, int)[]>>(this, nameof(tray)),
    Over = () => false,
    Solve = () => true,
    Undo = () => tray.Remove(Pick(tray[0], tray, shape => shape)),
    Perft = shapes => (long)shapes.Length << 40,
  };

  bool Can((int Row, int Col)[] shape, int row, int col) {
    switch (row) {
      case 2:
        cells[0][0] = true;
        throw new InvalidOperationException("50% + é\n=");
      case 3: throw Skip();
      case 4: Console.Write("chatter"); break;
      case 5: cells = null; break;
      case 6: return FlatIndex(shape[0].Row, shape[0].Col, 9) == col;
      case 7: cells = Grid(Matrix(shape, col)); break;
    }
    return row != 1;
  }

  Adapter Dealer() => new() {
    Name = "dealer",
    Rules = "2x3",
    TraySize = 2,
    Refill = "each-move",
    Deals = "one-fits",
    Rotation = true,
    Misses = 1,
    Scoring = "cells + 10*lines",
    NewGame = (seed, rules) => {
      if (rules.Boxes) throw new ArgumentException("no boxes");
      (cells, score) = (Grid(rules.Rows, rules.Cols, (_, _) => false), 0);
      tray = new() { new[] { (0, 0) }, null, new[] { (seed, ++games) } };
    },
    Board = () => cells,
    Ice = (row, col) => col == 2,
    Remaining = () => tray,
    Score = () => score ?? throw new InvalidOperationException("the score is gone"),
    Play = (shape, row, col) => PlayDealt(row, col),
    Reopen = () => score++,
    Hint = () => tray.Find(slot => slot is not null) is { } first ? (first, 1, 2) : null,
    Actions = {
      ["bomb"] = _ => cells = Grid(2, 3, (_, _) => false),
      ["lucky dip"] = random => score = Draw(random),
    },
    Invariants = {
      ["never negative"] = () =>
        score < -1 ? throw new InvalidOperationException("far below") : score >= 0,
    },
  };

  bool PlayDealt(int row, int col) {
    if (row == 0) {
      cells[row][col] = true;
      tray[tray.FindIndex(slot => slot is not null)] = null;
    }
    score = new[] { score + 10, score, Draw(Chance), col, -1, null }[row];
    return row == 4 ? throw new InvalidOperationException("dropped") : row != 1;
  }

  static int Draw(Random random) => random.Next(1_000_000_000);
}
