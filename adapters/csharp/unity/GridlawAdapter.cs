// Tells gridlaw how to drive your Unity game. Your scripts compile unchanged, against stand-ins/.
// Pass each call straight on: a check or a copy made here hides the faults that gridlaw looks for.
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using static Gridlaw;

StandIn game = null;
Serve(new Adapter {
  Name = "my-game",
  Rules = "8x8", // or "10x10", "9x9-boxes", ...
  Load = (cells, rules) => {
    // REPLACE these with UnityPlayer.Launch("YourScene") and UnityPlayer.Find<YourBoard>().
    UnityPlayer.Launch();
    game = new GameObject().AddComponent<StandIn>();
    foreach (var cell in Offsets(cells).ToCells()) game.filled.Add(cell);
  },
  Board = () => Gridlaw.Grid(8, 8, (row, col) => game.filled.Contains(new Vector2Int(col, row))),
  // Field(), SetField() and Invoke() reach private members, and Pick() finds the game's own piece
  // for a shape. Adapter lists more to offer, such as NewGame, Remaining and Over.
  Can = (shape, row, col) => game.Fits(shape.ToCells(), new Vector2Int(col, row)),
  Play = (shape, row, col) => game.Drop(shape.ToCells(), new Vector2Int(col, row)),
});

sealed class StandIn : MonoBehaviour {
  public readonly HashSet<Vector2Int> filled = [];

  public bool Fits(List<Vector2Int> piece, Vector2Int at) =>
    piece.Count > 0 && piece.Distinct().Count() == piece.Count && piece.All(cell =>
      (long)cell.x + at.x is >= 0 and < 8 && (long)cell.y + at.y is >= 0 and < 8 &&
      !filled.Contains(cell + at));

  public bool Drop(List<Vector2Int> piece, Vector2Int at) {
    if (!Fits(piece, at)) return false;
    filled.UnionWith(piece.Select(cell => cell + at));
    StartCoroutine(ClearLines());
    return true;
  }

  IEnumerator ClearLines() {
    yield return new WaitForSeconds(0.2f);
    var (rows, columns) = (filled.ToLookup(cell => cell.y), filled.ToLookup(cell => cell.x));
    filled.RemoveWhere(cell => rows[cell.y].Count() == 8 || columns[cell.x].Count() == 8);
  }
}
