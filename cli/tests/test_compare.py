"""gridlaw compare."""
import json
import signal
import subprocess
from xml.etree import ElementTree

from support import BUILD, GRIDLAW, ROOT, CommandTest, environment
from watched import dealer, miswired

PYTHON = ROOT / "adapters" / "python" / "examples"
SOUND, FAULTY = PYTHON / "sound.py", PYTHON / "faulty.py"
ROWS_FIRST = "mutant:rows-before-columns"
QUICK = ["--cases", "150", "--no-speed"]


class CompareTest(CommandTest):
    def variant(self, name, body, rules="8x8"):
        """The sound example, with these methods in place of its own."""
        self.write(name, f"import functools, os, sys\nsys.path.insert(0, {str(PYTHON)!r})\n"
                         f"from sound import Adapter, serve\nimport sound_game\n"
                         f"class Variant(Adapter):\n    {body}\n"
                         f"serve(Variant(), name='variant', rules={rules!r})\n")
        return name


def sides(disagreement):
    return [side["engines"] for side in disagreement["sides"]]


def statuses(engine):
    return {law["law"]: law["status"] for law in engine["laws"]}


class Laws(CompareTest):
    def test_sound_engines_of_any_kind_agree(self):
        engines = ["reference", str(SOUND), "fast"]
        report = self.report("compare", *engines, *QUICK)
        self.assertEqual([engine["engine"] for engine in report["engines"]], engines)
        self.assertEqual([engine["rules"] for engine in report["engines"]], ["8x8"] * 3)
        self.assertTrue(all(engine["steps"] > 300 for engine in report["engines"]))
        self.assertEqual((report["findings"], report["disagreements"]), ([], []))

    def test_a_plug_in_with_its_own_pieces_joins_in(self):
        report = self.report("compare", BUILD / "plug-ins" / "boxes.so", "fast", ROWS_FIRST,
                             "--cases", "150", code=1)
        self.assertEqual([engine["exit_code"] for engine in report["engines"]], [0, 0, 1])
        self.assertEqual([sides(each) for each in report["disagreements"]], [[[0, 1], [2]]])
        self.assertNotIn("requests_per_second", report["engines"][0]["speed"])

    def test_each_engine_is_sent_the_same_cases(self):
        def spy(name, more=""):
            log = f"def load(self, cells, rules): print(cells, file=open('{name}.log', 'a')); "
            return self.variant(name, log + "return Adapter.load(self, cells, rules)\n    " + more)

        self.gridlaw("compare", spy("all.py"), spy("few.py", "undo = solve = None"), *QUICK)
        boards, fewer = (set((self.folder / f"{name}.py.log").read_text().splitlines())
                         for name in ("all", "few"))
        self.assertGreater(len(boards & fewer), 0.9 * len(boards | fewer))

    def test_laws_by_engine(self):
        arguments = ["compare", SOUND, FAULTY, *QUICK]
        sound, faulty = map(statuses, self.report(*arguments, code=1)["engines"])
        self.assertEqual([(sound[law], faulty[law]) for law in ("in-bounds", "undo")],
                         [("passed", "passed"), ("passed", "not-offered")])
        text = self.gridlaw(*arguments, code=1).stdout
        self.assertRegex(text, r"\nclears-complete-lines +passed +FAILED\n")
        self.assertRegex(text, r"\nundo +passed +not offered\n")
        self.assertRegex(text, r"\nFAILED: 1 of 2 engines, \d disagreements\n$")

    def test_a_seed_gives_one_report_whatever_the_jobs(self):
        reports = [self.report("compare", "fast", ROWS_FIRST, *QUICK, "--jobs", jobs, code=1)
                   for jobs in (1, 3)]
        self.assertEqual(*reports)

    def test_junit_has_a_suite_for_each_engine(self):
        text = self.gridlaw("compare", "fast", ROWS_FIRST, *QUICK, "--junit", "-", code=1).stdout
        self.assertEqual([suite.get("failures") for suite in ElementTree.fromstring(text)],
                         ["0", "1"])

    def test_one_engine_is_too_few(self):
        self.assert_refused(["compare", "fast"], "ENGINE")

    def test_an_engine_that_will_not_start_leaves_the_others(self):
        self.write("broken.py", "raise SystemExit('no display')")
        result = self.gridlaw("compare", "broken.py", "fast", *QUICK, "--json", "-", code=3)
        self.assertIn("no display", result.stderr)
        self.assertEqual([engine["exit_code"] for engine in json.loads(result.stdout)["engines"]],
                         [3, 0])

    def test_an_interrupt_writes_a_partial_report(self):
        self.variant("calls.py", "def can(self, *move): open('called', 'w').close(); "
                                 "return Adapter.can(self, *move)")
        with subprocess.Popen([GRIDLAW, "compare", "calls.py", "fast", "--time", "1h",
                               "--json", "-"], cwd=self.folder, env=environment(),
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as run:
            while not (self.folder / "called").exists():
                self.assertRaises(subprocess.TimeoutExpired, run.wait, 0.05)
            run.send_signal(signal.SIGINT)
            report = json.load(run.stdout)
        self.assertEqual(run.returncode, 130)
        self.assertEqual([engine["partial"] for engine in report["engines"]], [True, True])


class Disagreements(CompareTest):
    def only(self, *arguments):
        found = self.report("compare", *arguments, *QUICK, code=1)["disagreements"]
        self.assertEqual(len(found), 1, found)
        return found[0]

    def test_a_shared_fault_is_one_smallest_case_and_the_majority_is_wrong(self):
        found = self.only(ROWS_FIRST, "reference", ROWS_FIRST, "--rules", "8x8")
        self.assertEqual(sides(found), [[1], [0, 2]])
        self.assertEqual(found["case"]["board"], [".#######"] + ["#......."] * 7)

    def test_engines_can_agree_and_all_be_wrong(self):
        self.assertEqual(sides(self.only(ROWS_FIRST, ROWS_FIRST)), [[], [0, 1]])

    def test_engines_can_be_wrong_in_two_ways(self):
        found = self.report("compare", ROWS_FIRST, "mutant:columns-before-rows", "fast", *QUICK,
                            code=1)["disagreements"]
        self.assertEqual([sides(each) for each in found], [[[2], [0], [1]], [[2], [1], [0]]])

    def test_an_engine_without_the_verb_takes_no_side(self):
        found = self.only("mutant:never-over", "fast", "reference")
        self.assertEqual(sides(found), [[2], [0]])
        self.assertEqual(found["abstentions"],
                         [{"engines": [1], "reason": "the engine does not offer the verb"}])

    def test_an_engine_that_omits_the_key_takes_no_side(self):
        silent = self.variant("silent.py", "def play(self, *move): "
                                           "return self.game.play(*move) is not None")
        found = self.report("compare", "mutant:count-outlives-clear", silent, *QUICK,
                            code=1)["disagreements"][0]
        self.assertEqual(found["abstentions"],
                         [{"engines": [1], "reason": "the engine gives no `lines`"}])

    def test_any_way_of_refusing_a_ragged_board_is_right(self):
        found = self.report("compare", "mutant:ragged-board-taken", SOUND, "reference", *QUICK)
        self.assertEqual([sides(each) for each in found["disagreements"]], [[[1, 2], [0]]])

    def test_a_crash_is_a_side(self):
        crashing = self.variant("crashing.py", "def can(self, shape, row, col): return "
                                "os._exit(9) if row == 8 else Adapter.can(self, shape, row, col)")
        found = self.report("compare", crashing, "fast", *QUICK, code=1)["disagreements"][0]
        self.assertEqual((sides(found), found["sides"][1]["reply"]["answer"]),
                         ([[1], [0]], "crashed"))

    def test_throwing_is_a_disagreement_that_fails_only_a_strict_run(self):
        arguments = ["compare", "fast", "mutant:throws-to-reject", *QUICK]
        self.assertEqual(sides(self.report(*arguments)["disagreements"][0]), [[0], [1]])
        self.assertRegex(self.gridlaw(*arguments).stdout, r"\nno-throw +passed +tolerated\n")
        self.gridlaw(*arguments, "--strict", code=1)

    def test_engines_with_no_rules_in_common_are_checked_on_their_own(self):
        self.write("ten.sh", f"python3 {SOUND} | sed -u 's/rules=8x8/rules=10x10/'")
        engines = self.report("compare", SOUND, "sh ten.sh", *QUICK, code=None)["engines"]
        self.assertEqual([engine["rules"] for engine in engines], ["8x8", "10x10"])
        self.assertEqual([engine["exit_code"] == 0 for engine in engines], [True, False])


class Replies(CompareTest):
    """Where the rules are silent."""

    def differences(self, *arguments, code=1):
        found = self.report("compare", *arguments, *QUICK, code=code)["disagreements"]
        return {each["differ_in"]: each for each in found}

    def test_points_that_differ_are_shrunk_to_one_move_and_replay(self):
        one, minus = miswired("points=1"), miswired("points=-12345")
        report = self.report("compare", one, minus, one, *QUICK, code=1)
        [found] = report["disagreements"]
        self.assertEqual([(side["engines"], side["reply"]["points"], side["right"])
                          for side in found["sides"]], [([0, 2], 1, None), ([1], -12345, None)])
        self.assertEqual([step["shape"] for step in found["case"]["steps"]], [[[0, 0]]])
        self.assertEqual([engine["exit_code"] for engine in report["engines"]], [0, 1, 0])
        for engine, code in ((one, 0), (minus, 1)):
            self.gridlaw("replay", report["findings"][0]["file"], "--engine", engine, code=code)

    def test_a_key_is_held_to_the_first_engine_that_gives_it(self):
        found = self.differences("fast", miswired("points=1"), miswired("points=2"))
        self.assertEqual(sides(found["points"]), [[1], [2]])

    def test_a_game_agrees_with_its_copy(self):
        text = self.gridlaw("compare", dealer(""), dealer(""), *QUICK).stdout
        self.assertRegex(text, r"\nsame-replies +passed +passed\n")
        self.assertTrue(text.endswith("PASSED: 2 engines, no disagreement\n"), text)

    def test_each_topic_of_a_dealt_game_is_one_difference(self):
        found = self.differences(dealer(""), dealer("richer-lines last-hint"))
        self.assertEqual(set(found), {"points", "hint"})
        self.assertEqual([step["do"] for step in found["hint"]["case"]["steps"]], ["new", "hint"])
        [deal] = self.differences(dealer(""), dealer("other-deals")).values()
        self.assertEqual((deal["differ_in"], len(deal["case"]["steps"])), ("tray", 1))

    def test_a_known_difference_accepts_no_other(self):
        self.differences(dealer(""), dealer("last-hint"), "--write-known", "known.json", code=None)
        self.differences(dealer(""), dealer("last-hint"), "--known", "known.json", code=0)
        self.differences(dealer(""), dealer("last-hint richer-lines"), "--known", "known.json")

    def test_an_engine_that_disagrees_with_itself_is_said_to(self):
        engines = dealer("random-hint"), dealer("")
        self.assertEqual(sides(self.differences(*engines)["hint"]), [[0], [0]])
        text = self.gridlaw("compare", *engines, *QUICK, code=1).stdout
        self.assertIn("A disagrees with itself", text)

    def test_what_cannot_be_compared_is_not_called_agreement(self):
        text = self.gridlaw("compare", dealer(""), dealer("unseeded seeded=no"), *QUICK).stdout
        self.assertIn("one is not seeded", text)
        self.assertNotIn("no disagreement", text)

    def test_a_fault_that_both_have_is_no_disagreement(self):
        text = self.gridlaw("compare", ROWS_FIRST, ROWS_FIRST, *QUICK, code=1).stdout
        self.assertTrue(text.endswith("no disagreement, 1 shared fault\n"), text)


class Speed(CompareTest):
    """What is timed and ranked, and never how long it took."""

    def speeds(self, *engines, code=0):
        report = self.report("compare", *engines, "--cases", "1", "--law", "perft,no-overlap",
                             code=code)
        return report, [engine["speed"] for engine in report["engines"]]

    def test_perft_is_timed_where_offered_and_the_pipe_apart_from_it(self):
        report, (reference, sound, faulty) = self.speeds("reference", SOUND, FAULTY)
        self.assertEqual([("nodes_per_second" in speed, "requests_per_second" in speed)
                          for speed in (reference, sound, faulty)],
                         [(True, False), (True, True), (False, True)])
        self.assertIn("`perft`", faulty["untimed"])
        self.gridlaw("replay", self.write("timed.json", report["timed"]), "--engine", "fast")

    def test_a_count_that_takes_no_longer_than_its_round_trip_is_not_ranked(self):
        cached = self.variant("cached.py", "def perft(self, shapes, count=functools.cache("
                              "sound_game.perft)): return count(self.game.state.board, (*shapes,))")
        _, (reference, speed) = self.speeds("reference", cached)
        self.assertEqual((reference["ranked"], speed["ranked"]), (True, False))

    def test_an_engine_that_skips_deep_counts_is_timed_on_a_shallow_one(self):
        shallow = self.variant("shallow.py", "def perft(self, shapes): import gridlaw; return "
                               "Adapter.perft(self, shapes) if len(shapes) < 2 else gridlaw.skip()")
        report, speeds = self.speeds("reference", shallow)
        self.assertEqual(["nodes_per_second" in speed for speed in speeds], [True, True])
        self.assertEqual(len(report["timed"]["steps"][0]["shapes"]), 1)

    def test_a_wrong_count_is_a_finding_and_not_a_speed(self):
        # Right on every count that the laws can afford to ask.
        wrong = self.variant("wrong.py", "def perft(self, shapes): "
                                         "return min(Adapter.perft(self, shapes), 6000)")
        report, (_, speed) = self.speeds("fast", wrong, code=1)
        self.assertEqual(speed["untimed"], "the engine counts wrongly")
        self.assertEqual([(each["law"], sides(each)) for each in report["disagreements"]],
                         [("perft", [[0], [1]])])
        self.gridlaw("replay", report["findings"][0]["file"], "--engine", wrong, code=1)
