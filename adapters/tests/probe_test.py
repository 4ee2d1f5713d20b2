"""Holds one library to probe.txt and probe_dealt.txt.

Usage: probe_test.py [--no-random-source] COMMAND..., which starts its probe. The flag is for a
language with no usual random source that a library could seed.

The probe's arguments choose its adapter: none or "needs-tray" for probe.txt, and "dealt" for
probe_dealt.txt. After "dealt", "unseeded" declares that the seed is ignored, and "by-game" that
the game seeds itself.
"""
import os
import re
import select
import subprocess
import sys
import unittest
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import unquote

SEEDS = sys.argv[1] != "--no-random-source"
COMMAND = sys.argv[1 if SEEDS else 2:]
# With PYTHONUNBUFFERED set, a missing flush would go unseen.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "PYTHONUNBUFFERED"}
PATIENCE = 60
LOADED, DEALT = (re.findall(r"^> (.*)\n< (.*)$", Path(__file__).with_name(name).read_text(), re.M)
                 for name in ("probe.txt", "probe_dealt.txt"))


def converse(*requests, arguments=()):
    text = "".join(f"{number} {request}\n" for number, request in enumerate(requests))
    return subprocess.run([*COMMAND, *arguments], input=text, capture_output=True, text=True,
                          env=ENVIRONMENT, timeout=PATIENCE)


def fields_of(reply):
    """Its answer and fields, less what only some languages can offer."""
    answer, *words = reply.split()
    fields = {key: unquote(value) for key, value in (word.split("=") for word in words)}
    if "verbs" in fields:
        fields["verbs"] = set(fields["verbs"].split(",")) - {"hurry"}
    return {"answer": answer, **fields, "keys": None, "known": None, "traces": None}


def last_reply(*requests, arguments=("dealt",)):
    line = converse(*requests, arguments=arguments).stdout.splitlines()[-1]
    return fields_of(line.split(" ", 2)[2])


class Conversations(unittest.TestCase):
    def assert_reply(self, line, number, reply):
        self.assertRegex(line, rf"^(chatter)*@gridlaw {number} ([ -$&-~]|%[0-9A-F]{{2}})+$")
        got, wanted = fields_of(line.split(" ", 2)[2]), fields_of(reply)
        for key in {"error", "where"} & got.keys() & wanted.keys():
            if fnmatchcase(got[key], wanted[key]):
                wanted[key] = got[key]
        self.assertEqual(got, wanted, f"reply {number}")
        self.assertRegex(got.get("where", ":1"), r":[1-9]\d*$")

    def assert_holds(self, script, *arguments):
        """Each reply must come before the next request."""
        with subprocess.Popen([*COMMAND, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              bufsize=0, env=ENVIRONMENT) as probe:
            for number, (request, reply) in enumerate(script):
                probe.stdin.write(f"{number} {request}\n".encode())
                self.assertTrue(select.select([probe.stdout], [], [], PATIENCE)[0], request)
                self.assert_reply(probe.stdout.readline().decode(), number, reply)
        self.assertEqual(probe.returncode, 0)

    def test_loaded_games(self):
        self.assert_holds(LOADED)

    def test_dealt_games(self):
        self.assert_holds(DEALT, "dealt")

    def test_pipelined_requests_that_overflow_every_buffer(self):
        body = LOADED[3:]  # From the first load on.
        script = LOADED + body * 200
        run = converse(*(request for request, _ in script))
        lines = run.stdout.splitlines()
        self.assertEqual((run.returncode, run.stderr, len(lines)), (0, "", len(script)))
        self.assertEqual(run.stdout.count("chatter"), 201)
        for number in (*range(len(LOADED)), *range(len(script) - len(body), len(script))):
            self.assert_reply(lines[number], number, script[number][1])

    def test_the_declarations_that_the_scripts_leave_out(self):
        self.assertEqual(last_reply("hello 1", arguments=["needs-tray"])["needs-tray"], "yes")
        self.assertEqual(last_reply("hello 1", arguments=["dealt", "unseeded"])["seeded"], "no")


class GivingUp(unittest.TestCase):
    def test_a_board_that_cannot_be_read(self):
        run = converse("load 2x3 .../...", "can 0,0 5 0", "over")
        self.assertEqual((run.returncode, run.stdout), (3, "@gridlaw 0 ok board=.../...\n"))
        self.assertRegex(run.stderr, r"(?sm)^gridlaw: the adapter failed in board\(\).*"
                                     r"the board is gone.*The request was: 1 can 0,0 5 0")

    def test_a_score_that_cannot_be_read(self):
        run = converse("new 2x3 1", "play 0,0 5 0", arguments=["dealt"])
        self.assertEqual((run.returncode, len(run.stdout.splitlines())), (3, 1))
        self.assertRegex(run.stderr, r"(?sm)^gridlaw: the adapter failed in score\(\).*is gone")

    def test_an_unknown_verb(self):
        run = converse("rotate 0,0")
        self.assertEqual((run.returncode, run.stdout), (3, ""))
        self.assertRegex(run.stderr, r"failed in rotate\(\).*no such function")


class Chance(unittest.TestCase):
    DRAW, REFUSED = "play 0,0 2 0", "play 0,0 1 0"

    def scores(self, *requests, arguments=("dealt",)):
        return re.findall(r"score=(\d+)", converse(*requests, arguments=arguments).stdout)

    def test_an_action_draws_by_its_own_seed(self):
        _, first, other, again = self.scores(
            "new 2x3 1", *(f"act lucky%20dip {seed}" for seed in (5, 6, 5)))
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    if SEEDS:
        def test_the_seed_and_the_moves_alone_decide_the_draws(self):
            plain = self.scores("new 2x3 1", self.DRAW, self.DRAW, "new 2x3 2", self.DRAW)
            self.assertEqual(len({plain[1], plain[2], plain[4]}), 3)
            disturbed = self.scores("new 2x3 9", self.DRAW, "new 2x3 1", self.REFUSED, self.DRAW,
                                    self.REFUSED, self.DRAW)
            self.assertEqual([disturbed[4], disturbed[6]], plain[1:3])

        def test_a_game_that_seeds_itself_gets_no_help(self):
            scores = self.scores(*["new 2x3 1", self.DRAW] * 2, arguments=["dealt", "by-game"])
            self.assertNotEqual(scores[1], scores[3])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
