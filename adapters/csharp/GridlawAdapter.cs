// Tells gridlaw how to drive your engine. Add its sources to GridlawAdapter.csproj.
// Pass each call straight on: a check or a copy made here hides the faults that gridlaw looks for.
#if GRIDLAW // Your own project may compile every file below it, and must not get this entry point.
using static Gridlaw;

var game = new StandIn();
Serve(new Adapter {
  Name = "my-game",
  Rules = "8x8", // or "10x10", "9x9-boxes", ...
  Load = (cells, rules) => {
    game = new StandIn();
    foreach (var (row, col) in Offsets(cells)) game.Cells[row, col] = 1;
  },
  Board = () => Grid(game.Cells),
  // Matrix(), Xy(), Transpose() and Centre() give other notations; Field() and Invoke() reach
  // private members. Adapter lists more to offer, such as NewGame, Tray and Undo.
  Can = (shape, row, col) => game.Fits(shape, row, col),
  Play = (shape, row, col) => game.Move(shape, row, col),
});

// REPLACE this with your own game.
sealed class StandIn {
  public int[,] Cells { get; } = new int[8, 8];

  public bool Fits((int Row, int Col)[] shape, long row, long col) =>
    shape.Length > 0 && shape.Distinct().Count() == shape.Length &&
    shape.All(at => IsFree(row + at.Row, col + at.Col));

  public bool Move((int Row, int Col)[] shape, int row, int col) {
    if (!Fits(shape, row, col)) return false;
    foreach (var at in shape) Cells[row + at.Row, col + at.Col] = 1;
    var side = Enumerable.Range(0, 8);
    var doomed = from r in side
                 from c in side
                 where side.All(i => Cells[r, i] != 0) || side.All(i => Cells[i, c] != 0)
                 select (r, c);
    foreach (var (r, c) in doomed.ToList()) Cells[r, c] = 0;
    return true;
  }

  bool IsFree(long row, long col) =>
    row is >= 0 and < 8 && col is >= 0 and < 8 && Cells[row, col] == 0;
}
#endif
