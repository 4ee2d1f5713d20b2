"""gridlaw init: what it writes works as it says, and nothing is ever overwritten."""

import os
import shlex
import shutil
import subprocess

from support import ROOT, CommandTest, environment


class Init(CommandTest):
    def files(self):
        return {str(path.relative_to(self.folder)): path.read_bytes()
                for path in self.folder.rglob("*") if path.is_file()}

    def follow_the_instructions(self, language, tool):
        if not shutil.which(tool):
            self.skipTest(f"{tool} is not installed")
        printed = self.gridlaw("init", language).stdout
        *build, doctor, check = [shlex.split(line) for line in printed.splitlines()
                                 if line.startswith("  ")]
        for command in build:
            subprocess.run(command, cwd=self.folder, env=environment(), check=True)
        self.assertIn("NO PROBLEM", self.gridlaw(*doctor[1:]).stdout)
        report = self.report(*check[1:], "--cases", 200, "--strict")
        self.assertEqual((report["name"], report["findings"]), ("my-game", []))

    def test_javascript(self):
        self.follow_the_instructions("javascript", "node")

    def test_python(self):
        self.follow_the_instructions("python", "python3")

    def test_java(self):
        self.follow_the_instructions("java", "javac")

    def test_rust(self):
        self.follow_the_instructions("rust", "rustc")

    def test_c(self):
        self.follow_the_instructions("c", "cc")

    def test_cpp(self):
        self.follow_the_instructions("cpp", "c++")

    def test_writes_the_checkouts_files_into_the_folder_given(self):
        written = self.report("init", "Python", "--out", "my game/tools")["written"]
        self.assertEqual(self.files(), {
            f"my game/tools/{name}": (ROOT / "adapters/python" / name).read_bytes()
            for name in ("gridlaw_adapter.py", "gridlaw.py")})
        self.assertCountEqual(written, self.files())

    def test_writes_nothing_if_any_file_is_in_the_way(self):
        for name in ("gridlaw_adapter.py", "gridlaw.py"):
            with self.subTest(name):
                mine = self.write(name, "mine")
                self.assert_refused(["init", "python"], f"{name} exists", "--out")
                self.assertEqual(self.files(), {name: b"mine"})
                mine.unlink()

    def test_does_not_replace_a_dangling_link(self):
        os.symlink("elsewhere", self.folder / "gridlaw.mjs")
        self.assert_refused(["init", "javascript"], "gridlaw.mjs exists")
        self.assertEqual(os.listdir(self.folder), ["gridlaw.mjs"])

    def test_a_file_where_the_headers_go_is_named(self):
        self.write("gridlaw", "a program")
        self.assert_refused(["init", "c"], "gridlaw is no folder")
        self.assertEqual(self.files(), {"gridlaw": b"a program"})

    def test_keeps_a_library_that_is_there_already(self):
        self.gridlaw("init", "c")
        self.assertEqual(self.report("init", "c++")["kept"], ["gridlaw/plugin.h"])

    def test_an_unknown_language_is_refused_with_the_known_ones(self):
        self.assert_refused(["init", "pyton"], "did you mean 'python'", "rust, c, cpp")
        self.assertEqual(self.files(), {})


class Advice(CommandTest):
    """With no language, it says what to do next and writes nothing."""

    def next_step(self, *files):
        shutil.rmtree(self.folder / "game", ignore_errors=True)
        for name in files:
            self.write(f"game/{name}", "code")
        before = sorted(self.folder.rglob("*"))
        commands = self.report("init", "--out", "game")["next"]
        self.assertEqual(sorted(self.folder.rglob("*")), before)
        return shlex.join(shlex.split(commands[-1])[1:])

    def test_projects_as_they_are_laid_out(self):
        projects = {
            "check index.html": ["index.html", "game.js"],
            "check dist/index.html": ["index.html", "src/main.tsx", "dist/index.html"],
            "init javascript": ["engine.ts", "node_modules/a/a.py", "node_modules/a/b.py"],
            "init python": ["main.py", "board.py", "docs/index.html", ".venv/a.c", ".venv/b.c"],
            "init cpp": ["src/main.cpp", "src/board.hpp", "build/CMakeFiles/id.c"],
            "init csharp": ["Game.csproj", "Board.cs"],
            "init unity": ["Assets/Game.unity", "Assets/A.cs", "Assets/B.cs", "docs/index.html"],
            "init dart": ["pubspec.yaml", "bin/game.dart"],
            "init flutter": ["lib/main.dart", "web/index.html", "linux/a.cc", "linux/b.cc"],
            "init kotlin": ["app/src/main/java/com/example/blocks/logic/Board.kt"],
            "check gridlaw/GridlawAdapter.csproj": ["Board.cs", "gridlaw/GridlawAdapter.cs"],
            "check gridlaw_adapter.py": ["main.py", "gridlaw_adapter.py"],
        }
        for expected, files in projects.items():
            with self.subTest(expected):
                self.assertEqual(self.next_step(*files), expected)

    def test_a_folder_with_no_known_game_is_refused_with_the_languages(self):
        self.write("Game.swift", "code")
        self.assert_refused(["init"], "no game was recognised in this folder", "javascript, python")
        self.assert_refused(["init", "--out", "missing"], "missing: No such file")
