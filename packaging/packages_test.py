"""Each package in build/dist, installed as a user would. scripts/release runs these.

The command runs where the checkout, its build included, is hidden under an empty mount.
"""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
C_LIBRARY = re.compile(r"lib(c|m|dl|pthread|resolv|rt)\.so\.\d")
WITHOUT_CHECKOUT = ["unshare", "--mount", "--map-root-user", "sh", "-c",
                    'mount -t tmpfs none "$0" && exec "$@"', ROOT]


def package(pattern):
    [path] = (ROOT / "build/dist").glob(pattern)
    return path


def as_numbers(version):
    return [*map(int, version.split("."))]


class Package:
    """What holds of every package. A subclass's install() sets `prefix` and `command`."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="my game ")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.install()

    @classmethod
    def call(cls, *command, code=0):
        result = subprocess.run([*map(str, command)], cwd=cls.folder, text=True, timeout=600,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        if result.returncode != code:
            raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout[-6000:]}")
        return result.stdout

    def gridlaw(self, *arguments, code=0):
        return self.call(*WITHOUT_CHECKOUT, *self.command, *arguments, code=code)

    def test_it_finds_a_fault_and_prints_a_command_that_replays_it(self):
        report = self.gridlaw("check", self.prefix / "share/gridlaw/adapters/python/examples"
                              "/faulty.py", "--cases", 300, "--out", "faults", code=1)
        replay = re.search(r"^ *(?:\w+: )?(.*gridlaw\S* replay .*)$", report, re.M)[1]
        self.assertIn("FAILED", self.call(*WITHOUT_CHECKOUT, "sh", "-c", replay, code=1))

    def test_it_fuzzes(self):
        self.gridlaw("fuzz", "reference", "--time", "2s", "--out", "night", "--json", "night.json")
        self.assertGreater(json.loads((self.folder / "night.json").read_text())["steps"], 0)


class Archive(Package, unittest.TestCase):
    @classmethod
    def install(cls):
        cls.call("tar", "-xf", package("*.tar.gz"))
        [cls.prefix] = cls.folder.iterdir()
        (cls.folder / "bin").mkdir()
        (cls.folder / "bin/gridlaw").symlink_to(cls.prefix / "bin/gridlaw")
        cls.command = ["bin/gridlaw"]

    def test_the_binaries_need_only_an_old_c_library(self):
        programs = [self.prefix / "bin/gridlaw", *self.prefix.glob("libexec/gridlaw/*")]
        self.assertGreater(len(programs), 1)
        for name, path in re.findall(r"(\S+) => (.*)", self.call("ldd", *programs)):
            self.assertTrue(C_LIBRARY.fullmatch(name) or path.startswith(str(self.prefix)), name)
        needs = self.call("objdump", "-p", *programs, *self.prefix.glob("lib/gridlaw/*"))
        newest = max(re.findall(r"GLIBC_(\d[\d.]*)", needs), key=as_numbers)
        self.assertLessEqual(as_numbers(newest), as_numbers(os.environ["GRIDLAW_OLDEST_GLIBC"]))

    def test_it_loads_a_cpp_plug_in(self):
        self.gridlaw("init", "cpp")
        self.call("g++", "-std=c++20", "-shared", "-fPIC", "-I.", "gridlaw_adapter.cpp", "-oa.so")
        self.gridlaw("check", "./a.so", "--cases", 300)


class Npm(Package, unittest.TestCase):
    @classmethod
    def install(cls):
        (cls.folder / "package.json").write_text("{}")
        cls.call("npm", "install", "--save-dev", "--no-audit", "--no-fund", package("*.tgz"))
        cls.prefix = cls.folder / "node_modules/gridlaw/native"
        cls.command = ["npx", "--no", "--", "gridlaw"]

    def test_it_has_the_library(self):
        self.call("node", "--input-type=module", "--eval", "import {serve} from 'gridlaw'")


class Wheel(Package, unittest.TestCase):
    @classmethod
    def install(cls):
        cls.call("python3", "-m", "venv", "--without-pip", "venv")
        cls.call("pip3", "--python", "venv/bin/python", "install", "--no-index", package("*.whl"))
        [cls.prefix] = cls.folder.glob("venv/lib/*/site-packages/gridlaw_command/native")
        cls.command = ["venv/bin/gridlaw"]

    def test_it_has_the_library(self):
        self.call("venv/bin/python", "-c", "from gridlaw import serve")


class Deb(Package, unittest.TestCase):
    @classmethod
    def install(cls):
        cls.call("apt-get", "install", "--simulate", package("*.deb"))
        cls.call("dpkg-deb", "--extract", package("*.deb"), "root")
        cls.prefix = cls.folder / "root/usr"
        cls.command = [cls.prefix / "bin/gridlaw"]

    def test_it_meets_debian_policy(self):
        self.call("lintian", "--fail-on", "error,warning", package("*.deb"))
