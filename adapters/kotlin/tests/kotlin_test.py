"""The Kotlin example, which is also the starter. scripts/test-languages runs this."""
import shlex

from language_support import ADAPTERS, LanguageTest
from support import rule_findings


class Kotlin(LanguageTest):
    def build(self, commands):
        for command in commands:
            self.run_tool(*command, *["-Werror", "-Wextra"] * (command[0] == "kotlinc"))

    def test_it_passes_until_it_forgets_columns(self):
        printed = self.gridlaw("init", "kotlin").stdout.splitlines()
        *build, _, (*_, engine) = [shlex.split(line) for line in printed if line.startswith("  ")]
        self.build(build)
        self.assert_sound(engine)
        self.edit("GridlawAdapter.kt", " || SIDE.all { it to c in placed }", " && c in SIDE")
        self.build(build)
        self.assertTrue(rule_findings(self.check(engine, code=1)))

    def test_the_linter_finds_nothing(self):
        self.run_tool("ktlint", ADAPTERS / "kotlin/GridlawAdapter.kt")
