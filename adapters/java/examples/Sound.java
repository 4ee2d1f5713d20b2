import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The adapter for TenTen. */
public final class Sound {
  private static final Map<List<Gridlaw.Cell>, int[][]> OWN = new LinkedHashMap<>();

  private Sound() {}

  /** Serves gridlaw until its input ends. */
  public static void main(String[] args) {
    TenTen.PIECES.forEach(piece -> OWN.put(shapeOf(piece), piece));
    Gridlaw.adapter("sound-java", "10x10",
            (cells, rules) -> new TenTen(Gridlaw.transpose(cells)),
            game -> Gridlaw.transpose(game.field))
        .newGame((last, seed, rules) -> new TenTen(new int[10][10]).refill())
        .score(game -> game.score)
        .pieces(rules -> OWN.keySet())
        .can((game, shape, row, col) -> game.fits(OWN.get(shape), col, row))
        .play(Sound::play)
        .place((game, shape, row, col) -> Gridlaw.Played.of(game.put(OWN.get(shape), col, row)))
        .clear(game -> Gridlaw.Played.UNSTATED.withLines(game.sweep()))
        .tray((game, shapes) -> {
          game.hand.clear();
          shapes.forEach(shape -> game.hand.add(OWN.get(shape)));
        })
        .remaining(game -> game.hand.stream().map(Sound::shapeOf).toList())
        .over(TenTen::isOver)
        .scoring("1010")
        .serve();
  }

  private static List<Gridlaw.Cell> shapeOf(int[][] piece) {
    return Gridlaw.offsets(Gridlaw.transpose(piece));
  }

  private static Gridlaw.Played play(TenTen game, List<Gridlaw.Cell> shape, int row, int col) {
    int before = game.score;
    return game.put(OWN.get(shape), col, row)
        ? Gridlaw.Played.of(true).withLines(game.sweep()).withPoints(game.score - before)
        : Gridlaw.Played.of(false);
  }
}
