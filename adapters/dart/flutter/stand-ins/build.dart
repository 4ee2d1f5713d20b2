// Compiles an adapter for a Flutter game, with these stand-ins for the SDK. MIT licence.
// gridlaw runs it from the adapter's folder, below pubspec.yaml: dart build.dart ADAPTER OUT
import 'dart:convert';
import 'dart:io';

/// For each package, the stand-in and the libraries that it answers to.
const standIns = {
  'flutter': ('flutter.dart', ['foundation', 'material', 'widgets', 'cupertino', 'services']),
  'shared_preferences': ('shared_preferences.dart', ['shared_preferences']),
};

Future<void> main(List<String> arguments) async {
  final [adapter, out] = arguments;
  final project = Directory.current.parent.uri;
  final packages = <String, Map<String, Object?>>{};

  // Packages in pure Dart work as they are, if `flutter pub get` has fetched them.
  final fetched = File.fromUri(project.resolve('.dart_tool/package_config.json'));
  if (fetched.existsSync()) {
    final config = jsonDecode(fetched.readAsStringSync()) as Map<String, Object?>;
    for (final package in (config['packages'] as List).cast<Map<String, Object?>>()) {
      final root = fetched.uri.resolve('${package['rootUri']}');
      packages['${package['name']}'] = {...package, 'rootUri': '$root'};
    }
  }

  final pubspec = File.fromUri(project.resolve('pubspec.yaml'));
  final text = pubspec.existsSync() ? pubspec.readAsStringSync() : '';
  if (RegExp(r'''^name:\s*['"]?(\w+)''', multiLine: true).firstMatch(text)?[1] case final game?) {
    packages[game] ??= {'name': game, 'rootUri': '$project', 'packageUri': 'lib/'};
  }

  for (final MapEntry(key: name, value: (standIn, libraries)) in standIns.entries) {
    for (final library in libraries) {
      File('$out/$name/$library.dart')
        ..createSync(recursive: true)
        ..writeAsStringSync('export ${jsonEncode('${Platform.script.resolve(standIn)}')};\n');
    }
    packages[name] = {'name': name, 'rootUri': '$name/'};
  }

  final config = File('$out/package_config.json')
    ..writeAsStringSync(jsonEncode({'configVersion': 2, 'packages': packages.values.toList()}));
  final compiler = await Process.start(Platform.resolvedExecutable, [
    'compile',
    'kernel',
    '--packages=${config.path}',
    '--output=$out/adapter.dill',
    adapter,
  ], mode: ProcessStartMode.inheritStdio);
  exitCode = await compiler.exitCode;
}
