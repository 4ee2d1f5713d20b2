// Saves, input, events and changes of scene: what a game's rules may lean on. MIT licence.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine {
  public static partial class PlayerPrefs {
    static readonly Dictionary<string, object> values = [];

    public static int GetInt(string key, int defaultValue = 0) => Get(key, defaultValue);
    public static float GetFloat(string key, float defaultValue = 0) => Get(key, defaultValue);
    public static string GetString(string key, string defaultValue = "") => Get(key, defaultValue);
    public static void SetInt(string key, int value) => values[key] = value;
    public static void SetFloat(string key, float value) => values[key] = value;
    public static void SetString(string key, string value) => values[key] = value;
    public static bool HasKey(string key) => values.ContainsKey(key);
    public static void DeleteKey(string key) => values.Remove(key);
    public static void DeleteAll() => values.Clear();
    public static void Save() { }

    static T Get<T>(string key, T otherwise) =>
      values.GetValueOrDefault(key) is T it ? it : otherwise;
  }

  public static partial class Application {
    public static int targetFrameRate;
    public static readonly RuntimePlatform platform;
    public static readonly bool isPlaying = true, isEditor, isMobilePlatform;
    static readonly string saves =
      Path.Combine(AppContext.BaseDirectory, "saves", $"{Environment.ProcessId}");

    /// <summary>Beside the built adapter, and one for each process.</summary>
    public static string persistentDataPath => Directory.CreateDirectory(saves).FullName;
    public static void Quit() { }
    public static void OpenURL(string url) { }

    internal static void Uninstall() {
      PlayerPrefs.DeleteAll();
      if (Directory.Exists(saves)) Directory.Delete(saves, recursive: true);
    }
  }

  /// <summary>A mouse that the adapter may move and press. No key or finger is ever down.</summary>
  public static partial class Input {
    public static Vector3 mousePosition;
    public static readonly int touchCount;
    static bool isHeld, wasHeld;

    /// <summary>Presses or releases the left button. Scripts see that in the next frame.</summary>
    public static void HoldMouseButton(bool held) => isHeld = held;
    public static bool GetMouseButton(int button) => button == 0 && isHeld;
    public static bool GetMouseButtonDown(int button) => button == 0 && isHeld && !wasHeld;
    public static bool GetMouseButtonUp(int button) => button == 0 && !isHeld && wasHeld;
    public static bool GetKey(KeyCode key) => false;
    public static bool GetKeyDown(KeyCode key) => false;
    public static bool GetKeyUp(KeyCode key) => false;
    public static Touch GetTouch(int index) => default;

    internal static void EndFrame() => wasHeld = isHeld;
  }

  /// <summary>Screen and world have the same points, so that an adapter can aim.</summary>
  public partial class Camera : Behaviour {
    [Serialization.FormerlySerializedAs("orthographic size")] public float orthographicSize = 5;
    [Serialization.FormerlySerializedAs("field of view")] public float fieldOfView = 60;
    public float aspect = 9f / 16, nearClipPlane;
    public bool orthographic;
    public Color backgroundColor;

    public static Camera main =>
      FindObjectOfType<Camera>() ?? new GameObject().AddComponent<Camera>();
    public Vector3 ScreenToWorldPoint(Vector3 point) => point;
    public Vector3 WorldToScreenPoint(Vector3 point) => point;
  }

  public static partial class RectTransformUtility {
    public static Vector2 WorldToScreenPoint(Camera camera, Vector3 point) => point;

    public static bool ScreenPointToLocalPointInRectangle(
      RectTransform rect, Vector2 point, Camera camera, out Vector2 local) {
      local = rect.InverseTransformPoint(point);
      return true;
    }
  }

  public partial class AsyncOperation : YieldInstruction {
    public bool isDone = true, allowSceneActivation = true;
    public float progress = 1;
  }
}

namespace UnityEngine.SceneManagement {
  public enum LoadSceneMode { Single, Additive }

  public readonly partial record struct Scene(string name) {
    public int buildIndex => SceneManager.BuildList().IndexOf(name);
  }

  public static partial class SceneManager {
    static readonly Dictionary<string, GameObject[]> rootsByScene = [];
    static string active;

    public static Scene GetActiveScene() => new(active);
    public static void LoadScene(int index, LoadSceneMode mode = 0) =>
      LoadSceneAsync(index, mode);
    public static void LoadScene(string name, LoadSceneMode mode = 0) =>
      LoadSceneAsync(name, mode);
    public static AsyncOperation LoadSceneAsync(int index, LoadSceneMode mode = 0) =>
      LoadSceneAsync(BuildList()[index], mode);

    public static AsyncOperation LoadSceneAsync(string name, LoadSceneMode mode = 0) {
      UnityPlayer.After(0, null, () => Enter(name, mode));
      return new();
    }

    internal static void Enter(string name, LoadSceneMode mode = LoadSceneMode.Single) {
      if (!rootsByScene.TryGetValue(name, out var roots)) {
        roots = rootsByScene[name] = [.. Project.Objects(FileOf(name)).Values.OfType<GameObject>()
          .Where(it => it.transform.parent is null)];
      }
      if (mode == LoadSceneMode.Single) {
        UnityPlayer.DestroyObjects(it => !it.outlivesScene);
        active = Path.GetFileNameWithoutExtension(name);
      }
      var copies = GameObject.Copy(roots);
      UnityPlayer.Admit([.. roots.Select(root => (GameObject)copies[root])]);
    }

    internal static List<string> BuildList() => [.. Regex.Matches(
        File.ReadAllText(Path.Combine(Project.Root(), "ProjectSettings/EditorBuildSettings.asset")),
        @"enabled: 1\s+path: .*/(.*)\.unity").Select(match => match.Groups[1].Value)];

    static string FileOf(string name) => Project.Files("unity")
      .FirstOrDefault(file => Regex.IsMatch(file, $@"/{Regex.Escape(name)}(\.unity)?$"))
      ?? throw Gridlaw.GiveUp($"there is no scene {name}. There are: " +
        string.Join(", ", Project.Files("unity").Select(Path.GetFileNameWithoutExtension)));
  }
}

namespace UnityEngine.Events {
  public delegate void UnityAction();
  public delegate void UnityAction<in T>(T value);

  /// <summary>Listeners that were set in the Inspector are not called.</summary>
  public abstract class UnityEventBase;

  [Serializable]
  public partial class UnityEvent : UnityEventBase {
    UnityAction listeners;
    public void AddListener(UnityAction call) => listeners += call;
    public void RemoveListener(UnityAction call) => listeners -= call;
    public void RemoveAllListeners() => listeners = null;
    public void Invoke() => listeners?.Invoke();
  }

  [Serializable]
  public partial class UnityEvent<T> : UnityEventBase {
    UnityAction<T> listeners;
    public void AddListener(UnityAction<T> call) => listeners += call;
    public void RemoveListener(UnityAction<T> call) => listeners -= call;
    public void RemoveAllListeners() => listeners = null;
    public void Invoke(T value) => listeners?.Invoke(value);
  }
}

namespace UnityEngine.Pool {
  public interface IObjectPool<T> where T : class {
    T Get();
    void Release(T element);
  }

  public partial class ObjectPool<T>(Func<T> createFunc, Action<T> actionOnGet = null,
    Action<T> actionOnRelease = null, Action<T> actionOnDestroy = null, bool collectionCheck = true,
    int defaultCapacity = 10, int maxSize = 10000) : IObjectPool<T> where T : class {
    readonly Stack<T> spare = new(defaultCapacity);

    public T Get() {
      T element = spare.Count > 0 ? spare.Pop() : createFunc();
      actionOnGet?.Invoke(element);
      return element;
    }

    public void Release(T element) {
      if (collectionCheck && spare.Contains(element))
        throw new InvalidOperationException("The object was released to the pool already.");
      actionOnRelease?.Invoke(element);
      if (spare.Count < maxSize) spare.Push(element);
      else actionOnDestroy?.Invoke(element);
    }
  }
}

namespace UnityEngine.Serialization {
  [AttributeUsage(AttributeTargets.Field, AllowMultiple = true)]
  public sealed class FormerlySerializedAsAttribute(string oldName) : Attribute {
    public string oldName { get; } = oldName;
  }
}
