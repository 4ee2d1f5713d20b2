// What build.dart puts in place of a game's `Random()`. MIT licence.
import 'dart:math';

import '../gridlaw.dart';

/// It keeps no state, so one that outlives its game follows the next game's seed.
const Random gridlawRandom = _Seeded();

class _Seeded implements Random {
  const _Seeded();

  @override
  bool nextBool() => chance.nextBool();
  @override
  double nextDouble() => chance.nextDouble();
  @override
  int nextInt(int max) => chance.nextInt(max);
}
