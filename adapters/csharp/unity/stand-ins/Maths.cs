// Unity's arithmetic, chance, colours and rectangles. MIT licence.
using System;
using System.Linq;

namespace UnityEngine;

public static partial class Mathf {
  public const float PI = MathF.PI, Deg2Rad = PI / 180, Rad2Deg = 180 / PI;
  public const float Infinity = float.PositiveInfinity, Epsilon = float.Epsilon;

  public static int Abs(int a) => Math.Abs(a);
  public static float Abs(float a) => Math.Abs(a);
  public static int Min(params int[] all) => all.Min();
  public static float Min(params float[] all) => all.Min();
  public static int Max(params int[] all) => all.Max();
  public static float Max(params float[] all) => all.Max();
  // Math.Clamp throws if the bounds cross, which Unity's does not.
  public static int Clamp(int a, int min, int max) => a < min ? min : a > max ? max : a;
  public static float Clamp(float a, float min, float max) => a < min ? min : a > max ? max : a;
  public static float Clamp01(float a) => Clamp(a, 0, 1);
  public static float Sign(float a) => a < 0 ? -1 : 1;
  public static float Floor(float a) => MathF.Floor(a);
  public static float Ceil(float a) => MathF.Ceiling(a);
  /// <summary>Halves go to the even number, as in Unity.</summary>
  public static float Round(float a) => MathF.Round(a);
  public static int FloorToInt(float a) => (int)Floor(a);
  public static int CeilToInt(float a) => (int)Ceil(a);
  public static int RoundToInt(float a) => (int)Round(a);
  public static float Sqrt(float a) => MathF.Sqrt(a);
  public static float Pow(float a, float power) => MathF.Pow(a, power);
  public static float Exp(float a) => MathF.Exp(a);
  public static float Log(float a) => MathF.Log(a);
  public static float Log10(float a) => MathF.Log10(a);
  public static float Sin(float a) => MathF.Sin(a);
  public static float Cos(float a) => MathF.Cos(a);
  public static float Atan2(float y, float x) => MathF.Atan2(y, x);
  public static float Lerp(float a, float b, float t) => LerpUnclamped(a, b, Clamp01(t));
  public static float LerpUnclamped(float a, float b, float t) => a + (b - a) * t;
  public static float InverseLerp(float a, float b, float at) =>
    a == b ? 0 : Clamp01((at - a) / (b - a));
  public static float SmoothStep(float a, float b, float t) =>
    Lerp(a, b, Clamp01(t) * Clamp01(t) * (3 - 2 * Clamp01(t)));
  public static float MoveTowards(float a, float b, float step) =>
    Abs(b - a) <= step ? b : a + Sign(b - a) * step;
  public static float Repeat(float t, float length) => t - Floor(t / length) * length;
  public static float PingPong(float t, float length) =>
    length - Abs(Repeat(t, 2 * length) - length);
  public static bool Approximately(float a, float b) => Abs(a - b) <= 1e-6f * Max(Abs(a), Abs(b));
}

/// <summary>Draws from the source that gridlaw seeds: the numbers are not Unity's.</summary>
public static partial class Random {
  public static float value => Gridlaw.Chance.NextSingle();
  public static Vector2 insideUnitCircle =>
    Quaternion.Euler(0, 0, 360 * value) * Vector3.right * Mathf.Sqrt(value);
  public static Vector3 insideUnitSphere => insideUnitCircle;

  public static void InitState(int seed) => Gridlaw.Chance = new System.Random(seed);
  public static float Range(float min, float max) => Mathf.Lerp(min, max, value);
  /// <summary>Never the second bound, even if it is the lower, unless they are equal.</summary>
  public static int Range(int min, int max) =>
    min <= max ? Gridlaw.Chance.Next(min, max) : Gridlaw.Chance.Next(max, min) + 1;
}

[Serializable]
public partial record struct Color {
  public float r, g, b, a;
  public Color(float r, float g, float b, float a = 1) =>
    (this.r, this.g, this.b, this.a) = (r, g, b, a);

  public static Color clear => default;
  public static Color black => new(0, 0, 0);
  public static Color white => new(1, 1, 1);
  public static Color gray => new(0.5f, 0.5f, 0.5f);
  public static Color grey => gray;
  public static Color red => new(1, 0, 0);
  public static Color green => new(0, 1, 0);
  public static Color blue => new(0, 0, 1);
  public static Color cyan => new(0, 1, 1);
  public static Color magenta => new(1, 0, 1);
  public static Color yellow => new(1, 0.92f, 0.016f);

  public static Color Lerp(Color from, Color to, float t) =>
    from * (1 - Mathf.Clamp01(t)) + to * Mathf.Clamp01(t);
  public static Color operator +(Color c, Color d) =>
    new(c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a);
  public static Color operator *(Color c, float k) => new(c.r * k, c.g * k, c.b * k, c.a * k);
}

public partial record struct Color32(byte r, byte g, byte b, byte a) {
  public static implicit operator Color(Color32 c) => new Color(c.r, c.g, c.b, c.a) * (1f / 255);
}

[Serializable]
public partial record struct Rect {
  public float x, y, width, height;
  public Rect(float x, float y, float width, float height) =>
    (this.x, this.y, this.width, this.height) = (x, y, width, height);

  public readonly Vector2 position => new(x, y);
  public readonly Vector2 size => new(width, height);
  public readonly Vector2 center => position + size / 2;
  public readonly float xMin => x;
  public readonly float yMin => y;
  public readonly float xMax => x + width;
  public readonly float yMax => y + height;
  public readonly bool Contains(Vector2 at) => at.x >= x && at.x < xMax && at.y >= y && at.y < yMax;
}

public partial record struct Bounds(Vector3 center, Vector3 size) {
  public readonly Vector3 extents => size / 2;
  public readonly Vector3 min => center - extents;
  public readonly Vector3 max => center + extents;

  public readonly bool Contains(Vector3 at) =>
    Vector3.Min(min, at) == min && Vector3.Max(max, at) == max;

  public void Encapsulate(Bounds other) {
    var (low, high) = (Vector3.Min(min, other.min), Vector3.Max(max, other.max));
    this = new((low + high) / 2, high - low);
  }
}
