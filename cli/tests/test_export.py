"""gridlaw export, and the schema of the case format."""
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from jsonschema import Draft202012Validator

from support import GRIDLAW, ROOT, CommandTest, environment
from test_formats import CASE, changed

SCHEMA = json.loads((ROOT / "corpus" / "case.schema.json").read_text())
VALIDATOR = Draft202012Validator(SCHEMA)


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*.json")}


class DefaultSet(CommandTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.vectors = Path(folder.name)
        cls.listing = json.loads(subprocess.run(
            [GRIDLAW, "export", "--out", cls.vectors, "--json", "-"], capture_output=True,
            check=True).stdout)

    def test_its_expectations_alone_catch_every_mutant(self):
        mutants = [each["name"] for each in self.report("list")["mutants"] if not each["deals"]]
        self.assertGreater(len(mutants), 100)
        # The format lets a throw stand for a rejection, so no expectation can forbid it.
        self.assertEqual(self.listing["uncaught"], ["throws-to-reject"])
        for name in {name.removeprefix("mutant:") for name in mutants} - {"throws-to-reject"}:
            with self.subTest(name):
                files = [each["file"] for each in self.listing["cases"] if name in each["catches"]]
                report = self.report("replay", *files, "--engine", f"mutant:{name}",
                                     "--law", "expect,ragged-board", "--strict", code=1)
                self.assertEqual({finding["file"] for finding in report["findings"]}, set(files))

    def test_sound_engines_pass_it(self):
        for engine in ["reference", "fast"]:
            self.gridlaw("replay", self.vectors, "--engine", engine)

    def test_each_case_fits_the_schema_beside_it_and_says_what_it_catches(self):
        self.assertEqual(json.loads((self.vectors / "case.schema.json").read_text()), SCHEMA)
        files = list(self.vectors.glob("*/*.json"))
        self.assertEqual(len(files), len(self.listing["cases"]))
        for file in files:
            case = json.loads(file.read_text())
            VALIDATOR.validate(case)
            self.assertRegex(case["note"], "^Catches an engine that [^{}]+$")
            self.assertTrue(all("expect" in step for step in case["steps"] if step["do"] != "load"))

    def test_it_is_compact(self):
        self.assertLess(sum(map(len, contents(self.vectors).values())), 2**20)


class Choosing(CommandTest):
    NARROW = ["export", "--rules", "8x8", "--verbs", "can,play", "--scoring", "none", "--typed"]

    def test_the_seed_decides_the_set(self):
        for out, seed in [("a", 1), ("b", 1), ("c", 2)]:
            self.gridlaw("export", "--rules", "3x3", "--verbs", "can", "--out", out, "--seed", seed)
        a, b, c = (contents(self.folder / out) for out in "abc")
        self.assertEqual(a, b)
        self.assertNotEqual(a, c)

    def test_the_manuals_runner_tells_the_examples_apart(self):
        listing = self.report(*self.NARROW)
        self.assertIn("never-over", listing["uncaught"])
        self.assertNotRegex(json.dumps([each["case"] for each in listing["cases"]]),
                            r'NaN|Infinity|\d\.\d|"ragged"|"points"')
        manual = (ROOT / "docs/checking.md").read_text()
        runner = re.search(r"run_vectors.py -->\n```python\n(.*?)```", manual, re.S)[1]
        adapters = ROOT / "adapters" / "python"
        for example, fails in [("sound", False), ("faulty", True)]:
            result = subprocess.run(
                [sys.executable, "-c", runner.replace("my_game", example)], cwd=self.folder,
                env=environment(PYTHONPATH=adapters / "examples"), capture_output=True, text=True)
            self.assertEqual("AssertionError: Catches" in result.stderr, fails, result.stderr)
            self.assertEqual(result.returncode, int(fails), result.stderr)

    def test_bad_flags_are_named(self):
        self.assert_refused(["export", "--verbs", "can,plya"], "--verbs", "'play'")
        self.assert_refused(["export", "--verbs", "moves"], "--verbs", "`can`")
        self.assert_refused(["export", "--scoring", "tetris"], "--scoring", "tetris")
        self.assert_refused(["export", "--rules", "8x8-boxes"], "--rules")
        self.assert_refused(["export", "--out", self.write("taken", "")], "taken")


class Schema(CommandTest):
    def test_the_corpus_fits(self):
        Draft202012Validator.check_schema(SCHEMA)
        files = list((ROOT / "corpus" / "cases").glob("*.json"))
        self.assertGreater(len(files), 10)
        for file in files:
            VALIDATOR.validate(json.loads(file.read_text()))

    def test_it_refuses_what_the_reader_does(self):
        step = ("steps", 1)
        VALIDATOR.validate(CASE)
        for case in [
                changed(CASE, "format", to=2),
                changed(CASE, "rules", to="33x3"),
                changed(CASE, "note", key="notes"),
                changed(CASE, "board", 0, to=".x#"),
                changed(CASE, *step, "do", to="moves"),
                changed(CASE, *step, "at", to=[2**31, 0]),
                changed(CASE, *step, "shape", key="shapes"),
                changed(CASE, *step, "expect", "answer", to="maybe"),
                changed(CASE, *step, "expect", "lines", to="2"),
                changed(CASE, *step, to={"do": "tray", "shapes": []}),
        ]:
            with self.subTest(case):
                self.assertFalse(VALIDATOR.is_valid(case))
                self.assert_refused(["replay", self.write("case.json", case)], "case.json")
