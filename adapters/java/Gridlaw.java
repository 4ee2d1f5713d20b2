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
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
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

  /** A move that the engine suggests. */
  public record Hint(List<Cell> shape, int row, int col) {}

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

  /** Does what the New Game button does to a game, which is null at first, and returns it. */
  public interface NewGame<G> {
    G apply(G game, int seed, Rules rules) throws Exception;
  }

  /** One of the game's other moves: a bomb, a reroll, a hold. */
  public interface Action<G> {
    void apply(G game, Random random) throws Exception;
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

  private final Map<String, Function<String[], String>> verbs = new LinkedHashMap<>();
  private final Map<String, Call<G, Boolean>> invariants = new LinkedHashMap<>();
  private final Map<String, Action<G>> actions = new LinkedHashMap<>();
  private final Map<String, String> declared = new LinkedHashMap<>();
  private final Call<G, int[][]> board;
  private Call<G, Collection<List<Cell>>> remaining;
  private Call<G, Number> score;
  private CallWith<G, Cell, Boolean> ice;
  private List<Random> usualSources = List.of();
  private boolean seeds = true;

  private G game;
  private String begun = ""; // The verb that began the game.
  private boolean hasTray;
  private long seed;
  private long turn;
  private String lastSeen = "";
  private String doing = "serve";

  private Gridlaw(String name, String rules, Call<G, int[][]> board) {
    declare("name", name.isBlank() ? "unnamed" : name.strip().replaceAll("\\s+", "-"));
    declare("rules", rules.replace(" ", ""));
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
    Gridlaw<G> adapter = new Gridlaw<>(name, rules, board);
    return adapter.offerStart("load",
        words -> previous -> load.apply(readBoard(words[1]), readRules(words[0])));
  }

  /** Begins an adapter that cannot load a board. It needs newGame, play and remaining. */
  public static <G> Gridlaw<G> adapter(String name, String rules, Call<G, int[][]> board) {
    return new Gridlaw<>(name, rules, board).declare("loads", "no");
  }

  /**
   * Starts a game that deals for itself. Math.random and Collections.shuffle are seeded first, but
   * a Random of the game's own must be given the seed here.
   */
  public Gridlaw<G> newGame(NewGame<G> call) {
    return offerStart("new",
        words -> previous -> call.apply(previous, Integer.parseInt(words[1]), readRules(words[0])));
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
        + (preview.shows() == null ? "" : " shows=" + writeBoard(preview.shows(), List.of())));
  }

  /** Plays the move last hovered. */
  public Gridlaw<G> drop(Call<G, Played> call) {
    return offer("drop", words -> call, Gridlaw::writePlayed);
  }

  /** Deals these pieces. */
  public Gridlaw<G> tray(Deal<G> call) {
    return offer("tray", words -> bind((current, shapes) -> {
      call.apply(current, shapes);
      return "ok";
    }, readShapes(words)), ok -> ok);
  }

  /** The game's own tray, as it is now. A spent slot may be null, empty or left out. */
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

  /** The running total. */
  public Gridlaw<G> score(Call<G, Number> call) {
    score = call;
    return this;
  }

  /** Whether a clear may leave a cell. */
  public Gridlaw<G> ice(CallWith<G, Cell, Boolean> call) {
    ice = call;
    return this;
  }

  /** Saves the game, and returns a fresh instance restored from that. */
  public Gridlaw<G> reopen(Call<G, G> call) {
    return offer("reopen", words -> call, restored -> {
      game = restored;
      return "ok";
    });
  }

  /** The move that the engine suggests, or null if it finds none. */
  public Gridlaw<G> hint(Call<G, Hint> call) {
    return offer("hint", words -> call, hint -> hint == null ? "no"
        : "yes shape=" + writePairs(hint.shape()) + " at=" + hint.row() + "," + hint.col());
  }

  /** Adds something that must hold after every request. */
  public Gridlaw<G> invariant(String name, Call<G, Boolean> holds) {
    invariants.put(name, holds);
    return this;
  }

  /** Adds one of the game's other moves. */
  public Gridlaw<G> action(String name, Action<G> call) {
    actions.put(name, call);
    declare("actions",
        actions.keySet().stream().map(Gridlaw::encode).collect(Collectors.joining(",")));
    return offer("act", words -> current -> {
      Random random = new Random(scramble(Long.parseLong(words[1])));
      actions.get(URLDecoder.decode(words[0], StandardCharsets.UTF_8)).apply(current, random);
      return "ok";
    }, ok -> ok);
  }

  /** Declares that play trusts its caller to have asked can. */
  public Gridlaw<G> doesNotValidate() {
    return declare("validates", "no");
  }

  /** Declares that the engine learns of game over only by moving. */
  public Gridlaw<G> overAfterPlay() {
    return declare("over", "after-play");
  }

  /** Declares that the engine moves only pieces of its tray, so gridlaw deals each one first. */
  public Gridlaw<G> needsTray() {
    return declare("needs-tray", "yes");
  }

  /** Declares the points of a move: "1010", "woodoku" or a formula. */
  public Gridlaw<G> scoring(String formula) {
    return declare("scoring", encode(formula));
  }

  /** Declares how many moves without a clear a streak survives. */
  public Gridlaw<G> misses(int moves) {
    return declare("misses", String.valueOf(moves));
  }

  /** Declares the number of pieces in a full tray, if it is not 3. */
  public Gridlaw<G> traySize(int pieces) {
    return declare("tray-size", String.valueOf(pieces));
  }

  /** Declares when the tray is refilled: "when-empty" or "each-move". */
  public Gridlaw<G> refill(String when) {
    return declare("refill", encode(when));
  }

  /** Declares the promise about a fresh tray: "each-fits", "one-fits" or "solvable". */
  public Gridlaw<G> deals(String promise) {
    return declare("deals", encode(promise));
  }

  /** Declares that a piece may be turned. */
  public Gridlaw<G> rotation() {
    return declare("rotation", "yes");
  }

  /** Declares that no seed can decide the deals. */
  public Gridlaw<G> unseeded() {
    return seededByGame().declare("seeded", "no");
  }

  /** Declares that the seed given to newGame must decide the deals, with no help from here. */
  public Gridlaw<G> seededByGame() {
    seeds = false;
    return this;
  }

  /** Asks for boards with uneven rows or none, which the engine must refuse. */
  public Gridlaw<G> acceptsRaggedBoards() {
    return declare("accepts", "ragged-boards");
  }

  /** Answers gridlaw on standard input and output, then ends the process. */
  public void serve() {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    // Not System.out, which an adapter may have replaced to silence its engine.
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    String request = null;
    try {
      requireComplete();
      if (verbs.containsKey("new") && seeds) {
        usualSources = findUsualSources();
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

  /** Writes a field, as {@link #field} reads one. */
  public static void set(Object owner, String name, Object value) throws IllegalAccessException {
    Field field = member(owner, name, Class::getDeclaredFields, any -> true);
    field.set(owner, value);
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

  /** The generators behind Math.random and Collections.shuffle, which only Unsafe can reach. */
  private static List<Random> findUsualSources() {
    Math.random(); // Each is made at its first use.
    Collections.shuffle(new ArrayList<>());
    try {
      Object unsafe = field(Class.forName("sun.misc.Unsafe"), "theUnsafe");
      List<Random> sources = new ArrayList<>();
      for (Field source : List.of(Collections.class.getDeclaredField("r"),
          Class.forName("java.lang.Math$RandomNumberGeneratorHolder")
              .getDeclaredField("randomNumberGenerator"))) {
        sources.add(invoke(unsafe, "getObject", invoke(unsafe, "staticFieldBase", source),
            invoke(unsafe, "staticFieldOffset", source)));
      }
      return sources;
    } catch (Exception hidden) {
      throw new Mistake("this Java hides Math.random's seed: declare seededByGame() or unseeded()");
    }
  }

  /** Random's first draws from near seeds are alike, unless the seeds are scrambled. */
  private static long scramble(long number) {
    return new SplittableRandom(number).nextLong();
  }

  private Gridlaw<G> declare(String key, String value) {
    declared.put(key, value);
    return this;
  }

  private Gridlaw<G> offerStart(String verb, Function<String[], Call<G, G>> read) {
    verbs.put(verb, words -> {
      G previous = game;
      game = null;
      return attempt(read.apply(words), previous, fresh -> {
        game = fresh;
        return fresh == null ? "no" : "ok";
      });
    });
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
      return "threw" + writeError(thrown);
    }
    return write.apply(value);
  }

  private void requireComplete() {
    if (verbs.containsKey("new") && (!verbs.containsKey("play") || remaining == null)) {
      throw new Mistake("newGame() needs play() and remaining()");
    } else if (!verbs.containsKey("new") && (!verbs.containsKey("load") || !actions.isEmpty())) {
      throw new Mistake("it needs newGame()");
    } else if (!verbs.containsKey("can") && !verbs.containsKey("play")) {
      throw new Mistake("it needs can() or play()");
    } else if (declared.containsKey("needs-tray") && !verbs.containsKey("tray")) {
      throw new Mistake("needsTray() needs tray()");
    }
  }

  private String answer(String verb, String[] words) throws Exception {
    doing = verb;
    if (verb.equals("hello")) {
      return writeHello();
    } else if (!verbs.containsKey(verb)) {
      throw new Mistake("it has no such function");
    } else if (verb.equals("load") || verb.equals("new")) {
      begun = verb;
      hasTray = false;
      seed = verb.equals("new") ? Long.parseLong(words[1]) : System.nanoTime();
      turn = 0;
      lastSeen = "";
    }
    // Afresh each time, so that the sparks of a refused move do not change the next deal.
    usualSources.forEach(source -> source.setSeed(scramble(seed << 32 | turn)));

    String reply = verbs.get(verb).apply(words);
    hasTray = verb.equals("tray") ? reply.equals("ok") : hasTray;
    if (game == null) {
      return reply + (begun.equals("new") ? " tray=-" : "") + (begun.isEmpty() ? "" : " board=-");
    }
    String seen = readBack();
    turn += seen.equals(lastSeen) ? 0 : 1;
    lastSeen = seen;
    return reply + (reply.startsWith("threw") ? "" : brokenInvariant()) + seen;
  }

  private String readBack() throws Exception {
    boolean dealt = begun.equals("new");
    String text = "";
    if (dealt || hasTray && remaining != null) {
      doing = "remaining";
      String tray = writeShapes(
          remaining.apply(game).stream().filter(slot -> slot != null && !slot.isEmpty()).toList());
      text += " tray=" + (dealt && tray.isEmpty() ? "-" : tray);
    }
    if (dealt && score != null) {
      doing = "score";
      text += " score=" + score.apply(game).longValue();
    }
    doing = "board";
    int[][] cells = board.apply(game);
    List<Cell> iced = new ArrayList<>();
    for (Cell cell : dealt && ice != null ? offsets(cells) : List.<Cell>of()) {
      if (ice.apply(game, cell)) {
        iced.add(cell);
      }
    }
    return text + " board=" + writeBoard(cells, iced);
  }

  private String brokenInvariant() {
    if (verbs.containsKey("new") && !begun.equals("new")) {
      return ""; // A loaded position need not be one that the game could reach.
    }
    for (Map.Entry<String, Call<G, Boolean>> invariant : invariants.entrySet()) {
      String verdict = attempt(invariant.getValue(), game, Gridlaw::writeVerdict);
      if (!verdict.equals("yes")) {
        return " broken=" + encode(invariant.getKey()) + verdict.replaceFirst("^\\w+", "");
      }
    }
    return "";
  }

  private String writeHello() {
    StringBuilder text = new StringBuilder("ok protocol=1 verbs=").append(verbs.keySet().stream()
        .filter(verb -> !verb.equals("load")).collect(Collectors.joining(",")));
    declared.forEach((key, value) -> text.append(' ').append(key).append('=').append(value));
    return text.toString();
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

  private static String encode(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8).replace("+", "%20");
  }

  private static String writeError(Throwable thrown) {
    String message = thrown.toString();
    // Java's own classes are in named modules, and the author's on the class path.
    String where = Arrays.stream(thrown.getStackTrace())
        .filter(frame -> frame.getModuleName() == null && frame.getLineNumber() > 0
            && frame.getFileName() != null && !frame.getFileName().equals("Gridlaw.java"))
        .map(frame -> " where=" + encode(frame.getFileName()) + ":" + frame.getLineNumber())
        .findFirst().orElse("");
    return " error=" + encode(message.substring(0, Math.min(500, message.length()))) + where;
  }

  private static String writeBoard(int[][] cells, List<Cell> iced) {
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < cells.length; row++) {
      text.append('/');
      for (int col = 0; col < cells[row].length; col++) {
        text.append(cells[row][col] == 0 ? '.' : iced.contains(new Cell(row, col)) ? '*' : '#');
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
