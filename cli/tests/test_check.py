"""check, replay, list and mutants, as a user runs them."""

import json
import os
import pty
import shlex
import subprocess
import sys
from xml.etree import ElementTree

from support import GRIDLAW, ROOT, CommandTest, environment, rule_findings

QUICK = ("--cases", 600)
CROSS = ("mutant:rows-before-columns", "--rules", "8x8", *QUICK)


def toy(*faults):
    return shlex.join([sys.executable, str(ROOT / "cli/tests/mocks/toy.py"), *faults])


def laws(report):
    return sorted(finding["law"] for finding in report["findings"])


class Verdicts(CommandTest):
    def test_the_built_in_engines_pass_strictly_and_reach_every_situation(self):
        report = self.report("check")
        self.assertEqual(report["findings"], [])
        self.assertEqual([each["engine"] for each in report["engines"][:2]], ["reference", "fast"])
        for engine in report["engines"]:
            self.assertTrue(engine["strict"])
            self.assertIn("every", engine["exhaustive"])
            self.assertNotIn(0, engine["situations"].values())
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_situation_that_was_never_reached_is_named(self):
        self.assertIn("Never reached", self.gridlaw("check", toy(), "--cases", 1).stdout)

    def test_a_robustness_finding_fails_only_a_strict_run(self):
        for fault, law in [("repeats", "well-formed"), ("throws", "no-throw")]:
            with self.subTest(fault):
                report = self.report("check", toy(fault), *QUICK)
                self.assertEqual((laws(report), rule_findings(report)), ([law], []))
                self.gridlaw("check", toy(fault), *QUICK, "--strict", code=1)

    def test_two_faults_that_no_mutant_has_are_two_findings_without_a_diagnosis(self):
        report = self.report("check", toy("row-five", "one-cell"), *QUICK, code=1)
        self.assertEqual(laws(report), ["clears-complete-lines", "legal-accepted"])
        for finding in report["findings"]:
            self.assertNotIn("diagnosis", finding)
            self.assertEqual([step["shape"] for step in finding["case"]["steps"]], [[[0, 0]]])

    def test_state_that_outlives_a_load_is_saved_with_the_game_that_left_it(self):
        (finding,) = self.report("check", toy("leaks"), *QUICK, code=1)["findings"]
        verbs = [step["do"] for step in finding["case"]["steps"]]
        self.assertEqual(verbs, ["play", "load", "play"])
        self.gridlaw("replay", finding["file"], "--engine", toy("leaks"), code=1)

    def test_a_failure_that_will_not_repeat_is_flaky(self):
        (finding,) = self.report("check", toy("random"), *QUICK, code=1)["findings"]
        self.assertEqual((finding["flaky"], finding["got"]["answer"]), (True, "no"))

    def test_a_run_that_checked_nothing_does_not_pass(self):
        for arguments in [(toy("skips"),), (toy(), "--law", "undo"), (toy(), "--rules", "10x10")]:
            with self.subTest(arguments):
                result = self.gridlaw("check", *arguments, *QUICK, code=3)
                self.assertIn("NOT CHECKED", result.stdout)

    def test_an_engine_that_will_not_start_shows_its_own_error(self):
        self.write("my engine.py", "import no_such_module")
        self.assertIn("no_such_module", self.gridlaw("check", "my engine.py", code=3).stderr)

    def test_one_law_can_be_chosen(self):
        report = self.report("check", *CROSS, "--law", "symmetry", code=1)
        self.assertEqual(laws(report), ["symmetry"])


class Reports(CommandTest):
    def test_a_finding_shows_the_boards_and_a_command_that_works_when_pasted(self):
        text = self.gridlaw("check", *CROSS, "--out", "it's $HOME", code=1).stdout
        self.assertIn("behaves as if rows were cleared before columns are scanned.", text)
        self.assertRegex(text, r"0  @ # # # # # # # +(\. ){8} +(\. ){7}\.\n +1  # [. ]+X \.")
        (command,) = [line for line in text.splitlines() if " replay " in line]
        pasted = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True)
        self.assertEqual(pasted.returncode, 1, pasted.stderr)
        self.gridlaw("replay", "it's $HOME")

    def test_a_seed_gives_one_report_whatever_the_jobs_and_whatever_was_saved(self):
        arguments = ("check", "mutant:over-before-clear", "--cases", 3000, "--seed", 5)
        first = self.report(*arguments, code=1)
        self.assertEqual(self.report(*arguments, code=1), first)
        self.assertEqual(self.report(*arguments, "--jobs", 2, code=1), first)
        self.assertNotEqual(self.report(*arguments, "--seed", 6, code=1)["steps"], first["steps"])

    def test_junit_fails_the_law_that_made_the_finding(self):
        self.gridlaw("check", *CROSS, "--junit", "out/report.xml", code=1)
        tests = ElementTree.parse(self.folder / "out/report.xml").iter("testcase")
        failed = [test.get("name") for test in tests if test.find("failure") is not None]
        self.assertEqual(failed, ["clears-complete-lines"])

    def on_a_terminal(self, *arguments, **variables):
        ours, theirs = pty.openpty()
        with subprocess.Popen([GRIDLAW, *map(str, arguments)], stdout=theirs, stderr=theirs,
                              cwd=self.folder, env=environment(TERM="xterm", **variables)):
            os.close(theirs)
            shown = b""
            with open(ours, "rb", buffering=0) as terminal:
                try:
                    while chunk := terminal.read(4096):
                        shown += chunk
                except OSError:  # The far end has closed.
                    pass
        return shown.decode()

    def test_colour_and_progress_are_for_terminals(self):
        self.assertIn("\x1b[1;31m", self.on_a_terminal("check", *CROSS))
        self.assertNotIn("\x1b[1", self.on_a_terminal("check", *CROSS, NO_COLOR="1"))
        long_run = self.on_a_terminal("check", "reference", "--time", "3s")
        self.assertRegex(long_run, r"\d+% +[\d,]+ cases")
        piped = self.gridlaw("check", "mutant:never-over", "--time", "1s", code=1)
        self.assertNotIn("\x1b", piped.stdout + piped.stderr)

    def peak_memory(self, cases):
        arguments = [GRIDLAW, "check", "mutant:half-written", "--rules=8x8", f"--cases={cases}"]
        with subprocess.Popen(arguments, cwd=self.folder, stdout=subprocess.DEVNULL,
                              env=environment(ASAN_OPTIONS="quarantine_size_mb=1")) as process:
            return os.wait4(process.pid, 0)[2].ru_maxrss

    def test_memory_stays_flat_when_the_run_is_ten_times_longer(self):
        self.assertLess(self.peak_memory(200_000), 1.25 * self.peak_memory(20_000))


class Adoption(CommandTest):
    def test_known_findings_pass_new_ones_fail_and_mended_ones_are_named(self):
        self.gridlaw("check", toy("row-five"), *QUICK, "--write-known", "known.json", code=1)
        known = ("--known", "known.json", *QUICK)
        for seed in (1, 2):
            (finding,) = self.report("check", toy("row-five"), *known, "--seed", seed)["findings"]
            self.assertTrue(finding["known"])
        report = self.report("check", toy("row-five", "one-cell"), *known, code=1)
        self.assertEqual([each["law"] for each in report["findings"] if not each["known"]],
                         ["legal-accepted"])
        self.assertIn("Now passes", self.gridlaw("check", toy(), *known).stdout)

    def test_a_known_finding_does_not_excuse_another_fault_under_its_law(self):
        self.gridlaw("check", *CROSS, "--write-known", "known.json", code=1)
        self.gridlaw("check", toy("row-five"), *QUICK, "--known", "known.json", code=1)

    def test_a_run_that_did_not_finish_leaves_the_known_file_alone(self):
        known = self.write("known.json", "precious")
        self.gridlaw("check", "no-such-engine", "--write-known", known, code=3)
        self.assertEqual(known.read_text(), "precious")

    def test_saved_findings_are_replayed_on_later_runs(self):
        needle = ("check", "mutant:move-100-lost", "--rules", "8x8")
        self.gridlaw(*needle, "--cases", 1)
        self.gridlaw(*needle, *QUICK, code=1)
        self.gridlaw(*needle, "--cases", 1, code=1)


class Replay(CommandTest):
    def test_the_corpus_passes_on_both_engines(self):
        files = len(list((ROOT / "corpus/cases").glob("*.json")))
        report = self.report("replay", ROOT / "corpus/cases")
        self.assertEqual((report["cases"], report["notes"]), (files, []))
        self.gridlaw("replay", ROOT / "corpus/cases", "--engine", "fast")

    def test_a_wrong_expectation_fails(self):
        step = {"do": "can", "shape": [[0, 0]], "at": [0, 0], "expect": {"answer": "no"}}
        self.write("case.json", {"format": 1, "rules": "1x2", "board": [".."], "steps": [step]})
        self.assertEqual(laws(self.report("replay", "case.json", code=1)), ["expect"])

    def test_a_case_that_the_engine_cannot_be_sent_checks_nothing(self):
        case = ROOT / "corpus/cases/row-and-box.json"
        self.assertIn("not run", self.gridlaw("replay", case, "--engine", toy(), code=3).stdout)


class Usage(CommandTest):
    def test_a_mistake_is_named(self):
        self.write("file", "")
        for arguments, *phrases in [
            (["chek"], "did you mean 'check'"),
            (["check", "--sed", "1"], "--sed"),
            (["check", "--seed", "-1"], "--seed"),
            (["check", "--cases", "0"], "--cases"),
            (["check", "--time", "soon"], "--time", "soon"),
            (["check", "--rules", "33x33"], "--rules", "32"),
            (["check", "--law", "in-bound"], "--law", "in-bounds"),
            (["check", "mutant:never-ovr"], "never-over"),
            (["check", "--known", "missing.json"], "missing.json"),
            (["check", "--out", "file"], "--out", "not a folder"),
            (["check", "--json", "file/report.json"], "--json", "not a folder"),
            (["check", "--json", "-", "--junit", "-"], "standard output"),
            (["replay"], "FILE"),
            (["replay", "missing.json"], "missing.json"),
            (["list", "pieces"], "pieces"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(arguments, *phrases)

    def test_an_error_is_json_too(self):
        self.assertIn("--seed", self.report("check", "--seed", "x", code=2)["error"])

    def test_mutants_gives_the_laws_that_catch_each_and_fails_on_a_survivor(self):
        result = self.gridlaw("mutants", "never-over", "--uniform", 5000, "--json", "m.json")
        self.assertIn("Caught 1 of 1", result.stdout)
        (row,) = json.loads((self.folder / "m.json").read_text())["mutants"]
        self.assertEqual(row["laws"], ["game-over", "reference"])
        harmless = self.gridlaw("mutants", "size-eight", "--rules", "8x8", "--cases", 300, code=1)
        self.assertIn("survived", harmless.stdout)
