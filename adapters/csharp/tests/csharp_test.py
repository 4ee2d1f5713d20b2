"""The C# library and the Unity stand-ins. scripts/test-languages runs this."""
import shutil
import subprocess

from language_support import ADAPTERS, LanguageTest

CSHARP = ADAPTERS / "csharp"
PROJECT = "gridlaw/GridlawAdapter.csproj"


class CSharp(LanguageTest):
    def build_strictly(self, project):
        """With .NET's analysers, and with every warning an error."""
        shutil.copy(CSHARP / ".editorconfig", self.folder)
        self.run_tool("dotnet", "build", project, "--output", "out", "--disable-build-servers",
                      "-warnaserror", "-property:WarningLevel=9999", "-property:RunAnalyzers=true",
                      "-property:AnalysisLevel=latest-recommended")

    def test_the_library_as_csharp_9_passes_the_probe(self):
        for file in ("Gridlaw.cs", "tests/Probe.cs", "tests/Probe.csproj"):
            shutil.copy(CSHARP / file, self.folder)
        self.build_strictly("Probe.csproj")
        self.probe("dotnet", "out/Probe.dll")

    def test_the_starter_in_a_folder_with_an_awkward_name(self):
        self.gridlaw("init", "csharp", "--out", "my game, v2")
        self.assert_sound(f"my game, v2/{PROJECT}")
        (self.folder / "my game, v2/gridlaw").rename(self.folder / "gridlaw")
        self.build_strictly(PROJECT)

    def test_the_unity_starter(self):
        self.gridlaw("init", "unity")
        self.assert_sound(PROJECT)

    def test_what_the_stand_ins_lack_is_named(self):
        self.gridlaw("init", "unity")
        self.write("Assets/Hills.cs", "class Hills : UnityEngine.Terrain { }")
        self.assertRegex(self.gridlaw("check", PROJECT, code=3).stderr,
                         r"(?s)was not built.*Hills\.cs\(1,.*'Terrain'")

    def test_the_stand_ins_behave_as_unity_does(self):
        self.gridlaw("init", "unity")
        shutil.copytree(CSHARP / "tests/Assets", self.folder / "Assets")
        shutil.copy(CSHARP / "tests/StandIns.cs", self.folder / "gridlaw/GridlawAdapter.cs")
        shutil.copy(CSHARP / "unity/example/Assets/Board.cs", self.folder / "Assets")  # To lint it.
        self.build_strictly(PROJECT)
        self.assertRegex(self.run_tool("dotnet", "out/GridlawAdapter.dll"), r"^\d+ tests ran")
        # A position that they cannot work out ends the run, unless the adapter waives it.
        self.run_tool("dotnet", "out/GridlawAdapter.dll", "row", "ignored")
        asked = subprocess.run(["dotnet", "out/GridlawAdapter.dll", "row", "asked"],
                               cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(asked.returncode, 3)
        self.assertIn("do not cover Tray (HorizontalLayoutGroup)", asked.stderr)

    def test_the_unity_example_passes_until_it_takes_a_move_during_a_clear(self):
        self.start_from("unity", CSHARP / "unity/example")
        self.assert_sound(PROJECT)
        self.edit("Assets/Board.cs", "isClearing || ", "isClearing && Score < 0 || ")
        self.assert_found_by_hurrying(PROJECT)

    def test_it_is_formatted(self):
        self.run_tool("dotnet", "format", "whitespace", CSHARP, "--folder", "--verify-no-changes")
