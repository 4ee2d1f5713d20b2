// The fields that Unity stores, and copying, reading and writing them. MIT licence.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;
using UnityEngine.Serialization;

namespace UnityEngine;

[AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
public sealed class SerializeField : Attribute;

public static partial class JsonUtility {
  public static string ToJson(object value, bool prettyPrint = false) =>
    StoredFields.Write(value)?.ToJsonString() ?? "";

  public static T FromJson<T>(string json) => string.IsNullOrEmpty(json) ? default
    : (T)StoredFields.Read(JsonNode.Parse(json), typeof(T), (_, _) => null);

  public static void FromJsonOverwrite(string json, object into) =>
    StoredFields.ReadFields(JsonNode.Parse(json), into, (_, _) => null);
}

/// <summary>
/// As in Unity, arrays of two dimensions, lists of lists and dictionaries are left out, and a list
/// or a string is never null. Games lose saves that way, which is worth finding.
/// </summary>
static class StoredFields {
  internal const BindingFlags Declared = BindingFlags.Instance | BindingFlags.Public |
    BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
  const int Deepest = 10;
  static readonly Dictionary<Type, FieldInfo[]> fields = [];

  /// <summary>Finds the object of this type that a stored reference stands for.</summary>
  internal delegate Object Resolver(JsonNode reference, Type type);

  internal static object Create(Type type) {
    if (type == typeof(string)) return "";
    if (type.IsArray) return Array.CreateInstance(type.GetElementType(), 0);
    object made = type.IsValueType || type.GetConstructor(Declared, []) is not null
      ? Activator.CreateInstance(type, nonPublic: true)
      : System.Runtime.CompilerServices.RuntimeHelpers.GetUninitializedObject(type);
    foreach (var field in FieldsOf(type)) {
      bool isNeverNull = field.FieldType == typeof(string) || ItemType(field.FieldType) is not null
        || field.FieldType.IsAssignableTo(typeof(Events.UnityEventBase));
      if (isNeverNull && field.GetValue(made) is null)
        field.SetValue(made, Create(field.FieldType));
    }
    return made;
  }

  internal static object CopyFields(
    object from, object to, Dictionary<Object, Object> copies, int depth = 0) {
    object Copy(object value) => value switch {
      null or string or ValueType when !IsGamesStruct(value) => value,
      Object it => copies?.GetValueOrDefault(it) ?? it,
      IList list => ListOf(list.GetType(), list.Cast<object>().Select(Copy)),
      _ => depth < Deepest ? CopyFields(value, Create(value.GetType()), copies, depth + 1) : null,
    };
    foreach (var field in FieldsOf(from.GetType())) field.SetValue(to, Copy(field.GetValue(from)));
    return to;
  }

  internal static object ReadFields(JsonNode stored, object into, Resolver resolve) {
    foreach (var field in FieldsOf(into.GetType())) {
      if (NamesOf(field).Select(name => (stored as JsonObject)?[name])
          .FirstOrDefault(value => value is not null) is { } found)
        field.SetValue(into, Read(found, field.FieldType, resolve));
    }
    return into;
  }

  internal static object Read(JsonNode stored, Type type, Resolver resolve) {
    if (type.IsAssignableTo(typeof(Object))) return resolve(stored, type);
    if (ItemType(type) is { } item) {
      var items = stored as JsonArray ?? Unpack(stored.ToString(), item);
      return ListOf(type, items.Select(each => Read(each, item, resolve)));
    }
    if (!IsPlain(type)) return ReadFields(stored, Create(type), resolve);
    string text = stored?.ToString() ?? "";
    if (type == typeof(bool)) return text is "1" or "true";
    if (type == typeof(string)) return text;
    if (stored is not JsonValue || text == "") return Create(type);
    if (type.IsEnum) return Enum.ToObject(type, long.Parse(text, CultureInfo.InvariantCulture));
    return Convert.ChangeType(text, type, CultureInfo.InvariantCulture);
  }

  internal static JsonNode Write(object value) => value switch {
    null => null,
    IList list => new JsonArray([.. list.Cast<object>().Select(Write)]),
    _ when IsPlain(value.GetType()) => JsonSerializer.SerializeToNode(value),
    _ => new JsonObject(FieldsOf(value.GetType())
      .Where(field => !field.FieldType.IsAssignableTo(typeof(Object)))
      .Select(field => KeyValuePair.Create(field.Name, Write(field.GetValue(value))))),
  };

  /// <summary>Scenes hold a list of integers or flags as one run of little-endian hex.</summary>
  static JsonArray Unpack(string hex, Type item) {
    Type number = item.IsEnum ? Enum.GetUnderlyingType(item) : item;
    int bytes = number == typeof(int) ? 4 : number == typeof(long) ? 8 : 1;
    return [.. Convert.FromHexString(hex).Chunk(bytes)
      .Select(chunk => (JsonNode)$"{new BigInteger(chunk, isUnsigned: bytes == 1)}")];
  }

  /// <summary>Unity's own components store `localScale` as `m_LocalScale`.</summary>
  static IEnumerable<string> NamesOf(FieldInfo field) => [
    field.Name,
    .. field.GetCustomAttributes<FormerlySerializedAsAttribute>().Select(it => it.oldName),
    field.DeclaringType.Namespace is "UnityEngine" or "UnityEngine.UI" or "TMPro"
      ? $"m_{char.ToUpperInvariant(field.Name[0])}{field.Name[1..]}" : field.Name];

  static FieldInfo[] FieldsOf(Type type) {
    if (type is null) return [];
    if (fields.TryGetValue(type, out var known)) return known;
    return fields[type] = [.. FieldsOf(type.BaseType), .. type.GetFields(Declared).Where(field =>
      (field.IsPublic || field.IsDefined(typeof(SerializeField))) && !field.IsInitOnly &&
      !field.IsDefined(typeof(NonSerializedAttribute)) &&
      IsStored(ItemType(field.FieldType) ?? field.FieldType))];
  }

  static bool IsPlain(Type type) => type.IsPrimitive || type.IsEnum || type == typeof(string);

  static bool IsStored(Type type) => IsPlain(type) || type.IsAssignableTo(typeof(Object)) ||
    (type.Assembly == typeof(Object).Assembly && !type.IsArray && !type.IsAbstract &&
     type.IsDefined(typeof(SerializableAttribute), false));

  static bool IsGamesStruct(object value) =>
    value is ValueType && !IsPlain(value.GetType()) && value.GetType().Namespace != "UnityEngine";

  static Type ItemType(Type type) => type.IsSZArray ? type.GetElementType()
    : type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>)
      ? type.GenericTypeArguments[0] : null;

  static object ListOf(Type type, IEnumerable<object> items) {
    object[] all = [.. items];
    var array = Array.CreateInstance(ItemType(type), all.Length);
    for (int i = 0; i < all.Length; i++) array.SetValue(all[i], i);
    return type.IsArray ? array : Activator.CreateInstance(type, array);
  }
}
