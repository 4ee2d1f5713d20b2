import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Shows the library to ../../tests/probe_test.py, whose scripts say what it must do. */
public final class Probe {
  private int[][] cells;
  private List<List<Gridlaw.Cell>> tray;
  private int games;
  private Integer score;

  private Probe(int[][] cells) {
    this.cells = cells;
  }

  /** Serves the script. */
  public static void main(String[] args) {
    List<String> modes = List.of(args);
    Gridlaw<Probe> probe = modes.contains("dealt") ? dealer() : loader();
    probe = modes.contains("needs-tray") ? probe.needsTray() : probe;
    probe = modes.contains("unseeded") ? probe.unseeded() : probe;
    (modes.contains("by-game") ? probe.seededByGame() : probe).serve();
  }

  private static Gridlaw<Probe> loader() {
    return Gridlaw.adapter(" the\tprobe\n", "2x3, 9x9-boxes", Probe::load, Probe::board)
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
        .tray((game, shapes) -> Gridlaw.set(game, "tray", shapes))
        .remaining(game -> Gridlaw.field(game, "tray"))
        .over(game -> false)
        .solve(game -> true)
        .undo(game -> game.tray.remove(0) != null)
        .perft((game, shapes) -> (long) shapes.size() << 40)
        .doesNotValidate().overAfterPlay().scoring("1010").acceptsRaggedBoards();
  }

  private static Gridlaw<Probe> dealer() {
    return Gridlaw.adapter("dealer", "2x3", Probe::board)
        .newGame((game, seed, rules) -> (game == null ? new Probe(null) : game).start(seed, rules))
        .play((game, shape, row, col) -> Gridlaw.Played.of(game.playDealt(row, col)))
        .remaining(game -> game.tray)
        .score(game -> Objects.requireNonNull(game.score, "the score is gone"))
        .ice((game, cell) -> cell.col() == 2)
        .reopen(Probe::copy)
        .hint(game -> game.first() == null ? null : new Gridlaw.Hint(game.first(), 1, 2))
        .action("bomb", (game, random) -> game.cells = new int[2][3])
        .action("lucky dip", (game, random) -> game.score = random.nextInt(1_000_000_000))
        .invariant("never negative", Probe::neverNegative)
        .traySize(2).refill("each-move").deals("one-fits").rotation().misses(1)
        .scoring("cells + 10*lines");
  }

  private Probe start(int seed, Gridlaw.Rules rules) {
    cells = load(new int[rules.rows()][rules.cols()], rules).cells;
    tray = Arrays.asList(
        List.of(new Gridlaw.Cell(0, 0)), null, List.of(new Gridlaw.Cell(seed, ++games)));
    score = 0;
    return this;
  }

  private Probe copy() {
    Probe copy = new Probe(cells);
    copy.tray = tray;
    copy.games = games;
    copy.score = score + 1;
    return copy;
  }

  private List<Gridlaw.Cell> first() {
    return tray.stream().filter(Objects::nonNull).findFirst().orElse(null);
  }

  private boolean playDealt(int row, int col) {
    if (row == 0) {
      cells[row][col] = 1;
      tray.set(tray.indexOf(first()), null);
    }
    score = new Integer[] {score + 10, score, (int) (Math.random() * 1e9), col, -1, null}[row];
    if (row == 4) {
      throw new IllegalStateException("dropped");
    }
    return row != 1;
  }

  private boolean neverNegative() {
    if (score < -1) {
      throw new IllegalStateException("far below");
    }
    return score >= 0;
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
