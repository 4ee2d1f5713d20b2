"""gridlaw perft."""
import json

from support import ROOT, CommandTest

EXAMPLES = ROOT / "adapters" / "python" / "examples"
COUNTS = json.loads((ROOT / "corpus" / "perft.json").read_text())

# Only the two cells in the corner complete row 0 and column 0 together.
CROSS = ["..######"] + ["#......."] * 7
ON_CROSS = ["--rules", "8x8", "--board", "/".join(CROSS), "#", "#", "##"]


def question(entry):
    return ["--rules", entry["rules"], "--board", entry["board"], *entry["pieces"]]


class Counting(CommandTest):
    def test_the_corpus_counts(self):
        self.assertGreaterEqual(len(COUNTS), 6)
        for entry in COUNTS:
            for engine in [[], ["--engine", "reference"], ["--engine", "fast"]]:
                with self.subTest(entry=entry, engine=engine):
                    *anchors, total = self.gridlaw("perft", *question(entry), *engine) \
                        .stdout.splitlines()
                    self.assertEqual(total, str(entry["nodes"]))
                    self.assertEqual(sum(int(line.split()[1]) for line in anchors), entry["nodes"])

    def test_a_line_for_each_first_anchor(self):
        # At (0, 0) the bar clears row 0, at (1, 1) column 2, and at (1, 0) nothing.
        result = self.gridlaw("perft", "--board", "..#/...", "##", "##")
        self.assertEqual(result.stdout, "0,0: 4\n1,0: 1\n1,1: 2\n7\n")
        self.assertIn("Rules 2x3: the board's own size without boxes", result.stderr)

    def test_a_shape_may_be_a_list(self):
        result = self.gridlaw("perft", "--board", "[[0,0,1],[0,0,0]]", "[[1,1,0]]", "0,0;0,1")
        self.assertEqual(result.stdout.splitlines()[-1], "7")

    def test_no_fit_is_zero(self):
        self.assertEqual(self.gridlaw("perft", "--rules", "2x2", "###").stdout, "0\n")

    def test_a_file_gives_its_tray(self):
        self.write("position.txt", "...\n...\n...\n\n###\n")
        report = self.report("perft", "--board", "position.txt")
        self.assertEqual(report["nodes"], 3)
        self.assertEqual(report["anchors"], [{"at": [row, 0], "nodes": 1} for row in range(3)])

    def test_bad_input_is_named(self):
        self.assert_refused(["perft", "#"], "--board", "--rules")
        self.assert_refused(["perft", "--rules", "8x8"], "SHAPE")
        self.assert_refused(["perft", "--rules", "8x8", "#", ".."], "shape 2")
        self.assert_refused(["perft", "--rules", "33x8", "#"], "--rules", "32")
        self.assert_refused(["perft", "--rules", "8x8", "--board", "../..", "#"], "2x2", "8x8")


class Descending(CommandTest):
    def diverge(self, engine, *arguments):
        """The divergence, having seen its saved case fail that engine and no sound one."""
        report = self.report("perft", *arguments, "--engine", engine, code=1)
        file = report["divergence"]["file"]
        self.gridlaw("replay", file, "--engine", engine, code=1)
        self.gridlaw("replay", file, "--engine", "reference")
        return report["divergence"]

    def test_a_sound_engine_agrees_and_saves_nothing(self):
        result = self.gridlaw("perft", *ON_CROSS, "--engine", EXAMPLES / "sound.py")
        self.assertEqual(result.stdout, self.gridlaw("perft", *ON_CROSS).stdout)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_finds_the_move_with_perft_or_without(self):
        for engine in ["mutant:rows-before-columns", EXAMPLES / "faulty.py"]:
            with self.subTest(engine):
                found = self.diverge(engine, *ON_CROSS[:4], "##", "#")
                self.assertEqual((found["path"], found["case"]["board"]), ([], CROSS))
                self.assertEqual([(step["do"], step["at"]) for step in found["case"]["steps"]],
                                 [("play", [0, 0])])

    def test_descends_past_the_moves_that_are_right(self):
        found = self.diverge("mutant:rows-before-columns", *ON_CROSS)
        self.assertEqual(found["path"], [[0, 1]])
        self.assertEqual(found["case"]["board"], [".#######"] + CROSS[1:])
        self.assertEqual(found["expected"]["board"], ["........"] * 8)

    def test_the_engines_total_stays_last(self):
        lines = self.gridlaw("perft", "--rules", "2x2", "#", "--engine", "mutant:last-row-refused",
                             code=1).stdout.splitlines()
        self.assertEqual(lines[2], "1,0: 0  omitted, expected 1")
        self.assertEqual(lines[-2:], ["The right total is 4. The engine's:", "2"])

    def test_blames_the_count_if_every_move_is_right(self):
        found = self.diverge("mutant:look-ahead-never-clears", *ON_CROSS)
        self.assertEqual([step["do"] for step in found["case"]["steps"]], ["perft"])
        self.assertEqual(len(found["case"]["steps"][0]["shapes"]), 2)

    def test_a_crash_is_pinned_on_its_move(self):
        self.write("crash.py", f"""
            import os, sys
            sys.path.insert(0, {str(EXAMPLES)!r})
            from faulty import Adapter, serve

            class Crashing(Adapter):
                def can(self, shape, row, col):
                    return os._exit(9) if (row, col) == (3, 4) else super().can(shape, row, col)

            serve(Crashing(), name="crashing", rules="8x8")
        """)
        found = self.diverge("crash.py", "--rules", "8x8", "#")
        self.assertEqual((found["got"]["answer"], found["case"]["steps"][-1]["at"]),
                         ("crashed", [3, 4]))

    def test_an_engine_that_cannot_be_asked_is_not_checked(self):
        result = self.gridlaw("perft", "--rules", "9x9", "#", "--engine", EXAMPLES / "sound.py",
                              code=3)
        self.assertIn("does not offer the rule set", result.stderr)
