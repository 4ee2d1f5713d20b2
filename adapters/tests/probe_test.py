"""Holds one library to probe.txt. Usage: probe_test.py COMMAND..., which starts its probe."""
import os
import re
import select
import subprocess
import sys
import unittest
from pathlib import Path

COMMAND = sys.argv[1:]
# With PYTHONUNBUFFERED set, a missing flush would go unseen.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
SCRIPT = re.findall(r"^> (.*)\n< (.*)$", Path(__file__).with_name("probe.txt").read_text(), re.M)
PATIENCE = 60


def converse(*requests, arguments=()):
    text = "".join(f"{number} {request}\n" for number, request in enumerate(requests))
    return subprocess.run([*COMMAND, *arguments], input=text, capture_output=True, text=True,
                          env=ENVIRONMENT, timeout=PATIENCE)


class ProbeTest(unittest.TestCase):
    def assert_reply(self, line, number, reply):
        pattern = re.escape(f"@gridlaw {number} {reply}").replace(r"\*", r"\S*")
        self.assertRegex(line, f"^(chatter)?{pattern}$")

    def test_each_reply_comes_before_the_next_request(self):
        with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0,
                              env=ENVIRONMENT) as probe:
            for number, (request, reply) in enumerate(SCRIPT):
                probe.stdin.write(f"{number} {request}\n".encode())
                self.assertTrue(select.select([probe.stdout], [], [], PATIENCE)[0], request)
                self.assert_reply(probe.stdout.readline().decode(), number, reply)
        self.assertEqual(probe.returncode, 0)

    def test_pipelined_requests_that_overflow_every_buffer(self):
        body = SCRIPT[3:]  # From the first load on.
        script = SCRIPT + body * 200
        run = converse(*(request for request, _ in script))
        lines = run.stdout.splitlines()
        self.assertEqual((run.returncode, run.stderr, len(lines)), (0, "", len(script)))
        self.assertEqual(run.stdout.count("chatter"), 201)
        for number in (*range(len(SCRIPT)), *range(len(script) - len(body), len(script))):
            self.assert_reply(lines[number], number, script[number][1])

    def test_a_board_that_cannot_be_read_is_a_failure_and_no_answer(self):
        run = converse("load 2x3 .../...", "can 0,0 5 0", "over")
        self.assertEqual((run.returncode, run.stdout), (3, "@gridlaw 0 ok board=.../...\n"))
        self.assertRegex(run.stderr, r"(?s)^gridlaw: the adapter failed in board\(\).*"
                                     r"the board is gone.*The request was: 1 can 0,0 5 0")

    def test_an_engine_that_needs_a_tray_is_lent_each_piece_until_one_is_dealt(self):
        """With an argument, the probe needs a tray and prints the size of each piece dealt."""
        one, two, three = "0,0", "0,0;0,1", "0,0;0,1;0,2"
        load = ("load 2x3 .../...", "")
        script = [
            load, (f"can {one} 0 0", "1"), (f"moves {one}", ""), (f"play {one} 0 0", ""),
            (f"play {one} 0 0", "1"), (f"place {two} 0 0", "2"), ("clear", ""),
            # A drag keeps its piece unless something else took the tray meanwhile.
            (f"hover {two} 1 0", "2"), ("drop", ""), ("drop", ""),
            (f"hover {two} 1 0", "2"), (f"can {one} 0 0", "1"), ("drop", "2"),
            (f"hover {one} 1 0", "1"), (f"tray {three} {two}", "3"), (f"play {two} 0 0", ""),
            load, ("drop", ""), (f"can {one} 0 0", "1"),
            # A deal that is skipped skips its request, each time.
            ("can - 0 0", ""), ("can - 0 0", ""),
        ]
        run = converse(*(request for request, _ in script), arguments=["needs-tray"])
        self.assertEqual(run.stderr, "".join(dealt for _, dealt in script))
        replies = run.stdout.splitlines()
        self.assertEqual([reply.split()[2] for reply in replies[-3:]], ["yes", "skip", "skip"])
        self.assertEqual([i for i, reply in enumerate(replies) if "tray=" in reply], [14, 15])

    def test_an_unknown_verb_is_a_failure(self):
        run = converse("rotate 0,0")
        self.assertEqual((run.returncode, run.stdout), (3, ""))
        self.assertRegex(run.stderr, r"failed in rotate\(\).*no such function")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
