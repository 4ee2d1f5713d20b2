// Scripts, their coroutines and their sense of time. MIT licence.
using System;
using System.Collections;
using System.Collections.Generic;

namespace UnityEngine;

public partial class Behaviour : Component {
  [SerializeField] bool m_Enabled = true;

  public bool isActiveAndEnabled => enabled && this && gameObject.activeInHierarchy;
  public bool enabled {
    get => m_Enabled;
    set {
      m_Enabled = value;
      (this as MonoBehaviour)?.Notify();
    }
  }
}

public partial class MonoBehaviour : Behaviour {
  bool isAwake;
  internal bool isRunning, isStarted;
  internal bool? hasUpdates;

  public static void print(object message) { }

  public Coroutine StartCoroutine(IEnumerator routine) =>
    gameObject.activeInHierarchy ? UnityPlayer.Begin(new(routine) { owner = this }) : null;
  public Coroutine StartCoroutine(string name) =>
    UnityPlayer.Begin(new((IEnumerator)UnityPlayer.Send(this, name)) { owner = this, name = name });
  public void StopCoroutine(Coroutine routine) => Stop(it => it == routine);
  public void StopCoroutine(IEnumerator routine) => Stop(it => it.source == routine);
  public void StopCoroutine(string name) => Stop(it => !it.isTimer && it.name == name);
  public void StopAllCoroutines() => Stop(it => !it.isTimer);

  public void Invoke(string name, float seconds) => InvokeRepeating(name, seconds, 0);
  public void InvokeRepeating(string name, float seconds, float interval) =>
    UnityPlayer.After(seconds, this, () => {
      if (interval > 0) InvokeRepeating(name, interval, interval);
      UnityPlayer.Send(this, name);
    }).name = name;
  public void CancelInvoke(string name = null) =>
    Stop(it => it.isTimer && (name is null || it.name == name));

  /// <summary>Sends what is due after it, or an object above it, was switched on or off.</summary>
  internal void Notify() {
    if (!gameObject.activeInHierarchy) {
      if (isAwake) StopAllCoroutines();
    } else if (!isAwake) {
      isAwake = true;
      UnityPlayer.scripts.Add(this);
      UnityPlayer.Send(this, "Awake");
    }
    if (isRunning == isActiveAndEnabled) return;
    isRunning = !isRunning;
    UnityPlayer.Send(this, isRunning ? "OnEnable" : "OnDisable");
  }

  internal void Farewell() {
    if (!isAwake) return;
    enabled = false;
    isAwake = false;
    Stop(_ => true);
    UnityPlayer.Send(this, "OnDestroy");
  }

  void Stop(Func<Coroutine, bool> suits) {
    foreach (var it in UnityPlayer.coroutines)
      it.isOver |= ReferenceEquals(it.owner, this) && suits(it);
  }
}

public class YieldInstruction;
public sealed class WaitForEndOfFrame : YieldInstruction;
public sealed class WaitForFixedUpdate : YieldInstruction;

public sealed class WaitForSeconds(float seconds) : YieldInstruction {
  internal readonly float seconds = seconds;
}

public abstract class CustomYieldInstruction : IEnumerator {
  public abstract bool keepWaiting { get; }
  public object Current => null;
  public bool MoveNext() => keepWaiting;
  public void Reset() { }
}

public class WaitWhile(Func<bool> holds) : CustomYieldInstruction {
  public override bool keepWaiting => holds();
}

public sealed class WaitUntil(Func<bool> holds) : WaitWhile(() => !holds());

public sealed class WaitForSecondsRealtime(float seconds) : CustomYieldInstruction {
  readonly double end = Time.unscaled + seconds;
  public override bool keepWaiting => Time.unscaled < end;
}

public sealed class Coroutine : YieldInstruction {
  internal readonly IEnumerator source;
  internal MonoBehaviour owner;
  internal string name;
  /// <summary>Made by Invoke and the like, so it goes on while its object is inactive.</summary>
  internal bool isTimer;
  internal bool isOver;
  /// <summary>The routine, and those that it has yielded.</summary>
  readonly Stack<IEnumerator> calls;
  int notBeforeFrame;
  double notBeforeTime;
  Coroutine awaited;

  internal Coroutine(IEnumerator routine) => (source, calls) = (routine, new([routine]));

  /// <summary>Runs to the next yield, if what it waits for has come.</summary>
  internal void Resume() {
    if (Time.frameCount < notBeforeFrame || Time.scaled < notBeforeTime) return;
    while (!isOver && awaited is not { isOver: false }) {
      if (!Advance()) {
        calls.Pop();
        isOver |= calls.Count == 0;
      } else if (calls.Peek().Current is IEnumerator inner) {
        calls.Push(inner);
      } else {
        object wait = calls.Peek().Current;
        awaited = wait as Coroutine;
        notBeforeFrame = Time.frameCount + 1;
        notBeforeTime = Time.scaled + ((wait as WaitForSeconds)?.seconds ?? 0);
        return;
      }
    }
  }

  bool Advance() {
    try {
      return calls.Peek().MoveNext();
    } catch {
      isOver = true;
      throw;
    }
  }
}

public static partial class Time {
  public const float fixedDeltaTime = 1f / 60;
  public static float timeScale = 1;
  internal static double scaled, unscaled;
  /// <summary>A script has looked at the time, so it may be counting down to something.</summary>
  internal static bool wasRead;

  public static int frameCount { get; internal set; }
  public static float deltaTime => Read(fixedDeltaTime * timeScale);
  public static float unscaledDeltaTime => Read(fixedDeltaTime);
  public static float time => Read(scaled);
  public static float unscaledTime => Read(unscaled);
  public static float realtimeSinceStartup => Read(unscaled);

  static float Read(double value) {
    wasRead = true;
    return (float)value;
  }
}
