import java.util.List;

/** Shows the library's workings to ../../tests/probe.txt, which says what each verb must do. */
public final class Probe {
  private int[][] cells;
  private List<List<Gridlaw.Cell>> tray;

  private Probe(int[][] cells) {
    this.cells = cells;
  }

  /** Serves the script. */
  public static void main(String[] args) {
    boolean needsTray = args.length > 0;
    var probe = Gridlaw.adapter(" the\tprobe\n", "2x3, 9x9-boxes", Probe::load, Probe::board)
        .pieces(rules -> List.of(
            Gridlaw.offsets(rules.boxes()
                ? Gridlaw.grid(new String[][] {{"", "a", "b"}, {"", "", "c"}}, s -> !s.isEmpty())
                : Gridlaw.grid(new boolean[][] {{false, true, true}, {false, false, true}})),
            List.of(new Gridlaw.Cell(rules.rows(), rules.boxes() ? -rules.cols() : rules.cols()))))
        .can((game, shape, row, col) -> Gridlaw.invoke(game, "can", shape, row, col))
        .play((game, shape, row, col) -> {
          game.cells = Gridlaw.matrix(shape);
          return Gridlaw.Played.of(true).withLines(row).withPoints(col);
        })
        .place((game, shape, row, col) -> {
          Gridlaw.Cell centre = Gridlaw.centre(shape, row, col);
          return Gridlaw.Played.UNSTATED.withLines(centre.row()).withPoints(centre.col());
        })
        .clear(game -> Gridlaw.Played.UNSTATED)
        .moves((game, shape) -> Gridlaw.xy(shape))
        .hover((game, shape, row, col) ->
            new Gridlaw.Preview(row == 0, row == 0 ? Gridlaw.transpose(game.cells) : null))
        .drop(game -> Gridlaw.Played.of(false))
        .tray((game, shapes) -> {
          if (needsTray) {
            int size = shapes.get(0).isEmpty() ? Gridlaw.<Integer>skip() : shapes.get(0).size();
            System.err.print(size);
          }
          game.tray = shapes;
        })
        .remaining(game -> Gridlaw.field(game, "tray"))
        .over(game -> false)
        .solve(game -> true)
        .undo(game -> game.tray.remove(0) != null)
        .perft((game, shapes) -> (long) shapes.size() << 40)
        .doesNotValidate().overAfterPlay().scoring("1010").acceptsRaggedBoards();
    (needsTray ? probe.needsTray() : probe).serve();
  }

  private static Probe load(int[][] cells, Gridlaw.Rules rules) {
    if (rules.boxes()) {
      throw new IllegalArgumentException("no boxes");
    }
    return cells.length == 0 ? null : new Probe(cells);
  }

  private int[][] board() {
    if (cells == null) {
      throw new IllegalStateException("the board is gone");
    }
    return cells;
  }

  private boolean can(List<Gridlaw.Cell> shape, int row, int col) throws Exception {
    if (row == 2) {
      cells[0][0] = 7;
      throw new IllegalStateException("50% + \u00e9\n=");
    } else if (row == 3) {
      return Gridlaw.skip();
    } else if (row == 4) {
      System.out.print("chatter");
    } else if (row == 5) {
      cells = null;
    } else if (row == 6) {
      return Gridlaw.flatIndex(shape.get(0).row(), shape.get(0).col(), 9) == col;
    } else if (row == 7) {
      cells = Gridlaw.matrix(shape, col);
    } else if (row == 8) {
      return Gridlaw.invoke(Probe.class, "load", shape);
    }
    return row != 1;
  }
}
