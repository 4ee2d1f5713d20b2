"""Installs the libraries offline, far from the checkout. Usage: package_test.py VERSION [CLASS]"""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ADAPTERS = Path(__file__).resolve().parents[1]
VERSION = sys.argv[1]


class Package:
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.source = Path(scratch.name, "source")
        self.game = Path(scratch.name, "game")
        self.game.mkdir()
        shutil.copytree(ADAPTERS / self.language, self.source)

    def run_in(self, folder, *command, text="", **environment):
        run = subprocess.run(command, cwd=folder, input=text, capture_output=True, text=True,
                             env={**os.environ, **environment}, timeout=120)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return run.stdout

    def assert_starter_plays(self, *command, **environment):
        shutil.rmtree(self.source)
        rest = "/........" * 7
        replies = self.run_in(self.game, *command, **environment,
                              text=f"1 load 8x8 #######.{rest}\n2 play 0,0 0 7\n")
        self.assertEqual(replies.splitlines()[1], f"@gridlaw 2 yes board=........{rest}")


class Npm(Package, unittest.TestCase):
    language = "javascript"

    def assert_installs(self, *arguments):
        (self.game / "package.json").write_text("{}")
        self.run_in(self.game, "npm", "install", "--offline", "--no-audit", *arguments)
        starter = (self.source / "gridlaw-adapter.mjs").read_text()
        (self.game / "adapter.mjs").write_text(starter.replace("'./gridlaw.mjs'", "'gridlaw'"))
        self.assert_starter_plays("node", "adapter.mjs")

    def test_from_the_folder(self):
        self.assert_installs("--install-links", self.source)

    def test_from_the_packed_archive(self):
        [packed] = json.loads(self.run_in(self.source, "npm", "pack", "--json", "--offline"))
        self.assertEqual(packed["version"], VERSION)
        self.assertCountEqual([file["path"] for file in packed["files"]],
                              ["gridlaw.mjs", "types/gridlaw.d.mts", "package.json"])
        self.assert_installs(self.source / packed["filename"])


class Pip(Package, unittest.TestCase):
    language = "python"

    def assert_installs(self, *arguments):
        self.run_in(self.game, "pip3", "install", "--no-index", "--no-cache-dir",
                    "--target", "site", *arguments)
        self.assertTrue((self.game / f"site/gridlaw-{VERSION}.dist-info").is_dir())
        shutil.copy(self.source / "gridlaw_adapter.py", self.game)
        self.assert_starter_plays(sys.executable, "gridlaw_adapter.py", PYTHONPATH="site")

    def test_from_the_folder(self):
        self.assert_installs(self.source)

    def test_from_the_source_archive_without_build_isolation(self):
        sdist = self.run_in(self.source, sys.executable, "-c",
                            "import build_backend; print(build_backend.build_sdist('.'))").strip()
        self.assert_installs("--no-build-isolation", self.source / sdist)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
