"""What a campaign finds, and how it says so."""

import json
import shlex
import shutil
import socket
import subprocess
from xml.etree import ElementTree

from fuzzing import FUZZERS, INSTRUMENTED, PLANTED, CampaignTest, totals
from support import GRIDLAW, CommandTest, environment, rule_findings

NEEDLE = ["#..#.##.", ".##...#.", "#.#.#..#", "..##.#..",
          "#...##.#", ".#.#..##", "##..#...", "..#.##.#"]


def has_findings(count):
    return lambda report: len(rule_findings(report)) >= count


def occupied(finding):
    return "".join(finding["case"]["board"]).count("#")


class Findings(CampaignTest):
    def assert_replays(self, finding, env=None):
        self.gridlaw(*shlex.split(finding["replay"])[1:], code=1, env=env)

    def test_gridlaw_itself_passes_and_every_report_is_kept(self):
        report = self.briefly("--target", "games,shapes", "--time", "4s", "--jobs", "2")
        self.assertEqual((report["findings"], report["crashes"]), ([], []))
        self.assertGreater(report["steps"], 0)
        self.assertEqual(set(totals(report)), {"games", "shapes"})
        for point in totals(report).values():
            self.assertGreater(min(point["runs"], point["edges"], point["cpu_seconds"]), 0)

        out = self.folder / "out"
        self.assertEqual(self.report_so_far(), report)
        self.assertIn("PASSED", (out / "report.txt").read_text())
        self.assertIn("Coverage over time", (out / "report.html").read_text())
        tests = ElementTree.parse(out / "report.xml").iter("testcase")
        self.assertIn("fuzz target shapes", [test.get("name") for test in tests])

    def test_a_mutant_is_found_shrunk_and_named_once(self):
        report = self.run_until(has_findings(1), "mutant:rows-before-columns", "--rules", "8x8")
        [finding] = report["findings"]
        self.assertEqual((finding["mutant"], occupied(finding)), ("rows-before-columns", 14))
        self.assertEqual(self.saved(), [finding["file"]])
        self.assert_replays(finding)

    def test_a_fault_that_a_much_earlier_case_left_behind_is_shrunk(self):
        report = self.briefly("mutant:tray-aliases-catalogue", "--rules", "8x8", "--first",
                              "--target", "games", "--time", "5m", "--seed", 1, code=1)
        self.assertEqual([(each["shrunk"], each["flaky"]) for each in report["findings"]],
                         [(True, False)])

    def test_a_known_finding_does_not_fail_the_run(self):
        engine = ["mutant:never-clears", "--rules", "8x8"]
        self.gridlaw("check", *engine, "--cases", 200, "--write-known", "known.json", code=None)
        report = self.briefly(*engine, "--known", "known.json")
        self.assertEqual([finding["known"] for finding in report["findings"]], [True])

    def test_each_memory_error_is_shrunk_and_reported_once(self):
        env = {"PLANTED": "overflow freed"}
        self.gridlaw("check", PLANTED, "--cases", 200, env={"PLANTED": "overflow"})
        report = self.run_until(has_findings(2), INSTRUMENTED, env=env)
        self.assertEqual((len(report["findings"]), len(self.saved())), (2, 2))
        for kind, site in [("heap-buffer-overflow", "note_column"), ("use-after-free", "note_row")]:
            [finding] = [found for found in report["findings"] if kind in found["output"]]
            self.assertIn(f"#0 in {site}", finding["output"])
            self.assertEqual((occupied(finding), len(finding["case"]["steps"])), (0, 1))
            self.assert_replays(finding, env)

    def test_memory_errors_are_told_apart_without_a_symboliser(self):
        env = {"PLANTED": "overflow freed", "ASAN_OPTIONS": "symbolize=0"}
        report = self.run_until(has_findings(2), INSTRUMENTED, "--target", "games", env=env)
        outputs = sorted(finding["output"] for finding in report["findings"])
        self.assertEqual(len(outputs), 2)
        self.assertRegex(outputs[0], r"heap-buffer-overflow\n.*\n  #0 \(.*planted.fuzz.so\+0x")
        self.assertIn("heap-use-after-free", outputs[1])

    def test_a_crash_is_symbolised_without_a_debuginfod_server(self):
        with socket.create_server(("127.0.0.1", 0)) as silent:
            env = {"PLANTED": "overflow",
                   "DEBUGINFOD_URLS": f"http://127.0.0.1:{silent.getsockname()[1]}"}
            report = self.run_until(has_findings(1), INSTRUMENTED, "--target", "games", env=env)
            self.assertIn("#0 in note_column", report["findings"][0]["output"])
            silent.setblocking(False)
            self.assertRaises(BlockingIOError, silent.accept)

    def test_a_needle_that_check_misses_is_found(self):
        for comparison in ["word", "cells"]:
            with self.subTest(comparison):
                shutil.rmtree(self.folder / "out", ignore_errors=True)
                env = {"PLANTED": comparison}
                self.gridlaw("check", PLANTED, env=env)
                engine = [INSTRUMENTED, "--target", "boards"]
                self.run_until(has_findings(1), *engine, env=env)
                # Other moves on that board break other laws, and it is still one fault.
                [finding] = self.briefly(*engine, "--time", "3s", env=env, code=1)["findings"]
                self.assertEqual(finding["case"]["board"], NEEDLE)
                self.assertEqual((finding["shrunk"], len(finding["case"]["steps"])), (True, 1))
                self.assert_replays(finding, env)

    def test_an_engine_that_dies_of_odd_input_is_still_held_to_the_rules(self):
        env = {"PLANTED": "odd corner"}
        self.run_until(lambda so_far: len(so_far["findings"]) >= 2, INSTRUMENTED, env=env)
        report = self.briefly(INSTRUMENTED, env=env, code=1)
        self.assertEqual([(found["severity"], found["got"]["answer"])
                          for found in report["findings"]],
                         [("rule", "no"), ("robustness", "crashed")])

    def test_a_hang_in_a_plain_plug_in_is_a_finding(self):
        report = self.run_until(has_findings(1), PLANTED, "--timeout", "500ms",
                                env={"PLANTED": "hang"})
        self.assertEqual(report["findings"][0]["got"]["answer"], "hung")

    def test_a_crash_that_no_case_repeats_still_fails_the_run(self):
        report = self.run_until(lambda so_far: so_far["crashes"], INSTRUMENTED, "--target", "games",
                                env={"PLANTED": "worn"})
        [crash] = report["crashes"]
        self.assertEqual((report["exit_code"], crash["summary"]), (1, "ABRT in faulty_play"))
        self.assertIn("needs earlier inputs", crash["output"])
        resumed = self.briefly(INSTRUMENTED, "--target", "games", "--time", "100ms", code=1)
        self.assertEqual((resumed["crashes"], self.saved("crashes")), ([crash], [crash["file"]]))

    def test_a_parsers_crash_is_minimised_and_rendered(self):
        fuzzers = self.folder / "libexec" / "gridlaw"
        source = self.write("parser.c", """
            #include <string.h>
            int LLVMFuzzerTestOneInput(const char* data, size_t size) {
              return memchr(data, '<', size) ? data[size] : 0;
            }""")
        fuzzers.mkdir(parents=True)
        (fuzzers / "fuzz-games").symlink_to(FUZZERS / "fuzz-games")
        subprocess.run(["clang-19", "-g", "-fsanitize=address,fuzzer", source, "-o",
                        fuzzers / "fuzz-notation"], check=True)
        report = self.run_until(lambda so_far: so_far["crashes"], "--target", "notation",
                                env={"GRIDLAW_FUZZERS": str(fuzzers)})
        [crash] = report["crashes"]
        self.assertEqual((crash["summary"], crash["input"]), ("heap-buffer-overflow", "<"))
        self.assertEqual(self.saved("crashes"), [crash["file"]])
        replay = subprocess.run(crash["replay"], shell=True, cwd=self.folder, capture_output=True)
        self.assertIn(b"heap-buffer-overflow", replay.stderr)
        failure = ElementTree.parse(self.folder / "out" / "report.xml").find(".//failure")
        self.assertEqual(failure.get("message"), crash["summary"])
        self.assertIn("<pre>&lt;</pre>", (self.folder / "out" / "report.html").read_text())
        self.assertIn("crash of the notation fuzzer", (self.folder / "out/report.txt").read_text())

    def test_an_engine_that_breaks_the_protocol_is_not_checked(self):
        engine = self.write("engine.py", """
            import sys
            for line in sys.stdin:
                number, verb = line.split()[:2]
                more = " protocol=1 name=mute rules=8x8 verbs=can" if verb == "hello" else ""
                print(f"@gridlaw {number} ok{more}", flush=True)
            """)
        self.assertIn("board=", self.briefly(engine, "--time", "1h", code=3)["error"])

    def test_bad_flags_are_refused_by_name(self):
        self.assert_refused(["fuzz", "--target", "shape"], "--target", "shapes")
        self.assert_refused(["fuzz", "--jobs", "0"], "--jobs")
        self.assert_refused(["fuzz", "--time", "soon"], "--time")
        self.assert_refused(["fuzz", "--out", self.write("file", "")], "not a folder")


class WithoutFuzzers(CommandTest):
    def test_it_says_what_to_install(self):
        copy = self.folder / "prefix" / "bin" / "gridlaw"
        copy.parent.mkdir(parents=True)
        shutil.copy(GRIDLAW, copy)
        result = subprocess.run([copy, "fuzz", "--json", "-"], cwd=self.folder, text=True,
                                env=environment(GRIDLAW_FUZZERS=""), capture_output=True)
        self.assertEqual(result.returncode, 3)
        self.assertIn("apt-get install clang-19", json.loads(result.stdout)["error"])
        self.assertFalse((self.folder / "gridlaw-fuzz").exists())
