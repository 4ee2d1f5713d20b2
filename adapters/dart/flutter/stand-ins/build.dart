// Compiles an adapter for a Flutter game, with these stand-ins for the SDK. MIT licence.
// gridlaw runs it from the adapter's folder, below pubspec.yaml: dart build.dart ADAPTER OUT
import 'dart:convert';
import 'dart:io';

/// For each package, the stand-in and the libraries that it answers to.
const standIns = {
  'flutter': ('flutter.dart', ['foundation', 'material', 'widgets', 'cupertino', 'services']),
  'shared_preferences': ('shared_preferences.dart', ['shared_preferences']),
};

/// What may come before a file's imports: comments, and a `library` line with its annotations.
final importsStart = RegExp(r'(\s|//.*|/\*[^]*?\*/|(@.*\s+)*library\b[^;]*;)*');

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
    copySeeded(Directory.fromUri(project.resolve('lib')), Directory('$out/$game'));
    packages[game] = {...?packages[game], 'name': game, 'rootUri': '$game/', 'packageUri': './'};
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

/// Dart has no way to seed `Random()` or `shuffle()` from outside, so what is compiled is a copy in
/// which they draw from gridlaw's source. Every line keeps its number.
void copySeeded(Directory lib, Directory copy) {
  if (copy.existsSync()) copy.deleteSync(recursive: true);
  if (!lib.existsSync()) return;
  final sources = {
    for (final file in lib.listSync(recursive: true).whereType<File>())
      if (file.path.endsWith('.dart'))
        file.path.substring(lib.path.length): utf8.decode(
          file.readAsBytesSync(),
          allowMalformed: true,
        ),
  };
  final hasOwnShuffle = sources.values.any(RegExp(r'\bshuffle\(\)\s*(\{|=>|async)').hasMatch);
  final unseeded = RegExp(r'(\bnew )?(\w+\.)?\bRandom(\.secure)?\((DateTime\.now\(\)\.\w+)?\)');
  final import = "import ${jsonEncode('${Platform.script.resolve('seeded.dart')}')}; ";
  for (var MapEntry(key: path, value: source) in sources.entries) {
    source = source.replaceAll(unseeded, 'gridlawRandom');
    if (!hasOwnShuffle) source = source.replaceAll('.shuffle()', '.shuffle(gridlawRandom)');
    final start = importsStart.matchAsPrefix(source)!.end;
    final isPart = source.startsWith('part of', start);
    File('${copy.path}/$path')
      ..createSync(recursive: true)
      ..writeAsStringSync(isPart ? source : source.replaceRange(start, start, import));
  }
}
