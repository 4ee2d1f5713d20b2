"""gridlaw doctor tells an adapter's mistakes from an engine's faults, and so does check."""

from support import BUILD, ROOT, CommandTest, rule_findings
from watched import dealer, miswired


class Doctor(CommandTest):
    def complaints(self, engine, *flags, code):
        checks = self.report("doctor", engine, *flags, code=code)["checks"]
        return {check["check"]: check for check in checks
                if check["status"] in ("problem", "doubt")}

    def assert_diagnoses(self, table, stops_check):
        for words, (name, phrase) in table.items():
            with self.subTest(words):
                complaints = self.complaints(miswired(words), code=1)
                self.assertEqual(list(complaints), [name])
                self.assertIn(phrase, complaints[name]["seen"] + complaints[name]["mend"])
                self.assertTrue(complaints[name]["mend"])
                if stops_check:
                    report = self.report("check", miswired(words), code=3)
                    self.assertIn(phrase, report["error"])
                    self.assertEqual(report["findings"], [])
                else:
                    report = self.report("check", miswired(words), "--cases", 100,
                                         "--law", "reference", code=1)
                    self.assertTrue(rule_findings(report))

    def test_sound_adapters_pass_every_check(self):
        for engine in ("reference", miswired(""), miswired("offers=can"), miswired("offers=play"),
                       miswired("declares=9x9-boxes offers=play,moves"), miswired("declares=5x7"),
                       ROOT / "adapters/python/examples/sound.py", BUILD / "plug-ins/boxes.so",
                       BUILD / "plug-ins/tenten.so"):
            with self.subTest(engine):
                checks = self.report("doctor", engine)["checks"]
                self.assertEqual({check["status"] for check in checks}, {"ok"})

    def test_tiny_boards_raise_no_alarm(self):
        rules = "1x1,1x7,2x2,3x3,3x3-boxes,3x6-boxes,4x4,32x32"
        self.assertEqual(self.complaints("reference", "--rules", rules, code=0), {})

    def test_a_board_that_does_not_survive_loading(self):
        self.assert_diagnoses({
            "transposed": ("board", "transpose() in both"),
            "transposed declares=5x7": ("board", "transpose() in both"),
            "upside-down": ("board", "upside down"),
            "mirrored": ("board", "mirrored"),
            "inverted": ("board", "inverted"),
            "load-ignored": ("board", "comes back empty"),
            "load-throws": ("board", "threw (no grid)"),
            "plays=10x10": ("board", "such as 10x10"),
        }, stops_check=True)

    def test_swapped_axes_and_other_anchors(self):
        self.assert_diagnoses({
            "xy-anchor": ("axes", "x is the column"),
            "xy-anchor offers=can": ("axes", "x is the column"),
            "xy-anchor xy-offsets": ("axes", "xy(shape)"),
            "xy-anchor xy-offsets declares=7x9": ("axes", "xy(shape)"),
            "from-one": ("anchor", "Pass (row + 1, col + 1)"),
            "from-one offers=play": ("anchor", "Pass (row + 1, col + 1)"),
            "two-right offers=can": ("anchor", "Pass (row, col - 2)"),
            "centre": ("anchor", "centre(shape, row, col)"),
            "needless-centre": ("anchor", "Leave out centre()"),
            "earlier-centre": ("anchor", "(height - 1) / 2"),
        }, stops_check=True)

    def test_the_manual_shows_what_it_prints(self):
        printed = self.gridlaw("doctor", miswired("from-one"), code=1).stdout
        self.assertIn(f"```text\n{printed}```", (ROOT / "docs/adapters.md").read_text())

    def test_two_mistakes_at_once(self):
        for words in ("xy-anchor from-one", "xy-anchor centre", "xy-anchor xy-offsets centre"):
            with self.subTest(words):
                self.assertEqual(list(self.complaints(miswired(words), code=1)), ["axes", "anchor"])

    def test_what_could_be_the_engines_fault_is_still_a_finding(self):
        self.assert_diagnoses({
            "load-adds": ("board", "the empty ones too"),
            "xy-offsets": ("axes", "xy(shape)"),
            "upward": ("axes", "from the bottom"),
            "first-cell": ("anchor", "first cell"),
            "declares=9x9 plays=9x9-boxes": ("rules", "declare 9x9-boxes"),
            "declares=9x9-boxes plays=9x9": ("rules", "declare 9x9."),
            "xy-moves offers=can,moves": ("verbs", "xy(anchors)"),
            "offers=play,undo": ("verbs", "`undo` on an empty board, it threw (unwritten)"),
        }, stops_check=False)

    def test_check_diagnoses_boxes_that_are_not_declared(self):
        report = self.report("check", miswired("declares=9x9 plays=9x9-boxes"), "--cases", 300,
                             code=1)
        [finding] = rule_findings(report)
        self.assertIn("box", finding["diagnosis"])

    def test_check_passes_on_the_doctors_suspicion(self):
        report = self.report("check", miswired("xy-offsets"), "--cases", 100, code=1)
        self.assertIn("xy(shape)", " ".join(report["notes"]))

    def test_a_size_that_only_the_bounds_give_away(self):
        adapter = (ROOT / "adapters/python/gridlaw_adapter.py").read_text()
        self.write("gridlaw.py", (ROOT / "adapters/python/gridlaw.py").read_bytes())
        self.write("small.py", adapter.replace('rules="8x8"', 'rules="10x10"'))
        self.assertIn("declare 8x8", self.complaints("small.py", code=1)["rules"]["mend"])

    def test_a_mistake_in_one_verb_is_only_a_doubt(self):
        engine = miswired("from-one only=play")
        self.assertIn("`play` alone", self.complaints(engine, code=0)["anchor"]["seen"])
        self.assertTrue(rule_findings(self.report("check", engine, "--cases", 100, code=1)))

    def test_no_mutant_would_be_turned_away(self):
        mutants = self.report("list")["mutants"]
        self.assertGreater(len(mutants), 20)
        for mutant in mutants:
            for rules in ("8x8", "9x9-boxes", "10x10"):
                with self.subTest(mutant=mutant["name"], rules=rules):
                    checks = self.report("doctor", "mutant:" + mutant["name"], "--rules", rules,
                                         code=None)["checks"]
                    self.assertEqual([check for check in checks if check["stops_check"]], [])

    def test_a_game_that_deals_and_cannot_load(self):
        for engine in (dealer(""), dealer("unseeded seeded=no"),
                       ROOT / "adapters/javascript/examples/dealing.mjs"):
            with self.subTest(engine):
                checks = self.report("doctor", engine)["checks"]
                self.assertEqual([check["check"] for check in checks if check["status"] != "ok"],
                                 ["rules", "verbs"])

    def test_the_usual_mistakes_with_a_tray(self):
        for engine, name, phrase, stops_check in [
                (miswired("tray-only offers=play,tray"), "tray", "needs_tray", True),
                (miswired("load-clears"), "board", "cleared as the board is loaded", False),
                (dealer("unseeded"), "deals", "pass the seed", False),
                (dealer("two-pieces"), "deals", "tray size of 2", False),
                (dealer("refuses"), "deals", "look it up in that form", False),
                (dealer("xy-tray"), "axes", "tray in other coordinates", False),
                (dealer("padded-tray"), "anchor", "from its top left cell", True)]:
            with self.subTest(phrase):
                complaints = self.complaints(engine, code=1)
                self.assertEqual(list(complaints), [name])
                self.assertIn(phrase, complaints[name]["seen"] + complaints[name]["mend"])
                self.assertEqual(complaints[name]["stops_check"], stops_check)

    def test_what_the_engine_notes_is_shown(self):
        self.assertIn("See page.png", self.gridlaw("doctor", dealer("note=See%20page.png")).stdout)

    def test_a_missing_flush(self):
        for words in ("no-flush", "no-flush later"):
            with self.subTest(words):
                complaints = self.complaints(miswired(words), "--timeout", "2s", code=3)
                self.assertEqual(list(complaints), ["flush"])
                self.assertIn("Flush standard output", complaints["flush"]["mend"])
        report = self.report("check", miswired("no-flush"), "--timeout", "2s", code=3)
        self.assertIn("Flush standard output", report["error"])

    def test_a_failed_handshake_shows_what_was_printed_and_what_to_type(self):
        self.write("broken.py", "import no_such_game")
        text = self.gridlaw("doctor", "broken.py", code=3).stdout
        for phrase in ("problem   handshake", "untested  board", "No module named", "1 hello 1"):
            self.assertIn(phrase, text)

    def test_rules_that_are_not_offered(self):
        complaints = self.complaints(miswired(""), "--rules", "1010", code=3)
        self.assertIn("it offers 8x8", complaints["rules"]["seen"])
