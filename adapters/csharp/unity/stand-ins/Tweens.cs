// DOTween, as far as rules depend on it: a tween takes its time, jumps to its end value, and calls
// back. MIT licence.
using System;
using System.Collections;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.UI;

namespace DG.Tweening;

public delegate void TweenCallback();
public enum LoopType { Restart, Yoyo, Incremental }
public enum RotateMode { Fast, FastBeyond360, WorldAxisAdd, LocalAxisAdd }
public enum Ease {
  Linear, InSine, OutSine, InOutSine, InQuad, OutQuad, InOutQuad, InCubic, OutCubic, InOutCubic,
  InQuart, OutQuart, InExpo, OutExpo, InElastic, OutElastic, InBack, OutBack, InOutBack, InBounce,
  OutBounce, InOutBounce, Flash,
}

public partial class Tween {
  internal object target;
  internal float duration, delay;
  internal int loops = 1;
  internal bool ignoresTimeScale, isNested, isOver;
  internal Action arrive;
  internal TweenCallback onComplete;
  /// <summary>What a sequence has yet to do, and when.</summary>
  internal readonly List<(float Time, Action Action)> cues = [];

  internal Tween(object target, float duration, Action arrive = null) {
    (this.target, this.duration, this.arrive) = (target, duration, arrive);
    DOTween.playing.Add(this);
    UnityPlayer.Begin(new(Run()));
  }

  internal float Length => delay + duration * Math.Max(loops, 1);

  internal void Finish() {
    if (isOver) return;
    Cue(float.MaxValue);
    isOver = true;
    // An even number of loops is nearly always there and back.
    if (loops % 2 == 1) arrive?.Invoke();
    onComplete?.Invoke();
  }

  IEnumerator Run() {
    yield return null; // Its settings follow its making.
    for (float time = 0; !isOver && !isNested && loops >= 0; time += Step()) {
      if (target is UnityEngine.Object { isDestroyed: true }) break;
      Cue(time - delay);
      if (time >= Length) Finish();
      yield return null;
    }
    DOTween.playing.Remove(this);
  }

  float Step() => Time.fixedDeltaTime * (ignoresTimeScale ? 1 : Time.timeScale);

  void Cue(float time) {
    for (int due; !isOver && (due = cues.FindIndex(cue => cue.Time <= time)) >= 0;) {
      Action action = cues[due].Action;
      cues.RemoveAt(due);
      action();
    }
  }
}

public sealed partial class Tweener : Tween {
  internal Tweener(object target, float time, Action arrive = null) : base(target, time, arrive) { }
}

public sealed partial class Sequence : Tween {
  float lastStart;
  internal Sequence() : base(null, 0) { }

  public Sequence Append(Tween tween) => Insert(lastStart = duration, tween);
  public Sequence Join(Tween tween) => Insert(lastStart, tween);
  public Sequence AppendInterval(float seconds) => Add((lastStart = duration) + seconds, () => { });
  public Sequence AppendCallback(TweenCallback call) => Add(duration, call.Invoke);
  public Sequence InsertCallback(float at, TweenCallback call) => Add(at, call.Invoke);

  public Sequence Insert(float at, Tween tween) {
    tween.isNested = true;
    return Add(at + tween.Length, tween.Finish);
  }

  Sequence Add(float at, Action action) {
    cues.Add((at, action));
    duration = Math.Max(duration, at);
    return this;
  }
}

public static partial class DOVirtual {
  public static Tween DelayedCall(float seconds, TweenCallback call, bool ignoreTimeScale = true) =>
    new Tweener(null, seconds).OnComplete(call).SetUpdate(ignoreTimeScale);
}

public static partial class DOTween {
  internal static readonly List<Tween> playing = [];

  public static void Init(params object[] _) { }
  public static Sequence Sequence() => new();
  public static void KillAll() => playing.ForEach(tween => tween.Kill());
  public static void Kill(object target, bool complete = false) =>
    playing.FindAll(tween => tween.target == target).ForEach(tween => tween.Kill(complete));
  public static Tweener To<T>(Func<T> get, Action<T> set, T end, float time) =>
    new(null, time, () => set(end));

  public static T OnComplete<T>(this T it, TweenCallback call) where T : Tween =>
    With(it, it.onComplete = call);
  public static T SetDelay<T>(this T it, float time) where T : Tween => With(it, it.delay = time);
  public static T SetLoops<T>(this T it, int loops, LoopType type = default) where T : Tween =>
    With(it, it.loops = loops);
  public static T SetUpdate<T>(this T it, bool ignoreTimeScale) where T : Tween =>
    With(it, it.ignoresTimeScale = ignoreTimeScale);
  public static T SetTarget<T>(this T it, object target) where T : Tween =>
    With(it, it.target = target);
  public static T SetLink<T>(this T it, GameObject owner) where T : Tween => it;
  public static T SetEase<T>(this T it, params object[] _) where T : Tween => it;
  public static T OnUpdate<T>(this T it, TweenCallback call) where T : Tween => it;
  public static T Play<T>(this T it) where T : Tween => it;
  public static bool IsActive(this Tween it) => it is { isOver: false };
  public static object WaitForCompletion(this Tween it) => new WaitWhile(it.IsActive);

  public static void Kill(this Tween it, bool complete = false) {
    if (complete) it?.Finish();
    if (it is not null) it.isOver = true;
  }

  public static void DOKill(this Component it, bool complete = false) => Kill(it, complete);
  public static Tweener DOMove(this Transform it, Vector3 end, float time) =>
    new(it, time, () => it.position = end);
  public static Tweener DOMoveX(this Transform it, float end, float time) =>
    new(it, time, () => it.position = it.position with { x = end });
  public static Tweener DOMoveY(this Transform it, float end, float time) =>
    new(it, time, () => it.position = it.position with { y = end });
  public static Tweener DOLocalMove(this Transform it, Vector3 end, float time) =>
    new(it, time, () => it.localPosition = end);
  public static Tweener DOAnchorPos(this RectTransform it, Vector2 end, float time) =>
    new(it, time, () => it.anchoredPosition = end);
  public static Tweener DOJump(this Transform it, Vector3 end, float power, int jumps,
    float time) => it.DOMove(end, time);
  public static Tweener DORotate(this Transform it, Vector3 end, float time, RotateMode mode = 0) =>
    new(it, time, () => it.eulerAngles = end);
  public static Tweener DOScale(this Transform it, Vector3 end, float time) =>
    new(it, time, () => it.localScale = end);
  public static Tweener DOScale(this Transform it, float end, float time) =>
    it.DOScale(Vector3.one * end, time);
  public static Tweener DOColor(this SpriteRenderer it, Color end, float time) =>
    new(it, time, () => it.color = end);
  public static Tweener DOColor(this Graphic it, Color end, float time) =>
    new(it, time, () => it.color = end);
  public static Tweener DOFade(this Component it, float end, float time) => new(it, time);
  public static Tweener DOPunchScale(this Transform it, Vector3 by, float time,
    params object[] _) => new(it, time);
  public static Tweener DOShakePosition(this Component it, float time, params object[] _) =>
    new(it, time);

  static T With<T>(T tween, object setting) => tween;
}
