// Reads the YAML that Unity writes for scenes, prefabs and assets, and no other. MIT licence.
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace UnityEngine;

/// <summary>One stored object, such as a Transform. Its scalars are all strings.</summary>
/// <param name="IsStripped">It only gives a number to an object within a prefab instance.</param>
sealed record StoredObject(string Kind, JsonNode Fields, bool IsStripped);

sealed class UnityYaml {
  static readonly Regex Header = new(@"^--- !u!\d+ &(-?\d+)( stripped)?");
  static readonly Regex Key = new(@"^([^\s{\['""].*?):(?: (.*))?$");
  readonly (int Indent, string Text)[] lines;
  int at;

  UnityYaml(string path) => lines = [.. File.ReadLines(path)
    .Where(line => line.Trim() is not ("" or "'"))
    .Select(line => (line.Length - line.TrimStart().Length, line.Trim())), (-1, "")];

  bool IsItem => lines[at].Text == "-" || lines[at].Text is ['-', ' ', ..];

  /// <summary>The file's objects by their numbers, in its order.</summary>
  internal static Dictionary<long, StoredObject> Read(string path) {
    var reader = new UnityYaml(path);
    if (reader.lines[0].Text != "%YAML 1.1")
      throw Gridlaw.GiveUp($"{path} is not text: set Asset Serialization to Force Text");
    var objects = new Dictionary<long, StoredObject>();
    while (reader.at < reader.lines.Length) {
      if (Header.Match(reader.lines[reader.at++].Text) is not { Success: true } header) continue;
      string kind = reader.lines[reader.at++].Text.TrimEnd(':');
      objects[long.Parse(header.Groups[1].Value, CultureInfo.InvariantCulture)] =
        new(kind, reader.Block(2), header.Groups[2].Success);
    }
    return objects;
  }

  JsonNode Block(int indent) {
    if (IsItem) {
      var list = new JsonArray();
      while (lines[at].Indent == indent && IsItem) {
        lines[at] = (indent + 2, lines[at].Text[1..].TrimStart());
        bool isBlock = IsItem || Key.IsMatch(lines[at].Text);
        list.Add(isBlock ? Block(indent + 2) : Inline(lines[at++].Text, indent));
      }
      return list;
    }
    var map = new JsonObject();
    while (lines[at].Indent == indent && !IsItem) {
      var parts = Key.Match(lines[at++].Text).Groups;
      bool isBlock = parts[2].Value == "" &&
        (lines[at].Indent > indent || (lines[at].Indent == indent && IsItem));
      map[parts[1].Value] = isBlock ? Block(lines[at].Indent) : Inline(parts[2].Value, indent);
    }
    return map;
  }

  /// <summary>A value that starts on its key's line, and may go on in deeper ones.</summary>
  JsonNode Inline(string text, int indent) {
    while (lines[at].Indent > indent) text += " " + lines[at++].Text;
    return text switch {
      "[]" => new JsonArray(),
      ['{', .. var pairs, '}'] => new JsonObject(pairs.Split(',').Select(pair => pair.Split(':', 2))
        .Where(pair => pair.Length == 2)
        .Select(pair => KeyValuePair.Create(pair[0].Trim(), (JsonNode)pair[1].Trim()))),
      ['\'', ..] => text[1..].TrimEnd('\'').Replace("''", "'"),
      ['"', .. var quoted, '"'] => Regex.Replace(quoted, @"\\(x..|u....|[nrt""\\])",
        escape => Regex.Unescape(escape.Value)),
      _ => text,
    };
  }
}
