"""From a finding to the fix: its words, the author's lines, a unit test and a summary."""

import json
import shutil
import subprocess

import jsonschema
from support import ROOT, CommandTest, environment, rule_findings


class Findings(CommandTest):
    def starter(self, language, name, old, new):
        """Writes the starter with a fault, and gives a function that mends it."""
        self.gridlaw("init", language)
        sound = (self.folder / name).read_text()
        self.assertIn(old, sound)
        self.write(name, sound.replace(old, new).encode())
        return lambda: self.write(name, sound.encode())

    def run_test(self, command):
        return subprocess.run(command, shell=True, cwd=self.folder, env=environment(),
                              capture_output=True, text=True)

    def assert_leads_to_the_fix(self, language, name, old, new):
        mend = self.starter(language, name, old, new)
        [finding] = rule_findings(self.report("check", name, "--cases", 500, code=1))
        self.assertEqual(finding["when"], ["lines>=4"])
        source = (self.folder / name).read_text().splitlines()
        [place] = finding["lines"]
        self.assertIn("return", source[place["first"] - 1])
        self.assertEqual(place["file"], name)

        command = self.report("unit-test", finding["file"], "--engine", name)["run"]
        self.assertIn("AssertionError", "".join(vars(self.run_test(command))[stream]
                                                for stream in ("stdout", "stderr")))
        mend()
        self.assertEqual(self.run_test(command).returncode, 0)
        self.assert_refused(["unit-test", finding["file"], "--engine", name], "exists already")
        self.assert_refused(["unit-test", finding["file"], "--engine", name, "--to", "other"],
                            "does not fail")

    def test_javascript(self):
        old = "    this.grid = this.grid.map("
        self.assert_leads_to_the_fix("javascript", "gridlaw-adapter.mjs", old, """\
    const lines = [...this.grid, ...this.grid.map((_, c) => this.grid.map((line) => line[c]))];
    if (lines.filter((line) => line.every(Boolean)).length > 3) {
      return true;
    }
""" + old)

    def test_python(self):
        old = "        self.grid = [[0 if"
        self.assert_leads_to_the_fix("python", "gridlaw_adapter.py", old, """\
        if sum(full) + sum(map(all, self.grid)) > 3:
            return True
""" + old)

    def test_a_pass_names_what_it_left_out(self):
        old = "    def move("
        self.starter("python", "gridlaw_adapter.py", old,
                     "    def bomb(self):\n        self.grid = []\n\n" + old)
        source = (self.folder / "gridlaw_adapter.py").read_text().splitlines()
        text = self.gridlaw("check", "gridlaw_adapter.py", "--cases", 200).stdout
        self.assertRegex(text, r"would\s+add\s+most\s+is\s+`new`")
        line = source.index("        self.grid = []") + 1
        self.assertRegex(text, rf"gridlaw_adapter.py:(\d+-)?{line}\b")

    def test_the_headline_says_what_went_wrong_and_the_summary_stays_text(self):
        shutil.copy(ROOT / "cli/tests/mocks/toy.py", self.folder / "<b>`toy`.py")
        self.gridlaw("check", "python3 '<b>`toy`.py' row-five", "--cases", 500,
                     "--markdown", "pr.md",
                     code=1)
        summary = (self.folder / "pr.md").read_text()
        self.assertIn("\n### Row 5 was full and was not cleared.\n", summary)
        self.assertIn("It happens only when row 5 completes", summary)
        self.assertNotRegex(summary, r"(?m)^ {0,3}[^ \n].*<b>")

    def test_a_dealt_finding_is_valid_replays_and_draws_its_tray(self):
        engine = "mutant:save-turns-a-piece"
        result = self.gridlaw("check", engine, "--rules", "8x8", "--cases", 50, "--json", "r.json",
                              code=1)
        self.assertRegex(result.stdout, r"\n +tray +#")
        [finding] = json.loads((self.folder / "r.json").read_text())["findings"]
        self.assertEqual([step["do"] for step in finding["case"]["steps"]], ["new", "reopen"])
        jsonschema.validate(json.loads((self.folder / finding["file"]).read_text()),
                            json.loads((ROOT / "corpus/case.schema.json").read_text()))
        self.gridlaw("replay", finding["file"], "--engine", engine, code=1)
        self.gridlaw("replay", finding["file"], "--engine", "reference")

    def test_an_authors_invariant_is_a_law_of_its_own_in_every_report(self):
        arguments = ("check", "mutant:bombs-on-credit", "--rules", "8x8", "--cases", 1500)
        [finding] = self.report(*arguments, "--junit", "r.xml", "--write-known", "known.json",
                                code=1)["findings"]
        self.assertEqual(finding["law"], "bombsNeverNegative")
        self.assertEqual([step["do"] for step in finding["case"]["steps"]], ["new"] + ["act"] * 4)
        self.assertRegex((self.folder / "r.xml").read_text(), r'"bombsNeverNegative".*\s*<failure')
        self.gridlaw(*arguments, "--known", "known.json")
