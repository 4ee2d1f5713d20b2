// The parts of Flutter that a game's model leans on. There are no widgets. MIT licence.
// Add what your model misses.

typedef VoidCallback = void Function();
typedef ValueChanged<T> = void Function(T value);

const kDebugMode = true, kReleaseMode = false, kIsWeb = false;
const immutable = Object(), protected = Object(), visibleForTesting = Object();

void debugPrint(String? message) {}

bool listEquals<T>(List<T>? a, List<T>? b) =>
    a?.length == b?.length && (a ?? []).indexed.every((item) => item.$2 == b![item.$1]);

mixin class ChangeNotifier {
  final _listeners = <VoidCallback>[];

  bool get hasListeners => _listeners.isNotEmpty;
  void addListener(VoidCallback listener) => _listeners.add(listener);
  void removeListener(VoidCallback listener) => _listeners.remove(listener);
  void dispose() => _listeners.clear();

  void notifyListeners() {
    for (final listener in [..._listeners]) {
      listener();
    }
  }
}

class ValueNotifier<T> extends ChangeNotifier {
  ValueNotifier(this._value);
  T _value;

  T get value => _value;
  set value(T next) {
    if (next == _value) return;
    _value = next;
    notifyListeners();
  }
}

class Offset {
  const Offset(this.dx, this.dy);
  static const zero = Offset(0, 0);
  final double dx, dy;

  Offset operator +(Offset other) => Offset(dx + other.dx, dy + other.dy);
  Offset operator -(Offset other) => Offset(dx - other.dx, dy - other.dy);
  Offset operator *(double factor) => Offset(dx * factor, dy * factor);
  @override
  bool operator ==(Object other) => other is Offset && other.dx == dx && other.dy == dy;
  @override
  int get hashCode => Object.hash(dx, dy);
}

class Color {
  const Color(this.value);
  const Color.fromARGB(int a, int r, int g, int b) : value = a << 24 | r << 16 | g << 8 | b;
  final int value;

  int toARGB32() => value;
  Color withAlpha(int alpha) => Color(value & 0xFFFFFF | alpha << 24);
  Color withOpacity(double opacity) => withAlpha((255 * opacity).round());
  Color withValues({double alpha = 1}) => withOpacity(alpha);
  @override
  bool operator ==(Object other) => other is Color && other.value == value;
  @override
  int get hashCode => value;
}

/// Each differs from the others, which is all that rules can ask of it.
abstract final class Colors {
  static const transparent = Color(0), black = Color(0xFF000000), white = Color(0xFFFFFFFF);
  static const red = Color(0xFF000001), pink = Color(0xFF000002), purple = Color(0xFF000003);
  static const indigo = Color(0xFF000004), blue = Color(0xFF000005), cyan = Color(0xFF000006);
  static const teal = Color(0xFF000007), green = Color(0xFF000008), lime = Color(0xFF000009);
  static const yellow = Color(0xFF00000A), amber = Color(0xFF00000B), orange = Color(0xFF00000C);
  static const brown = Color(0xFF00000D), grey = Color(0xFF00000E);
  static const deepPurple = Color(0xFF00000F), deepOrange = Color(0xFF000010);
  static const lightBlue = Color(0xFF000011), lightGreen = Color(0xFF000012);
  static const redAccent = Color(0xFF000013), blueAccent = Color(0xFF000014);
  static const greenAccent = Color(0xFF000015), orangeAccent = Color(0xFF000016);
  static const purpleAccent = Color(0xFF000017), pinkAccent = Color(0xFF000018);
}

abstract final class HapticFeedback {
  static Future<void> selectionClick() async {}
  static Future<void> lightImpact() async {}
  static Future<void> mediumImpact() async {}
  static Future<void> heavyImpact() async {}
  static Future<void> vibrate() async {}
}
