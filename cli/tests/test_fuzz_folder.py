"""A campaign that is left alone: resumed, killed, out of room, or installed."""

import json
import re
import resource
import shutil
import subprocess

from fuzzing import FUZZERS, INSTRUMENTED, PLANTED, CampaignTest, descendants, is_running, totals
from support import BUILD, GRIDLAW, ROOT, environment

MUTANT = ["mutant:last-row-missed", "--rules", "8x8"]


class Folder(CampaignTest):
    def assert_whole(self):
        for file in (self.folder / "out").rglob("*.json"):
            json.loads(file.read_text())

    def test_a_campaign_goes_on_from_its_totals_and_findings(self):
        first = self.run_until(lambda report: report["findings"], *MUTANT)
        second = self.briefly(*MUTANT, code=1)
        self.assertGreater(totals(second)["games"]["runs"], totals(first)["games"]["runs"])
        self.assertEqual(second["coverage"][:-1][:len(first["coverage"]) - 1],
                         first["coverage"][:-1])
        [finding] = second["findings"]
        self.assertEqual(self.saved(), [finding["file"]])

    def test_a_finding_that_was_fixed_is_set_aside(self):
        self.run_until(lambda report: report["findings"], PLANTED, env={"PLANTED": "corner"})
        report = self.briefly(PLANTED)
        self.assertEqual(self.saved(), [])
        self.assertNotEqual(self.saved("passing"), [])
        self.assertNotIn("failed", [law["status"] for law in report["laws"]])

    def test_a_flaky_finding_stays_until_a_long_search_has_not_met_it(self):
        self.write("fluke", "")
        env = {"PLANTED": "fluke"}
        [first] = self.run_until(lambda report: report["findings"], PLANTED, env=env)["findings"]
        self.assertTrue(first["flaky"])
        for flags in ([], ["--law", first["law"]]):
            report = self.briefly(PLANTED, "--time", "100ms", *flags, code=None)
            [held] = report["findings"]
            self.assertEqual({**held, "replay": first["replay"]}, first)
            self.assertEqual(self.saved(), [first["file"]])
        self.assertIn("counts as gone after", " ".join(report["notes"]))

        history = json.loads((self.folder / "out" / "history.json").read_text())
        [entry] = history["files"].values()
        self.assertGreater(entry["runs_to_go"], 100)
        entry["runs_to_go"] = 1
        self.write("out/history.json", history)
        report = self.briefly(PLANTED)
        self.assertEqual((self.saved(), len(self.saved("passing"))), ([], 1))
        self.assertNotIn("failed", [law["status"] for law in report["laws"]])

    def test_a_finding_of_another_engine_stays(self):
        self.run_until(lambda report: report["findings"], PLANTED, env={"PLANTED": "corner"})
        saved = self.saved()
        for engine in (["--target", "games"], ["fast"]):
            report = self.briefly(*engine)
            self.assertEqual((report["findings"], self.saved()), ([], saved))
            self.assertIn("of another engine", " ".join(report["notes"]))
        (self.folder / "same.so").symlink_to(PLANTED)
        self.briefly("same.so")
        self.assertEqual(self.saved(), [])

    def test_ctrl_c_leaves_a_partial_report(self):
        report = self.run_until(lambda so_far: True, "--target", "shapes")
        self.assertEqual((report["exit_code"], report["partial"]), (130, True))
        self.assertEqual(self.report_so_far(), report)

    def test_a_second_campaign_is_refused(self):
        campaign = self.start("--target", "shapes")
        self.wait_for_report(campaign, lambda report: True)
        self.assert_refused(["fuzz", "--out", "out"], "another campaign is running")
        self.assertIsNone(campaign.poll())

    def test_sigkill_loses_nothing_and_leaves_no_process(self):
        env = {"PLANTED": "freed"}
        campaign = self.start(INSTRUMENTED, env=env)
        self.wait_until(lambda: list((self.folder / "out" / "findings").glob("*.json")))
        children = descendants(campaign.pid)
        campaign.kill()
        campaign.wait()
        self.assertNotEqual(children, [])
        self.wait_until(lambda: not any(map(is_running, children)))
        self.assert_whole()

        # The first report is written before any fuzzer has had time to find it again.
        (self.folder / "out" / "report.json").unlink(missing_ok=True)
        [finding] = self.run_until(lambda report: True, INSTRUMENTED, env=env)["findings"]
        self.assertTrue(finding["shrunk"])
        self.assertEqual(self.saved(), [finding["file"]])

    def test_a_corpus_is_minimised_between_rounds_whatever_its_path(self):
        self.move_to_an_awkward_folder()
        (self.folder / "fuzz-games").symlink_to(FUZZERS / "fuzz-games")
        for number in range(500):
            self.write(f"out/corpus/games/same-{number}", "q")
        corpus = self.folder / "out" / "corpus" / "games"
        self.start(PLANTED, env={"GRIDLAW_FUZZERS": str(self.folder)})
        self.wait_until(lambda: not any(corpus.glob("same-*")) or (self.folder / "RAN").exists())
        self.assertFalse((self.folder / "RAN").exists())
        self.assertNotEqual(list(corpus.iterdir()), [])

    def test_a_limit_on_the_size_of_files_is_reported(self):
        result = subprocess.run(
            [GRIDLAW, "fuzz", *MUTANT, "--time", "1h", "--jobs", "1", "--json", "-"],
            cwd=self.folder, env=environment(), capture_output=True, timeout=600,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048)))
        report = json.loads(result.stdout)
        self.assertIn("File too large", report["error"])
        self.assertEqual(result.returncode, report["exit_code"])
        self.assertNotEqual(result.returncode, 0)

    def test_a_full_disk_stops_it_and_costs_no_finding(self):
        (self.folder / "out").mkdir()
        in_namespace = ["unshare", "--mount", "--map-root-user", "sh", "-c"]
        mount = "mount -t tmpfs -o size=8m none out"
        if subprocess.run([*in_namespace, mount], cwd=self.folder).returncode != 0:
            self.skipTest("there is no way to make a small disk here")
        script = f"""{mount} || exit
            "$@" >report.json & campaign=$!
            until grep -qs '"shrunk": true' out/report.json; do sleep 0.1; done
            while kill -0 $campaign; do cat /dev/zero >>out/filler; sleep 0.05; done
            rm out/filler; cp -r out kept"""
        subprocess.run([*in_namespace, script, "sh", GRIDLAW, "fuzz", *MUTANT, "--time", "1h",
                        "--jobs", "1", "--out", "out", "--json", "-"], cwd=self.folder,
                       env=environment(), stderr=subprocess.DEVNULL, check=True, timeout=600)
        (self.folder / "kept").replace(self.folder / "out")
        report = json.loads((self.folder / "report.json").read_text())
        self.assertIn("No space left", report["error"])
        self.assertEqual(report["exit_code"], 1)
        self.assertIn(report["findings"][0]["file"], self.saved())
        self.assert_whole()

    def test_damaged_totals_are_named(self):
        self.write("out/campaign.json", '{"format": 1, "subj')
        self.assert_refused(["fuzz", "--out", "out"], "campaign.json", "remove it")

    def test_a_damaged_history_is_named(self):
        self.write("findings/a-01234567.json", "")
        self.write("history.json", {"format": 1, "engine": "reference", "files": {
            "a-01234567.json": {"engine": "reference", "unsure": {}, "runs_to_go": 1}}})
        self.assert_refused(["fuzz", "--out", "."], "history.json", "remove it")

    def test_an_installed_copy_finds_its_fuzzers_and_seeds(self):
        prefix = self.folder / "prefix"
        subprocess.run(["cmake", "--install", FUZZERS.parents[1], "--component", "fuzzers",
                        "--prefix", prefix], check=True, stdout=subprocess.DEVNULL)
        (prefix / "bin").mkdir()
        shutil.copy(GRIDLAW, prefix / "bin")
        subprocess.run([prefix / "bin/gridlaw", "fuzz", "--target", "positions", "--time", "1s"],
                       cwd=self.folder, env=environment(GRIDLAW_FUZZERS=""), check=True,
                       stdout=subprocess.DEVNULL)
        seeds = {file.name for file in (prefix / "share/gridlaw/corpus/fuzz/positions").iterdir()}
        sown = {file.name for file in (self.folder / "gridlaw-fuzz/corpus/positions").iterdir()}
        self.assertTrue(seeds & sown)

    def test_the_manuals_project_builds_both_plug_ins_from_the_installed_package(self):
        manual = (ROOT / "docs/adapters.md").read_text().partition("### Built for fuzzing")[2]
        self.write("CMakeLists.txt", re.search(r"```cmake\n(.*?)```", manual, re.DOTALL)[1])
        shutil.copy(ROOT / "adapters" / "c" / "gridlaw_adapter.c", self.folder)
        for command in [["--install", BUILD, "--component", "engine", "--prefix", "prefix"],
                        ["-B", "build", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix"],
                        ["--build", "build"]]:
            subprocess.run(["cmake", *command], cwd=self.folder, check=True,
                           stdout=subprocess.DEVNULL)
        plain = self.briefly("build/engine.so")
        self.assertIn("not built for fuzzing", plain["notes"][-1])
        instrumented = self.briefly("build/engine.fuzz.so", "--target", "boards")
        self.assertGreater(totals(instrumented)["boards"]["edges"], 10)
