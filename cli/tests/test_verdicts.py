"""What a run must have done to pass."""

import sys

from support import ROOT, CommandTest, rule_findings

QUICK = ("--cases", 1500)


def toy(faults):
    return f"{sys.executable} -S {ROOT / 'cli/tests/mocks/toy.py'} {faults}"


class NoFalsePass(CommandTest):
    def last_line(self, *arguments, code):
        return self.gridlaw("check", *arguments, code=code).stdout.splitlines()[-1]

    def test_a_throw_after_a_legal_move_is_a_rule_finding(self):
        [finding] = rule_findings(self.report("check", toy("throws-after-moving"), *QUICK, code=1))
        self.assertEqual(finding["law"], "no-error")

    def test_a_crash_after_a_skip_is_a_rule_finding(self):
        [finding] = rule_findings(self.report("check", toy("dies-after-skip"), *QUICK, code=1))
        self.assertEqual((finding["law"], len(finding["case"]["steps"])), ("no-crash", 2))

    def test_an_engine_that_skips_every_move_is_not_checked(self):
        self.assertIn("`skip` to every legal move",
                      self.last_line(toy("skips-moves"), *QUICK, code=3))

    def test_a_misspelt_key_is_named_and_no_play_is_said(self):
        self.gridlaw("init", "javascript")
        starter = (self.folder / "gridlaw-adapter.mjs").read_text()
        self.write("slip.mjs", starter.replace("  play: (", "  move: ("))
        self.write("none.mjs", starter.replace("  play: (", "  myHelper: ("))
        self.assertIn("did you mean `play`?", self.last_line("slip.mjs", code=3))
        self.assertRegex(self.last_line("none.mjs", *QUICK, code=0), "^PASSED.*no move was played")

    def test_a_known_crash_that_ends_the_run_is_no_pass(self):
        self.gridlaw("check", toy("crashes"), "--write-known", "known.json", code=1)
        self.assertIn("kept crashing",
                      self.last_line(toy("crashes"), "--known", "known.json", code=3))

    def test_a_known_finding_does_not_accept_a_wider_fault(self):
        self.gridlaw("check", toy("three-lines"), *QUICK, "--write-known", "known.json", code=1)
        known = (*QUICK, "--known", "known.json", "--seed", 2)
        self.gridlaw("check", toy("three-lines"), *known, "--out", "same")
        self.gridlaw("check", toy("three-lines crossings-stay"), *known, "--out", "wider", code=1)

    def test_a_run_that_its_limit_made_thin_says_so(self):
        self.assertRegex(self.last_line(toy("slow"), "--time", "3s", code=0),
                         r"^PASSED.* thin: \d+ of the usual 16,000 cases")

    def test_a_crash_gives_one_report_whatever_the_jobs(self):
        one, two = (self.gridlaw("check", toy("crashes"), "--jobs", jobs, code=1).stdout
                    for jobs in (1, 2))
        self.assertEqual(one, two)

    def test_a_file_that_is_no_case_is_passed_over_by_name(self):
        quick = ("check", "fast", "--cases", 100, "--out", "out")
        self.gridlaw(*quick, "--json", "out/report-20261225.json")
        self.assertIn("report-20261225.json", self.gridlaw(*quick).stdout)

    def test_a_law_that_was_left_out_is_named(self):
        engine = ("mutant:save-turns-a-piece", "--rules", "8x8", *QUICK)
        self.gridlaw("check", *engine, code=1)
        self.assertIn("with reopen left out",
                      self.last_line(*engine, "--skip-law", "reopen", code=0))
