"""A JavaScript or Python game's own comparisons guide its campaign."""

from fuzzing import CampaignTest, totals
from support import ROOT, rule_findings
from test_verdicts import toy

DEEP = ROOT / "bench" / "deep"
NO_GUIDANCE = "The engine's code gave no guidance"


class Probes(CampaignTest):
    def assert_finds_what_check_misses(self, adapter):
        env = {"DEEP_FAULT": "row-pattern"}
        self.gridlaw("check", adapter, "--cases", 2000, env=env)
        report = self.briefly(adapter, "--time", "5m", "--first", "--seed", 1, code=1, env=env)
        finding = rule_findings(report)[0]
        self.assertEqual(finding["case"]["board"], ["#.#..#.#"] * 3 + ["........"] * 5)

    def test_in_javascript(self):
        self.assert_finds_what_check_misses(DEEP / "javascript" / "adapter.mjs")

    def test_in_python(self):
        self.assert_finds_what_check_misses(DEEP / "python" / "deep_adapter.py")

    def test_what_goes_wrong_only_with_probes_is_no_finding(self):
        self.gridlaw("init", "javascript")
        adapter = self.folder / "gridlaw-adapter.mjs"
        self.write("vain.mjs", "export const mirror = (n) => n < 0;")
        invariant = "  invariants: { asWritten: () => `${mirror}`.endsWith('n < 0') },\n"
        adapter.write_text(adapter.read_text().replace("  play: (", invariant + "  play: (")
                           + "import { mirror } from './vain.mjs';")
        report = self.briefly(adapter, "--time", "3s")
        self.assertEqual(report["findings"], [])
        self.assertNotIn(NO_GUIDANCE, " ".join(report["notes"]))

    def test_a_game_that_does_not_run_with_probes_is_fuzzed_without(self):
        self.gridlaw("init", "javascript")
        adapter = self.folder / "gridlaw-adapter.mjs"
        sound = adapter.read_text()
        # At loading, and in a function whose error is the adapter's.
        for old, new in [("serve({", "if (globalThis.gridlawProbes) process.exit(9);\nserve({"),
                         ("board: () => ", "board: () => globalThis.gridlawProbes ? 9 : ")]:
            with self.subTest(new):
                adapter.write_text(sound.replace(old, new))
                report = self.briefly(adapter, "--time", "3s")
                self.assertIn("it did not run with probes", " ".join(report["notes"]))
                self.assertGreater(totals(report)["games"]["runs"], 1)

    def test_code_that_they_cannot_reach_is_said_to_give_no_guidance(self):
        self.gridlaw("init", "python")
        self.assertIn(NO_GUIDANCE, " ".join(self.briefly("gridlaw_adapter.py")["notes"]))

    def test_another_process_is_guided_by_situations_alone_and_gets_batches(self):
        report = self.briefly(toy(""), "--time", "3s")
        games = totals(report)["games"]
        self.assertGreater(report["cases"], 2 * games["runs"])
        self.assertGreater(games["situations"], 0)
        self.assertGreater(games["features"], games["edges"] + games["situations"])
        self.assertLess(games["edges"], 10)
