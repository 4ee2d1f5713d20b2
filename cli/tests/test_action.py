"""The GitHub Action's step, run as a runner would run it."""

import re
import subprocess

from support import GRIDLAW, ROOT, CommandTest, environment

ACTION = (ROOT / "action.yml").read_text()
DEFAULTS = dict(re.findall(r'^  ([a-z-]+):\n    description: .*\n    default: "?(.*?)"?$',
                           ACTION, re.M))
VARIABLES = dict(re.findall(r"^ +(INPUT_\w+): \$\{\{ inputs\.(\w+) }}$", ACTION, re.M))
[SCRIPT] = re.findall(r"^ +run: '(.*)'$", ACTION, re.M)


class Action(CommandTest):
    def act(self, code, **given):
        inputs = {**DEFAULTS, "gridlaw": str(GRIDLAW), **given}
        output = self.write("output", "")
        env = environment(GITHUB_ACTION_PATH=str(ROOT), GITHUB_OUTPUT=str(output),
                          GITHUB_STEP_SUMMARY=str(self.folder / "summary"),
                          **{variable: inputs[name] for variable, name in VARIABLES.items()})
        result = subprocess.run(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", SCRIPT],
                                cwd=self.folder, env=env, capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, code, result.stdout + result.stderr)
        self.assertEqual(output.read_text(), f"exit-code={code}\n")
        return result.stdout

    def test_a_sound_engine_passes_and_flags_are_obeyed(self):
        self.act(0, engine="fast", flags="--cases=100\r\n\n  --strict\n--junit=my report.xml\n")
        self.assertTrue((self.folder / "my report.xml").is_file())

    def test_a_finding_fails_the_step_and_is_in_the_summary(self):
        printed = self.act(1, engine=str(ROOT / "adapters/python/examples/faulty.py"),
                           flags="--cases=300")
        self.assertRegex(printed, r"(?s)^::stop-commands::(\w{32})\n.*rule finding.*\n::\1::\n$")
        summary = (self.folder / "summary").read_text()
        self.assertIn("rule finding", summary)
        self.assertNotRegex(summary, r"(?m)^ {0,3}\S")

    def test_inputs_stay_text(self):
        self.assertNotIn("${{", SCRIPT)
        text = "$(touch made) `touch made`; touch made"
        self.act(3, engine=text)
        self.act(0, engine="fast", flags=f"--cases=100\n--json={text}")
        self.act(3, engine="--help")
        self.assertTrue((self.folder / text).is_file())
        self.assertFalse((self.folder / "made").exists())

    def test_what_would_check_nothing_is_refused(self):
        self.act(2, engine="")
        self.act(2, engine="fast", command="list")
        self.act(2, engine="fast", flags="--cases 100 --strict")
