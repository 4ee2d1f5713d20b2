// Unity's objects, their components and their hierarchy. MIT licence.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine;

public enum FindObjectsSortMode { None, InstanceID }
public enum FindObjectsInactive { Exclude, Include }

public partial class Object {
  static int made;
  readonly int id = ++made;
  internal bool isDestroyed;

  public virtual string name { get; set; } = "";
  public int GetInstanceID() => id;
  public override string ToString() => $"{name} ({GetType().Name})";

  // As in Unity, a destroyed object equals null.
  public static implicit operator bool(Object it) => it is { isDestroyed: false };
  public static bool operator ==(Object a, Object b) =>
    a is null ? !b : b is null ? !a : ReferenceEquals(a, b);
  public static bool operator !=(Object a, Object b) => !(a == b);
  public override bool Equals(object obj) => obj is null or Object && this == (Object)obj;
  public override int GetHashCode() => id;

  public static T Instantiate<T>(T original, Transform parent = null, bool inWorld = false)
    where T : Object => Spawn(original, copy => copy.SetParent(parent, inWorld));

  public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation,
    Transform parent = null) where T : Object => Spawn(original, copy => {
      copy.SetParent(parent, false);
      (copy.position, copy.rotation) = (position, rotation);
    });

  static T Spawn<T>(T original, Action<Transform> place) where T : Object {
    if (!original) throw new ArgumentException("The Object you want to instantiate is null.");
    if (Owner(original) is not { } source)
      return (T)StoredFields.CopyFields(original, StoredFields.Create(original.GetType()), null);
    var copies = GameObject.Copy([source]);
    var root = (GameObject)copies[source];
    root.name += "(Clone)";
    place(root.transform);
    UnityPlayer.Admit([root]);
    return (T)copies[original];
  }

  /// <summary>As in Unity, the object lasts until the end of the frame.</summary>
  public static void Destroy(Object it, float seconds = 0) {
    if (seconds > 0) UnityPlayer.After(seconds, null, () => Destroy(it));
    else UnityPlayer.doomed.Enqueue(it);
  }

  public static void DestroyImmediate(Object it, bool evenAssets = false) {
    if (it) it.Demolish();
  }

  public static void DontDestroyOnLoad(Object it) => Owner(it).outlivesScene = true;

  public static T[] FindObjectsOfType<T>(bool includeInactive = false) =>
    [.. UnityPlayer.All<T>(includeInactive)];
  public static T[] FindObjectsByType<T>(FindObjectsSortMode order) => FindObjectsOfType<T>();
  public static T FindObjectOfType<T>(bool includeInactive = false) =>
    UnityPlayer.All<T>(includeInactive).FirstOrDefault();
  public static T FindFirstObjectByType<T>(FindObjectsInactive inactive = default) =>
    FindObjectOfType<T>(inactive == FindObjectsInactive.Include);
  public static T FindAnyObjectByType<T>(FindObjectsInactive inactive = default) =>
    FindFirstObjectByType<T>(inactive);

  internal virtual void Demolish() => isDestroyed = true;
  static GameObject Owner(Object it) => it as GameObject ?? (it as Component)?.gameObject;
}

public partial class ScriptableObject : Object {
  public static T CreateInstance<T>() where T : ScriptableObject {
    var made = (T)StoredFields.Create(typeof(T));
    made.Wake();
    return made;
  }

  internal void Wake() {
    UnityPlayer.Send(this, "Awake");
    UnityPlayer.Send(this, "OnEnable");
  }
}

/// <summary>What a GameObject and its components can both be asked.</summary>
public abstract partial class SceneObject : Object {
  public GameObject gameObject { get; internal set; }
  public Transform transform => (Transform)gameObject.components[0];
  public string tag { get => gameObject.tagString; set => gameObject.tagString = value; }
  public bool CompareTag(string other) => tag == other;

  public T GetComponent<T>() {
    foreach (var component in gameObject.components) {
      if (component is T found) return found;
    }
    return default;
  }

  public bool TryGetComponent<T>(out T found) => (found = GetComponent<T>()) is not null;
  public T[] GetComponents<T>() => [.. gameObject.components.OfType<T>()];
  public T[] GetComponentsInChildren<T>(bool includeInactive = false) =>
    [.. Below<T>(includeInactive)];
  public T GetComponentInChildren<T>(bool includeInactive = false) =>
    Below<T>(includeInactive).FirstOrDefault();
  public T GetComponentInParent<T>() => TryGetComponent(out T found) || !transform.parent
    ? found : transform.parent.GetComponentInParent<T>();

  internal IEnumerable<T> Below<T>(bool includeInactive) =>
    gameObject.Family(includeInactive).SelectMany(member => member.components.OfType<T>());
}

public sealed partial class GameObject : SceneObject {
  public int layer;
  [SerializeField] internal string tagString = "Untagged";
  [SerializeField] internal bool isActive = true;
  /// <summary>The transform is first.</summary>
  internal readonly List<Component> components = [];
  /// <summary>Not so for a prefab.</summary>
  internal bool isInScene;
  internal bool outlivesScene;

  public GameObject(string name = "New Game Object", params Type[] types) {
    (gameObject, this.name) = (this, name);
    bool isUI = types.Any(type => type == typeof(RectTransform) || NeedsRect(type));
    Attach(isUI ? new RectTransform() : new Transform());
    UnityPlayer.Admit([this]);
    foreach (var type in types.Where(type => type != typeof(RectTransform))) AddComponent(type);
  }

  /// <summary>With no transform yet, and in no scene.</summary>
  internal GameObject(bool bare) => gameObject = this;

  public bool activeSelf => isActive;
  public bool activeInHierarchy => isInScene && isActive && !isDestroyed &&
    (transform.parent is null || transform.parent.gameObject.activeInHierarchy);

  public static GameObject Find(string name) => Active(it => it.name == name).FirstOrDefault();
  public static GameObject FindWithTag(string tag) => Active(it => it.tag == tag).FirstOrDefault();
  public static GameObject FindGameObjectWithTag(string tag) => FindWithTag(tag);
  public static GameObject[] FindGameObjectsWithTag(string tag) =>
    [.. Active(it => it.tag == tag)];

  public void SetActive(bool value) {
    if (isActive == value) return;
    isActive = value;
    UnityPlayer.Notify([this]);
  }

  public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

  public Component AddComponent(Type type) {
    if (type == typeof(RectTransform) || NeedsRect(type)) transform.BecomeRect();
    if (type == typeof(RectTransform)) return transform;
    foreach (var needed in RequireComponent.Of(type)) {
      if (!components.Any(needed.IsInstanceOfType)) AddComponent(needed);
    }
    var added = Attach((Component)StoredFields.Create(type));
    if (added is LayoutDriver driver && isInScene) LayoutDriver.inScene.Add(driver);
    (added as MonoBehaviour)?.Notify();
    return added;
  }

  internal Component Attach(Component component) {
    component.gameObject = this;
    components.Insert(component is Transform ? 0 : components.Count, component);
    return component;
  }

  /// <summary>This and all below it, parents first.</summary>
  internal List<GameObject> Family(bool includeInactive, List<GameObject> found = null) {
    (found ??= []).Add(this);
    foreach (var child in transform.children) {
      if (includeInactive || child.gameObject.isActive)
        child.gameObject.Family(includeInactive, found);
    }
    return found;
  }

  /// <summary>Copies whole hierarchies. References within them lead to the copies.</summary>
  internal static Dictionary<Object, Object> Copy(IEnumerable<GameObject> roots) {
    var copies = new Dictionary<Object, Object>();
    foreach (var original in roots.SelectMany(root => root.Family(true))) {
      var copy = new GameObject(bare: true) { name = original.name };
      copies[original] = copy;
      foreach (var component in original.components)
        copies[component] = copy.Attach((Component)StoredFields.Create(component.GetType()));
      if (original.transform.parent is { } parent && copies.TryGetValue(parent, out var above))
        copy.transform.Link((Transform)above);
    }
    foreach (var (original, copy) in copies) StoredFields.CopyFields(original, copy, copies);
    return copies;
  }

  internal override void Demolish() {
    SetActive(false);
    foreach (var member in Family(true)) {
      foreach (var script in member.GetComponents<MonoBehaviour>()) script.Farewell();
      member.components.ForEach(component => component.isDestroyed = true);
      member.isDestroyed = true;
    }
    transform.Link(null);
  }

  static bool NeedsRect(Type type) =>
    type.IsSubclassOf(typeof(LayoutDriver)) || type.IsSubclassOf(typeof(UI.Graphic));
  static IEnumerable<GameObject> Active(Func<GameObject, bool> suits) =>
    UnityPlayer.All<Transform>(false).Select(it => it.gameObject).Where(suits);
}

public partial class Component : SceneObject {
  public override string name { get => gameObject.name; set => gameObject.name = value; }

  internal override void Demolish() {
    (this as MonoBehaviour)?.Farewell();
    gameObject.components.Remove(this);
    isDestroyed = true;
  }
}

public partial class Transform : Component, IEnumerable {
  public Vector3 localScale = Vector3.one;
  public Quaternion localRotation = Quaternion.identity;
  internal readonly List<Transform> children = [];
  /// <summary>What put it where it is, if the stand-ins cannot say where that is.</summary>
  internal LayoutDriver unmodelled;
  [SerializeField] Vector3 m_LocalPosition;
  Transform above;

  public Transform parent { get => above; set => SetParent(value); }
  public Transform root => above?.root ?? this;
  public int childCount => children.Count;
  public Vector3 lossyScale => Vector3.Scale(above?.lossyScale ?? Vector3.one, localScale);

  public Vector3 localPosition {
    get => Known(Place, unmodelled);
    set => (Place, unmodelled) = (value, null);
  }
  public Vector3 position {
    get => TransformPoint(Vector3.zero);
    set => localPosition = above?.ToLocal(value) ?? value;
  }
  public Quaternion rotation {
    get => above is null ? localRotation : above.rotation * localRotation;
    set => localRotation = above is null ? value : Quaternion.Inverse(above.rotation) * value;
  }
  public Vector3 up => rotation * Vector3.up;
  public Vector3 right => rotation * Vector3.right;
  public Vector3 eulerAngles {
    get => rotation.eulerAngles;
    set => rotation = Quaternion.Euler(value);
  }
  public Vector3 localEulerAngles {
    get => localRotation.eulerAngles;
    set => localRotation = Quaternion.Euler(value);
  }

  public Vector3 TransformPoint(Vector3 point) => Known(ToWorld(point), UnmodelledInWorld);
  public Vector3 InverseTransformPoint(Vector3 point) => Known(ToLocal(point), UnmodelledInWorld);
  public void Translate(Vector3 by) => position += rotation * by;
  public void Rotate(Vector3 angles) => localRotation *= Quaternion.Euler(angles);
  public void Rotate(float x, float y, float z) => Rotate(new Vector3(x, y, z));

  public Transform GetChild(int index) => children[index];
  public Transform Find(string path) => path.Split('/').Aggregate(this,
    (at, step) => at?.children.Find(child => child.name == step));
  public bool IsChildOf(Transform other) => this == other || above?.IsChildOf(other) == true;
  public int GetSiblingIndex() => above?.children.IndexOf(this) ?? 0;
  public void SetAsFirstSibling() => SetSiblingIndex(0);
  public void SetAsLastSibling() => SetSiblingIndex(int.MaxValue);
  public void SetSiblingIndex(int index) {
    above?.children.Remove(this);
    above?.children.Insert(Math.Min(index, above.childCount), this);
  }

  /// <summary>By index, as in Unity: removing a child on the way skips the next.</summary>
  public IEnumerator GetEnumerator() {
    for (int i = 0; i < childCount; i++) yield return children[i];
  }

  public void SetParent(Transform parent, bool worldPositionStays = true) {
    var (place, turn, scale) = (ToWorld(Vector3.zero), rotation, lossyScale);
    LayoutDriver cause = UnmodelledInWorld;
    bool wasActive = gameObject.activeInHierarchy;
    Link(parent ? parent : null);
    if (worldPositionStays) {
      (position, rotation, unmodelled) = (place, turn, cause);
      localScale = Divide(scale, above?.lossyScale ?? Vector3.one);
    }
    if (wasActive != gameObject.activeInHierarchy) UnityPlayer.Notify([gameObject]);
  }

  internal virtual Vector3 Place { get => m_LocalPosition; set => m_LocalPosition = value; }

  LayoutDriver UnmodelledInWorld => unmodelled ?? above?.UnmodelledInWorld;

  /// <summary>A wrong position could pass for a broken rule, so asking ends the run.</summary>
  internal T Known<T>(T answer, LayoutDriver cause) => cause is null || UnityPlayer.IgnoresLayout
    ? answer : throw Gridlaw.GiveUp($"a script asks where {name} is, and the stand-ins do not " +
      $"cover {cause}. If no rule depends on the answer, set UnityPlayer.IgnoresLayout = true");

  Vector3 ToWorld(Vector3 point) {
    Vector3 inParent = Place + localRotation * Vector3.Scale(point, localScale);
    return above?.ToWorld(inParent) ?? inParent;
  }

  Vector3 ToLocal(Vector3 point) => Divide(
    Quaternion.Inverse(localRotation) * ((above?.ToLocal(point) ?? point) - Place), localScale);

  internal void Link(Transform parent) {
    above?.children.Remove(this);
    above = parent;
    above?.children.Add(this);
  }

  internal void BecomeRect() {
    if (this is RectTransform) return;
    var rect = new RectTransform { gameObject = gameObject };
    StoredFields.CopyFields(this, rect, null);
    gameObject.components[0] = rect;
    foreach (var child in children.ToArray()) child.Link(rect);
    rect.Link(above);
    rect.Place = Place;
    Link(null);
  }

  static Vector3 Divide(Vector3 a, Vector3 by) =>
    new(by.x == 0 ? 0 : a.x / by.x, by.y == 0 ? 0 : a.y / by.y, by.z == 0 ? 0 : a.z / by.z);
}

[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
public sealed class RequireComponent(params Type[] types) : Attribute {
  readonly Type[] types = types;

  internal static IEnumerable<Type> Of(Type script) =>
    GetCustomAttributes(script).OfType<RequireComponent>().SelectMany(it => it.types);
}
