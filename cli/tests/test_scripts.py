"""The scripts. scripts/gridlaw runs in a copy, with stand-ins for the package and build tools."""

import os
import shutil
import subprocess

from support import ROOT, CommandTest, environment

BASICS = ["bash", "cat", "chmod", "cp", "dirname", "env", "flock", "getconf", "grep", "mkdir",
          "readlink", "touch"]


class Script(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "scripts", self.folder / "my checkout/scripts")
        (self.folder / "path").mkdir()
        for program in BASICS:
            (self.folder / "path" / program).symlink_to(shutil.which(program))
        self.program("built", 'printf "%s\\n" "$GRIDLAW_PROGRAM" "$PWD" "$@"; exit 7')
        self.program("g++", "")
        self.program("sudo", 'exec "$@"')
        self.program("dpkg-query", '[[ ${*: -1} != libfmt-dev || -e $HOME/log ]] && echo installed')
        self.program("apt-get", 'echo "$*" >>"$HOME/log"')
        self.program("cmake", 'echo noise; mkdir -p "$2/build/release/bin"')
        self.program("ninja", 'echo noise; cp -n "$PATH/built" "$2/bin/${*: -1}" || true')

    def program(self, name, body):
        self.write(f"path/{name}", f"#!/usr/bin/env bash\n{body}\n").chmod(0o755)

    def start(self, *arguments):
        return subprocess.Popen(
            ["my checkout/scripts/gridlaw", *arguments], cwd=self.folder, text=True,
            env={"PATH": str(self.folder / "path"), "HOME": str(self.folder)},
            stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def installed(self):
        return (self.folder / "log").read_text().split("--no-install-recommends")[1].split()

    def test_it_installs_only_what_is_missing_and_keeps_standard_output_for_the_command(self):
        script = self.start("check", "my engine.mjs")
        self.assertEqual(script.communicate()[0].splitlines(), [
            "my checkout/scripts/gridlaw", os.path.realpath(self.folder), "check", "my engine.mjs"])
        self.assertEqual(script.returncode, 7)
        self.assertEqual(self.installed(), ["libfmt-dev", "nodejs"])

    def test_two_at_once_install_once(self):
        for script in [self.start("list"), self.start("list")]:
            script.communicate()
            self.assertEqual(script.returncode, 7)
        self.assertEqual(self.installed(), ["libfmt-dev"])

    def test_another_system_gets_the_sentence_of_the_readme_before_anything_is_installed(self):
        readme = " ".join((ROOT / "README.md").read_text().split())
        for system in ["echo glibc 2.35", "echo 'getconf: no such parameter' >&2; exit 64"]:
            (self.folder / "path/getconf").unlink()
            self.program("getconf", system)
            script = self.start("check")
            [sentence] = script.communicate()[1].splitlines()
            self.assertIn(sentence, readme)
            self.assertEqual(script.returncode, 3)
            self.assertFalse((self.folder / "log").exists())

    def test_without_apt_it_names_what_is_missing(self):
        for program in ["apt-get", "dpkg-query", "ninja"]:
            (self.folder / "path" / program).unlink()
        script = self.start("list")
        self.assertIn("ninja-build", script.communicate()[1])
        self.assertEqual(script.returncode, 3)


class Skips(CommandTest):
    """The last line and exit code of scripts/test, on suites that end in each way."""

    SUITES = {"passes": "pass", "fails": "self.fail()", "skips": "self.skipTest('no tool')"}

    def run_suites(self, *names, ci=""):
        for name in names:
            self.write(f"{name}.py", f"""
                import unittest
                class Suite(unittest.TestCase):
                    def test_first(self): pass
                    def test_second(self): {self.SUITES[name]}
            """)
        self.write("CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.25)
            project(suites NONE)
            enable_testing()
            include("{ROOT}/cmake/Targets.cmake")
            foreach(name {" ".join(names)})
              add_test(NAME ${{name}} COMMAND python3 -m unittest ${{name}})
              set_tests_properties(${{name}} PROPERTIES
                                   SKIP_REGULAR_EXPRESSION "${{GRIDLAW_SKIP_PATTERN}}")
            endforeach()
        """)
        result = subprocess.run(
            ["bash", "-euo", "pipefail", "-c", 'cmake .; source "$0"; run_ctest',
             ROOT / "scripts/lib/ctest.sh"],
            cwd=self.folder, env=environment(CI=ci), capture_output=True, text=True)
        self.assertNotIn("% tests passed", result.stdout)
        return result.stdout.splitlines()[-1], result.returncode == 0

    def test_a_suite_with_a_skip_is_not_counted_as_passed(self):
        self.assertEqual(self.run_suites("passes", "skips"),
                         ("1 passed, 0 failed, 1 skipped", True))
        self.assertEqual(self.run_suites("passes", "fails", "skips"),
                         ("1 passed, 1 failed, 1 skipped", False))

    def test_a_skip_fails_ci(self):
        self.assertEqual(self.run_suites("passes", ci="true"),
                         ("1 passed, 0 failed, 0 skipped", True))
        self.assertEqual(self.run_suites("passes", "skips", ci="true"),
                         ("1 passed, 0 failed, 1 skipped", False))


class Changes(CommandTest):
    """What CI lints and parses again."""

    def affected(self, *changed, base="HEAD"):
        for name in ["a.cpp", "b.cpp", "café.cpp", "a.hpp", "README.md"]:
            self.write(name, "")
        self.write("build/units/ab.cpp", "// NOLINT a.cpp\n// NOLINT b.cpp\n")
        self.write(".gitignore", "build\n")
        script = """git init -q; git add .; git -c user.name=test -c user.email= commit -qm all
            for file in "$@"; do echo changed >>"$file"; done
            source "$0"; affected_sources | units_of build"""
        return subprocess.check_output(
            ["bash", "-euo", "pipefail", "-c", script, ROOT / "scripts/lib/changes.sh", *changed],
            cwd=self.folder, env=environment(GRIDLAW_BASE=base), text=True).split()

    def test_a_source_affects_its_unit(self):
        self.assertEqual(self.affected("b.cpp", "new.cpp"), ["build/units/ab.cpp", "new.cpp"])

    def test_a_page_affects_none(self):
        self.assertEqual(self.affected("README.md"), [])

    def test_a_header_affects_all(self):
        self.assertEqual(self.affected("a.hpp"), ["build/units/ab.cpp", "café.cpp"])

    def test_with_an_unknown_base_all_are_affected(self):
        self.assertEqual(self.affected(base="0" * 40), ["build/units/ab.cpp", "café.cpp"])
