"""The GitHub Action's steps, run as a runner would run them."""

import re
import shutil
import subprocess

from support import BUILD, GRIDLAW, ROOT, CommandTest, environment

ACTION = (ROOT / "action.yml").read_text()
DEFAULTS = dict(re.findall(r'^  ([a-z-]+):\n    description: .*\n    default: "?(.*?)"?$',
                           ACTION, re.M))
VARIABLES = dict(re.findall(r"^ +(INPUT_\w+): \$\{\{ inputs\.(\w+) }}$", ACTION, re.M))
NAME_BUILD, SCRIPT = re.findall(r"^ +run: '(.*)'$", ACTION, re.M)


class Action(CommandTest):
    source = ROOT

    def step(self, script, code, inputs, **variables):
        """What it prints, and its outputs."""
        output = self.write("output", "")
        inputs = {**DEFAULTS, "engine": "fast", **inputs}
        env = environment(GITHUB_ACTION_PATH=str(self.source), GITHUB_OUTPUT=str(output),
                          GITHUB_STEP_SUMMARY=str(self.write("summary", "")),
                          RUNNER_TEMP=str(self.folder), **variables,
                          **{variable: inputs[name] for variable, name in VARIABLES.items()})
        result = subprocess.run(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script],
                                cwd=self.folder, env=env, capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, code, result.stdout + result.stderr)
        return result.stdout, dict(line.split("=") for line in output.read_text().splitlines())

    def act(self, code, **given):
        printed, outputs = self.step(SCRIPT, code, {"gridlaw": str(GRIDLAW), **given})
        self.assertEqual(outputs, {"exit-code": str(code)})
        return printed

    def test_a_sound_engine_passes_and_flags_are_obeyed(self):
        self.act(0, engine="fast", flags="--cases=100\r\n\n  --strict\n--junit=my report.xml\n")
        self.assertTrue((self.folder / "my report.xml").is_file())

    def test_a_finding_fails_the_step_and_is_in_the_summary(self):
        printed = self.act(1, engine=str(ROOT / "adapters/python/examples/faulty.py"),
                           flags="--cases=300")
        self.assertRegex(printed, r"(?s)^::stop-commands::(\w{32})\n.*rule finding.*\n::\1::\n"
                         r"(::error file=[^\n]*faulty_game.py,line=\d+,endLine=\d+::[^\n]+\n)+"
                         r"::error title=gridlaw::FAILED: [^\n]*\n$")
        summary = (self.folder / "summary").read_text()
        self.assertIn("rule finding", summary)
        self.assertRegex(summary, r"(?m)\A## gridlaw FAILED.*\n(.*\n)*### \w")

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

    def test_the_summary_says_why_nothing_was_checked(self):
        for code, given, cause in [(2, {"engine": "fast", "flags": "--rules=100%"}, "100%"),
                                   (2, {"engine": ""}, "engine is empty"),
                                   (3, {"engine": "no-such-program"}, "no-such-program")]:
            annotation = self.act(code, **given).splitlines()[-1]
            self.assertRegex(annotation, "^::error title=gridlaw::.*" + cause.replace("%", "%25"))
            self.assertIn(cause, (self.folder / "summary").read_text())

    def test_it_builds_once_for_each_source_and_command(self):
        def build_name(**inputs):
            return self.step(NAME_BUILD, 0, inputs)[1]["name"]

        def run():
            return self.step(SCRIPT, 0, {"flags": "--cases=100"}, BUILD_NAME=name)[1]

        self.source = self.folder / "action"
        shutil.copytree(ROOT / "scripts", self.source / "scripts")
        name = build_name()
        (self.source / "build").mkdir()
        (self.source / "build/release").symlink_to(BUILD)
        self.assertEqual(run(), {"built": "true", "exit-code": "0"})
        self.assertEqual(build_name(), name)
        shutil.rmtree(self.source / "build")
        self.assertEqual(run(), {"exit-code": "0"})

        self.assertNotEqual(build_name(command="fuzz"), name)
        self.write("action/new.cpp", "")
        self.assertNotEqual(build_name(), name)
