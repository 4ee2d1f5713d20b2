"""Runs the command on an engine that misbehaves, and looks at what that cost and left behind."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

from support import GRIDLAW, ROOT, CommandTest, environment

# Not a measure of speed: far more than any run needs, and far less than a mock's hang.
DEADLINE_SECONDS = 200
# Floods write this much in a second or so.
MOST_MEGABYTES = 200


def mock_command(name, words):
    return f"{shlex.join([sys.executable, '-S', str(ROOT / 'cli/tests/mocks' / name)])} {words}"


def dealer(habits=""):
    return mock_command("dealer.py", habits)


def miswired(words):
    return mock_command("miswired.py", words)


def wait_until(condition):
    deadline = time.monotonic() + DEADLINE_SECONDS
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("it never happened")
        time.sleep(0.01)
    return result


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class Run:
    """`gridlaw check`, started at once in a folder of its own. Mocks note their ids there."""

    def __init__(self, folder, arguments, env):
        self.folder = folder
        (folder / "pids").mkdir(parents=True)
        with open(folder / "printed", "wb") as printed:
            self.process = subprocess.Popen(
                [GRIDLAW, "check", *map(str, arguments), "--json", "report.json"], cwd=folder,
                env=environment(MOCK_PIDS=str(folder / "pids"), **env),
                stdin=subprocess.DEVNULL, stdout=printed, stderr=printed)

    def pids(self):
        return [int(name) for name in os.listdir(self.folder / "pids")]

    def finish(self):
        def ended():
            pid, status, usage = os.wait4(self.process.pid, os.WNOHANG)
            return pid and (status, usage)
        status, usage = wait_until(ended)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        self.megabytes = usage.ru_maxrss / 1024
        self.printed = (self.folder / "printed").read_bytes().decode()

    def report(self):
        return json.loads((self.folder / "report.json").read_bytes().decode())

    def stop(self):
        self.process.terminate()
        self.process.wait()
        for pid in filter(is_alive, self.pids()):
            os.kill(pid, signal.SIGKILL)


class WatchedTest(CommandTest):
    def start(self, *arguments, **env):
        run = Run(self.folder / f"run{len(os.listdir(self.folder))}", arguments, env)
        self.addCleanup(run.stop)
        return run

    def ending(self, run, code):
        """Its report, once it has ended with this code, in bounded memory and leaving nothing."""
        run.finish()
        self.assertEqual(run.process.returncode, code, run.printed[-4000:])
        self.assertTrue(run.pids())
        self.assertEqual(list(filter(is_alive, run.pids())), [])
        if b"__asan_init" not in GRIDLAW.read_bytes():
            self.assertLess(run.megabytes, MOST_MEGABYTES)
        self.assertLess(len(run.printed), 50_000)
        return run.report()

    def assert_pinned(self, report, answer, phrase):
        """The one finding is the move that the mocks die of, alone on an empty board."""
        [finding] = report["findings"]
        self.assertEqual((finding["law"], finding["severity"]), ("no-crash", "rule"))
        self.assertEqual(finding["got"]["answer"], answer)
        self.assertIn(phrase, finding["got"]["error"])
        [step] = finding["case"]["steps"]
        self.assertEqual((step["do"], len(step["shape"]), step["at"][0]), ("play", 3, 5))
        self.assertNotIn("#", "".join(finding["case"]["board"]))
        return finding
