import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A 10x10 block puzzle that keeps the rules. It knows only its own pieces, and puts x first. */
final class TenTen {
  static final int SIZE = 10;

  /** The pieces, each indexed [x][y]. */
  static final List<int[][]> PIECES = List.of(
      new int[][] {{1}},
      new int[][] {{1, 1}},
      new int[][] {{1}, {1}},
      new int[][] {{1, 1, 1, 1, 1}},
      new int[][] {{1}, {1}, {1}, {1}, {1}},
      new int[][] {{1, 1}, {1, 0}},
      new int[][] {{0, 1}, {1, 1}},
      new int[][] {{1, 0, 0}, {1, 0, 0}, {1, 1, 1}},
      new int[][] {{0, 0, 1}, {0, 0, 1}, {1, 1, 1}},
      new int[][] {{1, 1, 1}, {1, 1, 1}, {1, 1, 1}});

  /** Indexed [x][y]. */
  final int[][] field;
  final List<int[][]> hand = new ArrayList<>();
  int score;

  TenTen(int[][] field) {
    this.field = field;
  }

  /** Deals three pieces, once the last is spent. */
  TenTen refill() {
    for (int i = hand.isEmpty() ? 3 : 0; i > 0; i--) {
      hand.add(PIECES.get((int) (Math.random() * PIECES.size())));
    }
    return this;
  }

  boolean fits(int[][] piece, int x, int y) {
    if (x < 0 || y < 0 || x > SIZE - piece.length || y > SIZE - piece[0].length) {
      return false;
    }
    for (int i = 0; i < piece.length; i++) {
      for (int j = 0; j < piece[i].length; j++) {
        if (piece[i][j] != 0 && field[x + i][y + j] != 0) {
          return false;
        }
      }
    }
    return true;
  }

  boolean put(int[][] piece, int x, int y) {
    if (!fits(piece, x, y)) {
      return false;
    }
    for (int i = 0; i < piece.length; i++) {
      for (int j = 0; j < piece[i].length; j++) {
        field[x + i][y + j] |= piece[i][j];
        score += piece[i][j];
      }
    }
    if (hand.remove(piece)) {
      refill();
    }
    return true;
  }

  /** Empties the complete lines, and returns how many they were. */
  int sweep() {
    int[] columns = indices().filter(x -> indices().allMatch(y -> field[x][y] != 0)).toArray();
    int[] rows = indices().filter(y -> indices().allMatch(x -> field[x][y] != 0)).toArray();
    for (int x : columns) {
      indices().forEach(y -> field[x][y] = 0);
    }
    for (int y : rows) {
      indices().forEach(x -> field[x][y] = 0);
    }
    int lines = columns.length + rows.length;
    score += 5 * lines * (lines + 1);
    return lines;
  }

  boolean isOver() {
    return hand.stream().noneMatch(
        piece -> indices().anyMatch(x -> indices().anyMatch(y -> fits(piece, x, y))));
  }

  private static IntStream indices() {
    return IntStream.range(0, SIZE);
  }
}
