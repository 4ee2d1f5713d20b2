// The shared_preferences plug-in, in memory. MIT licence.

class SharedPreferences {
  static var _values = <String, Object>{};

  static Future<SharedPreferences> getInstance() async => SharedPreferences();

  /// With no values, an adapter can begin as on a new device.
  static void setMockInitialValues(Map<String, Object> values) => _values = {...values};

  bool containsKey(String key) => _values.containsKey(key);
  bool? getBool(String key) => _values[key] as bool?;
  int? getInt(String key) => _values[key] as int?;
  double? getDouble(String key) => _values[key] as double?;
  String? getString(String key) => _values[key] as String?;
  List<String>? getStringList(String key) => (_values[key] as List<String>?)?.toList();

  Future<bool> setBool(String key, bool value) => _change(() => _values[key] = value);
  Future<bool> setInt(String key, int value) => _change(() => _values[key] = value);
  Future<bool> setDouble(String key, double value) => _change(() => _values[key] = value);
  Future<bool> setString(String key, String value) => _change(() => _values[key] = value);
  Future<bool> setStringList(String key, List<String> value) =>
      _change(() => _values[key] = [...value]);
  Future<bool> remove(String key) => _change(() => _values.remove(key));
  Future<bool> clear() => _change(_values.clear);

  Future<bool> _change(void Function() change) async {
    change();
    return true;
  }
}
