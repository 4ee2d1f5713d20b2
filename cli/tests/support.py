"""What the tests of the command share.

CTest runs them. For one alone: `cd cli/tests && python3 -m unittest test_check`.
"""

import json
import os
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GRIDLAW_BUILD", ROOT / "build" / "release"))
GRIDLAW = BUILD / "bin" / "gridlaw"


def environment(**more):
    """Ours, less what would hide a missing flush or change the colours."""
    hidden = {"PYTHONUNBUFFERED", "NO_COLOR", "GRIDLAW_PROGRAM"}
    kept = {name: value for name, value in os.environ.items() if name not in hidden}
    return {**kept, "PYTHONDONTWRITEBYTECODE": "1", **more}


class CommandTest(unittest.TestCase):
    """Each test runs the command in an empty folder of its own."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, contents):
        """Bytes as they are, text dedented, anything else as JSON."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(contents, str):
            contents = textwrap.dedent(contents).encode()
        elif not isinstance(contents, bytes):
            contents = json.dumps(contents).encode()
        path.write_bytes(contents)
        return path

    def gridlaw(self, *arguments, code=0, stdin=None, env=None):
        """Runs it, and checks its exit code unless `code` is None."""
        result = subprocess.run(
            [GRIDLAW, *map(str, arguments)], cwd=self.folder, env=environment(**(env or {})),
            input=stdin or "", capture_output=True, encoding="utf-8", timeout=600)
        if code is not None:
            self.assertEqual(result.returncode, code, result.stdout[-1000:] + result.stderr[-6000:])
        return result

    def report(self, *arguments, **options):
        """What it writes for --json."""
        return json.loads(self.gridlaw(*arguments, "--json", "-", **options).stdout)

    def assert_refused(self, arguments, *phrases):
        """Exit code 2, with each phrase in the message."""
        message = self.gridlaw(*arguments, code=2).stderr
        for phrase in phrases:
            self.assertIn(phrase, message)


def rule_findings(report):
    return [finding for finding in report["findings"] if finding["severity"] == "rule"]
