// Plays a project's scenes with no editor, on gridlaw's virtual clock. MIT licence.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine.SceneManagement;

namespace UnityEngine;

/// <summary>What an adapter starts the game with.</summary>
public static class UnityPlayer {
  // After each move, frames run for as long as the game gives a reason, up to these limits.
  const int FramesAtLeast = 3, FramesWhileCounting = 2 * 60, FramesWhileWaiting = 10 * 60;

  /// <summary>Scripts with lower numbers wake first. It starts as the project has it.</summary>
  public static readonly Dictionary<Type, int> ExecutionOrder = [];

  /// <summary>Lets scripts read positions that the stand-ins cannot work out.</summary>
  public static bool IgnoresLayout { get; set; }

  internal static readonly List<MonoBehaviour> scripts = [];
  internal static readonly List<Coroutine> coroutines = [];
  internal static readonly Queue<Object> doomed = [];
  static readonly List<GameObject> objects = [];
  static readonly Dictionary<(Type, string), MethodInfo> messages = [];
  static int framesSinceMove;
  static bool isFrameDue;
  static string launched;

  [System.Runtime.CompilerServices.ModuleInitializer]
  internal static void FollowTheClock() => Gridlaw.Clock.Moved += Wake;

  /// <summary>
  /// Starts the game as if newly installed, in the scene of this name or in an empty one, and lets
  /// it settle. Static fields keep their values, as they do in the editor without domain reload.
  /// </summary>
  public static void Launch(string scene = null) {
    launched = scene;
    Start(keepSaves: false);
  }

  /// <summary>Quits as the player would, and starts again with what the game has saved.</summary>
  public static void Relaunch() {
    foreach (var script in scripts.ToArray().Where(script => script.isRunning)) {
      Send(script, "OnApplicationPause", true);
      Send(script, "OnApplicationQuit");
    }
    Start(keepSaves: true);
  }

  /// <summary>The first such component in the scene, active or not.</summary>
  public static T Find<T>() => All<T>(true).FirstOrDefault()
    ?? throw Gridlaw.GiveUp($"the scene has no {typeof(T).Name}");

  /// <summary>Lets frames pass, such as between the press and the release of a drag.</summary>
  public static void RunFrames(int count) {
    for (int i = 0; i < count; i++) RunFrame();
  }

  /// <summary>A piece's cells as a shape, whose rows are y and whose columns are x.</summary>
  public static IEnumerable<(int Row, int Col)> ToShape(this IEnumerable<Vector2Int> cells) =>
    cells.Select(cell => (cell.y, cell.x));

  public static List<Vector2Int> ToCells(this IEnumerable<(int Row, int Col)> shape) =>
    [.. shape.Select(at => new Vector2Int(at.Col, at.Row))];

  static void Start(bool keepSaves) {
    try {
      DestroyObjects(_ => true);
      coroutines.Clear();
      (Time.scaled, Time.unscaled, Time.frameCount, Time.timeScale) = (0, 0, 0, 1);
      if (!keepSaves) Application.Uninstall();
      if (launched is not null) SceneManager.Enter(launched);
      PlayFrame(); // As in Unity, no time passes between Awake and the first Update.
      Wake();
      Gridlaw.Clock.Settle();
    } catch (Exception error) when (!keepSaves) {
      // Nothing has been played yet, so a gap in the stand-ins is likelier than a broken rule.
      throw Gridlaw.GiveUp($"the scene did not start: {error}");
    }
  }

  internal static void DestroyObjects(Func<GameObject, bool> suits) {
    var roots = objects.Where(it => it && !it.transform.parent && suits(it)).ToArray();
    foreach (var root in roots) root.SetActive(false);
    foreach (var root in roots) Object.DestroyImmediate(root);
    EndFrame();
  }

  internal static IEnumerable<T> All<T>(bool includeInactive) {
    foreach (var owner in objects) {
      foreach (var component in owner.components) {
        if (component is T found && (includeInactive ? owner : owner.activeInHierarchy))
          yield return found;
      }
    }
  }

  /// <summary>Brings hierarchies into the scene, and wakes their scripts.</summary>
  internal static void Admit(IReadOnlyList<GameObject> roots) {
    foreach (var member in roots.SelectMany(root => root.Family(true))) {
      member.isInScene = true;
      objects.Add(member);
      LayoutDriver.inScene.AddRange(member.components.OfType<LayoutDriver>());
      member.GetComponent<Canvas>()?.Arrange();
    }
    Notify(roots);
  }

  internal static void Notify(IEnumerable<GameObject> roots) {
    var below = roots.SelectMany(root => root.Below<MonoBehaviour>(true));
    foreach (var script in below.OrderBy(OrderOf).ToArray()) script.Notify();
  }

  internal static Coroutine Begin(Coroutine routine) {
    coroutines.Add(routine);
    ScheduleFrame();
    routine.Resume();
    return routine;
  }

  internal static Coroutine After(float seconds, MonoBehaviour owner, Action action) {
    IEnumerator Wait() {
      yield return new WaitForSeconds(seconds);
      action();
    }
    return Begin(new(Wait()) { owner = owner, isTimer = true });
  }

  /// <summary>Calls the script's method of this name, however private, if it has one.</summary>
  internal static object Send(Object script, string name, params object[] arguments) =>
    Message(script.GetType(), name) is { } method &&
    method.GetParameters().Length == arguments.Length
      ? method.Invoke(script, BindingFlags.DoNotWrapExceptions, null, arguments, null) : null;

  static MethodInfo Message(Type type, string name) {
    if (type is null) return null;
    if (messages.TryGetValue((type, name), out var known)) return known;
    var own = type.GetMethods(StoredFields.Declared).Where(method => method.Name == name);
    return messages[(type, name)] =
      own.MinBy(method => method.GetParameters().Length) ?? Message(type.BaseType, name);
  }

  static int OrderOf(MonoBehaviour script) {
    Type type = script.GetType();
    return ExecutionOrder.TryGetValue(type, out int order) ? order
      : ExecutionOrder[type] = type.GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;
  }

  static void Wake() {
    framesSinceMove = 0;
    ScheduleFrame();
  }

  static void ScheduleFrame() {
    if (isFrameDue) return;
    isFrameDue = true;
    Gridlaw.Clock.After(Time.fixedDeltaTime, () => {
      isFrameDue = Time.wasRead = false;
      RunFrame();
      int limit = coroutines.Count > 0 ? FramesWhileWaiting
        : Time.wasRead ? FramesWhileCounting : FramesAtLeast;
      if (++framesSinceMove < limit) ScheduleFrame();
    });
  }

  static void RunFrame() {
    EndFrame(); // The adapter's own calls count as part of the frame before.
    Time.frameCount++;
    Time.unscaled += Time.fixedDeltaTime;
    Time.scaled += Time.fixedDeltaTime * Time.timeScale;
    PlayFrame();
  }

  static void PlayFrame() {
    StartScripts();
    var running = scripts.Where(HasUpdates).OrderBy(OrderOf).ToArray();
    void SendAll(string message) {
      foreach (var script in running) {
        if (script.isRunning && script.isStarted) Send(script, message);
      }
    }
    SendAll("FixedUpdate");
    SendAll("Update");
    for (int i = 0; i < coroutines.Count; i++) coroutines[i].Resume();
    StartScripts();
    SendAll("LateUpdate");
    Input.EndFrame();
    EndFrame();
  }

  static bool HasUpdates(MonoBehaviour script) => script.hasUpdates ??=
    ((string[])["FixedUpdate", "Update", "LateUpdate"])
    .Any(name => Message(script.GetType(), name) is not null);

  static void StartScripts() {
    static bool IsDue(MonoBehaviour script) => script.isRunning && !script.isStarted;
    while (scripts.Exists(IsDue)) {
      foreach (var script in scripts.FindAll(IsDue).OrderBy(OrderOf).Where(IsDue)) {
        script.isStarted = true;
        if (Send(script, "Start") is IEnumerator routine) script.StartCoroutine(routine);
      }
    }
  }

  static void EndFrame() {
    while (doomed.TryDequeue(out var next)) Object.DestroyImmediate(next);
    objects.RemoveAll(it => it.isDestroyed);
    scripts.RemoveAll(it => it.isDestroyed);
    coroutines.RemoveAll(it => it.isOver);
    LayoutDriver.ArrangeAll();
  }
}

[AttributeUsage(AttributeTargets.Class)]
public sealed class DefaultExecutionOrder(int order) : Attribute {
  public int order { get; } = order;
}
