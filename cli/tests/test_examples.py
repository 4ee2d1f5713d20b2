"""`check` on the examples that come with the adapter libraries, and on other sound engines."""

import shlex
import shutil
import subprocess
import sys
import unittest

from support import ROOT, CommandTest, environment, rule_findings

ADAPTERS = ROOT / "adapters"


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is not installed")


OF_DEALT_GAMES = {"timers", "running-score", "new-game", "refill", "dealt-pieces", "deal-promise",
                  "reopen", "hint", "arrange", "same-game"}


def occupied(board):
    return {(r, c) for r, line in enumerate(board) for c, mark in enumerate(line) if mark == "#"}


class SoundExamples(CommandTest):
    def assert_sound(self, engine, *laws):
        """No finding of either kind, and these laws among those that it was held to."""
        report = self.report("check", engine, "--strict", "--cases", 3000)
        self.assertEqual((report["findings"], report["skipped"]), ([], 0))
        passed = {law["law"] for law in report["laws"] if law["status"] == "passed"}
        every_law = {law["law"] for law in report["laws"]}
        self.assertLessEqual(set(laws or every_law - OF_DEALT_GAMES - {"invariants"}), passed)

    @needs("node")
    def test_javascript_keeps_every_law(self):
        self.assert_sound(ADAPTERS / "javascript/examples/sound.mjs")

    def test_python_keeps_every_law(self):
        self.assert_sound(ADAPTERS / "python/examples/sound.py")

    @needs("node")
    def test_games_that_deal(self):
        for engine in ("javascript/examples/dealing.mjs", "python/examples/dealing.py"):
            with self.subTest(engine):
                self.assert_sound(ADAPTERS / engine, "new-game", "refill", "same-game", "reopen")

    @needs("javac")
    def test_java(self):
        sources = [ADAPTERS / "java/Gridlaw.java", *ADAPTERS.glob("java/examples/*.java")]
        subprocess.run(["javac", "-d", self.folder, *sources], check=True)
        self.assert_sound("java -cp . Sound", "clears-complete-lines", "tray", "game-over", "score")

    @needs("rustc")
    def test_rust(self):
        subprocess.run(["rustc", "--out-dir", self.folder, ADAPTERS / "rust/examples/sound.rs"],
                       check=True)
        self.assert_sound("./sound", "clears-complete-lines", "ragged-board", "score")


class TypeScript(CommandTest):
    @needs("esbuild")
    def test_an_adapter_is_built_and_finds_its_files_and_packages(self):
        self.gridlaw("init", "typescript", "--out", "my game")
        self.write("my game/side.txt", "8")
        self.write("my game/files.cjs", "exports.read = require('fs').readFileSync;")
        starter = (self.folder / "my game/gridlaw-adapter.mjs").read_text()
        adapter = self.write("my game/adapter.ts", starter.replace("'8x8'", "`${side}x8`").replace(
            "let game =", "import { read } from './files.cjs';\n"
            "const side = Number(read(new URL('side.txt', import.meta.url)));\nlet game: Game ="))
        self.assertEqual(self.report("check", adapter, "--cases", 200)["findings"], [])

        self.write(adapter, "const side: number = ;")
        self.assertIn("adapter.ts:1:21", self.gridlaw("check", adapter, code=3).stderr)


class FaultyExamples(CommandTest):
    def assert_both_faults_are_shrunk(self, example):
        findings = self.report("check", ADAPTERS / example, code=1)["findings"]
        findings.sort(key=lambda finding: finding["law"])
        self.assertEqual([finding["law"] for finding in findings],
                         ["clears-complete-lines", "rejection-changes-nothing"])
        clear, rejection = (finding["case"] for finding in findings)

        [move] = clear["steps"]
        self.assertEqual((move["do"], move["shape"]), ("play", [[0, 0]]))
        row, col = move["at"]
        cross = {(row, i) for i in range(8)} ^ {(i, col) for i in range(8)}
        self.assertEqual(occupied(clear["board"]), cross)

        [move] = rejection["steps"]
        self.assertEqual((move["do"], len(move["shape"])), ("play", 2))
        self.assertEqual(occupied(rejection["board"]), set())

        for finding in findings:
            self.assertEqual(finding["severity"], "rule")
            self.assertIn("diagnosis", finding)
            self.gridlaw(*shlex.split(finding["replay"])[1:], code=1)
            self.gridlaw("replay", finding["file"], "--engine", "reference")

    @needs("node")
    def test_javascript(self):
        self.assert_both_faults_are_shrunk("javascript/examples/faulty.mjs")

    def test_python(self):
        self.assert_both_faults_are_shrunk("python/examples/faulty.py")


class SoundButDifferent(CommandTest):
    # The variants that are also undefended, with a law that must say so. The rest get no finding.
    UNDEFENDED = {"ThrowsToReject": "no-throw", "RejectsWithAString": "no-throw",
                  "Matrices": "legal-accepted", "Undefended": "well-formed",
                  "DiesOnOddInput": "no-crash", "ClearsOnlyWhatItTouched": "clears-complete-lines"}

    def assert_no_false_alarm(self, interpreter, variants):
        command = [interpreter, str(ADAPTERS / "tests" / variants)]
        names = subprocess.check_output(command, env=environment(), text=True).split()
        self.assertTrue(names)
        for name in names:
            with self.subTest(name):
                report = self.report("check", shlex.join([*command, name]), "--cases", 1000,
                                     "--out", name)
                self.assertEqual(rule_findings(report), [])
                laws = [finding["law"] for finding in report["findings"]]
                if name in self.UNDEFENDED:
                    self.assertIn(self.UNDEFENDED[name], laws)
                else:
                    self.assertEqual(laws, [])

    def test_python(self):
        self.assert_no_false_alarm(sys.executable, "sound_variants.py")

    @needs("node")
    def test_javascript(self):
        self.assert_no_false_alarm("node", "sound_variants.mjs")
