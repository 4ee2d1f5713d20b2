import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * Connects a block-puzzle engine written in Java to gridlaw, by protocol 1. MIT licence.
 *
 * <p>It converts notation and nothing else: copying or validating here would hide the engine's
 * faults. Start with {@link #adapter}, add can or play and whichever other verbs the engine has,
 * then call {@link #serve}.
 *
 * @param <G> the engine's game
 */
public final class Gridlaw<G> {
  /** An anchor, or one offset of a shape. */
  public record Cell(int row, int col) {}

  /** The rule set of the game being loaded. */
  public record Rules(int rows, int cols, boolean boxes) {}

  /** What a move did. A part is null where the engine does not say. */
  public record Played(Boolean accepted, Integer lines, Long points) {
    public static final Played UNSTATED = new Played(null, null, null);

    public static Played of(boolean accepted) {
      return new Played(accepted, null, null);
    }

    public Played withLines(int cleared) {
      return new Played(accepted, cleared, points);
    }

    public Played withPoints(long scored) {
      return new Played(accepted, lines, scored);
    }
  }

  /** The answer to a hover, and the board that it promises, or null for none. */
  public record Preview(boolean accepted, int[][] shows) {}

  /** A call into the engine with one argument. */
  public interface Call<A, T> {
    T apply(A first) throws Exception;
  }

  /** A call into the engine with two arguments. */
  public interface CallWith<A, B, T> {
    T apply(A first, B second) throws Exception;
  }

  /** A call into the engine about a shape at an anchor. */
  public interface Move<G, T> {
    T apply(G game, List<Cell> shape, int row, int col) throws Exception;
  }

  /** Deals a tray. */
  public interface Deal<G> {
    void apply(G game, List<List<Cell>> shapes) throws Exception;
  }

  /** An Error, so that no handler for Exception in the engine swallows it. */
  private static final class Skipped extends Error {
    private static final long serialVersionUID = 1;

    Skipped() {
      super("skip() was called outside a request", null, false, false);
    }
  }

  /** A mistake in the adapter, which must not pass for an answer from the engine. */
  private static final class Mistake extends Error {
    private static final long serialVersionUID = 1;

    Mistake(String cause) {
      super(cause);
    }
  }

  private static final int LARGEST_MATRIX = 64;
  private static final Set<String> ABOUT_A_SHAPE = Set.of("can", "play", "place", "moves", "hover");
  private static final Set<String> CHANGING_THE_TRAY = Set.of("play", "place", "drop", "undo");

  private final Map<String, Function<String[], String>> verbs = new LinkedHashMap<>();
  private final StringBuilder options = new StringBuilder();
  private final String identity;
  private final CallWith<int[][], Rules, G> load;
  private final Call<G, int[][]> board;
  private Call<G, Collection<List<Cell>>> remaining;
  private G game;
  private boolean loaded;
  private boolean dealt;
  private boolean needsTray;
  private String hovered = "";
  private String lent = "";
  private String doing = "serve";

  private Gridlaw(String identity, CallWith<int[][], Rules, G> load, Call<G, int[][]> board) {
    this.identity = identity;
    this.load = load;
    this.board = board;
  }

  /**
   * Begins an adapter.
   *
   * @param rules such as "8x8", "9x9-boxes", "8x8,10x10" or "any"
   * @param load makes a fresh game from rows of 0 and 1, or returns null to refuse them
   * @param board the game's own rows of cells, as they are now; any but 0 is occupied
   */
  public static <G> Gridlaw<G> adapter(
      String name, String rules, CallWith<int[][], Rules, G> load, Call<G, int[][]> board) {
    String word = name.isBlank() ? "unnamed" : name.strip().replaceAll("\\s+", "-");
    return new Gridlaw<>("name=" + word + " rules=" + rules.replace(" ", ""), load, board);
  }

  /** The only shapes that the engine takes. */
  public Gridlaw<G> pieces(Call<Rules, Collection<List<Cell>>> call) {
    verbs.put("pieces", words ->
        attempt(call, readRules(words[0]), shapes -> "ok pieces=" + writeShapes(shapes)));
    return this;
  }

  /** Whether a move is legal. */
  public Gridlaw<G> can(Move<G, Boolean> call) {
    return offerMove("can", call, Gridlaw::writeVerdict);
  }

  /** Places and clears. */
  public Gridlaw<G> play(Move<G, Played> call) {
    return offerMove("play", call, Gridlaw::writePlayed);
  }

  /** Places without clearing. */
  public Gridlaw<G> place(Move<G, Played> call) {
    return offerMove("place", call, Gridlaw::writePlayed);
  }

  /** Clears, and returns {@code Played.UNSTATED} with or without the lines. */
  public Gridlaw<G> clear(Call<G, Played> call) {
    return offer("clear", words -> call, Gridlaw::writePlayed);
  }

  /** Every legal anchor. */
  public Gridlaw<G> moves(CallWith<G, List<Cell>, Collection<Cell>> call) {
    return offer("moves", words -> bind(call, readShape(words[0])),
        anchors -> "ok anchors=" + writePairs(anchors));
  }

  /** Previews a move, and holds it for a drop. */
  public Gridlaw<G> hover(Move<G, Preview> call) {
    return offerMove("hover", call, preview -> writeVerdict(preview.accepted())
        + (preview.shows() == null ? "" : " shows=" + writeBoard(preview.shows())));
  }

  /** Plays the move last hovered. */
  public Gridlaw<G> drop(Call<G, Played> call) {
    return offer("drop", words -> call, Gridlaw::writePlayed);
  }

  /** Deals one to three pieces. */
  public Gridlaw<G> tray(Deal<G> call) {
    return offer("tray", words -> bind((current, shapes) -> {
      call.apply(current, shapes);
      return "ok";
    }, readShapes(words)), ok -> ok);
  }

  /** The game's own tray, as it is now. */
  public Gridlaw<G> remaining(Call<G, Collection<List<Cell>>> call) {
    remaining = call;
    return this;
  }

  /** Whether no piece in the tray fits. */
  public Gridlaw<G> over(Call<G, Boolean> call) {
    return offer("over", words -> call, Gridlaw::writeVerdict);
  }

  /** Whether the whole tray can be placed. */
  public Gridlaw<G> solve(Call<G, Boolean> call) {
    return offer("solve", words -> call, Gridlaw::writeVerdict);
  }

  /** Takes back the last move; false if there is none. */
  public Gridlaw<G> undo(Call<G, Boolean> call) {
    return offer("undo", words -> call, Gridlaw::writeVerdict);
  }

  /** Counts the ways to place the shapes in order. */
  public Gridlaw<G> perft(CallWith<G, List<List<Cell>>, Long> call) {
    return offer("perft", words -> bind(call, readShapes(words)), n -> "ok nodes=" + (long) n);
  }

  /** Declares that play trusts its caller to have asked can. */
  public Gridlaw<G> doesNotValidate() {
    return declare("validates=no");
  }

  /** Declares that the engine learns of game over only by moving. */
  public Gridlaw<G> overAfterPlay() {
    return declare("over=after-play");
  }

  /**
   * Declares that the engine moves only pieces of its tray. Until gridlaw deals one, the function
   * given to {@link #tray} is called with the piece of each request first.
   */
  public Gridlaw<G> needsTray() {
    needsTray = true;
    return this;
  }

  /** Declares the profile that the points follow: "1010" or "woodoku". */
  public Gridlaw<G> scoring(String profile) {
    return declare("scoring=" + profile);
  }

  /** Asks for boards with uneven rows or none, which the engine must refuse. */
  public Gridlaw<G> acceptsRaggedBoards() {
    return declare("accepts=ragged-boards");
  }

  /** Answers gridlaw on standard input and output, then ends the process. */
  public void serve() {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    // Not System.out, which an adapter may have replaced to silence its engine.
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    String request = null;
    try {
      if (!verbs.containsKey("can") && !verbs.containsKey("play")) {
        throw new Mistake("it needs can() or play()");
      }
      if (needsTray && !verbs.containsKey("tray")) {
        throw new Mistake("needsTray() needs tray()");
      }
      while ((request = in.readLine()) != null) {
        String[] words = request.strip().split(" ");
        if (!request.isBlank()) {
          String reply = answer(words[1], Arrays.copyOfRange(words, 2, words.length));
          send(out, "@gridlaw " + words[0] + " " + reply + "\n");
        }
      }
    } catch (Exception | Error error) {
      System.err.print("gridlaw: the adapter failed in " + doing + "(): ");
      error.printStackTrace();
      System.err.print(request == null ? "" : "The request was: " + request + "\n");
      System.exit(3);
    }
    System.exit(0);
  }

  /** Ends a request that the engine has no way to express. gridlaw counts it and moves on. */
  public static <T> T skip() {
    throw new Skipped();
  }

  /** Builds rows of 0 and 1, for an engine that keeps its board in some other form. */
  public static int[][] grid(int rows, int cols, BiPredicate<Integer, Integer> occupied) {
    int[][] cells = new int[rows][cols];
    for (int row = 0; row < rows; row++) {
      final int r = row;
      Arrays.setAll(cells[row], col -> occupied.test(r, col) ? 1 : 0);
    }
    return cells;
  }

  /** Rows of boolean as rows of 0 and 1. Uneven lines stay uneven. */
  public static int[][] grid(boolean[][] cells) {
    return Arrays.stream(cells)
        .map(line -> grid(1, line.length, (row, col) -> line[col])[0]).toArray(int[][]::new);
  }

  /** Rows of the engine's own cell objects as rows of 0 and 1. Uneven lines stay uneven. */
  public static <T> int[][] grid(T[][] cells, Call<T, Boolean> occupied) throws Exception {
    int[][] marks = new int[cells.length][];
    for (int row = 0; row < cells.length; row++) {
      marks[row] = new int[cells[row].length];
      for (int col = 0; col < cells[row].length; col++) {
        marks[row][col] = occupied.apply(cells[row][col]) ? 1 : 0;
      }
    }
    return marks;
  }

  /** A shape as rows of 0 and 1, anchored top left. Skips a shape that no matrix can express. */
  public static int[][] matrix(List<Cell> shape) {
    IntSummaryStatistics rows = extent(shape, Cell::row);
    IntSummaryStatistics cols = extent(shape, Cell::col);
    if (Math.min(rows.getMin(), cols.getMin()) < 0
        || Math.max(rows.getMax(), cols.getMax()) >= LARGEST_MATRIX) {
      return skip();
    }
    int[][] cells = new int[rows.getMax() + 1][cols.getMax() + 1];
    for (Cell cell : shape) {
      if (cells[cell.row()][cell.col()]++ > 0) {
        return skip();
      }
    }
    return cells;
  }

  /** As {@link #matrix(List)}, padded to a square. Skips a shape that is too large for it. */
  public static int[][] matrix(List<Cell> shape, int side) {
    int[][] tight = matrix(shape);
    return Math.max(tight.length, tight[0].length) > side ? skip()
        : grid(side, side, (row, col) -> shape.contains(new Cell(row, col)));
  }

  /** The cells of a matrix that are not 0, row by row. */
  public static List<Cell> offsets(int[][] cells) {
    List<Cell> shape = new ArrayList<>();
    for (int row = 0; row < cells.length; row++) {
      for (int col = 0; col < cells[row].length; col++) {
        if (cells[row][col] != 0) {
          shape.add(new Cell(row, col));
        }
      }
    }
    return shape;
  }

  /** Turns (row, column) pairs into (x, y) pairs, and back. */
  public static List<Cell> xy(Collection<Cell> pairs) {
    return pairs.stream().map(at -> new Cell(at.col(), at.row())).collect(Collectors.toList());
  }

  /** Turns cells[row][column] into cells[x][y], and back. Uneven lines stay uneven. */
  public static int[][] transpose(int[][] cells) {
    int[][] turned = new int[Arrays.stream(cells).mapToInt(line -> line.length).max().orElse(0)][];
    Arrays.setAll(turned, i ->
        Arrays.stream(cells).filter(line -> i < line.length).mapToInt(line -> line[i]).toArray());
    return turned;
  }

  /** The cell under the middle of a shape anchored at (row, col); the later of two middles. */
  public static Cell centre(List<Cell> shape, int row, int col) {
    return new Cell(middle(extent(shape, Cell::row), row), middle(extent(shape, Cell::col), col));
  }

  /** A cell of a square board as one number, counted row by row. Skips a cell that has none. */
  public static int flatIndex(int row, int col, int side) {
    boolean onBoard = Math.min(row, col) >= 0 && Math.max(row, col) < side;
    return onBoard ? row * side + col : Gridlaw.<Integer>skip();
  }

  /** Reads a field of an object, or a static one of a Class, however private. */
  @SuppressWarnings("unchecked")
  public static <T> T field(Object owner, String name) throws IllegalAccessException {
    Field field = member(owner, name, Class::getDeclaredFields, any -> true);
    return (T) field.get(owner);
  }

  /** Calls the method with this name and count of parameters, as {@link #field} reads a field. */
  @SuppressWarnings("unchecked")
  public static <T> T invoke(Object owner, String name, Object... arguments) throws Exception {
    Method method = member(owner, name, Class::getDeclaredMethods,
        overload -> overload.getParameterCount() == arguments.length && !overload.isBridge());
    try {
      return (T) method.invoke(owner, arguments);
    } catch (InvocationTargetException wrapper) {
      if (wrapper.getCause() instanceof Error error) {
        throw error;
      }
      throw (Exception) wrapper.getCause();
    }
  }

  private static <M extends AccessibleObject & Member> M member(
      Object owner, String name, Function<Class<?>, M[]> declared, Predicate<M> suits) {
    Class<?> start = owner instanceof Class<?> named ? named : owner.getClass();
    for (Class<?> type = start; type != null; type = type.getSuperclass()) {
      List<M> found = Arrays.stream(declared.apply(type))
          .filter(member -> member.getName().equals(name) && suits.test(member)).toList();
      if (found.size() == 1 && found.get(0).trySetAccessible()) {
        return found.get(0);
      } else if (!found.isEmpty()) {
        break;
      }
    }
    throw new Mistake(start.getName() + " has no " + name + " that suits, or several");
  }

  private static IntSummaryStatistics extent(List<Cell> shape, ToIntFunction<Cell> axis) {
    return shape.isEmpty() ? skip() : shape.stream().mapToInt(axis).summaryStatistics();
  }

  private static int middle(IntSummaryStatistics extent, int anchor) {
    long sum = anchor + Math.floorDiv(1L + extent.getMin() + extent.getMax(), 2);
    return sum == (int) sum ? (int) sum : Gridlaw.<Integer>skip();
  }

  private Gridlaw<G> declare(String option) {
    options.append(' ').append(option);
    return this;
  }

  /** Reads the arguments and writes the reply outside the call, whose failures are the engine's. */
  private <T> Gridlaw<G> offer(
      String verb, Function<String[], Call<G, T>> read, Function<T, String> write) {
    verbs.put(verb, words -> {
      Call<G, T> call = read.apply(words);
      return game == null ? "skip" : attempt(call, game, write);
    });
    return this;
  }

  private <T> Gridlaw<G> offerMove(String verb, Move<G, T> call, Function<T, String> write) {
    return offer(verb, words -> {
      List<Cell> shape = readShape(words[0]);
      int row = Integer.parseInt(words[1]);
      int col = Integer.parseInt(words[2]);
      return current -> call.apply(current, shape, row, col);
    }, write);
  }

  private static <A, B, T> Call<A, T> bind(CallWith<A, B, T> call, B second) {
    return first -> call.apply(first, second);
  }

  private static <A, T> String attempt(Call<A, T> call, A argument, Function<T, String> write) {
    T value;
    try {
      value = call.apply(argument);
    } catch (Skipped skipped) {
      return "skip";
    } catch (Mistake mistake) {
      throw mistake;
    } catch (Exception | Error thrown) {
      String message = thrown.toString();
      return "threw error=" + URLEncoder.encode(
          message.substring(0, Math.min(500, message.length())), StandardCharsets.UTF_8)
          .replace("+", "%20");
    }
    return write.apply(value);
  }

  /** Deals the piece that a request needs, unless the tray holds it already. */
  private String lend(String verb, String[] words) {
    String wanted = ABOUT_A_SHAPE.contains(verb) ? words[0] : verb.equals("drop") ? hovered : "";
    boolean held = wanted.isEmpty() || wanted.equals(lent);
    String reply = held ? "ok" : verbs.get("tray").apply(new String[] {wanted});
    lent = !reply.equals("ok") || CHANGING_THE_TRAY.contains(verb) ? "" : held ? lent : wanted;
    hovered = verb.equals("hover") ? wanted : verb.equals("drop") ? "" : hovered;
    return reply;
  }

  private String answer(String verb, String[] words) throws Exception {
    doing = verb;
    String reply;
    if (verb.equals("hello")) {
      reply = "ok protocol=1 " + identity + " verbs=" + String.join(",", verbs.keySet()) + options;
    } else if (verb.equals("load")) {
      game = null;
      loaded = true;
      dealt = false;
      hovered = "";
      lent = "";
      reply = attempt(bind(load, readRules(words[0])), readBoard(words[1]), fresh -> {
        game = fresh;
        return fresh == null ? "no" : "ok";
      });
    } else if (verbs.containsKey(verb)) {
      reply = needsTray && !dealt ? lend(verb, words) : "ok";
      reply = reply.equals("ok") ? verbs.get(verb).apply(words) : reply;
      dealt = verb.equals("tray") ? reply.equals("ok") : dealt;
    } else {
      throw new Mistake("it has no such function");
    }
    if (dealt && remaining != null) {
      doing = "remaining";
      reply += " tray=" + writeShapes(remaining.apply(game));
    }
    if (loaded) {
      doing = "board";
      reply += " board=" + (game == null ? "-" : writeBoard(board.apply(game)));
    }
    return reply;
  }

  private static void send(OutputStream out, String line) {
    try {
      out.write(line.getBytes(StandardCharsets.UTF_8));
    } catch (IOException gridlawHasGone) {
      System.exit(0);
    }
  }

  private static Rules readRules(String text) {
    String[] sides = text.replace("-boxes", "").split("x");
    return new Rules(
        Integer.parseInt(sides[0]), Integer.parseInt(sides[1]), text.endsWith("-boxes"));
  }

  private static int[][] readBoard(String text) {
    return Arrays.stream(text.equals("-") ? new String[0] : text.split("/", -1))
        .map(row -> row.chars().map(mark -> mark == '#' ? 1 : 0).toArray()).toArray(int[][]::new);
  }

  private static List<Cell> readShape(String text) {
    List<Cell> shape = new ArrayList<>();
    for (String pair : text.equals("-") ? new String[0] : text.split(";")) {
      String[] parts = pair.split(",");
      shape.add(new Cell(Integer.parseInt(parts[0]), Integer.parseInt(parts[1])));
    }
    return shape;
  }

  private static List<List<Cell>> readShapes(String[] words) {
    return Arrays.stream(words).map(Gridlaw::readShape).collect(Collectors.toList());
  }

  private static String writeBoard(int[][] cells) {
    StringBuilder text = new StringBuilder();
    for (int[] row : cells) {
      text.append('/');
      for (int cell : row) {
        text.append(cell == 0 ? '.' : '#');
      }
    }
    return text.length() > 1 ? text.substring(1) : "-";
  }

  private static String writePairs(Collection<Cell> pairs) {
    return pairs.isEmpty() ? "-"
        : pairs.stream().map(at -> at.row() + "," + at.col()).collect(Collectors.joining(";"));
  }

  private static String writeShapes(Collection<List<Cell>> shapes) {
    return shapes.stream().map(Gridlaw::writePairs).collect(Collectors.joining("|"));
  }

  private static String writeVerdict(boolean yes) {
    return yes ? "yes" : "no";
  }

  private static String writePlayed(Played played) {
    return (played.accepted() == null ? "ok" : writeVerdict(played.accepted()))
        + (played.lines() == null ? "" : " lines=" + played.lines())
        + (played.points() == null ? "" : " points=" + played.points());
  }
}
