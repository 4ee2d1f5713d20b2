"""Each property must fail on a mutant of engines.cpp. Usage: can_fail_test.py RULE_PROPERTIES"""

import os
import re
import subprocess
import sys
import unittest

PROGRAM = sys.argv.pop(1)
MUTANT_FOR = {
    "ARejectedMoveLeavesTheBoardUnchanged": "writes-until-it-collides",
    "AMoveAddsExactlyItsOwnCells": "fills-the-anchor",
    "TheClearedUnionIsTheSameForEveryOrderOfTheLines": "rows-before-columns",
    "ACellStaysUnlessItsRowColumnOrBoxIsComplete": "boxes-ignored",
    "ValidatingIsReadOnly": "validates-by-placing",
    "PreviewAndCommitAgree": "previews-without-clearing",
}


def printed(flag, **environment):
    return subprocess.run([PROGRAM, flag], env={**os.environ, **environment},
                          capture_output=True, text=True).stdout


class Properties(unittest.TestCase):
    def test_each_has_a_mutant(self):
        listed = re.findall(r"^  (\w+)$", printed("--gtest_list_tests"), re.M)
        self.assertCountEqual(listed, MUTANT_FOR)

    def test_each_finds_a_wrong_board_in_its_mutant(self):
        for name, mutant in MUTANT_FOR.items():
            with self.subTest(name):
                self.assertRegex(printed(f"--gtest_filter=*.{name}", GRIDLAW_MUTANT=mutant),
                                 r"(?s)Falsifiable.*RC_ASSERT\(engine->board\(\) ==")


unittest.main()
