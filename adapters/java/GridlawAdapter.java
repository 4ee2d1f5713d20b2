import java.util.HashSet;
import java.util.List;

/**
 * Tells gridlaw how to drive your engine. Build and run:
 *
 * <pre>
 * javac -d out Gridlaw.java GridlawAdapter.java
 * gridlaw check "java -cp out GridlawAdapter"
 * </pre>
 */
public final class GridlawAdapter {
  private GridlawAdapter() {}

  /**
   * Pass each call straight on: a check or a copy made here hides the faults that gridlaw looks
   * for. Gridlaw has matrix(), xy(), transpose(), grid() and centre() for other notations, and
   * more verbs to offer, such as moves() and undo(). With newGame(), remaining() and score(), it
   * checks dealing, restarts and scoring too.
   */
  public static void main(String[] args) {
    Gridlaw.adapter("my-game", "8x8", // or "10x10", "9x9-boxes", ...
            (cells, rules) -> new StandIn(cells), // A fresh game on these rows of 0 and 1.
            game -> game.grid) // Its rows of cells. Any but 0 is occupied.
        .can((game, shape, row, col) -> game.fits(shape, row, col))
        .play((game, shape, row, col) -> Gridlaw.Played.of(game.move(shape, row, col)))
        .serve();
  }

  /** REPLACE this with your own game. */
  private static final class StandIn {
    final int[][] grid;

    StandIn(int[][] grid) {
      this.grid = grid;
    }

    boolean isFree(long row, long col) {
      return row >= 0 && row < 8 && col >= 0 && col < 8 && grid[(int) row][(int) col] == 0;
    }

    boolean fits(List<Gridlaw.Cell> shape, long row, long col) {
      return !shape.isEmpty() && new HashSet<>(shape).size() == shape.size()
          && shape.stream().allMatch(cell -> isFree(row + cell.row(), col + cell.col()));
    }

    boolean move(List<Gridlaw.Cell> shape, int row, int col) {
      if (!fits(shape, row, col)) {
        return false;
      }
      shape.forEach(cell -> grid[row + cell.row()][col + cell.col()] = 1);
      int[] inRow = new int[8];
      int[] inCol = new int[8];
      for (int i = 0; i < 64; i++) {
        inRow[i / 8] += grid[i / 8][i % 8];
        inCol[i % 8] += grid[i / 8][i % 8];
      }
      for (int i = 0; i < 64; i++) {
        if (inRow[i / 8] == 8 || inCol[i % 8] == 8) {
          grid[i / 8][i % 8] = 0;
        }
      }
      return true;
    }
  }
}
