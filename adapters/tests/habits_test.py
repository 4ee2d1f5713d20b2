"""What the JavaScript and Python libraries do around a game: its timers, prompts and coverage.

Usage: habits_test.py [CLASS]...
"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

ADAPTERS = Path(__file__).resolve().parents[1]
NEW, PLAY, HURRY = "new 1x1 1", "play 0,0 0 0", "hurry 0,0 0 0"


class Scripted:
    """Runs `game` behind an adapter whose play calls its move(), and whose score is its points."""

    def run_game(self, game, *requests, options="", adapter=None, **environment):
        with tempfile.TemporaryDirectory() as folder:
            library = Path(shutil.copy(ADAPTERS / self.library, folder))
            script = library.with_stem("adapter")
            script.write_text((adapter or self.adapter).replace("OPTIONS", options))
            library.with_stem("the game").write_text(textwrap.dedent(game).lstrip("\n"))
            return subprocess.run(
                [self.interpreter, script.name], cwd=folder, capture_output=True, text=True,
                input="".join(f"{i} {request}\n" for i, request in enumerate(requests)),
                env={**os.environ, **environment}, timeout=60)

    def replies(self, game, *requests, **settings):
        run = self.run_game(game, *requests, **settings)
        self.assertEqual(run.returncode, 0, run.stderr)
        return re.findall(r"@gridlaw \d+ (.*)", run.stdout)

    def scores(self, game, *requests, **settings):
        replies = self.replies(game, *requests, **settings)
        self.assertNotIn("threw", " ".join(replies))
        return [int(re.search(r"score=(\d+)", reply)[1]) for reply in replies]


class ScriptedJavaScript(Scripted):
    library, interpreter = "javascript/gridlaw.mjs", "node"
    adapter = """import { serve } from './gridlaw.mjs';
        import * as game from './the game.mjs';
        serve({ rules: '1x1', new: () => game.start?.(), board: () => [[0]], remaining: () => [],
                play: (shape, row) => game.move(row), over: () => false,
                score: () => game.points, OPTIONS });"""


class Tracing:
    """`branches` has a move() that takes one line for row 0 and another for row 1."""

    def lines(self, reply, key):
        runs = re.search(rf"{key}=(?:\S*\|)?the%20game\.\w+:([\d,-]+)", reply)
        ends = [run.split("-") for run in runs[1].split(",")] if runs else []
        return {line for run in ends for line in range(int(run[0]), int(run[-1]) + 1)}

    def test_covered_gives_the_lines_run_since_it_was_last_asked(self):
        hello, _, _, _, first, _, second, nothing = self.replies(
            self.branches, "hello 1", NEW, "covered", PLAY, "covered", "play 0,0 1 0", "covered",
            "covered", GRIDLAW_TRACE="1")
        self.assertRegex(hello, " traces=yes")
        zero, one, never = self.marked
        seen = [self.lines(reply, key) & {zero, one, never}
                for reply in (first, second) for key in ("ran", "idle")]
        self.assertEqual(seen, [{zero}, {one, never}, {one}, {never}])
        self.assertIn("ran=- ", nothing)
        self.assertEqual(set(re.findall(r"[=|]([^=|]+)\.\w+:", first)), {"adapter", "the%20game"})

    def test_where_is_the_innermost_line_of_the_author(self):
        self.assertRegex(self.replies(self.throws, NEW, PLAY)[1], r" where=the%20game\.\w+:3 ")


class JavaScript(ScriptedJavaScript, Tracing, unittest.TestCase):
    marked = 4, 6, 10
    branches = """
        export let points = 0;
        export function move(row) {
          if (row === 0) {
            points += 1;
          } else {
            points += 2;
          }
        }
        function unused() {
          points = 0;
        }"""
    throws = """
        export const points = 0;
        export function move() {
          Buffer.alloc(-1);
        }"""

    def test_a_prompt_gets_no_request(self):
        game = """import { createInterface } from 'node:readline';
            export let points = 0;
            const keyboard = createInterface({ input: process.stdin });
            export const move = () => keyboard.question('Again?', () => { points++; });"""
        self.assertEqual(self.scores(game, NEW, *[PLAY] * 6000), [0] * 6001)

    def test_an_invariant_that_returns_nothing_cannot_pass_for_one_that_holds(self):
        run = self.run_game("export const points = 0;", NEW, options="invariants: { idle() {} }")
        self.assertEqual(run.returncode, 3)
        self.assertIn("failed in invariants.idle(): expected true or false", run.stderr)


class Clock(ScriptedJavaScript, unittest.TestCase):
    PRELUDE = """import { setTimeout as nap } from 'node:timers/promises';
        import { promisify } from 'node:util';
        export let points = 0;
        const add = () => { points++; };
        const later = setTimeout;
        const sleep = (ms) => new Promise((wake) => later(wake, ms));
        """

    def game(self, move, more=""):
        return f"{self.PRELUDE} export async function move() {{ {move} }}\n{more}"

    def test_each_way_to_wait_has_ended_before_the_reply(self):
        ways = [
            "later(add, 9000)", "await sleep(60000); add()", "nap(300).then(add)",
            "promisify(setTimeout)(300).then(add)", "setImmediate(add)",
            "(async () => { for (let i = 0; i < 20; i++) await sleep(400); add(); })()",
            "let n = 0; const id = setInterval(() => ++n < 9 || (clearInterval(id), add()), 50)",
            "add(); clearTimeout(later(add)); clearTimeout(+later(add))",
            "add(); cancelAnimationFrame(requestAnimationFrame(add))",
            "const end = performance.now() + 900, frame = (now) => now < end"
            " ? requestAnimationFrame(frame) : add(); frame(0)",
            "const start = new Date(); await sleep(500); if (Date.now() - start < 502) add()",
            "for (const end = Date.now() + 50; Date.now() < end;); add()",
            "await (await import('node:fs/promises')).readdir('.'); await sleep(10); add()",
        ]
        game = self.game("await ways.shift()()", "const ways = [%s];" % ",".join(
            f"async () => {{ {way}; }}" for way in ways))
        self.assertEqual(self.scores(game, NEW, *[PLAY] * len(ways)), [*range(len(ways) + 1)])

    def test_so_has_the_first_wait_of_a_game_that_was_synchronous_until_then(self):
        game = f"""{self.PRELUDE} let moves = 0, open;
            new Promise((resolve) => {{ open = resolve; }}).then(add);
            export function move() {{ if (moves++ === 1) WAY; }}"""
        for way in ("open()", "later(open, 300)", "sleep(300).then(add)", "queueMicrotask(add)",
                    "process.nextTick(add)", "later(() => Promise.resolve().then(add))"):
            with self.subTest(way):
                self.assertEqual(self.scores(game.replace("WAY", way), NEW, PLAY, PLAY), [0, 0, 1])
        replies = self.replies(game.replace("WAY", "Promise.reject(new Error())"), NEW, *[PLAY] * 3)
        self.assertEqual([reply.split()[0] for reply in replies], ["ok", "ok", "threw", "ok"])

    def test_an_endless_loop_does_its_work_and_holds_nothing_up(self):
        for loop in ("setInterval(tick, 0)",
                     "(function frame() { tick(); requestAnimationFrame(frame); })()",
                     "(async () => { for (;; await sleep(20)) tick(); })()"):
            with self.subTest(loop):
                game = self.game("due = Date.now() + 700", f"""let due = Infinity;
                    function tick() {{ if (Date.now() > due) {{ due = Infinity; add(); }} }}
                    {loop};""")
                self.assertEqual(self.scores(game, NEW, PLAY, PLAY), [0, 1, 2])

    def test_loops_of_games_long_gone_do_not_pile_up(self):
        game = self.game("", "export function start() { points = 0; setInterval(add, 1500); }")
        self.assertLessEqual(max(self.scores(game, *[NEW] * 50)), 3)

    def test_a_question_takes_no_time_and_a_distant_timer_waits_its_turn(self):
        game = self.game("", "export function start() { later(add, 11000); }")
        self.assertEqual(self.scores(game, NEW, *["over"] * 9, *[PLAY] * 5), [0] * 14 + [1])

    def test_wait_sets_how_much_time_passes(self):
        self.assertEqual(self.scores(self.game("later(add, 600)"), NEW, PLAY, options="wait: 100"),
                         [0, 0])

    def test_hurry_leaves_its_timers_to_the_next_move_or_game(self):
        game = self.game("await sleep(5000); add()", "export function start() { points = 0; }")
        self.assertEqual(self.scores(game, NEW, HURRY, PLAY, HURRY, NEW), [0, 0, 2, 2, 1])

    def test_a_throw_in_a_timer_or_an_unwatched_promise_is_the_answer(self):
        for move in ("later(() => null.x, 300)", "sleep(300).then(() => null.x)"):
            with self.subTest(move):
                _, thrown, after = self.replies(self.game(move), NEW, PLAY, "over")
                self.assertRegex(thrown, r"^threw error=TypeError\S* where=the%20game.mjs:7 ")
                self.assertRegex(after, "^no ")

    def test_time_is_real_until_serve(self):
        self.assertEqual(self.scores(self.game("", "await sleep(5); add();"), NEW), [1])

    def test_a_game_that_took_the_real_clock_is_not_blamed(self):
        run = self.run_game(self.game("later(add, 30000)"), NEW, PLAY,
                            adapter="import './the game.mjs';" + self.adapter)
        self.assertEqual(run.returncode, 3)
        self.assertIn("import gridlaw before it", run.stderr)


class Python(Scripted, Tracing, unittest.TestCase):
    library, interpreter = "python/gridlaw.py", sys.executable
    adapter = """import gridlaw, importlib, types
game = importlib.import_module("the game")
gridlaw.serve(types.SimpleNamespace(
    new=lambda *_: None, board=lambda: [[0]], remaining=lambda: [], score=lambda: game.points,
    play=lambda shape, row, col: game.move(row)), name="", rules="1x1", OPTIONS)"""
    marked = 5, 7, 9
    branches = """
        points = 0
        def move(row):
            global points
            if row == 0:
                points += 1
            else:
                points += 2
        def unused():
            print(points)"""
    throws = """
        import json; points = 0
        def move(row):
            json.loads("")"""

    def test_a_prompt_gets_no_request(self):
        game = """
            import os; points = 0
            def move(row):
                assert input("Press Enter") == "" and os.read(0, 9) == b""
            """
        self.assertEqual(self.scores(game, NEW, *[PLAY] * 2000), [0] * 2001)

    def test_replies_get_out_whatever_becomes_of_sys_stdout(self):
        for habit in ("io.TextIOWrapper(sys.stdout.detach())", "sys.stdout.close()"):
            with self.subTest(habit):
                game = f"import io, sys; points = 0; sys.stdout = {habit}; move = bool"
                self.assertEqual(self.scores(game, NEW, PLAY), [0, 0])

    def test_numpy_is_seeded_if_it_is_loaded(self):
        game = """
            import sys, types
            def seed(value):
                global points
                points = value
            sys.modules["numpy"] = types.SimpleNamespace(random=sys.modules[__name__])"""
        first, other, again = self.scores(game, NEW, "new 1x1 2", NEW)
        self.assertEqual(first, again)
        self.assertNotEqual(first, other)

    def test_an_invariant_that_returns_nothing_cannot_pass_for_one_that_holds(self):
        run = self.run_game("points = 0", NEW, options="invariants={'idle': lambda: None}")
        self.assertEqual(run.returncode, 3)
        self.assertIn("failed in invariants.idle(): expected True or False", run.stderr)


if __name__ == "__main__":
    unittest.main()
