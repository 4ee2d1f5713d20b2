"""What every command does with a full disk, Ctrl-C and the schemas of its reports."""
import json
import os
import signal
import subprocess
from xml.etree import ElementTree

from support import GRIDLAW, CommandTest

CHECK = ["check", "fast", "--rules", "3x3", "--cases", "20"]


class StandardOutput(CommandTest):
    def writing_to(self, stream, *arguments):
        return subprocess.run([GRIDLAW, *arguments], cwd=self.folder, stdout=stream,
                              stderr=subprocess.PIPE, encoding="utf-8")

    def test_a_failed_write_is_an_error(self):
        for arguments in (["--help"], ["--version"], ["list"], ["list", "--json", "-"], CHECK,
                          ["inspect", "#./.."], ["perft", "--rules", "3x3", "#"]):
            with self.subTest(arguments), open("/dev/full", "wb") as full:
                result = self.writing_to(full, *arguments)
                self.assertEqual(result.returncode, 2)
                self.assertIn("cannot write to standard output: No space", result.stderr)

    def test_it_costs_no_report_that_goes_elsewhere(self):
        with open("/dev/full", "wb") as full:
            self.writing_to(full, *CHECK, "--json", "report.json")
        self.assertGreater(json.loads((self.folder / "report.json").read_text())["steps"], 0)

    def test_a_reader_that_has_seen_enough_is_no_error(self):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as pipe:
            result = self.writing_to(pipe, "list")
        self.assertEqual((result.returncode, result.stderr), (0, ""))


class Interrupts(CommandTest):
    def assert_heeds_ctrl_c(self, *arguments):
        with subprocess.Popen([GRIDLAW, *arguments], cwd=self.folder, stdin=subprocess.PIPE,
                              stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            with self.assertRaises(subprocess.TimeoutExpired):
                process.wait(1)
            process.send_signal(signal.SIGINT)
            try:
                self.assertEqual(process.wait(30), 130)
            finally:
                process.kill()

    def test_a_deep_count(self):
        self.assert_heeds_ctrl_c("perft", "--rules", "10x10", *"########")


class JUnit(CommandTest):
    def test_counts_and_times_are_where_the_schemas_want_them(self):
        root = ElementTree.fromstring(self.gridlaw(*CHECK, "--junit", "-").stdout)
        self.assertEqual(set(root.attrib), {"name", "tests", "failures", "errors", "time"})
        self.assertEqual(set(root[0].attrib), {*root.attrib, "skipped"})
        self.assertEqual({test.get("time") for test in root.iter("testcase")}, {"0"})
