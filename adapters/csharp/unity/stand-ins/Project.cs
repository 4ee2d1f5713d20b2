// Makes objects from scenes, prefabs and assets, as the Inspector set them. MIT licence.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace UnityEngine;

public static partial class Resources {
  public static T Load<T>(string path) where T : Object =>
    LoadAll<T>(path).FirstOrDefault() ?? Project.Placeholder(path, typeof(T)) as T;

  public static T[] LoadAll<T>(string path) where T : Object => [.. Project.Files("prefab|asset")
    .Where(file => Regex.IsMatch(file, $@"/Resources/{Regex.Escape(path)}(\.\w+$|/|(?<=/))"))
    .SelectMany(file => Project.Objects(file).Values.OfType<T>())
    .Where(it => it is not SceneObject { transform.parent: not null })];
}

static class Project {
  /// <summary>The scripts of Unity's UI packages, which the project itself does not hold.</summary>
  static readonly Dictionary<string, Type> scripts = new() {
    ["fe87c0e1cc204ed48ad3b37840f39efc"] = typeof(UI.Image),
    ["5f7201a12d95ffc409449d95f23cf332"] = typeof(UI.Text),
    ["4e29b1a8efbd4b44bb3f3716e73f07ff"] = typeof(UI.Button),
    ["67db9e8f0e2ae9c40bc1e2b64352a6b4"] = typeof(UI.Slider),
    ["8a8695521f0d02e499659fee002a26c2"] = typeof(UI.GridLayoutGroup),
    ["30649d3a9faa99c48a7b1166b86bf2a0"] = typeof(UI.HorizontalLayoutGroup),
    ["59f8146938fff824cb5fd77236b75775"] = typeof(UI.VerticalLayoutGroup),
    ["306cc8c2b49d7114eaa3623786fc2126"] = typeof(UI.LayoutElement),
    ["3245ec927659c4140ac4f8d17403cc18"] = typeof(UI.ContentSizeFitter),
    ["86710e43de46f6f4bac7c8e50813a599"] = typeof(UI.AspectRatioFitter),
    ["0cd44c1031e13a943bb63640046fad76"] = typeof(UI.CanvasScaler),
    ["f4688fdb7df04437aeb418b961361dc5"] = typeof(TMPro.TextMeshProUGUI),
    ["9541d86e2fd84c1d9990edf0852d74ab"] = typeof(TMPro.TextMeshPro),
  };
  static readonly Dictionary<string, Dictionary<long, Object>> loaded = [];
  static readonly Dictionary<(string, Type), Object> placeholders = [];
  static string[] files;
  static Dictionary<string, string> filesByGuid;

  /// <summary>The nearest folder above the built adapter that has Assets.</summary>
  internal static string Root() {
    for (var at = new DirectoryInfo(AppContext.BaseDirectory); at is not null; at = at.Parent) {
      if (Directory.Exists(Path.Combine(at.FullName, "Assets"))) return at.FullName;
    }
    throw Gridlaw.GiveUp($"no folder above {AppContext.BaseDirectory} has Assets");
  }

  internal static IEnumerable<string> Files(string extensions) {
    files ??= [.. Directory.EnumerateFiles(Path.Combine(Root(), "Assets"), "*",
      SearchOption.AllDirectories).Order(StringComparer.Ordinal)];
    return files.Where(file => Regex.IsMatch(file, $@"\.({extensions})$"));
  }

  /// <summary>A file's objects by their numbers. They are in no scene, like a prefab's.</summary>
  internal static Dictionary<long, Object> Objects(string path) {
    if (loaded.TryGetValue(path, out var objects)) return objects;
    objects = loaded[path] = []; // Before the fields, which may lead back to this file.
    var stored = Expand(path);
    foreach (var (id, item) in stored.OrderBy(pair => pair.Value.Kind != "GameObject")) {
      Type type = item.Kind == "MonoBehaviour" ? ScriptType(Guid(item.Fields["m_Script"]))
        : Type.GetType($"UnityEngine.{item.Kind}");
      if (type is not { IsAbstract: false } || !type.IsSubclassOf(typeof(Object))) continue;
      var made = type == typeof(GameObject) ? new GameObject(bare: true)
        : (Object)StoredFields.Create(type);
      if (made is not Component component) made.name = item.Fields["m_Name"]?.ToString();
      else if (Local(item.Fields["m_GameObject"]) is GameObject owner) owner.Attach(component);
      else continue;
      objects[id] = made;
    }

    Object Local(JsonNode reference) => objects.GetValueOrDefault(Id(reference));
    int Place(long id) => stored.GetValueOrDefault(Id(stored[id].Fields["m_Father"]))
      ?.Fields["m_Children"] is JsonArray siblings ? siblings.Select(Id).ToList().IndexOf(id) : -1;
    // A child that its parent does not list was added to a prefab instance, and comes last.
    foreach (long id in objects.Keys.OrderBy(id => (uint)Place(id))) {
      if (objects[id] is not Transform transform) continue;
      transform.Link((Transform)Local(stored[id].Fields["m_Father"]));
    }

    foreach (var (id, made) in objects)
      StoredFields.ReadFields(stored[id].Fields, made, (to, type) => Resolve(to, type, path));
    foreach (var asset in objects.Values.OfType<ScriptableObject>()) asset.Wake();
    return objects;
  }

  /// <summary>A sprite, a sound or the like: not null, and equal only to itself.</summary>
  internal static Object Placeholder(string key, Type type) {
    bool isGames = type.IsSubclassOf(typeof(ScriptableObject)) ||
      type.IsSubclassOf(typeof(MonoBehaviour));
    if (isGames || type.IsAbstract || type == typeof(GameObject)) return null;
    if (placeholders.TryGetValue((key, type), out var known)) return known;
    var made = placeholders[(key, type)] = (Object)StoredFields.Create(type);
    if (made is Component component) {
      new GameObject(bare: true).Attach(new RectTransform()).gameObject.Attach(component);
    }
    return made;
  }

  static Object Resolve(JsonNode reference, Type type, string within) {
    if (Id(reference) == 0) return null;
    string guid = Guid(reference), path = guid is null ? within : FileOf(guid);
    if (path is null) return Placeholder($"{guid} {Id(reference)}", type);
    if (!type.IsAssignableTo(typeof(SceneObject)) && !type.IsAssignableTo(typeof(ScriptableObject)))
      return Placeholder($"{path} {Id(reference)}", type);
    Object found = Objects(path).GetValueOrDefault(Id(reference));
    return type.IsInstanceOfType(found) ? found : Placeholder($"{path} {Id(reference)}", type);
  }

  /// <summary>A file's objects, with each prefab instance replaced by its own.</summary>
  static Dictionary<long, StoredObject> Expand(string path) {
    var stored = UnityYaml.Read(path);
    var all = stored.Where(pair => !pair.Value.IsStripped).ToDictionary();
    foreach (var (instance, item) in stored.Where(pair => pair.Value.Kind == "PrefabInstance")) {
      all.Remove(instance);
      if (FileOf(Guid(item.Fields["m_SourcePrefab"])) is not { } prefab) continue;
      var parts = Expand(prefab);
      var named = stored.Where(pair => pair.Value.IsStripped &&
                                       Id(pair.Value.Fields["m_PrefabInstance"]) == instance)
        .ToLookup(pair => Id(pair.Value.Fields["m_CorrespondingSourceObject"]), pair => pair.Key);
      // Where the file gives a part no number, Unity derives one.
      long Renumber(long id) => named[id].FirstOrDefault((instance ^ id) & long.MaxValue);
      foreach (var (id, part) in parts) {
        RenumberReferences(part.Fields, Renumber);
        all[Renumber(id)] = part;
      }
      Override(parts, item.Fields["m_Modification"]);
      foreach (string removed in (string[])["m_RemovedComponents", "m_RemovedGameObjects"]) {
        foreach (var part in item.Fields["m_Modification"][removed] as JsonArray ?? [])
          all.Remove(Renumber(Id(part)));
      }
    }
    return all;
  }

  static void RenumberReferences(JsonNode node, Func<long, long> renumber) {
    if (Id(node) != 0 && Guid(node) is null) node["fileID"] = $"{renumber(Id(node))}";
    var inside = node as JsonArray ?? (node as JsonObject)?.Select(pair => pair.Value) ?? [];
    foreach (var inner in inside) RenumberReferences(inner, renumber);
  }

  static void Override(Dictionary<long, StoredObject> parts, JsonNode changes) {
    foreach (var fields in parts.Values.Select(part => part.Fields)) {
      if (fields["m_Father"] is { } father && Id(father) == 0)
        fields["m_Father"] = changes["m_TransformParent"].DeepClone();
    }
    foreach (var change in changes["m_Modifications"].AsArray()) {
      if (!parts.TryGetValue(Id(change["target"]), out var part)) continue;
      JsonNode value = change[Id(change["objectReference"]) == 0 ? "value" : "objectReference"];
      Assign(part.Fields, $"{change["propertyPath"]}".Split('.'), value);
    }
  }

  /// <summary>Follows a path such as `cells.Array.data[2].x`. Returns the node.</summary>
  static JsonNode Assign(JsonNode node, string[] path, JsonNode value) {
    if (path is []) return value.DeepClone();
    if (path is not ["Array", var item, .. var rest]) {
      var map = node as JsonObject ?? [];
      if (Assign(map[path[0]], path[1..], value) is { Parent: null } made) map[path[0]] = made;
      return map;
    }
    if (node is JsonValue packed && packed.ToString() != "")
      throw Gridlaw.GiveUp("the stand-ins cannot read a prefab override of a list of integers");
    var list = node as JsonArray ?? [];
    int number = (int)Number(item == "size" ? $"{value}" : item["data[".Length..^1]);
    while (list.Count < (item == "size" ? number : number + 1))
      list.Add(list.LastOrDefault()?.DeepClone() ?? "");
    if (item == "size") {
      while (list.Count > number) list.RemoveAt(number);
    } else if (Assign(list[number], rest, value) is { Parent: null } made) {
      list[number] = made;
    }
    return list;
  }

  /// <summary>Null for a script that the adapter's project leaves out.</summary>
  static Type ScriptType(string guid) {
    if (scripts.TryGetValue(guid ?? "", out var known)) return known;
    if (FileOf(guid) is not { } path) return null;
    // The class of the file's name, or else the first in it that Unity could attach.
    string source = File.ReadAllText(path);
    string space = Regex.Match(source, @"(?m)^\W*namespace\s+([\w.]+)").Groups[1].Value;
    Type type = Regex.Matches(source, @"\bclass\s+(\w+)").Select(match => match.Groups[1].Value)
      .OrderBy(name => name != Path.GetFileNameWithoutExtension(path))
      .Select(name => Type.GetType($"{space}.{name}") ?? Type.GetType(name))
      .FirstOrDefault(found => found?.IsSubclassOf(typeof(Object)) == true);
    int order = (int)Number(Setting(path, "executionOrder"));
    if (type is not null && order != 0) UnityPlayer.ExecutionOrder.TryAdd(type, order);
    return scripts[guid] = type;
  }

  static string FileOf(string guid) {
    filesByGuid ??= Files("cs|prefab|asset").Where(file => File.Exists(file + ".meta"))
      .GroupBy(file => Setting(file, "guid")).ToDictionary(same => same.Key, same => same.First());
    return filesByGuid.GetValueOrDefault(guid ?? "");
  }

  static string Setting(string file, string key) =>
    Regex.Match(File.ReadAllText(file + ".meta"), $@"\b{key}: (\S+)").Groups[1].Value;
  static string Guid(JsonNode reference) => (reference as JsonObject)?["guid"]?.ToString();
  static long Id(JsonNode reference) => Number($"{(reference as JsonObject)?["fileID"]}");
  static long Number(string text) =>
    text == "" ? 0 : long.Parse(text, CultureInfo.InvariantCulture);
}
