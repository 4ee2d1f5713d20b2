"""A check uses every processor where that is safe, and tells of a fault as soon as it can."""

import os
import pty
import signal
import subprocess
import unittest

from support import GRIDLAW, CommandTest, environment
from test_verdicts import QUICK, toy


@unittest.skipIf(len(os.sched_getaffinity(0)) < 2, "there is one processor")
class Jobs(CommandTest):
    def assert_as_with_one_job(self, faults, code):
        usual, one = (self.gridlaw("check", toy(faults), *QUICK, *jobs, code=code).stdout
                      for jobs in ([], ["--jobs", 1]))
        self.assertEqual(usual, one)

    def test_the_report_is_that_of_one_job(self):
        self.assert_as_with_one_job("row-five one-cell", code=1)

    def test_copies_that_share_a_file_raise_no_alarm(self):
        both = self.report("check", toy("saves"), "--time", "2s", "--jobs", 2, "--out", "two",
                           code=None)
        self.assertNotEqual(both["findings"], [])
        self.assert_as_with_one_job("saves", code=0)

    def test_an_engine_that_cannot_start_twice_runs_alone(self):
        self.gridlaw("check", toy("locks"), *QUICK, "--jobs", 2, code=3)
        report = self.report("check", toy("locks row-five"), *QUICK, code=1)
        self.assertIn("A second copy of the engine did not start, so one ran alone.",
                      report["notes"])
        self.assertEqual([finding["law"] for finding in report["findings"]],
                         ["clears-complete-lines"])


class FirstFinding(CommandTest):
    def test_a_terminal_shows_it_while_the_search_goes_on(self):
        ours, theirs = pty.openpty()
        with open(ours, errors="replace") as terminal, subprocess.Popen(
                [GRIDLAW, "check", toy("row-five"), "--time", "1h"], cwd=self.folder,
                env=environment(TERM="xterm"), stdout=subprocess.DEVNULL, stderr=theirs) as check:
            os.close(theirs)
            try:
                headline = next(line for line in terminal if "Found: " in line)
                self.assertIsNone(check.poll())
            finally:
                check.send_signal(signal.SIGINT)
        self.assertIn("Row 5 was full and was not cleared", headline)
        self.assertEqual(check.returncode, 1)
