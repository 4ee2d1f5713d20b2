// Run `gridlaw init unity` in a copy of this project, and put this in place of the starter.
using System.Linq;
using UnityEngine;
using static Gridlaw;

Board Game() => UnityPlayer.Find<Board>();
Piece PieceOf((int, int)[] shape) => Pick(shape, Game().catalogue, piece => piece.cells.ToShape());

UnityPlayer.Launch("Game");
Serve(new Adapter {
  Name = "unity-example",
  Rules = "8x8",
  Scoring = "cells + 2*cleared",
  NewGame = (seed, rules) => Game().Restart(),
  Load = (cells, rules) => {
    UnityPlayer.Launch("Game");
    Game().Filled.AddRange(Offsets(cells).ToCells());
  },
  Board = () => Grid(8, 8, (row, col) => Game().Filled.Contains(new(col, row))),
  Pieces = rules => Game().catalogue.Select(piece => piece.cells.ToShape()),
  Remaining = () => Game().Tray.Select(piece => piece.cells.ToShape()),
  Score = () => Game().Score,
  Can = (shape, row, col) => Game().Fits(PieceOf(shape), new(col, row)),
  Play = (shape, row, col) =>
    (bool)Invoke(Game(), "OnDropped", PieceOf(shape), new Vector2Int(col, row)),
  Over = () => Game().IsOver,
  Reopen = UnityPlayer.Relaunch,
  Invariants = { ["nothing is left flashing"] = () => !Field<bool>(Game(), "isClearing") },
});
