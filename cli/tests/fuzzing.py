"""What the tests of `gridlaw fuzz` share. They need the fuzzers, which scripts/test builds."""

import json
import os
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support import BUILD, GRIDLAW, CommandTest, environment

FUZZERS = Path(os.environ.get("GRIDLAW_FUZZERS", BUILD.parent / "fuzz" / "libexec" / "gridlaw"))
PLANTED = BUILD / "fuzz" / "planted.so"
INSTRUMENTED = BUILD / "fuzz" / "planted.fuzz.so"
PATIENCE = 300


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def descendants(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        try:
            children = listing.read_text().split()
        except OSError:
            continue
        for child in map(int, children):
            found += [child, *descendants(child)]
    return found


def totals(report):
    """Each target's last point."""
    return {point["target"]: point for point in report["coverage"]}


@unittest.skipUnless((FUZZERS / "fuzz-games").exists(), "the fuzzers are not built")
class CampaignTest(CommandTest):
    """Tests wait for what they expect and not for a time, so a busy machine only slows them."""

    def start(self, *arguments, env=None):
        """A campaign in `out` that goes on until it is stopped."""
        campaign = subprocess.Popen(
            [GRIDLAW, "fuzz", "--time", "1h", "--jobs", "1", "--seed", "1", "--out", "out",
             "--json", "final.json", *map(str, arguments)],
            cwd=self.folder, env=environment(**(env or {})), stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL)
        self.addCleanup(campaign.wait)
        self.addCleanup(campaign.terminate)
        return campaign

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline, self.report_so_far())
            time.sleep(0.05)

    def report_so_far(self):
        file = self.folder / "out" / "report.json"
        return json.loads(file.read_text()) if file.exists() else None

    def wait_for_report(self, campaign, condition):
        def is_ready():
            report = self.report_so_far()
            self.assertIsNone(campaign.poll(), report)
            return report is not None and condition(report)

        self.wait_until(is_ready)

    def interrupt(self, campaign):
        """The final report, after Ctrl-C."""
        campaign.send_signal(signal.SIGINT)
        code = campaign.wait(PATIENCE)
        report = json.loads((self.folder / "final.json").read_text())
        self.assertEqual(code, report["exit_code"])
        self.assertIn("findings", report)
        return report

    def run_until(self, condition, *arguments, env=None):
        campaign = self.start(*arguments, env=env)
        self.wait_for_report(campaign, condition)
        return self.interrupt(campaign)

    def briefly(self, *arguments, **options):
        """The report of a short campaign in `out`."""
        return self.report("fuzz", "--time", "1s", "--jobs", "1", "--out", "out", *arguments,
                           **options)

    def move_to_an_awkward_folder(self):
        self.folder /= "a b;touch RAN;'$x\\n:{}"
        self.folder.mkdir()

    def saved(self, folder="findings"):
        return sorted(str(file.relative_to(self.folder))
                      for file in (self.folder / "out" / folder).rglob("*") if file.is_file())
