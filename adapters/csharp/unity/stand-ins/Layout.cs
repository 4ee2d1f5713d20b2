// Where UI is put: anchors, canvases and grids. Some games' rules go by that. MIT licence.
using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine {
  public partial class RectTransform : Transform {
    public enum Axis { Horizontal, Vertical }
    public Vector2 sizeDelta = new(100, 100), pivot = Vector2.one / 2;
    public Vector2 anchorMin = Vector2.one / 2, anchorMax = Vector2.one / 2;
    [SerializeField] Vector2 m_AnchoredPosition;

    public Rect rect => Known(Area, unmodelled);
    public Vector2 anchoredPosition {
      get => Known(m_AnchoredPosition, unmodelled);
      set => (m_AnchoredPosition, unmodelled) = (value, null);
    }
    public Vector2 offsetMin {
      get => m_AnchoredPosition - sizeDelta * pivot;
      set => Stretch(value, offsetMax);
    }
    public Vector2 offsetMax {
      get => offsetMin + sizeDelta;
      set => Stretch(offsetMin, value);
    }

    internal Rect Area {
      get {
        Vector2 size = Frame.size * (anchorMax - anchorMin) + sizeDelta;
        return new(-pivot.x * size.x, -pivot.y * size.y, size.x, size.y);
      }
    }
    internal override Vector3 Place {
      get => (Vector3)(Anchor + m_AnchoredPosition) + Vector3.forward * base.Place.z;
      set => (base.Place, m_AnchoredPosition) = (value, (Vector2)value - Anchor);
    }
    Rect Frame => (parent as RectTransform)?.Area ?? default;
    Vector2 Anchor => Frame.position + Frame.size * (anchorMin + (anchorMax - anchorMin) * pivot);

    public void SetSizeWithCurrentAnchors(Axis axis, float size) => sizeDelta +=
      (Vector2.one * size - Area.size) * (axis == Axis.Horizontal ? Vector2.right : Vector2.up);

    public void GetWorldCorners(Vector3[] corners) {
      Vector2[] shares = [Vector2.zero, Vector2.up, Vector2.one, Vector2.right];
      for (int i = 0; i < 4; i++)
        corners[i] = TransformPoint(rect.position + shares[i] * rect.size);
    }

    internal void Stretch(Vector2 min, Vector2 max) =>
      (sizeDelta, anchoredPosition) = (max - min, min + (max - min) * pivot);
  }

  /// <summary>A component that moves or sizes things at the end of a frame.</summary>
  public abstract class LayoutDriver : Behaviour {
    internal static readonly List<LayoutDriver> inScene = [];
    internal abstract void Arrange();

    internal static void ArrangeAll() {
      inScene.RemoveAll(it => it.isDestroyed);
      foreach (var driver in inScene) driver.Arrange();
    }
  }

  public enum RenderMode { ScreenSpaceOverlay, ScreenSpaceCamera, WorldSpace }

  public partial class Canvas : LayoutDriver {
    public RenderMode renderMode = RenderMode.WorldSpace;
    [Serialization.FormerlySerializedAs("m_Camera")] public Camera worldCamera;
    public float scaleFactor = 1, planeDistance = 100;
    public int sortingOrder;
    public bool overrideSorting;

    public static void ForceUpdateCanvases() => ArrangeAll();

    /// <summary>Fits it to the screen. A scene file has such a canvas at a scale of 0.</summary>
    internal override void Arrange() {
      if (renderMode == RenderMode.WorldSpace || transform.parent?.GetComponentInParent<Canvas>())
        return;
      Vector2 screen = new(Screen.width, Screen.height);
      scaleFactor = GetComponent<UI.CanvasScaler>()?.FactorFor(screen) ?? scaleFactor;
      var (centre, pixel) = ((Vector3)screen / 2, 1f);
      if (renderMode == RenderMode.ScreenSpaceCamera && worldCamera) {
        centre = worldCamera.transform.TransformPoint(Vector3.forward * planeDistance);
        pixel = 2 / screen.y * (worldCamera.orthographic ? worldCamera.orthographicSize
          : planeDistance * MathF.Tan(worldCamera.fieldOfView * Mathf.Deg2Rad / 2));
      }
      var own = (RectTransform)transform;
      (own.pivot, own.sizeDelta) = (Vector2.one / 2, screen / scaleFactor);
      (own.position, own.localScale) = (centre, Vector3.one * scaleFactor * pixel);
    }
  }
}

namespace UnityEngine.UI {
  public partial class CanvasScaler : Behaviour {
    public enum ScaleMode { ConstantPixelSize, ScaleWithScreenSize, ConstantPhysicalSize }
    public enum ScreenMatchMode { MatchWidthOrHeight, Expand, Shrink }
    public ScaleMode uiScaleMode;
    public ScreenMatchMode screenMatchMode;
    public Vector2 referenceResolution = new(800, 600);
    public float scaleFactor = 1, matchWidthOrHeight;

    internal float FactorFor(Vector2 screen) {
      Vector2 ratio = screen / referenceResolution;
      return uiScaleMode != ScaleMode.ScaleWithScreenSize ? scaleFactor : screenMatchMode switch {
        ScreenMatchMode.Expand => Math.Min(ratio.x, ratio.y),
        ScreenMatchMode.Shrink => Math.Max(ratio.x, ratio.y),
        _ => ratio.x * Mathf.Pow(ratio.y / ratio.x, matchWidthOrHeight),
      };
    }
  }

  public static partial class LayoutRebuilder {
    public static void ForceRebuildLayoutImmediate(RectTransform root) => LayoutDriver.ArrangeAll();
  }

  public partial class LayoutElement : Behaviour { public bool ignoreLayout; }

  public abstract partial class LayoutGroup : LayoutDriver {
    public RectOffset padding = new();
    public TextAnchor childAlignment;
    int arranged;

    /// <summary>As in Unity, a child that is moved stays so until the group changes.</summary>
    internal override void Arrange() {
      RectTransform[] members = !isActiveAndEnabled ? [] : [.. transform.children
        .OfType<RectTransform>().Where(it => it.gameObject.isActive)
        .Where(it => it.GetComponent<LayoutElement>() is not { ignoreLayout: true })];
      int state = members.Aggregate(Settings.GetHashCode(), HashCode.Combine);
      if (state != arranged && members.Length > 0) Arrange(members);
      arranged = state;
    }

    internal virtual object Settings => 0;

    /// <summary>Rows and columns go by the sizes of sprites and text, which are not read.</summary>
    internal virtual void Arrange(RectTransform[] members) {
      foreach (var member in members) member.unmodelled = this;
    }
  }

  public partial class HorizontalLayoutGroup : LayoutGroup { public float spacing; }
  public partial class VerticalLayoutGroup : LayoutGroup { public float spacing; }

  public partial class ContentSizeFitter : LayoutDriver {
    internal override void Arrange() => transform.unmodelled = enabled ? this : null;
  }
  public partial class AspectRatioFitter : ContentSizeFitter;

  public partial class GridLayoutGroup : LayoutGroup {
    public enum Constraint { Flexible, FixedColumnCount, FixedRowCount }
    public enum Corner { UpperLeft, UpperRight, LowerLeft, LowerRight }
    public enum Axis { Horizontal, Vertical }
    public Constraint constraint;
    public Corner startCorner;
    public Axis startAxis;
    public int constraintCount = 2;
    public Vector2 cellSize = new(100, 100), spacing;

    Vector2 Room => ((RectTransform)transform).Area.size -
      new Vector2(padding.left + padding.right, padding.top + padding.bottom);
    internal override object Settings => (Room, cellSize, spacing, constraint, constraintCount,
      startCorner, startAxis, childAlignment);

    internal override void Arrange(RectTransform[] members) {
      int Lines(int each) => (members.Length + each - 1) / each;
      Vector2 pitch = cellSize + spacing;
      var fit = Vector2Int.FloorToInt((Room + spacing + Vector2.one / 1000) / pitch);
      bool isAcross = startAxis == Axis.Horizontal;
      int perLine = constraint == Constraint.Flexible ? isAcross ? fit.x : fit.y
        : isAcross == (constraint == Constraint.FixedColumnCount) ? constraintCount
        : Lines(constraintCount);
      perLine = Math.Clamp(perLine, 1, members.Length);

      Vector2 Cell(int along, int line) => isAcross ? new(along, line) : new(line, along);
      Vector2 last = Cell(perLine - 1, Lines(perLine) - 1);
      Vector2 share = new Vector2((int)childAlignment % 3, (int)childAlignment / 3) / 2;
      Vector2 spare = Room - last * pitch - cellSize;
      Vector2 start = new Vector2(padding.left, padding.top) + spare * share;
      Vector2 flip = new((int)startCorner % 2, (int)startCorner / 2);
      for (int i = 0; i < members.Length; i++) {
        Vector2 cell = Cell(i % perLine, i / perLine);
        Vector2 corner = start + (cell + flip * (last - 2 * cell)) * pitch; // From the top left.
        members[i].anchorMin = members[i].anchorMax = Vector2.up;
        Vector2 bottomLeft = new(corner.x, -corner.y - cellSize.y);
        members[i].Stretch(bottomLeft, bottomLeft + cellSize);
      }
    }
  }
}
