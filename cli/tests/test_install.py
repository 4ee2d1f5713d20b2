"""What a stranger gets from cmake --install, the .deb, find_package and FetchContent.

The build under test is installed once and then moved, so nothing can rely on where it was put.
"""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import BUILD, ROOT, CommandTest, environment

CACHE = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M))
TOOLCHAIN = ["-G", CACHE["CMAKE_GENERATOR"],
             *(f"-D{name}={CACHE[name]}" for name in ("CMAKE_CXX_COMPILER", "CMAKE_CXX_FLAGS"))]
FOR_TESTS = ("GTest", "rapidcheck", "benchmark", "PkgConfig", "Python3")
FOR_TOOLS = ("fmt", "nlohmann_json", "pugixml", "CLI11")

SOLVER = """
    #include <gridlaw/fast.hpp>
    #include <gridlaw/notation.hpp>
    #include <gridlaw/plugin.h>
    #include <gridlaw/reference.hpp>
    #include <cstdio>
    int main() {
      const auto anchors = gridlaw::reference::anchors({8, 8}, gridlaw::parse_shape("##/#."));
      std::printf("%zu %d", anchors.size(), !gridlaw::fast::Kernel::best().name().empty());
    }
"""


def without(packages):
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in packages]


def run(*command, cwd=None, code=0):
    result = subprocess.run([*map(str, command)], cwd=cwd, env=environment(), encoding="utf-8",
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if result.returncode != code:
        raise AssertionError(f"{command} gave {result.returncode}:\n{result.stdout[-6000:]}")
    return result.stdout


def files_below(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


class Installed(CommandTest):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        run("cmake", "--install", BUILD, "--prefix", Path(folder.name) / "first")
        cls.prefix = (Path(folder.name) / "first").rename(Path(folder.name) / "moved here")
        cls.command = cls.prefix / "bin/gridlaw"

    def build(self, *options):
        run("cmake", "-S", ".", "-B", "build", *TOOLCHAIN, *options, cwd=self.folder)
        run("cmake", "--build", "build", "-j2", cwd=self.folder)

    def test_the_command_runs_anywhere(self):
        version = CACHE["CMAKE_PROJECT_VERSION"]
        self.assertEqual(run(self.command, "--version"), f"gridlaw {version}\n")
        run(self.command, "init", "python", cwd=self.folder)
        run(self.command, "check", "gridlaw_adapter.py", "--cases", 100, cwd=self.folder)
        shared = self.prefix / "share/gridlaw"
        run(self.command, "replay", shared / "corpus/cases", cwd=self.folder)
        run(self.command, "check", shared / "adapters/python/examples/faulty.py", "--cases", 300,
            cwd=self.folder, code=1)

    def test_it_fuzzes_anywhere(self):
        if not (self.prefix / "libexec/gridlaw").is_dir():
            self.skipTest("the fuzzers are not built")
        run(self.command, "fuzz", "reference", "--time", "3s", "--out", "night", "--json", "r.json",
            cwd=self.folder)
        self.assertGreater(json.loads((self.folder / "r.json").read_text())["steps"], 0)

    def test_nothing_points_back_at_the_checkout(self):
        packages = list(self.prefix.rglob("gridlaw*.cmake"))
        self.assertGreater(len(packages), 3)
        # The sanitizers' build names its sources in its debugging information.
        for path in packages + ([] if "sanitize" in CACHE["CMAKE_CXX_FLAGS"] else [self.command]):
            for place in (ROOT, BUILD):
                self.assertFalse(bytes(place) + b"/" in path.read_bytes(), f"{path} names {place}")

    def test_the_man_page_has_every_command_and_flag(self):
        page = (self.prefix / "share/man/man1/gridlaw.1").read_text().replace("\\-", "-")
        sections = {text.split()[0]: text for text in page.split(".SS gridlaw ")[1:]}
        commands = re.findall(r"^  ([a-z][a-z-]+)  ", run(self.command, "--help"), re.M)
        self.assertIn("check", commands)
        self.assertEqual(list(sections), commands)
        for name in commands:
            flags = set(re.findall(r"^  (--[a-z-]+)", run(self.command, name, "--help"), re.M))
            self.assertEqual(set(re.findall(r"\\fB\\&(--[a-z-]+)", sections[name])),
                             flags - {"--json"})

    def test_the_deb_holds_the_same_files(self):
        if not shutil.which("dpkg-shlibdeps"):
            self.skipTest("dpkg-dev is not installed")
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder, cwd=self.folder)
        [package] = self.folder.glob("gridlaw_*.deb")
        depends = run("dpkg-deb", "--field", package, "Depends")
        self.assertIn("libpugixml", depends)
        self.assertNotRegex(depends, "z3|gtest|rapidcheck|benchmark|-dev")
        run("dpkg-deb", "--extract", package, self.folder / "root")
        packed = {name.removesuffix(".gz") for name in files_below(self.folder / "root/usr")}
        self.assertEqual(packed ^ files_below(self.prefix),
                         {"share/doc/gridlaw/changelog", "share/lintian/overrides/gridlaw"})
        run(self.folder / "root/usr/bin/gridlaw", "check", "fast", "--cases", 100, cwd=self.folder)

    def solve_with(self, lines, *options):
        self.write("main.cpp", SOLVER)
        self.write("CMakeLists.txt", f"""
            cmake_minimum_required(VERSION 3.25)
            project(solver CXX)
            include(CTest)
            {lines}
            add_executable(solver main.cpp)
            target_link_libraries(solver PRIVATE gridlaw::engine gridlaw::plugin)
        """)
        self.build(*without(FOR_TESTS + FOR_TOOLS), *options)
        self.assertEqual(run(self.folder / "build/solver"), "49 1")

    def test_find_package_needs_only_highway(self):
        self.solve_with("find_package(gridlaw 0.1 REQUIRED)", f"-DCMAKE_PREFIX_PATH={self.prefix}")

    def test_fetch_content_needs_only_highway(self):
        # A repository of the files as they are now, committed or not.
        origin = self.folder / "origin"
        shutil.copytree(ROOT, origin, ignore=shutil.ignore_patterns(".*", "build*", "node_modules"))
        run("git", "init", "--initial-branch=main", cwd=origin)
        run("git", "add", ".", cwd=origin)
        run("git", "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "all", cwd=origin)
        self.solve_with(f"""
            include(FetchContent)
            FetchContent_Declare(gridlaw GIT_REPOSITORY {origin.as_uri()} GIT_TAG main)
            FetchContent_MakeAvailable(gridlaw)""")

    def test_without_its_tests_it_needs_none_of_their_packages(self):
        run("cmake", "-S", ROOT, "-B", self.folder, "-DBUILD_TESTING=OFF", *without(FOR_TESTS))

    def test_google_test_gets_every_law_as_a_test(self):
        shutil.copytree(self.prefix / "share/gridlaw/adapters/cpp/examples", self.folder,
                        dirs_exist_ok=True)
        with open(self.folder / "laws_test.cpp", "a") as source:
            source.write((ROOT / "cli/tests/mocks/faulty_laws.inl").read_text())
        self.build(f"-DCMAKE_PREFIX_PATH={self.prefix}", *without(["rapidcheck", "PkgConfig"]))
        self.gridlaw("check", "build/libboxes.so", "--cases", 100)

        printed = run("build/laws_test", "--gtest_output=json:tests.json", cwd=self.folder, code=1)
        suites = {suite["name"]: {test["name"]: test for test in suite["testsuite"]} for suite in
                  json.loads((self.folder / "tests.json").read_text())["testsuites"]}
        failures = {name: {law: test["failures"][0]["failure"] for law, test in tests.items()
                           if "failures" in test} for name, tests in suites.items()}
        self.assertEqual(list(suites["Boxes"]),
                         [law["name"].replace("-", "_") for law in self.report("list")["laws"]])
        self.assertEqual(failures["Boxes"], {}, printed[-4000:])
        self.assertEqual(suites["Boxes"]["undo"]["result"], "COMPLETED")
        self.assertEqual(suites["Boxes"]["solve"]["result"], "SKIPPED")
        self.assertIn("laws_test.cpp", failures["NeverOver"]["game_over"])
        self.assertIn("rule finding: game-over", failures["NeverOver"]["game_over"])
        self.assertNotIn("undo", failures["NeverOver"])
        self.assertIn("the adapter's own check", "".join(failures["Asserting"].values()))
        self.assertIn("signal 6", failures["Crashing"]["no_crash"])
        self.assertEqual(list(failures["Transposed"]), list(suites["Transposed"]))
        self.assertIn("transpose()", failures["Transposed"]["load"])
