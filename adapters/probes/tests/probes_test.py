"""The probes leave a program's behaviour as it was, and say how near it came to a branch."""
import os
import re
import subprocess
import sys
import tempfile
import textwrap
import unittest
from pathlib import Path

PROBES = Path(__file__).resolve().parents[1]


class Probes:
    """A language gives a game with `rule(value)`, and a main program that prints take()."""

    def output(self, files, probed=True):
        """The first of the files is run."""
        probes = {"NODE_OPTIONS": f'--require "{PROBES}/preload.cjs"', "PYTHONPATH": str(PROBES)}
        with tempfile.TemporaryDirectory() as folder:
            for name, source in files.items():
                Path(folder, name).write_text(textwrap.dedent(source))
            run = subprocess.run([self.program, next(iter(files))], cwd=folder, text=True,
                                 env={**os.environ, **(probes if probed else {})},
                                 capture_output=True)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return run.stdout

    def distances(self, files):
        """For each line of output, by goal."""
        return [{int(goal): int(distance) for goal, distance in re.findall(r"(\d+):(\d+)", line)}
                for line in self.output(files).splitlines()]

    def assert_approaches(self, files):
        """Some goal gets nearer with every value, and is reached by the last."""
        rows = self.distances(files)
        series = [[row.get(goal) for row in rows] for goal in rows[0]]
        self.assertTrue(any(None not in each and each[-1] == 0
                            and each == sorted(set(each), reverse=True) for each in series), series)

    def test_a_number_is_approached(self):
        self.assert_approaches(self.game("value == 777", [0, 700, 776, 777]))

    def test_a_mask_is_approached_bit_by_bit(self):
        self.assert_approaches(self.game("value == 0x107", [0x200, 0x000, 0x007, 0x107]))

    def test_a_search_is_approached_item_by_item(self):
        rows = [[0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 1, 1]]
        self.assert_approaches(self.game(self.all_are.format("cell == 1"), rows))

    def test_a_guard_is_approached_while_what_it_guards_holds(self):
        game = self.game(f"value.score == 777 {self.also} value.lines >= 2", self.records(
            [(900, 2), (800, 2), (777, 1), (778, 2), (777, 2)]))
        far, nearer, unguarded, nearest, reached = self.distances(game)
        goals = [goal for goal in far if goal not in unguarded]
        self.assertEqual([[row[goal] - nearest[goal] for row in (far, nearer)] + [reached[goal]]
                          for goal in goals], [[122, 22, 0]])

    def test_a_search_is_approached_within_an_item(self):
        condition = self.all_are.format(f"cell > 0 {self.also} cell < 2")
        self.assert_approaches(self.game(condition, [[0], [2], [1]]))

    def test_a_goal_that_is_often_reached_is_no_longer_told(self):
        rows = self.distances(self.game("value < 5", [0] * 40))
        self.assertEqual([sorted(rows[0].values()), list(rows[-1].values())], [[0, 6], [6]])

    def test_awkward_code_does_as_it_did(self):
        plain = self.output(self.awkward, probed=False).splitlines()
        *probed, near = self.output(self.awkward).splitlines()
        self.assertEqual(probed, plain)
        self.assertIn("near=", near)


class JavaScript(Probes, unittest.TestCase):
    program = "node"
    all_are = "value.every((cell) => {})"
    also = "&&"
    awkward = {"main.cjs": """\
        #!/usr/bin/env node
        const calls = [];
        const seen = (value) => (calls.push(value), value);
        function* counts() { for (let i = 0; i < 3; i++) if ((yield i) > 1) return i }
        outer: for (const row of [[1, 2], [3, 4]])
          for (const n of row) if (n > 2) continue outer; else seen(n)
        let a = 1, b = { a }, { c = a < 2 } = b
        do a++; while (a < 3)
        ;[a] = [a]
        const twice = { valueOf: () => seen(2) };
        class Cell { static #n = 1; static has(o) { return #n in o && o.#n >= 1 } }
        switch (true) { case a === 3: seen('three'); }
        const early = () => { return
          1 };
        console.log(seen(0) && seen(1), seen('') || seen('x'), b?.none?.some(Boolean));
        console.log(NaN === NaN, 1n < 2, '10' < '9', null == undefined, twice > 1);
        console.log(a > 9 && b.none.x > 1, typeof missing !== 'undefined' && missing > 1);
        console.log(null ?? 1 < 2, `${a < 9 ? 'y' : 'n'}`);
        console.log(typeof missing === 'undefined', (() => ({ a }))(), c, Cell.has(Cell), early());
        console.log([...counts()], calls, Symbol.iterator === 1, Infinity < Infinity, !(a, 0));
        console.log(b.none?.every(Boolean).length, new Error().stack.match(/cjs:(\\d+)/)[1]);
        if (globalThis.gridlawProbes) console.log(gridlawProbes.take());
        """}

    def records(self, rows):
        return [{"score": score, "lines": lines} for score, lines in rows]

    def game(self, condition, values, name="game.mjs", loads="import('./game.mjs')"):
        return {"main.cjs": f"""
                    const vm = require('node:vm');
                    const source = require('node:fs').readFileSync('{name}', 'utf8');
                    Promise.resolve({loads}).then(({{ rule }}) => {{
                      gridlawProbes.take();
                      for (const each of {values}) console.log((rule(each), gridlawProbes.take()));
                    }});""",
                name: f"function rule(value) {{ if ({condition}) return 1; }}"
                      + {"mjs": "export { rule };", "cjs": "exports.rule = rule;",
                         "js": "({ rule });"}[name.partition(".")[2]]}

    def test_every_usual_way_of_loading_is_probed(self):
        for name, loads in [("game.cjs", "require('./game.cjs')"),
                            ("game.js", "vm.runInNewContext(source)"),
                            ("game.js", "vm.runInThisContext(source)")]:
            with self.subTest(loads):
                self.assert_approaches(self.game("value == 9", [0, 5, 9], name, loads))

    def test_one_context_takes_several_scripts(self):
        loads = "(vm.runInContext('', scope = vm.createContext()), vm.runInContext(source, scope))"
        self.assert_approaches(self.game("value == 9", [0, 5, 9], "game.js", loads))


class Python(Probes, unittest.TestCase):
    program = sys.executable
    all_are = "all({} for cell in value)"
    also = "and"
    awkward = {"main.py": """
        import builtins, game
        if hasattr(builtins, "gridlaw_near"):
            print(gridlaw_near())
        """, "game.py": """
        '''A docstring.'''
        from __future__ import annotations
        import inspect

        calls = []
        def seen(value):
            calls.append(value)
            return value

        class Array:
            def __eq__(self, other):
                return "an array"

        class Cell:
            size = 3
            wide = [n for n in range(size) if n > 1]

        print(__doc__, seen(0) and seen(1), seen("") or seen("x"), 0 < seen(1) < 2, Array() == 1)
        print(float("nan") == 1, float("inf") < 1, 1 << 99 > 1.5)
        print(len(calls) > 9 and calls.none > 1, 2 < 1 and seen(3) > 1, 1 < 2 and 2 < 3 and 4)
        print([1] == [1, 2], {1} <= {2}, Cell.wide)
        while (n := len(calls)) < 7:
            seen(n)
        else:
            assert n, seen("never")
        print(calls, list(0 for _ in "ab"), any([]), 1 if not calls else 2, None is None)
        print(inspect.currentframe().f_lineno)
        """}

    def records(self, rows):
        return f"[Move(*row) for row in {rows}]"

    def game(self, condition, values):
        return {"main.py": f"""
                    from collections import namedtuple
                    from game import rule
                    Move = namedtuple("Move", "score lines")
                    for value in {values}:
                        rule(value)
                        print(gridlaw_near())""",
                "game.py": f"def rule(value):\n    if {condition}:\n        return 1"}


if __name__ == "__main__":
    unittest.main()
