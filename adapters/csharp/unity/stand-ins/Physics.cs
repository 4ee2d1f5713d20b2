// As much physics as picking up a piece takes: which box is under a point. MIT licence.
using System;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine;

/// <summary>Any other answer would be a guess, so any other query ends the run.</summary>
public static partial class Physics2D {
  const int AllButIgnoreRaycast = ~4;

  public static Collider2D OverlapPoint(Vector2 point, int layerMask = AllButIgnoreRaycast) =>
    UnityPlayer.All<Collider2D>(false)
      .Where(it => (layerMask >> it.gameObject.layer & 1) == 1 && it.OverlapPoint(point))
      .MinBy(it => it.transform.position.z);

  public static RaycastHit2D Raycast(Vector2 origin, Vector2 direction,
    float distance = Mathf.Infinity, int layerMask = AllButIgnoreRaycast) =>
    direction == Vector2.zero ? new(OverlapPoint(origin, layerMask)) : throw Missing("rays");

  public static int RaycastNonAlloc(params object[] _) => throw Missing("rays");
  public static Collider2D[] OverlapBoxAll(params object[] _) => throw Missing("overlaps");

  internal static Exception Missing(string what) => Gridlaw.GiveUp(
    $"the stand-ins do not cover {what}: call the method that the game calls once it has a hit");
}

public readonly partial record struct RaycastHit2D(Collider2D collider) {
  public Transform transform => collider?.transform;
  public static implicit operator bool(RaycastHit2D hit) => hit.collider;
}

[Serializable]
public partial struct LayerMask {
  [Serialization.FormerlySerializedAs("m_Bits")][SerializeField] long bits;

  public static implicit operator int(LayerMask mask) => (int)mask.bits;

  public static int GetMask(params string[] names) {
    string settings = Path.Combine(Project.Root(), "ProjectSettings/TagManager.asset");
    var layers = Regex.Match(File.ReadAllText(settings), @"layers:\r?\n(?:  -(.*)\n)*").Groups[1];
    return layers.Captures.Select((it, i) => names.Contains(it.Value.Trim()) ? 1 << i : 0).Sum();
  }
}

public partial class Collider2D : Behaviour {
  public Vector2 offset, size = Vector2.one;
  public bool isTrigger;
  public Bounds bounds =>
    new(transform.TransformPoint(offset), Vector3.Scale(size, transform.lossyScale));

  public bool OverlapPoint(Vector2 point) {
    if (!enabled) return false;
    if (this is not BoxCollider2D) throw Physics2D.Missing(GetType().Name);
    Vector2 within = (Vector2)transform.InverseTransformPoint(point) - offset;
    return Math.Abs(within.x) <= size.x / 2 && Math.Abs(within.y) <= size.y / 2;
  }
}

public partial class BoxCollider2D : Collider2D;
public partial class CapsuleCollider2D : Collider2D;
public partial class CircleCollider2D : Collider2D;
public partial class PolygonCollider2D : Collider2D;

public partial class Rigidbody2D : Component {
  public float gravityScale, drag;
  public Vector2 velocity;
  public void AddForce(params object[] _) { }
  public void AddTorque(params object[] _) { }
}
