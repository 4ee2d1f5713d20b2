"""--html in headless Chromium, and an engine's words in every form of report."""
import json
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from browser import CHROMIUM, look
from fuzzing import FUZZERS, totals
from support import GRIDLAW, ROOT, environment

EXAMPLES = ROOT / "adapters" / "python" / "examples"
QUICK = ["--cases", "150"]

# Markup, a terminal's control codes, a change of direction and a byte that is not UTF-8.
MARKUP = "</script></pre></title><img/src=x/onerror=alert(1)>&amp;]]>\"'{0}"
WORDS = MARKUP.encode() + "\x1b[2J\x07\u202e".encode() + b"\xff"
SHOWN = MARKUP + r"\x1b[2J\x07\xe2\x80\xae\xff"

# It calls itself by those words, prints them, and throws them when it should clear a line.
TALKER = f"""
import sys
for line in sys.stdin:
    number, verb, *rest = line.split()
    board = rest[1] if verb == "load" else board if verb != "hello" else ""
    reply = "ok protocol=1 rules=1x1 verbs=play name=@" if verb == "hello" else (
        "ok" if verb == "load" else "threw error=@") + " board=" + board
    text = f"@\\nPASSED: forged\\n\\0gridlaw {{number}} {{reply}}\\n".encode()
    sys.stdout.buffer.write(text.replace(b"@", {WORDS!r}).replace(b"\\0", b"@"))
    sys.stdout.flush()
"""
QUITTER = f"import sys; sys.stderr.buffer.write({WORDS!r})"
TALKER_FILE = "<b onclick=x>&'\".py"

RUNS = {
    "faulty": ["check", EXAMPLES / "faulty.py", *QUICK],
    "drag": ["check", "mutant:drop-on-stale-board", "--rules", "8x8", *QUICK],
    "anchors": ["check", "mutant:scan-misses-last-row", "--rules", "2x2", "--law", "all-anchors",
                *QUICK],
    "passed": ["check", "fast", *QUICK],
    "built_in": ["check", "--rules", "8x8", *QUICK],
    "compare": ["compare", "reference", "mutant:never-over", EXAMPLES / "faulty.py", *QUICK],
    "talker": ["check", TALKER_FILE, *QUICK],
    "quitter": ["check", "quitter.py"],
    "talkers": ["compare", TALKER_FILE, "fast", "quitter.py", *QUICK],
}
if (FUZZERS / "fuzz-games").exists():
    RUNS["fuzz"] = ["fuzz", "--target", "games", "--time", "1s", "--jobs", "1"]


class Run:
    def __init__(self, folder, name):
        files = {form: folder / f"{name}.{form}" for form in ("html", "json", "junit")}
        flags = [word for form, file in files.items() for word in (f"--{form}", file)]
        done = subprocess.run([GRIDLAW, *RUNS[name], "--out", name, *flags], cwd=folder,
                              env=environment(), capture_output=True, encoding="utf-8")
        self.terminal = done.stdout + done.stderr
        self.html, self.json, self.junit = (file.read_text("utf-8") for file in files.values())
        self.report = json.loads(self.json)


runs = {}


def setUpModule():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / TALKER_FILE).write_text(TALKER)
        (folder / "quitter.py").write_text(QUITTER)
        runs.update({name: Run(folder, name) for name in RUNS})


class EnginesWords(unittest.TestCase):
    NAMES = ["talker", "quitter", "talkers"]

    def test_they_cannot_steer_a_terminal_or_pass_for_a_verdict(self):
        for name in self.NAMES:
            self.assertIn(SHOWN, runs[name].terminal)
            self.assertNotRegex(runs[name].terminal, "[\x1b\x07\u202e]|(?m:^ *PASSED: forged)")

    def test_they_are_strings_in_json(self):
        talker = runs["talker"].report
        self.assertEqual((talker["engine"], talker["name"]), (TALKER_FILE, SHOWN))
        self.assertIn(SHOWN, talker["findings"][0]["output"])
        self.assertIn(SHOWN, runs["quitter"].report["output"])

    def test_they_are_text_in_junit(self):
        for name in self.NAMES:
            root = ElementTree.fromstring(runs[name].junit)
            self.assertIn(SHOWN, "".join(root.itertext()))
            self.assertLessEqual({element.tag for element in root.iter()},
                                 {"testsuites", "testsuite", "testcase", "failure", "error",
                                  "skipped", "system-out"})
        self.assertEqual(ElementTree.fromstring(runs["talker"].junit)[0].get("name"), SHOWN)


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        views = {name: (run.html, "light", 1200) for name, run in runs.items()}
        views |= {f"{name}_dark": (run.html, "dark", 360) for name, run in runs.items()}
        cls.seen = look(views)
        assert "error" not in cls.seen, cls.seen

    def finding(self, page, law):
        return next(each for each in self.seen[page]["findings"] if each["law"] == law)

    def test_the_verdict_comes_first(self):
        for name, run in runs.items():
            verdict = run.report.get("verdict", "PASSED")
            self.assertTrue(self.seen[name]["firstLine"].startswith(verdict), name)
        self.assertEqual(self.seen["quitter"]["firstLine"], "NOT CHECKED")

    def test_a_page_refers_to_nothing_outside_itself(self):
        for name, run in runs.items():
            self.assertTrue(all(link.startswith(("#", "data:"))
                                for link in self.seen[name]["links"]))
            self.assertNotRegex(run.html, r"url\(|@import|https?:")

    def test_an_engines_words_stay_text(self):
        for name in EnginesWords.NAMES:
            seen = self.seen[name]
            self.assertIn(SHOWN, seen["text"])
            self.assertEqual(seen["scripts"], 1)
            self.assertNotIn("img", seen["tags"])
            self.assertEqual([each for each in seen["attributes"] if each.startswith("on")], [])
        self.assertIn(TALKER_FILE, self.seen["talker"]["text"])

    def test_boards_mark_the_piece_and_the_cells_that_differ(self):
        boards = self.finding("faulty", "clears-complete-lines")["boards"]
        self.assertEqual(boards["Before"]["piece"], [[0, 0]])
        self.assertEqual(len(boards["Before"]["full"]), 14)
        self.assertEqual(len(boards["Expected"]["cleared"]), 15)
        self.assertEqual(boards["Got"]["extra"], [[row, 0] for row in range(1, 8)])
        before = self.finding("faulty", "rejection-changes-nothing")["boards"]["Before"]
        self.assertEqual((len(before["piece"]), len(before["blocked"])), (1, 1))

    def test_omitted_anchors_are_marked(self):
        boards = self.finding("anchors", "all-anchors")["boards"]
        expected, got = boards["Expected anchors"], boards["Got anchors"]
        self.assertEqual(got.get("anchor", []) + got["missing"], expected["anchor"])

    def test_the_replay_command_is_the_reports(self):
        self.assertEqual([each["command"] for each in self.seen["talker"]["findings"]],
                         [each["replay"] for each in runs["talker"].report["findings"]])

    def test_stepping_through_a_case(self):
        self.assertEqual(self.finding("drag", "drop-revalidates")["shown"], {
            "atFirst": ["3"], "previous": ["2"], "start": ["0"], "beforeStart": ["0"],
            "next": ["1"], "endKey": ["3"], "leftKey": ["2"]})

    def test_situations_reached(self):
        counts = runs["faulty"].report["situations"]
        self.assertEqual(dict(self.seen["faulty"]["situations"]),
                         {name: f"{count:,}" if count else "never"
                          for name, count in counts.items()})

    def test_a_comparison_has_its_matrix_sides_and_speed_chart(self):
        seen = self.seen["compare"]
        self.assertIn(["game-over", "passed", "failed", "not offered"], seen["matrix"])
        self.assertEqual(self.finding("compare", "game-over")["sides"], [["A"], ["B"], ["C"]])
        perft, pipe = seen["rates"]
        self.assertEqual({letter: width is not None for letter, width in perft},
                         {"A": True, "B": True, "C": False})
        self.assertGreaterEqual(perft[0][1], perft[1][1])
        self.assertEqual([letter for letter, _ in pipe], ["C"])

    @unittest.skipUnless("fuzz" in RUNS, "the fuzzers are not built")
    def test_a_campaign_has_its_coverage(self):
        last = totals(runs["fuzz"].report)["games"]
        # On a busy machine the second is up before libFuzzer has counted edges.
        counted = [key for key in ("features", "edges") if last[key] > 0] + ["situations"]
        self.assertEqual(self.seen["fuzz"]["charts"],
                         [["games", *(f"{last[key]:,} {key}" for key in counted)]])

    def test_no_mark_is_told_by_colour_alone(self):
        figures = dict(self.seen["faulty"]["figures"])
        marks = [path for name, path in figures.items() if name not in ("empty", "full")]
        self.assertGreaterEqual(len(marks), 6)
        self.assertEqual(len(set(marks) - {None}), len(marks))

    def test_light_and_dark_are_readable_and_can_be_switched(self):
        for name, seen in self.seen.items():
            with self.subTest(name):
                dark = name.endswith("_dark")
                self.assertEqual((seen["brightness"] < 0.1, seen["switchedBrightness"] > 0.8),
                                 (dark, dark))
                self.assertGreaterEqual(seen["contrast"], 4.5)  # WCAG AA.

    def test_nothing_overflows_even_a_phone(self):
        self.assertEqual({name for name, seen in self.seen.items() if seen["overflow"] > 0}, set())
