"""An adapter's own mistake ends the run by name, and never passes for the engine's answer.

Compilers catch most of these in Java and all in Rust. Usage: mistakes_test.py LANGUAGE
"""
import re
import subprocess
import sys
import unittest
from pathlib import Path

ADAPTERS = Path(__file__).resolve().parents[1]
REQUESTS = {"can": "can 0,0 0 0", "play": "play 0,0 0 0", "moves": "moves 0,0", "clear": "clear",
            "perft": "perft 0,0", "hover": "hover 0,0 0 0"}


class Mistakes:
    def converse(self, function, result):
        requests = f"1 hello 1\n2 load 1x2 ..\n3 {REQUESTS.get(function, REQUESTS['can'])}\n"
        return subprocess.run(self.command(function, result), cwd=ADAPTERS / self.folder,
                              input=requests, capture_output=True, text=True, timeout=60)

    def test_a_result_of_the_wrong_kind_is_named(self):
        for function, result, wanted in self.wrong:
            with self.subTest(function=function, result=result):
                run = self.converse(function, result)
                self.assertEqual(run.returncode, 3)
                self.assertIn(f"the adapter failed in {function}(): expected {wanted}", run.stderr)
                self.assertNotIn("@gridlaw 3", run.stdout)

    def test_the_forms_that_engines_use_are_understood(self):
        for function, result, reply in self.right:
            with self.subTest(function=function, result=result):
                self.assertIn(f"@gridlaw 3 {reply}", self.converse(function, result).stdout)

    def test_a_missing_function_is_named(self):
        run = self.converse("load", None)
        self.assertEqual(run.returncode, 3)
        self.assertIn("load(), board(), and can() or play()", run.stderr)

    def test_hello_lists_the_keys_so_that_a_slip_can_be_named(self):
        hello = self.converse("move", "0").stdout.splitlines()[0]
        keys, known = (set(re.search(f" {key}=(\\S*)", hello)[1].split(","))
                       for key in ("keys", "known"))
        self.assertEqual(keys - known, {"move"})
        self.assertLessEqual({"play", "new"}, known - keys)

    def test_a_helper_may_have_the_name_of_a_verb_of_dealt_games(self):
        run = self.converse("hint", "0")
        self.assertEqual(run.returncode, 0)
        self.assertNotRegex(run.stdout, r"(verbs|known)=\S*hint")


class JavaScript(Mistakes, unittest.TestCase):
    folder = "javascript"
    wrong = [("can", "undefined", "true or false"), ("play", "10", "true, false, nothing"),
             ("play", "({ok: true})", "true, false, nothing"), ("clear", "true", "nothing"),
             ("hover", "null", "true or false"), ("moves", "[{x: 0, y: 0}]", "a [row, column]"),
             ("perft", "1.5", "an integer"), ("board", "[0, 0]", "a row of cells"),
             ("board", "['..']", "a row of cells")]
    right = [("can", "Promise.resolve(false)", "no board=.."),
             ("moves", "(function* () { yield [0, 1]; })()", "ok anchors=0,1 "),
             ("board", "[new Uint8Array([0, 5])]", "yes board=.#"),
             ("can", "({then: (resolve) => resolve(false)})", "no board=.."),
             ("play", "vm.runInNewContext('({accepted: true})')", "yes board=.."),
             ("moves", "vm.runInNewContext('Promise.resolve([[0, 1]])')", "ok anchors=0,1 "),
             ("board", "vm.runInNewContext('[[0, 1]]')", "yes board=.#"),
             ("play", "vm.runInNewContext('null.x')", "threw error=TypeError%3A"),
             ("play", "{ throw 'taken'; }", "threw error='taken' board=..")]

    def command(self, function, result):
        return ["node", "--input-type=module", "--eval", f"""
            import vm from 'node:vm';
            import {{ serve }} from './gridlaw.mjs';
            serve({{rules: '1x2', load() {{}}, board: () => [[0, 0]], can: () => true,
                    {function}: {f'() => {result}' if result else 'undefined'}}});"""]


class Python(Mistakes, unittest.TestCase):
    folder = "python"
    wrong = [("can", "None", "True or False"), ("play", "10", "True, False, None"),
             ("play", "(True, 1)", "True, False, None"), ("clear", "True", "None"),
             ("hover", "None", "True, False or"), ("moves", "[7]", "a (row, column)"),
             ("perft", "1.5", "an integer"), ("board", "[0, 0]", "a row of cells"),
             ("board", "['..']", "a row of cells")]
    right = [("moves", "(at for at in [(0, 1)])", "ok anchors=0,1 "),
             ("perft", "12.0", "ok nodes=12 "), ("board", "[(None, 'red')]", "yes board=.#"),
             ("play", "[][0]", "threw error=IndexError")]

    def command(self, function, result):
        return [sys.executable, "-c", f"""if True:
            import gridlaw, types
            adapter = types.SimpleNamespace(
                load=lambda *_: None, board=lambda: [[0, 0]], can=lambda *_: True)
            adapter.{function} = {f'lambda *_: {result}' if result else None}
            gridlaw.serve(adapter, name='', rules='1x2')"""]


class Java(unittest.TestCase):
    def test_a_member_that_reflection_cannot_find_is_named(self):
        run = subprocess.run(["java", "-cp", "classes", "Probe"], capture_output=True, text=True,
                             input="1 load 1x2 ..\n2 can 0,0 8 0\n", timeout=60)
        self.assertEqual((run.returncode, run.stdout), (3, "@gridlaw 1 ok board=..\n"))
        self.assertRegex(run.stderr, r"failed in can\(\).*Probe has no load that suits")


if __name__ == "__main__":
    unittest.main()
