"""What the tests of C#, Dart and Kotlin share. Each has a folder of its own, as a user does."""
import json
import shutil
import subprocess
import sys

from support import ROOT, CommandTest, environment, rule_findings

ADAPTERS = ROOT / "adapters"


class LanguageTest(CommandTest):
    def run_tool(self, *command, stdin=""):
        run = subprocess.run(command, cwd=self.folder, env=environment(), input=stdin,
                             capture_output=True, encoding="utf-8", timeout=600)
        self.assertEqual(run.returncode, 0, run.stdout[-6000:] + run.stderr[-6000:])
        return run.stdout

    def probe(self, *command):
        self.run_tool(sys.executable, ADAPTERS / "tests/probe_test.py", *command)

    def start_from(self, language, example):
        self.gridlaw("init", language)
        shutil.copytree(example, self.folder, dirs_exist_ok=True)

    def edit(self, name, old, new):
        path = self.folder / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def check(self, engine, code):
        return self.report("check", engine, "--cases", 400, "--timeout", "60s", code=code)

    def assert_sound(self, engine):
        self.assertEqual(self.check(engine, code=0)["findings"], [])

    def assert_found_by_hurrying(self, engine):
        findings = rule_findings(self.check(engine, code=1))
        self.assertIn('"hurry"', json.dumps(findings[0]))
