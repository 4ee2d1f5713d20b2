"""Whatever an engine's process does, check ends with the right verdict and leaves nothing behind.

Runs that mostly wait are started together.
"""

import signal
import xml.etree.ElementTree

from support import rule_findings
from watched import WatchedTest, mock_command, wait_until


def mock(words):
    return mock_command("misbehaving.py", words)


class Misbehaviour(WatchedTest):
    def check(self, words, *flags):
        return self.start(mock(words), "--cases", 300, "--timeout", "2s", *flags)

    def each_ending(self, table, code):
        runs = {words: self.check(words) for words in table}
        return [(words, self.ending(run, code), table[words]) for words, run in runs.items()]

    def test_a_death_is_pinned_on_its_step_and_shrunk(self):
        for words, report, phrase in self.each_ending({
            "crash": "signal 11",
            "abort": "signal 6",
            "exit": "exited with status 1",
            "exit-quietly": "exited with status 0",
            "close-pipes": "closed its standard output",
            "half-reply": "in the middle of a reply",
            "batch-crash": "signal 11",
            "crash-with-children": "signal 11",
        }, code=1):
            with self.subTest(words):
                finding = self.assert_pinned(report, "crashed", phrase)
                if words == "crash":
                    self.assertEqual(finding["output"], "last words")

    def test_a_hang_is_pinned_on_its_step_and_shrunk(self):
        kinds = ("hang", "batch-hang", "close-input", "stop", "half-reply-then-hang",
                 "hang-with-children")
        for words, report, _ in self.each_ending(dict.fromkeys(kinds), code=1):
            with self.subTest(words):
                self.assert_pinned(report, "hung", "no answer within 2s")

    def test_a_slow_step_is_not_taken_for_the_hang(self):
        [finding] = self.ending(self.check("slow-or-hang"), 1)["findings"]
        self.assertEqual((finding["got"]["answer"], finding["flaky"]), ("hung", False))
        self.assertGreaterEqual("".join(finding["expected"]["board"]).count("#"), 20)

    def test_a_flood_is_a_hang_and_only_its_tail_is_kept(self):
        kinds = ("flood-out", "flood-err", "endless-line")
        for words, report, _ in self.each_ending(dict.fromkeys(kinds), code=1):
            with self.subTest(words):
                finding = self.assert_pinned(report, "hung", "no answer within 2s")
                self.assertIn(len(finding["output"]), range(1000, 10_000))

    def test_one_that_never_gets_going_is_not_checked(self):
        for words, report, phrase in self.each_ending({
            "exit start": "exited with status 1 before it answered `hello 1`",
            "crash-with-children start": "signal 11",
            "hang start": "did not answer `hello 1` within 2s",
            "close-pipes start": "closed its standard output",
            "close-input start": "did not answer",
            "half-reply start": "in the middle of a reply",
            "endless-line start": "did not answer",
            "abort load": "signal 6",
            "hang load": "no answer within 2s",
        }, code=3):
            with self.subTest(words):
                self.assertIn(phrase, report["error"])
                self.assertEqual((report["verdict"], report["findings"]), ("NOT CHECKED", []))

    def test_a_broken_protocol_is_named(self):
        for words, report, phrase in self.each_ending({
            "wrong-id": "is the next to be answered",
            "wrong-id hello": "it has the id '2'",
            "answer-twice": "is the next to be answered",
            "no-board": "no board=",
            "bad-bytes-in-reply": "\\xff\\xc0",
            "endless-reply": "limit of 1 MiB",
        }, code=3):
            with self.subTest(words):
                self.assertIn("broke the protocol", report["error"])
                self.assertIn(phrase, report["error"])

    def test_noise_and_children_are_no_fault(self):
        for words, report, _ in self.each_ending(
                dict.fromkeys(("chatter", "children hello")), code=0):
            with self.subTest(words):
                self.assertEqual(report["findings"], [])
                self.assertGreater(report["steps"], 1000)

    def test_what_it_prints_stays_text(self):
        run = self.check("bad-bytes-around", "--junit", "report.xml", "--html", "report.html")
        finding = rule_findings(self.ending(run, 1))[0]
        self.assertIn("\\x1b[2J<script>", finding["output"])
        self.assertIn("\\xff", run.printed)
        self.assertNotIn("\x1b", run.printed)
        junit = xml.etree.ElementTree.parse(run.folder / "report.xml")
        self.assertIn("<script>]]>&", "".join(junit.getroot().itertext()))
        self.assertNotIn("<script>]]>", (run.folder / "report.html").read_text())

    def test_answers_at_random_are_flaky_rather_than_diagnosed(self):
        findings = self.ending(self.check("at-random can"), 1)["findings"]
        self.assertIn(True, [finding["flaky"] for finding in findings])
        self.assertLessEqual(len(findings), 3)

    def test_restarts_have_a_budget(self):
        run = self.start(mock("abort can"), "--cases", 1_000_000, "--jobs", 2)
        self.assertIn("kept crashing", " ".join(self.ending(run, 1)["notes"]))
        self.assertLess(len(run.pids()), 300)

    def test_an_interrupt_writes_the_partial_report(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(number.name):
                run = self.start(mock("children hello"), "--time", "1h", "--jobs", 2)
                # Three processes each for the doctor and the two jobs.
                wait_until(lambda: len(run.pids()) >= 9)
                run.process.send_signal(number)
                report = self.ending(run, 130)
                self.assertTrue(report["partial"])
                self.assertIn("partial", run.printed)

    def test_an_interrupt_while_a_hang_is_shrunk_keeps_the_finding(self):
        run = self.check("hang")
        wait_until(lambda: list(run.folder.glob("gridlaw-findings/unshrunk-*.json")))
        run.process.send_signal(signal.SIGINT)
        report = self.ending(run, 1)
        self.assertTrue(report["partial"])
        [finding] = report["findings"]
        self.assertEqual((finding["got"]["answer"], finding["shrunk"]), ("hung", False))
        self.assertTrue((run.folder / finding["file"]).is_file())
