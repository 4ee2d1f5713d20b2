"""What release a0af076 wrote, and what was written against it, still works."""

import json
import re
import shlex
import shutil

from fuzzing import CampaignTest, totals
from support import BUILD, ROOT, CommandTest
from test_install import TOOLCHAIN, run

RELEASE = ROOT / "corpus" / "releases" / "a0af076"


def stored(name):
    return json.loads((RELEASE / name).read_text())


def outline(value, path=""):
    """Every key at every depth, with the JSON type of what it holds."""
    found = {f"{path}: {'number' if type(value) in (int, float) else type(value).__name__}"}
    if isinstance(value, dict):
        found.update(*(outline(item, f"{path}.{key}") for key, item in value.items()))
    if isinstance(value, list):
        found.update(*(outline(item, path + "[]") for item in value))
    return found


class InACopy(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(RELEASE, self.folder, dirs_exist_ok=True)

    def assert_sound(self, engine):
        report = self.report("check", engine, "--cases", 200, "--strict", "--timeout", "30s")
        self.assertEqual(report["findings"], [])
        self.assertIn({"law": "clears-complete-lines", "status": "passed"},
                      [{key: law[key] for key in ("law", "status")} for law in report["laws"]])


class Interface(InACopy):
    def test_exit_codes_and_report_keys(self):
        for name, released in stored("runs.json").items():
            with self.subTest(name):
                shutil.rmtree(self.folder / "gridlaw-findings", ignore_errors=True)
                report = self.report(*released["arguments"].split(), code=released["exit_code"])
                self.assertEqual(outline(stored(f"reports/{name}.json")) - outline(report), set())

    def test_bad_usage_is_exit_code_2(self):
        self.assert_refused(["check", "--law", "no-such-law"], "no-such-law")

    def test_flags(self):
        for command, flags in stored("flags.json").items():
            with self.subTest(command):
                now = re.findall(r"--[a-z-]+", self.gridlaw(command, "--help").stdout)
                self.assertEqual(set(flags) - set(now), set())

    def test_names_of_laws_rule_sets_and_mutants(self):
        released, now = stored("reports/list.json"), self.report("list")
        for kind in ("laws", "rules", "mutants"):
            names = [{item["name"] for item in listing[kind]} for listing in (released, now)]
            self.assertEqual(names[0] - names[1], set())


class Files(InACopy):
    FAULTY = ["adapters/javascript/examples/faulty.mjs", "--timeout", "30s"]

    def test_cases_replay_whole(self):
        report, released = self.report("replay", "cases"), stored("reports/replay.json")
        self.assertEqual((report["cases"], report["steps"]), (released["cases"], released["steps"]))

    def test_saved_findings_still_fail_on_their_engine(self):
        for entry in stored("known.json")["known"]:
            [file] = self.folder.glob(f"cases/found/{entry['law']}-*.json")
            report = self.report("replay", file, "--engine", *self.FAULTY, code=1)
            self.assertEqual([finding["law"] for finding in report["findings"]], [entry["law"]])

    def test_known_findings_are_still_accepted(self):
        report = self.report("check", *self.FAULTY, "--cases", 500, "--known", "known.json")
        self.assertEqual([finding["known"] for finding in report["findings"]], [True, True])


class Campaigns(InACopy, CampaignTest):
    def resume(self, name, *engine, code=1):
        (self.folder / "campaigns" / name).rename(self.folder / "out")
        return stored(f"campaigns/{name}/report.json"), self.briefly(*engine, code=code)

    def test_a_campaign_goes_on_from_its_totals_and_its_finding(self):
        before, after = self.resume("mutant", "mutant:last-row-missed", "--rules", "8x8")
        self.assertEqual(outline(before) - outline(after), set())
        self.assertEqual([finding["mutant"] for finding in after["findings"]], ["last-row-missed"])
        self.assertEqual(after["coverage"][:2], before["coverage"][:2])
        self.assertGreater(totals(after)["games"]["runs"], totals(before)["games"]["runs"])
        now = {law["law"]: law for law in after["laws"]}
        for law in before["laws"]:
            self.assertGreaterEqual(now[law["law"]]["checked"], law["checked"], law)
            self.assertGreaterEqual(now[law["law"]]["broken"], law["broken"], law)
        for situation, times in before["situations"].items():
            self.assertGreaterEqual(after["situations"][situation], times, situation)

    def test_a_flaky_finding_stays_though_it_does_not_recur(self):
        toy = self.folder / "adapters/protocol/toy.py"
        toy.write_text(toy.read_text().replace('"random" in FAULTS', "False"))
        before, after = self.resume("flaky", "python3 adapters/protocol/toy.py random",
                                    "--time", "100ms", "--timeout", "30s")
        for key in ("law", "flaky", "detail", "case", "expected", "got", "sightings"):
            self.assertEqual([found[key] for found in after["findings"]],
                             [found[key] for found in before["findings"]])


class Adapters(InACopy):
    """Each with the library that was copied beside it, then with today's in its place."""

    def check(self, language, build, *engines):
        tool = shlex.split(build or engines[0])[0]
        if not shutil.which(tool):
            self.skipTest(f"{tool} is not installed")
        folder = "plug-ins" if language in ("c", "cpp") else f"adapters/{language}"
        for library in ("released", "today's"):
            if library == "today's":
                self.gridlaw("init", language, "--out", "today")
                shutil.copytree(self.folder / "today", self.folder / folder, dirs_exist_ok=True,
                                ignore=shutil.ignore_patterns("*[Aa]dapter.*"))
            with self.subTest(library):
                if build:
                    run(*shlex.split(build), cwd=self.folder / folder)
                for engine in engines:
                    self.assert_sound(engine)

    def test_javascript(self):
        self.check("javascript", None, "node adapters/javascript/gridlaw-adapter.mjs",
                   "node adapters/javascript/examples/sound.mjs")

    def test_python(self):
        self.check("python", None, "python3 adapters/python/gridlaw_adapter.py")

    def test_java(self):
        self.check("java", "javac -d out Gridlaw.java GridlawAdapter.java",
                   "java -cp adapters/java/out GridlawAdapter")

    def test_rust(self):
        self.check("rust", "rustc gridlaw_adapter.rs", "adapters/rust/gridlaw_adapter")

    def test_c(self):
        self.check("c", "cc -shared -fPIC -I. gridlaw_adapter.c -o c.so", "plug-ins/c.so")

    def test_cpp(self):
        self.check("cpp", "c++ -std=c++20 -shared -fPIC -I. gridlaw_adapter.cpp -o cpp.so",
                   "plug-ins/cpp.so")

    def test_an_engine_that_speaks_the_protocol_itself(self):
        self.assert_sound("python3 adapters/protocol/toy.py")


class Library(InACopy):
    def test_a_cmake_project_builds_against_the_installed_package(self):
        prefix, built = self.folder / "prefix", self.folder / "built"
        run("cmake", "--install", BUILD, "--prefix", prefix)
        self.assertFalse((prefix / "share/gridlaw/corpus/releases").exists())
        run("cmake", "-S", self.folder / "consumer", "-B", built, *TOOLCHAIN,
            f"-DCMAKE_PREFIX_PATH={prefix}")
        run("cmake", "--build", built, "-j2")
        for name in ("game", "bitboards", "row_masks"):
            self.assertEqual(run(built / name), (RELEASE / f"consumer/{name}.txt").read_text())
        self.assertIn("[       OK ] Boxes.clears_complete_lines", run(built / "laws_test"))
        self.assert_sound(built / "libboxes.so")
        self.assert_sound(built / "starter.so")
