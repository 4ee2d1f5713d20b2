"""The Dart library and the Flutter stand-ins. scripts/test-languages runs this."""
import re
import shutil
from pathlib import Path

from language_support import ADAPTERS, LanguageTest

DART = ADAPTERS / "dart"
ADAPTER = "gridlaw/gridlaw_adapter.dart"


class Dart(LanguageTest):
    def build_probe(self):
        self.run_tool("dart", "compile", "kernel", "--output=probe.dill", DART / "tests/probe.dart")

    def build_flutter(self, out):
        self.run_tool("env", "-C", "gridlaw", "dart", "stand-ins/build.dart",
                      "gridlaw_adapter.dart", out)

    def test_the_library_passes_the_probe(self):
        self.build_probe()
        self.probe("dart", "probe.dill")

    def test_the_clock(self):
        # A row is a kind of timer, and a column its seconds: see serveTimers in probe.dart.
        script = [
            ("new 1x1 0", "ok 0"),
            ("play - 0 9", "yes 1"),  # A timer is waited for,
            ("play - 1 3600", "yes 2"),  # and an awaited future however long it takes,
            ("play - 3 1", "yes 2"),  # but a cancelled timer never fires.
            ("hurry - 0 1", "yes 2"), ("new 1x1 0", "ok 3"),  # A new game cancels nothing.
            ("play - 4 1", "threw 3"),
            ("play - 2 1", "yes 5"), ("play - 3 1", "yes 7"),  # Two seconds pass for each move.
        ]
        self.build_probe()
        replies = self.run_tool("dart", "probe.dill", "timers",
                                stdin="".join(f"1 {request}\n" for request, _ in script))
        self.assertEqual([" ".join(seen) for seen in re.findall(r" 1 (\w+).*score=(\d+)", replies)],
                         [reply for _, reply in script])

    def test_the_starter_in_a_folder_with_an_awkward_name(self):
        self.gridlaw("init", "dart", "--out", "my game, v2")
        self.assert_sound("my game, v2/gridlaw_adapter.dart")

    def test_a_file_that_does_not_compile_is_not_checked(self):
        self.gridlaw("init", "flutter")
        self.assert_sound(ADAPTER)
        self.edit(ADAPTER, "game.fits(", "game.misspelt(")
        self.assertRegex(self.gridlaw("check", ADAPTER, code=3).stderr,
                         r"(?s)was not built.*misspelt")

    def test_the_flutter_example_passes_until_it_takes_a_move_during_a_clear(self):
        self.start_from("flutter", DART / "flutter/example")
        self.assert_sound(ADAPTER)
        self.edit("lib/game.dart", "_isClearing || ", "")
        self.assert_found_by_hurrying(ADAPTER)

    def test_a_flutter_game_draws_by_the_seed_however_it_asks(self):
        self.gridlaw("init", "flutter")
        self.write("pubspec.yaml", "name: dice")
        self.write("lib/dice.dart", """\
            // Say `import` in a comment.
            library;
            import 'dart:math' as math;
            part 'cup/cup.dart';
            var kept = math.Random();
            void fix() => kept = math.Random(1);
            Never spill() => throw StateError('spilt');
            """)
        self.write("lib/cup/cup.dart", """\
            part of '../dice.dart';
            List<int> roll() => [kept.nextInt(1000000), new math.Random.secure().nextInt(1000000),
              math.Random(DateTime.now().microsecond).nextInt(1000000), shuffled()];
            int shuffled() => (List.generate(100000, (i) => i)..shuffle()).first;
            """)
        self.write(ADAPTER, """\
            import 'package:dice/dice.dart';
            import 'gridlaw.dart';
            void main() => serve(name: 'dice', rules: '1x1', board: () => [], remaining: () => [],
              newGame: (_, _) => print('rolled ${roll()}'), play: (_, _, _) => spill());
            """)
        self.build_flutter("out")
        said = self.run_tool("dart", "gridlaw/out/adapter.dill",
                             stdin="1 new 1x1 5\n2 new 1x1 6\n3 new 1x1 5\n4 play - 0 0\n")
        first, other, again = (roll.split(",") for roll in re.findall(r"rolled \[(.*)]", said))
        self.assertEqual(first, again)
        self.assertFalse(set(first) & set(other))
        self.assertIn("where=package%3Adice%2Fdice.dart%3A7 ", said)

    def analyse(self, *paths):
        """conda-forge leaves out the SDK's `version` file, so the analyser gets a view with one."""
        sdk = self.folder / "sdk"
        if not sdk.exists():
            self.write("sdk/version", self.run_tool("dart", "--version").split()[3])
            for part in ("bin", "lib"):
                (sdk / part).symlink_to(Path(shutil.which("dart")).resolve().parents[1] / part)
        self.run_tool("dart", "analyze", "--fatal-infos", "--sdk-path", sdk, *paths)

    def test_the_analyser_finds_nothing_until_a_lint_is_broken(self):
        self.analyse(DART)
        # Only in a built copy do the imports of the example and the stand-ins lead anywhere.
        self.start_from("flutter", DART / "flutter/example")
        shutil.copy(DART / "analysis_options.yaml", self.folder)
        self.build_flutter("../.dart_tool")
        self.analyse("lib", "gridlaw")
        self.edit("lib/game.dart", "final round", "var round")
        with self.assertRaisesRegex(AssertionError, "prefer_final_locals"):
            self.analyse("lib")

    def test_it_is_formatted(self):
        self.run_tool("dart", "format", "--output=none", "--set-exit-if-changed", DART)
