"""Shared libraries as engines: the examples, each way of failing to load, and deaths."""

import subprocess

from support import BUILD, ROOT, CommandTest
from watched import WatchedTest, is_alive, wait_until

PLUG_INS = BUILD / "plug-ins"
MOCK = PLUG_INS / "mock.so"


class Examples(CommandTest):
    def assert_keeps(self, library, laws):
        report = self.report("check", PLUG_INS / library, "--strict", "--cases", 3000, "--jobs", 2)
        self.assertEqual(report["findings"], [])
        passed = {law["law"] for law in report["laws"] if law["status"] == "passed"}
        self.assertLessEqual(laws, passed)

    def test_starters(self):
        for library in ("starter_c.so", "starter_cpp.so"):
            with self.subTest(library):
                self.assert_keeps(library, {"well-formed", "no-wrap", "clears-complete-lines"})

    def test_c(self):
        self.assert_keeps("tenten.so", {"adds-own-cells", "clear-again", "line-count", "score"})

    def test_cpp(self):
        self.assert_keeps("boxes.so", {"all-anchors", "preview-shows", "drop-revalidates", "tray",
                                       "game-over", "undo", "perft", "score"})

    def test_a_game_that_deals(self):
        self.assert_keeps("dealing.so", {"new-game", "refill", "same-game", "score"})

    def compile_dealing(self, old, new):
        source = (ROOT / "adapters/cpp/examples/dealing.cpp").read_text()
        self.write("game.cpp", source.replace(old, new).encode())
        return subprocess.run(
            ["c++", "-std=c++20", "-shared", "-fPIC", "game.cpp", "-o", "game.so",
             *(f"-I{ROOT}/adapters/{language}/include" for language in ("c", "cpp"))],
            cwd=self.folder, capture_output=True, text=True)

    def test_its_own_invariant_is_checked_and_fuzzed(self):
        self.compile_dealing("if (rerolls_ == 0) return;", "").check_returncode()
        for command in (("check", "--cases", 100), ("fuzz", "--time", "2s", "--jobs", 1)):
            [finding] = self.report(*command, "./game.so", code=1)["findings"]
            self.assertEqual(finding["law"], "rerolls-never-negative")

    def test_a_slip_for_a_functions_name_does_not_compile(self):
        self.assertIn("play", self.compile_dealing("bool play(", "bool move(").stderr)


class Loading(CommandTest):
    def test_each_refusal_names_its_cause(self):
        for fault, phrase in {
            "no-table": "gridlaw_plugin_entry returned null",
            "version": "its version is 2",
            "size": "set it to sizeof(gridlaw_plugin)",
            "no-board": "no board function",
            "bad-rules": "rules: ",
            "no-game": "create function returned null",
            "bad-piece": "an offset twice",
            "crash-at-start": "did not load: it was killed by signal 6",
            "hang-at-start": "did not load: it gave no answer within 2s",
            "bad-answer": "`play` returned 7",
        }.items():
            with self.subTest(fault):
                report = self.report("check", MOCK, "--timeout", "2s", env={"MOCK": fault}, code=3)
                self.assertIn(phrase, report["error"])

    def test_files_that_are_no_plug_ins(self):
        self.write("text.so", "not a library")
        for name, source in (("other", "int other;"), ("needy", "int f(); int g() {return f();}")):
            self.write(f"{name}.c", source)
            subprocess.run(["cc", "-shared", "-fPIC", f"{name}.c", "-o", f"{name}.so"],
                           cwd=self.folder, check=True)
        for library, phrase in {"absent.so": "No such file", "text.so": "file too short",
                                "other.so": "does not export gridlaw_plugin_entry",
                                "needy.so": "undefined symbol: f"}.items():
            with self.subTest(library):
                self.assertIn(phrase, self.report("check", library, code=3)["error"])

    def test_an_older_or_newer_table_is_read_as_far_as_both_sides_know_it(self):
        for fault in ("older", "newer"):
            with self.subTest(fault):
                self.gridlaw("check", MOCK, "--cases", 100, env={"MOCK": fault})

    def test_working_directory(self):
        self.write("data/game.dat", "")
        self.gridlaw("check", MOCK, env={"MOCK": "needs-file"}, code=3)
        self.gridlaw("check", MOCK, "--cwd", "data", "--cases", 100, env={"MOCK": "needs-file"})


class Deaths(WatchedTest):
    def test_a_death_is_a_finding_that_is_shrunk_and_replays(self):
        table = {"crash": ("crashed", "signal 11"), "abort": ("crashed", "signal 6"),
                 "exit": ("crashed", "status 0"), "hang": ("hung", "within 2s"),
                 "flood": ("hung", "within 2s")}
        # Or the sanitizer would catch the signal, and exit.
        runs = {fault: self.start(MOCK, "--timeout", "2s", MOCK=fault, ASAN_OPTIONS="handle_segv=0")
                for fault in table}
        for fault, run in runs.items():
            with self.subTest(fault):
                finding = self.assert_pinned(self.ending(run, 1), *table[fault])
                self.assertIn("more of the same" if fault == "flood" else "last words",
                              finding["output"])
                saved = run.folder / finding["file"]
                self.gridlaw("replay", saved, "--engine", MOCK, env={"MOCK": "abort"}, code=1)
                self.gridlaw("replay", saved, "--engine", MOCK)

    def test_printing_and_reading_disturb_nothing(self):
        run = self.start(MOCK, "--cases", 1000, MOCK="read-input")
        self.assertEqual(self.ending(run, 0)["findings"], [])
        self.assertNotIn("last words", run.printed)

    def test_a_hung_plug_in_does_not_outlive_a_killed_gridlaw(self):
        run = self.start(MOCK, "--timeout", "1h", MOCK="hang-at-start")
        [pid] = wait_until(run.pids)
        run.process.kill()
        wait_until(lambda: not is_alive(pid))
