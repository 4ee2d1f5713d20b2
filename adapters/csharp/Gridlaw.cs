// Connects a block-puzzle engine written in C# to gridlaw, by protocol 1. C# 9, MIT licence.
// It converts notation and nothing else: copying or validating here would hide the engine's faults.
#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;
using Cells =
  System.Collections.Generic.IReadOnlyList<System.Collections.Generic.IReadOnlyList<bool>>;
using Pairs = System.Collections.Generic.IEnumerable<(int Row, int Col)>;

/// <summary>Import it with `using static Gridlaw;`, fill in an Adapter, and Serve it.</summary>
public static class Gridlaw {
  /// <summary>A call about a shape, as the offsets that a move adds to its anchor.</summary>
  public delegate T Move<out T>((int Row, int Col)[] shape, int row, int col);

  /// <summary>
  /// An engine as gridlaw sees it. Supply Board, and Load with Can or Play, or NewGame with Play
  /// and Remaining, or both. Then add whichever others the engine has: see docs/adapters.md.
  /// </summary>
  public sealed class Adapter {
    public string Name { get; set; } = "unnamed";
    /// <summary>Such as "8x8", "9x9-boxes", "8x8,10x10" or "any".</summary>
    public string Rules { get; set; } = "";
    /// <summary>The engine's own rows of cells, as they are now.</summary>
    public Func<Cells>? Board { get; set; }
    /// <summary>Starts a fresh game on these rows, or throws Refuse().</summary>
    public Action<bool[][], (int Rows, int Cols, bool Boxes)>? Load { get; set; }
    public Func<(int Rows, int Cols, bool Boxes), IEnumerable<Pairs>>? Pieces { get; set; }
    public Move<bool>? Can { get; set; }
    public Move<Played?>? Play { get; set; }
    public Move<Played?>? Place { get; set; }
    public Func<Played?>? Clear { get; set; }
    public Func<(int Row, int Col)[], Pairs>? Moves { get; set; }
    public Move<(bool Accepted, Cells? Shows)>? Hover { get; set; }
    public Func<Played?>? Drop { get; set; }
    public Action<(int Row, int Col)[][]>? Tray { get; set; }
    /// <summary>The engine's own tray, as it is now. A spent slot may be null.</summary>
    public Func<IEnumerable<Pairs?>>? Remaining { get; set; }
    public Func<bool>? Over { get; set; }
    public Func<bool>? Solve { get; set; }
    public Func<bool>? Undo { get; set; }
    public Func<(int Row, int Col)[][], long>? Perft { get; set; }

    /// <summary>Does what the New Game button does, given a seed.</summary>
    public Action<int, (int Rows, int Cols, bool Boxes)>? NewGame { get; set; }
    public Func<long>? Score { get; set; }
    public Action? Reopen { get; set; }
    public Func<(Pairs Shape, int Row, int Col)?>? Hint { get; set; }
    public Func<int, int, bool>? Ice { get; set; }
    public Dictionary<string, Action<Random>> Actions { get; } = new();
    public Dictionary<string, Func<bool>> Invariants { get; } = new();

    /// <summary>False if Play trusts its caller to have asked Can.</summary>
    public bool Validates { get; set; } = true;
    public bool OverAfterPlay { get; set; }
    public bool NeedsTray { get; set; }
    public bool AcceptsRaggedBoards { get; set; }
    /// <summary>False if the game draws from a source that no seed reaches.</summary>
    public bool Seeded { get; set; } = true;
    /// <summary>True if NewGame passes its seed on, so that Chance is to be left alone.</summary>
    public bool SeededByGame { get; set; }
    /// <summary>Whether to move while timers on the Clock are pending.</summary>
    public bool Hurry { get; set; } = Clock.IsFollowed;
    public bool Rotation { get; set; }
    public int? TraySize { get; set; }
    public int? Misses { get; set; }
    public string? Refill { get; set; }
    public string? Deals { get; set; }
    public string? Scoring { get; set; }
  }

  /// <summary>What a move did, as far as the engine says. True, false or null will do.</summary>
  public sealed class Played {
    public bool? Accepted { get; set; }
    public int? Lines { get; set; }
    public long? Points { get; set; }
    public static implicit operator Played(bool accepted) => new() { Accepted = accepted };
  }

  const int LargestMatrix = 64;
  static string doing = "serve", request = "none yet";

  /// <summary>The random source that gridlaw seeds. UnityEngine.Random draws from it.</summary>
  public static Random Chance { get; set; } = new(0);

  /// <summary>Thrown, it ends a request that the engine has no way to express.</summary>
  public static Exception Skip() => new AnswerException("skip");

  /// <summary>Thrown from Load, it refuses the board.</summary>
  public static Exception Refuse() => new AnswerException("no");

  /// <summary>Ends the run as not checked, where no handler in the game can catch it.</summary>
  public static Exception GiveUp(object cause) {
    Console.Error.WriteLine($"gridlaw: the adapter failed in {doing}(): {cause}");
    Console.Error.WriteLine($"The request was: {request}");
    Environment.Exit(3);
    return new InvalidOperationException();
  }

  /// <summary>Builds rows of cells, for an engine that keeps its board otherwise.</summary>
  public static bool[][] Grid(int rows, int cols, Func<int, int, bool> occupied) =>
    Enumerable.Range(0, rows).Select(row =>
      Enumerable.Range(0, cols).Select(col => occupied(row, col)).ToArray()).ToArray();

  /// <summary>Rows from cells[row, column]. Any but 0, false or null is occupied.</summary>
  public static bool[][] Grid<T>(T[,] cells) => Grid(cells.GetLength(0), cells.GetLength(1),
    (row, col) => !EqualityComparer<T>.Default.Equals(cells[row, col], default!));

  /// <summary>Turns cells[row][column] into cells[x][y], and back. Uneven lines stay so.</summary>
  public static bool[][] Transpose(Cells cells) =>
    Enumerable.Range(0, cells.Select(line => line.Count).DefaultIfEmpty().Max())
      .Select(i => cells.Where(line => i < line.Count).Select(line => line[i]).ToArray()).ToArray();

  /// <summary>The occupied cells, row by row.</summary>
  public static Pairs Offsets(Cells cells) => cells.SelectMany((line, row) =>
    Enumerable.Range(0, line.Count).Where(col => line[col]).Select(col => (row, col)));

  /// <summary>Turns (row, column) pairs into (x, y) pairs, and back.</summary>
  public static IEnumerable<(int X, int Y)> Xy(Pairs pairs) => pairs.Select(at => (at.Col, at.Row));

  /// <summary>A shape as 0 and 1, padded to any side given. Skips one that has no matrix.</summary>
  public static int[,] Matrix((int Row, int Col)[] shape, int? side = null) {
    bool IsDrawable(int n) => n >= 0 && n < (side ?? LargestMatrix);
    if (shape.Length == 0 || !shape.All(at => IsDrawable(at.Row) && IsDrawable(at.Col)))
      throw Skip();
    var cells = new int[side ?? shape.Max(at => at.Row) + 1, side ?? shape.Max(at => at.Col) + 1];
    return shape.All(at => ++cells[at.Row, at.Col] == 1) ? cells : throw Skip();
  }

  /// <summary>The cell under the middle of an anchored shape; the later of two middles.</summary>
  public static (int Row, int Col) Centre((int Row, int Col)[] shape, int row, int col) {
    static int Middle(IEnumerable<int> along, int anchor) {
      long middle = anchor + ((1L + along.Min() + along.Max()) >> 1);
      return middle == (int)middle ? (int)middle : throw Skip();
    }
    if (shape.Length == 0) throw Skip();
    return (Middle(shape.Select(at => at.Row), row), Middle(shape.Select(at => at.Col), col));
  }

  /// <summary>A cell of a square board as one number. Skips a cell that has none.</summary>
  public static int FlatIndex(int row, int col, int side) =>
    Math.Min(row, col) >= 0 && Math.Max(row, col) < side ? row * side + col : throw Skip();

  /// <summary>The first of the engine's own pieces with this shape. Skips if none.</summary>
  public static T Pick<T>(Pairs shape, IEnumerable<T> pieces, Func<T, Pairs> shapeOf) =>
    pieces.Where(piece => piece is not null && shapeOf(piece).SequenceEqual(shape)).ToArray()
      is { Length: > 0 } found ? found[0] : throw Skip();

  /// <summary>Reads a field of an object, or a static one of a Type, however private.</summary>
  public static T Field<T>(object owner, string name) =>
    (T)Member<FieldInfo>(owner, name, _ => true).GetValue(owner)!;

  public static void SetField(object owner, string name, object? value) =>
    Member<FieldInfo>(owner, name, _ => true).SetValue(owner, value);

  /// <summary>Calls the method with this name and count of parameters, however private.</summary>
  public static object? Invoke(object owner, string name, params object?[] arguments) =>
    Member<MethodInfo>(owner, name, method => method.GetParameters().Length == arguments.Length)
      .Invoke(owner, BindingFlags.DoNotWrapExceptions, null, arguments, null);

  /// <summary>Lets the Clock run until the game's task is done.</summary>
  public static T Await<T>(Task<T> task) {
    Clock.RunUntil(() => task.IsCompleted);
    return task.GetAwaiter().GetResult();
  }

  /// <summary>Answers gridlaw on standard input and output, then ends the process.</summary>
  public static void Serve(Adapter adapter) {
    using var input = new StreamReader(Console.OpenStandardInput());
    using var output = new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true };
    Console.SetIn(TextReader.Null); // The game's prompts get no request.
    CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
    SynchronizationContext.SetSynchronizationContext(new Clock());
    var session = new Session(adapter);
    try {
      while (input.ReadLine() is string line) {
        string[] words = (request = line).Split(' ', StringSplitOptions.RemoveEmptyEntries);
        if (words.Length > 0)
          output.Write($"@gridlaw {words[0]} {session.Answer(words[1], words[2..])}\n");
      }
    } catch (Exception error) {
      throw GiveUp(error);
    }
    Environment.Exit(0);
  }

  /// <summary>
  /// Virtual time, for the Unity stand-ins or a game that takes a scheduler. Task.Delay cannot be
  /// put on it, so an `async void` method is waited for in real time, and resumes on this thread.
  /// </summary>
  public sealed class Clock : SynchronizationContext {
    const double LongestWait = 20, HurriedWait = 0.02;
    static readonly List<(double Due, Action Action)> timers = new();
    static readonly BlockingCollection<Action> posted = new();
    static int asyncMethods;

    /// <summary>Raised after each call that may have changed the game.</summary>
    public static event Action? Moved;
    public static double Now { get; private set; }
    internal static bool IsFollowed => Moved is not null;

    public static void After(double seconds, Action action) {
      double due = Now + seconds;
      timers.Insert(timers.FindLastIndex(timer => timer.Due <= due) + 1, (due, action));
    }

    /// <summary>Runs the timers that are pending, and those that they set.</summary>
    public static void Settle() {
      do {
        RunUntil(() => Volatile.Read(ref asyncMethods) == 0);
        Pass(LongestWait);
      } while (Volatile.Read(ref asyncMethods) > 0);
    }

    internal static void AfterMove(bool hurried) {
      Moved?.Invoke();
      if (hurried) Pass(HurriedWait);
      else Settle();
    }

    static void Pass(double seconds) {
      double end = Now + seconds;
      while (Step(end)) continue;
    }

    internal static void RunUntil(Func<bool> done) {
      while (!done()) {
        if (!Step(double.MaxValue) && posted.TryTake(out var next, 1)) next();
      }
    }

    static bool Step(double end) {
      if (!posted.TryTake(out var next)) {
        if (timers.Count == 0 || timers[0].Due > end) return false;
        (Now, next) = timers[0];
        timers.RemoveAt(0);
      }
      next();
      return true;
    }

    public override void Post(SendOrPostCallback d, object? state) => posted.Add(() => d(state));
    public override void OperationStarted() => Interlocked.Increment(ref asyncMethods);
    public override void OperationCompleted() => Interlocked.Decrement(ref asyncMethods);
  }

  sealed class AnswerException : Exception {
    public AnswerException(string answer) : base(answer) { }
  }

  static T Member<T>(object owner, string name, Func<T, bool> suits) where T : MemberInfo {
    const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Static |
      BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
    Type start = owner as Type ?? owner.GetType();
    for (Type? type = start; type is not null; type = type.BaseType) {
      T[] found = type.GetMember(name, Declared).OfType<T>().Where(suits).ToArray();
      if (found.Length == 1) return found[0];
      if (found.Length > 1) break;
    }
    throw GiveUp($"{start.Name} has no {name} that suits, or several");
  }

  /// <summary>Answers requests, and remembers which read-backs a reply has to carry.</summary>
  sealed class Session {
    static readonly string[] Questions =
      { "pieces", "can", "moves", "over", "solve", "perft", "hint" };
    readonly Adapter adapter;
    readonly Dictionary<string, Func<string[], string>> verbs = new();
    /// <summary>How the game began: "load" or "new".</summary>
    string? begun;
    string lastSeen = "";
    bool isRefused, hasTray;
    int seed, turn;

    public Session(Adapter a) {
      adapter = a;
      void Offer(string verb, object? given, Func<string[], string> call) {
        if (given is not null) verbs[verb] = call;
      }
      Offer("load", a.Load, w => Ok(() => a.Load!(ReadBoard(w[1]), ReadRules(w[0]))));
      Offer("pieces", a.Pieces, w => $"ok pieces={WriteShapes(a.Pieces!(ReadRules(w[0])))}");
      Offer("can", a.Can, w => Verdict(CallMove(a.Can!, w)));
      Offer("play", a.Play, w => Verdict(CallMove(a.Play!, w)));
      Offer("place", a.Place, w => Verdict(CallMove(a.Place!, w)));
      Offer("clear", a.Clear, _ => Verdict(a.Clear!()));
      Offer("moves", a.Moves, w => $"ok anchors={WritePairs(a.Moves!(ReadShape(w[0])))}");
      Offer("hover", a.Hover, w => WritePreview(CallMove(a.Hover!, w)));
      Offer("drop", a.Drop, _ => Verdict(a.Drop!()));
      Offer("tray", a.Tray, w => Ok(() => a.Tray!(w.Select(ReadShape).ToArray())));
      Offer("over", a.Over, _ => Verdict(a.Over!()));
      Offer("solve", a.Solve, _ => Verdict(a.Solve!()));
      Offer("undo", a.Undo, _ => Verdict(a.Undo!()));
      Offer("perft", a.Perft, w => $"ok nodes={a.Perft!(w.Select(ReadShape).ToArray())}");
      Offer("new", a.NewGame, w => Ok(() => a.NewGame!(Number(w[1]), ReadRules(w[0]))));
      Offer("reopen", a.Reopen, _ => Ok(a.Reopen!));
      Offer("hint", a.Hint, _ => a.Hint!() is var (shape, row, col)
        ? $"yes shape={WritePairs(shape)} at={row},{col}" : "no");
      Offer("act", a.Actions.Keys.FirstOrDefault(),
        w => Ok(() => a.Actions[Uri.UnescapeDataString(w[0])](new Random(Number(w[1])))));
      Offer("hurry", a.Hurry ? a.NewGame : null, w => verbs["play"](w));
    }

    public string Answer(string verb, string[] words) {
      doing = verb;
      if (verb == "hello") return Hello(adapter);
      if (!verbs.ContainsKey(verb)) throw GiveUp("it has no such function");
      bool begins = verb is "load" or "new";
      if (begins) (begun, hasTray, turn, lastSeen) = (verb, false, 0, "");
      if (begins) seed = verb == "new" ? Number(words[1]) : 0;
      // Seeded afresh each time, so that the sparks of a refused move do not change the next deal.
      if (!adapter.SeededByGame) Chance = new Random(Mix(seed, turn));

      string reply = Call(verb, words);
      if (begins) isRefused = reply != "ok";
      if (verb == "tray") hasTray = reply == "ok";
      if (begun is null) return reply;
      string seen = ReadBack();
      if (seen != lastSeen) (turn, lastSeen) = (turn + 1, seen);
      bool isAtRest = !isRefused && verb != "hurry" && reply.Split(' ')[0] != "threw";
      return reply + (isAtRest ? BrokenInvariant() : "") + seen;
    }

    string Hello(Adapter a) {
      var declared = new (string Key, object? Value)[] {
        ("name", Regex.Replace(a.Name.Trim(), @"\s+", "-")),
        ("rules", a.Rules.Replace(" ", "")),
        ("verbs", string.Join(",", verbs.Keys.Where(verb => verb != "load"))),
        ("validates", a.Validates ? null : "no"),
        ("over", a.OverAfterPlay ? "after-play" : null),
        ("needs-tray", a.NeedsTray ? "yes" : null),
        ("accepts", a.AcceptsRaggedBoards ? "ragged-boards" : null),
        ("loads", a.Load is null ? "no" : null),
        ("seeded", !a.Seeded ? "no" : a.SeededByGame ? "yes" : null),
        ("rotation", a.Rotation ? "yes" : null),
        ("tray-size", a.TraySize), ("refill", a.Refill), ("deals", a.Deals), ("misses", a.Misses),
        ("scoring", Encode(a.Scoring ?? "")),
        ("actions", string.Join(",", a.Actions.Keys.Select(Encode))),
      };
      return "ok protocol=1" + string.Concat(declared.Select(it => Optional(it.Key, it.Value)));
    }

    string Call(string verb, string[] words) {
      try {
        string reply = verbs[verb](words);
        if (!Questions.Contains(verb)) Clock.AfterMove(hurried: verb == "hurry");
        return reply;
      } catch (AnswerException answer) {
        return answer.Message;
      } catch (Exception thrown) {
        return "threw" + WriteError(thrown);
      }
    }

    string ReadBack() {
      bool isDealt = begun == "new";
      if (isRefused) return isDealt ? " tray=- board=-" : " board=-";
      string text = "";
      doing = "remaining";
      if ((isDealt || hasTray) && adapter.Remaining is not null) {
        string tray = WriteShapes(adapter.Remaining().OfType<Pairs>().Where(shape => shape.Any()));
        text += $" tray={(isDealt ? OrDash(tray) : tray)}";
      }
      doing = "score";
      if (isDealt) text += Optional("score", adapter.Score?.Invoke());
      doing = "board";
      Cells cells = adapter.Board?.Invoke() ?? throw GiveUp("there is no Board");
      return $"{text} board={WriteBoard(cells, isDealt ? adapter.Ice : null)}";
    }

    string BrokenInvariant() {
      // A loaded position need not be one that the game could reach, so dealt games are preferred.
      if (adapter.NewGame is not null && begun != "new") return "";
      foreach (var (name, holds) in adapter.Invariants) {
        try {
          if (!holds()) return $" broken={Encode(name)}";
        } catch (Exception thrown) {
          return $" broken={Encode(name)}{WriteError(thrown)}";
        }
      }
      return "";
    }

    /// <summary>Random's first draws follow its seed closely, so near seeds are spread.</summary>
    static int Mix(int seed, int turn) {
      ulong bits = unchecked(((ulong)seed << 32 | (uint)turn) * 0x9E3779B97F4A7C15);
      return (int)(unchecked((bits ^ bits >> 32) * 0xBF58476D1CE4E5B9) >> 33);
    }

    static T CallMove<T>(Move<T> move, string[] words) =>
      move(ReadShape(words[0]), Number(words[1]), Number(words[2]));

    static string Ok(Action action) {
      action();
      return "ok";
    }

    static int Number(string text) => int.Parse(text, CultureInfo.InvariantCulture);
    static string[] Parts(string text, char separator) =>
      text == "-" ? Array.Empty<string>() : text.Split(separator);
    static (int, int)[] ReadShape(string text) => Parts(text, ';')
      .Select(pair => pair.Split(',')).Select(pair => (Number(pair[0]), Number(pair[1]))).ToArray();
    static bool[][] ReadBoard(string text) =>
      Parts(text, '/').Select(row => row.Select(mark => mark == '#').ToArray()).ToArray();

    static (int, int, bool) ReadRules(string text) {
      string[] parts = text.Replace("-boxes", "x").Split('x');
      return (Number(parts[0]), Number(parts[1]), parts.Length > 2);
    }

    static string Encode(string text) => Uri.EscapeDataString(text);
    static string OrDash(string text) => text.Length == 0 ? "-" : text;
    static string Optional(string key, object? value) =>
      value is null or "" ? "" : $" {key}={value}";
    static string WritePairs(Pairs pairs) =>
      OrDash(string.Join(";", pairs.Select(at => $"{at.Row},{at.Col}")));
    static string WriteShapes(IEnumerable<Pairs> shapes) =>
      string.Join("|", shapes.Select(WritePairs));
    static string Verdict(Played? played) =>
      played?.Accepted switch { true => "yes", false => "no", null => "ok" } +
      Optional("lines", played?.Lines) + Optional("points", played?.Points);
    static string WritePreview((bool Accepted, Cells? Shows) it) =>
      Verdict(it.Accepted) + (it.Shows is null ? "" : $" shows={WriteBoard(it.Shows, null)}");

    static string WriteBoard(Cells cells, Func<int, int, bool>? ice) =>
      OrDash(string.Join("/", cells.Select((line, row) => new string(line.Select((occupied, col) =>
        !occupied ? '.' : ice?.Invoke(row, col) == true ? '*' : '#').ToArray()))));

    static string WriteError(Exception thrown) {
      string message = $"{thrown.GetType().Name}: {thrown.Message}";
      StackFrame? own = new StackTrace(thrown, true).GetFrames().FirstOrDefault(frame =>
        frame.GetFileName() is string file && Path.GetFileName(file) != "Gridlaw.cs" &&
        Path.GetFileName(Path.GetDirectoryName(file)) != "stand-ins");
      string where = own is null ? ""
        : $"{Path.GetRelativePath(".", own.GetFileName()!)}:{own.GetFileLineNumber()}";
      return Optional("error", Encode(message[..Math.Min(500, message.Length)])) +
        Optional("where", Encode(where));
    }
  }
}
