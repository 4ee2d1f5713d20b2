"""scripts/gridlaw, in a copy of the scripts, with stand-ins for the package and build tools."""

import os
import shutil
import subprocess

from support import ROOT, CommandTest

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
        self.program("ninja",
                     'echo noise; [[ -e $2/bin/gridlaw ]] || cp "$PATH/built" "$2/bin/gridlaw"')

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
