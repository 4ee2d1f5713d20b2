// What a game draws, sounds and logs with. It compiles and keeps its values, and does nothing more.
// Every type is partial: add what your scripts miss in a file of your own. MIT licence.
using System;
using UnityEngine;
using UnityEngine.Events;

namespace UnityEngine {
  [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
  public class PropertyAttribute : Attribute {
    public string fileName, menuName;
    public int order;
  }
  public sealed class HeaderAttribute(string text) : PropertyAttribute;
  public sealed class TooltipAttribute(string text) : PropertyAttribute;
  public sealed class SpaceAttribute(float height = 0) : PropertyAttribute;
  public sealed class RangeAttribute(float min, float max) : PropertyAttribute;
  public sealed class MinAttribute(float min) : PropertyAttribute;
  public sealed class TextAreaAttribute(int least = 0, int most = 0) : PropertyAttribute;
  public sealed class ContextMenu(string text) : PropertyAttribute;
  public sealed class HideInInspector : PropertyAttribute;
  public sealed class CreateAssetMenuAttribute : PropertyAttribute;
  public sealed class DisallowMultipleComponent : PropertyAttribute;
  public sealed class ExecuteInEditMode : PropertyAttribute;
  public sealed class ExecuteAlways : PropertyAttribute;

  public enum KeyCode {
    None, Escape, Space, Return, Tab, Backspace, LeftShift, LeftControl, Mouse0, Mouse1, F1, F2,
    UpArrow, DownArrow, LeftArrow, RightArrow, Alpha0, Alpha1, Alpha2, Alpha3, Alpha4,
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
  }
  public enum TouchPhase { Began, Moved, Stationary, Ended, Canceled }
  public enum FontStyle { Normal, Bold, Italic, BoldAndItalic }
  public enum ForceMode2D { Force, Impulse }
  public enum RuntimePlatform { Android, IPhonePlayer, WebGLPlayer, WindowsPlayer, WindowsEditor }
  public enum TextAnchor {
    UpperLeft, UpperCenter, UpperRight, MiddleLeft, MiddleCenter, MiddleRight, LowerLeft,
    LowerCenter, LowerRight,
  }

  public static partial class Debug {
    public static void Log(params object[] _) { }
    public static void LogWarning(params object[] _) { }
    public static void DrawLine(params object[] _) { }
    public static void Assert(params object[] _) { }
    /// <summary>A report shows the last of these.</summary>
    public static void LogError(object message, Object about = null) =>
      Console.Error.WriteLine(message);
    public static void LogException(Exception error) => LogError(error);
  }
  public static partial class Gizmos {
    public static Color color;
    public static void DrawLine(params object[] _) { }
    public static void DrawCube(params object[] _) { }
    public static void DrawWireCube(params object[] _) { }
    public static void DrawWireSphere(params object[] _) { }
  }
  /// <summary>OnGUI is never called.</summary>
  public static partial class GUI {
    public static Color color;
    public static (GUIStyle box, GUIStyle label, GUIStyle button) skin;
    public static void Label(params object[] _) { }
    public static bool Button(params object[] _) => false;
  }
  public static partial class GUILayout {
    public static void BeginArea(params object[] _) { }
    public static void EndArea() { }
    public static void Label(params object[] _) { }
    public static void Space(float pixels) { }
    public static bool Button(params object[] _) => false;
    public static object Height(float pixels) => pixels;
  }
  public partial class GUIStyleState { public Color textColor; }
  public partial class GUIStyle(GUIStyle other = null) {
    public int fontSize;
    public FontStyle fontStyle;
    public TextAnchor alignment;
    public GUIStyleState normal = new();
  }
  public static partial class Screen {
    public static int width = 1080, height = 1920;
    public static Rect safeArea => new(0, 0, width, height);
    public static (int width, int height, int refreshRate,
      (uint numerator, uint denominator) refreshRateRatio) currentResolution =>
      (width, height, 60, (60, 1));
  }
  public static partial class QualitySettings { public static int vSyncCount; }
  public static partial class Handheld { public static void Vibrate() { } }

  public partial struct Touch { public TouchPhase phase; public Vector2 position; }
  [Serializable]
  public partial class RectOffset { public int left, right, top, bottom; }
  public partial class AnimationCurve { public float Evaluate(float time) => time; }

  public partial class Font : Object;
  public partial class Texture2D : Object { public int width, height; }
  public partial class Sprite : Object {
    public Bounds bounds = new(Vector3.zero, Vector3.one);
    public Rect rect => new(0, 0, 100, 100);
  }
  public partial class Material(object source = null) : Object {
    public Color color;
    public void SetFloat(params object[] _) { }
    public void SetColor(params object[] _) { }
    public void EnableKeyword(string keyword) { }
    public void DisableKeyword(string keyword) { }
  }
  public partial class Renderer : Behaviour {
    public Material material { get; set; } = new();
    public int sortingOrder;
    public string sortingLayerName;
    public Bounds bounds => new(transform.position, transform.lossyScale);
  }
  public partial class MeshRenderer : Renderer;
  public partial class LineRenderer : Renderer;
  public partial class SpriteRenderer : Renderer {
    public Sprite sprite;
    public Color color = Color.white;
    public Vector2 size;
  }
  public partial class CanvasGroup : Behaviour {
    public float alpha = 1;
    public bool interactable, blocksRaycasts;
  }
  /// <summary>It plays no clip, so it sends no animation event.</summary>
  public partial class Animator : Behaviour {
    public void Play(params object[] _) { }
    public void SetBool(params object[] _) { }
    public void SetTrigger(params object[] _) { }
  }
  public partial class ParticleSystem : Component {
    public sealed partial class MainModule {
      public float duration;
      public Color startColor;
      public (float constant, float constantMax) startLifetime;
    }
    public MainModule main { get; } = new();
    public bool isPlaying => false;
    public void Play(params object[] _) { }
    public void Stop(params object[] _) { }
    public void Clear(params object[] _) { }
  }

  public partial class AudioClip : Object {
    public float length;
    public static AudioClip Create(params object[] _) => new();
    public void SetData(float[] samples, int offset) { }
  }
  public partial class AudioListener : Behaviour { public static float volume = 1; }
  public partial class AudioSource : Behaviour {
    public AudioClip clip;
    public float volume = 1, pitch = 1, spatialBlend;
    public bool loop, mute, playOnAwake;
    public bool isPlaying => false;
    public void Play() { }
    public void PlayOneShot(AudioClip sound, float loudness = 1) { }
    public void Pause() { }
    public void UnPause() { }
    public void Stop() { }
  }
}

namespace UnityEngine.UI {
  public partial class Graphic : Behaviour {
    public Color color = Color.white;
    public bool raycastTarget;
    public Material material { get; set; } = new();
    public RectTransform rectTransform => transform as RectTransform;
  }
  public partial class Image : Graphic {
    public Sprite sprite;
    public float fillAmount;
    public bool preserveAspect;
    public void SetNativeSize() { }
  }
  public partial class Text : Graphic {
    public string text;
    public Font font;
    public int fontSize;
    public FontStyle fontStyle;
    public TextAnchor alignment;
  }
  public partial class Selectable : Behaviour {
    public bool interactable = true;
    public Image image => GetComponent<Image>();
  }
  public partial class Button : Selectable { public UnityEvent onClick; }
  public partial class Toggle : Selectable {
    public bool isOn;
    public UnityEvent<bool> onValueChanged;
  }
  public partial class Slider : Selectable {
    public float value, minValue, maxValue;
    public UnityEvent<float> onValueChanged;
  }
}

namespace UnityEngine.EventSystems {
  public partial class EventSystem : Behaviour {
    public static EventSystem current { get; } = new();
    public bool IsPointerOverGameObject(int pointer = 0) => false;
  }
  public partial class PointerEventData(EventSystem system = null) {
    public Vector2 position, delta;
    public Camera pressEventCamera;
    public GameObject pointerDrag, pointerPress, rawPointerPress;
  }
  public interface IPointerDownHandler { void OnPointerDown(PointerEventData eventData); }
  public interface IPointerUpHandler { void OnPointerUp(PointerEventData eventData); }
  public interface IPointerClickHandler { void OnPointerClick(PointerEventData eventData); }
  public interface IPointerEnterHandler { void OnPointerEnter(PointerEventData eventData); }
  public interface IPointerExitHandler { void OnPointerExit(PointerEventData eventData); }
  public interface IBeginDragHandler { void OnBeginDrag(PointerEventData eventData); }
  public interface IDragHandler { void OnDrag(PointerEventData eventData); }
  public interface IEndDragHandler { void OnEndDrag(PointerEventData eventData); }
  public interface IDropHandler { void OnDrop(PointerEventData eventData); }
}

namespace UnityEngine.Audio {
  public partial class AudioMixer : Object { public bool SetFloat(string key, float to) => true; }
}

// No advertisement ever loads.
namespace UnityEngine.Advertisements {
  public enum UnityAdsInitializationError { UNKNOWN }
  public enum UnityAdsLoadError { UNKNOWN }
  public enum UnityAdsShowError { UNKNOWN }
  public enum UnityAdsShowCompletionState { SKIPPED, COMPLETED, UNKNOWN }
  public interface IUnityAdsInitializationListener;
  public interface IUnityAdsLoadListener;
  public interface IUnityAdsShowListener;
  public static partial class Advertisement {
    public static bool isInitialized, isSupported;
    public static void Initialize(params object[] _) { }
    public static void Load(params object[] _) { }
    public static void Show(params object[] _) { }
  }
}

namespace TMPro {
  public partial class TMP_Text : UnityEngine.UI.Graphic {
    public string text;
    public float fontSize, alpha;
    public void SetText(string value) => text = value;
  }
  public partial class TextMeshPro : TMP_Text;
  public partial class TextMeshProUGUI : TMP_Text;
}

// Editors add these imports unasked.
namespace NUnit.Framework { }
namespace UnityEditor { }
namespace Unity.VisualScripting { }
namespace UnityEngine.AI { }
namespace UnityEngine.Analytics { }
namespace UnityEngine.Rendering { }
namespace UnityEngine.UIElements { }
namespace UnityEngine.SocialPlatforms.Impl { }
