// Unity's vectors and rotations. MIT licence.
using System;
using Numerics = System.Numerics;

namespace UnityEngine;

[Serializable]
public partial record struct Vector2Int {
  public int x, y;
  public Vector2Int(int x, int y) => (this.x, this.y) = (x, y);

  public static Vector2Int zero => new(0, 0);
  public static Vector2Int one => new(1, 1);
  public static Vector2Int up => new(0, 1);
  public static Vector2Int down => new(0, -1);
  public static Vector2Int left => new(-1, 0);
  public static Vector2Int right => new(1, 0);
  public readonly int sqrMagnitude => x * x + y * y;

  public static Vector2Int RoundToInt(Vector2 v) =>
    new(Mathf.RoundToInt(v.x), Mathf.RoundToInt(v.y));
  public static Vector2Int FloorToInt(Vector2 v) =>
    new(Mathf.FloorToInt(v.x), Mathf.FloorToInt(v.y));
  public static Vector2Int Min(Vector2Int a, Vector2Int b) =>
    new(Math.Min(a.x, b.x), Math.Min(a.y, b.y));
  public static Vector2Int Max(Vector2Int a, Vector2Int b) =>
    new(Math.Max(a.x, b.x), Math.Max(a.y, b.y));
  public static float Distance(Vector2Int a, Vector2Int b) => Vector2.Distance(a, b);
  public static Vector2Int operator +(Vector2Int a, Vector2Int b) => new(a.x + b.x, a.y + b.y);
  public static Vector2Int operator -(Vector2Int a, Vector2Int b) => new(a.x - b.x, a.y - b.y);
  public static Vector2Int operator -(Vector2Int a) => a * -1;
  public static Vector2Int operator *(Vector2Int a, int k) => new(a.x * k, a.y * k);
  public static Vector2Int operator *(int k, Vector2Int a) => a * k;
  public static Vector2Int operator /(Vector2Int a, int k) => new(a.x / k, a.y / k);
  public static implicit operator Vector2(Vector2Int a) => new(a.x, a.y);
  public static explicit operator Vector3Int(Vector2Int a) => new(a.x, a.y);
  public override readonly string ToString() => $"({x}, {y})";
}

[Serializable]
public partial record struct Vector3Int {
  public int x, y, z;
  public Vector3Int(int x, int y, int z = 0) => (this.x, this.y, this.z) = (x, y, z);

  public static Vector3Int zero => default;
  public static Vector3Int RoundToInt(Vector3 v) =>
    new(Mathf.RoundToInt(v.x), Mathf.RoundToInt(v.y), Mathf.RoundToInt(v.z));
  public static Vector3Int operator +(Vector3Int a, Vector3Int b) =>
    new(a.x + b.x, a.y + b.y, a.z + b.z);
  public static Vector3Int operator -(Vector3Int a, Vector3Int b) =>
    new(a.x - b.x, a.y - b.y, a.z - b.z);
  public static implicit operator Vector3(Vector3Int a) => new(a.x, a.y, a.z);
  public static explicit operator Vector2Int(Vector3Int a) => new(a.x, a.y);
  public override readonly string ToString() => $"({x}, {y}, {z})";
}

[Serializable]
public partial struct Vector2(float x, float y) {
  public float x = x, y = y;

  public static Vector2 zero => new(0, 0);
  public static Vector2 one => new(1, 1);
  public static Vector2 up => new(0, 1);
  public static Vector2 down => new(0, -1);
  public static Vector2 left => new(-1, 0);
  public static Vector2 right => new(1, 0);
  public readonly float sqrMagnitude => x * x + y * y;
  public readonly float magnitude => MathF.Sqrt(sqrMagnitude);
  public readonly Vector2 normalized => ((Vector3)this).normalized;

  public static float Distance(Vector2 a, Vector2 b) => (a - b).magnitude;
  public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => Vector3.Lerp(a, b, t);
  public static Vector2 MoveTowards(Vector2 a, Vector2 b, float step) =>
    Vector3.MoveTowards(a, b, step);
  public static Vector2 Min(Vector2 a, Vector2 b) => Vector3.Min(a, b);
  public static Vector2 Max(Vector2 a, Vector2 b) => Vector3.Max(a, b);
  public static Vector2 operator +(Vector2 a, Vector2 b) => new(a.x + b.x, a.y + b.y);
  public static Vector2 operator -(Vector2 a, Vector2 b) => new(a.x - b.x, a.y - b.y);
  public static Vector2 operator -(Vector2 a) => a * -1;
  public static Vector2 operator *(Vector2 a, Vector2 b) => new(a.x * b.x, a.y * b.y);
  public static Vector2 operator *(Vector2 a, float k) => new(a.x * k, a.y * k);
  public static Vector2 operator *(float k, Vector2 a) => a * k;
  public static Vector2 operator /(Vector2 a, Vector2 b) => new(a.x / b.x, a.y / b.y);
  public static Vector2 operator /(Vector2 a, float k) => new(a.x / k, a.y / k);
  public static bool operator ==(Vector2 a, Vector2 b) => (Vector3)a == (Vector3)b;
  public static bool operator !=(Vector2 a, Vector2 b) => !(a == b);
  public static implicit operator Vector3(Vector2 a) => new(a.x, a.y);
  public static implicit operator Vector2(Vector3 a) => new(a.x, a.y);
  public override readonly bool Equals(object obj) => obj is Vector2 b && (x, y) == (b.x, b.y);
  public override readonly int GetHashCode() => (x, y).GetHashCode();
  public override readonly string ToString() => $"({x:F2}, {y:F2})";
}

[Serializable]
public partial struct Vector3(float x, float y, float z = 0) {
  public float x = x, y = y, z = z;

  public static Vector3 zero => new(0, 0, 0);
  public static Vector3 one => new(1, 1, 1);
  public static Vector3 up => new(0, 1, 0);
  public static Vector3 down => new(0, -1, 0);
  public static Vector3 left => new(-1, 0, 0);
  public static Vector3 right => new(1, 0, 0);
  public static Vector3 forward => new(0, 0, 1);
  public static Vector3 back => new(0, 0, -1);
  public readonly float sqrMagnitude => x * x + y * y + z * z;
  public readonly float magnitude => MathF.Sqrt(sqrMagnitude);
  public readonly Vector3 normalized => this == zero ? zero : this / magnitude;

  public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
  public static Vector3 Lerp(Vector3 a, Vector3 b, float t) =>
    LerpUnclamped(a, b, Mathf.Clamp01(t));
  public static Vector3 LerpUnclamped(Vector3 a, Vector3 b, float t) => a + (b - a) * t;
  public static Vector3 MoveTowards(Vector3 a, Vector3 b, float step) =>
    Distance(a, b) <= step ? b : a + (b - a).normalized * step;
  /// <summary>Arrives at once.</summary>
  public static Vector3 SmoothDamp(Vector3 from, Vector3 to, ref Vector3 speed, float time) => to;
  public static Vector3 Scale(Vector3 a, Vector3 b) => new(a.x * b.x, a.y * b.y, a.z * b.z);
  public static Vector3 Min(Vector3 a, Vector3 b) =>
    new(Math.Min(a.x, b.x), Math.Min(a.y, b.y), Math.Min(a.z, b.z));
  public static Vector3 Max(Vector3 a, Vector3 b) => -Min(-a, -b);
  public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
  public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
  public static Vector3 operator -(Vector3 a) => a * -1;
  public static Vector3 operator *(Vector3 a, float k) => new(a.x * k, a.y * k, a.z * k);
  public static Vector3 operator *(float k, Vector3 a) => a * k;
  public static Vector3 operator /(Vector3 a, float k) => new(a.x / k, a.y / k, a.z / k);
  /// <summary>As in Unity, this allows for rounding, and Equals does not.</summary>
  public static bool operator ==(Vector3 a, Vector3 b) => (a - b).sqrMagnitude < 1e-10f;
  public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
  public override readonly bool Equals(object obj) =>
    obj is Vector3 b && (x, y, z) == (b.x, b.y, b.z);
  public override readonly int GetHashCode() => (x, y, z).GetHashCode();
  public override readonly string ToString() => $"({x:F2}, {y:F2}, {z:F2})";
}

[Serializable]
public partial record struct Quaternion {
  public float x, y, z, w;
  Quaternion(Numerics.Quaternion q) => (x, y, z, w) = (q.X, q.Y, q.Z, q.W);
  readonly Numerics.Quaternion Value => new(x, y, z, w);

  public static Quaternion identity => new(Numerics.Quaternion.Identity);
  public readonly Vector3 eulerAngles => new(
    Degrees(MathF.Asin(Math.Clamp(2 * (w * x - y * z), -1, 1))),
    Degrees(MathF.Atan2(2 * (w * y + x * z), 1 - 2 * (x * x + y * y))),
    Degrees(MathF.Atan2(2 * (w * z + x * y), 1 - 2 * (x * x + z * z))));

  public static Quaternion Euler(float x, float y, float z) =>
    new(Numerics.Quaternion.CreateFromYawPitchRoll(
      y * Mathf.Deg2Rad, x * Mathf.Deg2Rad, z * Mathf.Deg2Rad));
  public static Quaternion Euler(Vector3 angles) => Euler(angles.x, angles.y, angles.z);
  public static Quaternion Inverse(Quaternion q) => new(Numerics.Quaternion.Conjugate(q.Value));
  public static Quaternion Lerp(Quaternion a, Quaternion b, float t) =>
    new(Numerics.Quaternion.Lerp(a.Value, b.Value, Mathf.Clamp01(t)));
  public static Quaternion operator *(Quaternion a, Quaternion b) => new(a.Value * b.Value);
  public static Vector3 operator *(Quaternion q, Vector3 v) {
    var turned = Numerics.Vector3.Transform(new(v.x, v.y, v.z), q.Value);
    return new(turned.X, turned.Y, turned.Z);
  }

  static float Degrees(float radians) => Mathf.Repeat(radians * Mathf.Rad2Deg, 360);
}
