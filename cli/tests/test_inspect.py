"""gridlaw inspect. The reader's many forms are tested beside it, in cli/position."""
import json

from support import ROOT, CommandTest

BOARDS = ROOT / "corpus" / "boards"

# The bar fits only once the single cell has cleared row 0.
POSITION = """
    Stuck at level 12?
    ###.
    #.#.
    .#.#
    #.#.

    ###   #
"""
ROWS = ["###.", "#.#.", ".#.#", "#.#."]


class Reading(CommandTest):
    def test_every_sample_is_the_plain_board(self):
        plain = (BOARDS / "plain.txt").read_text().split()
        samples = sorted(BOARDS.iterdir())
        self.assertGreaterEqual(len(samples), 10)
        for sample in samples:
            with self.subTest(sample.name):
                self.assertEqual(self.report("inspect", sample)["board"], plain)

    def test_file_standard_input_and_drawing_are_alike(self):
        self.write("board.txt", "\n".join(ROWS))
        for source in ["board.txt", "-", "/".join(ROWS)]:
            self.assertEqual(self.report("inspect", source, stdin="\n".join(ROWS))["board"], ROWS)

    def test_shows_the_board_and_what_was_assumed(self):
        text = self.gridlaw("inspect", self.write("position.txt", POSITION)).stdout
        self.assertIn("Rules 4x4: the board's own size without boxes", text)
        self.assertIn("Stuck at level 12?", text)
        self.assertIn(" 2  . # . #", text)

    def test_named_rules_are_not_assumed(self):
        report = self.report("inspect", ".../.../...", "--rules", "3x3-boxes")
        self.assertEqual((report["rules"], report["rules_assumed"]), ("3x3-boxes", False))

    def test_each_doubt_names_the_flag_that_settles_it(self):
        for drawing, flag, value, board in [
                ("xo/oo", "--empty", "o", ["#.", ".."]),
                ("0x8000000000000000", "--bit-order", "msb", ["#......."] + ["........"] * 7),
        ]:
            with self.subTest(flag):
                self.assert_refused(["inspect", drawing], flag)
                self.assertEqual(self.report("inspect", drawing, flag, value)["board"], board)

    def test_bad_input_is_named(self):
        self.write("ragged.txt", "....\n....\n...\n....\n")
        self.write("wide.txt", ("." * 33 + "\n") * 33)
        self.write("position.txt", POSITION)
        for arguments, *phrases in [
                (["ragged.txt"], "ragged.txt", "row 2"),
                (["wide.txt"], "wide.txt", "32"),
                (["absent.txt"], "absent.txt", "No such file"),
                (["../..", "--rules", "8x8"], "2x2", "8x8"),
                (["position.txt", "--piece", "3"], "--piece", "2 pieces"),
                (["position.txt", "--at", "0,0"], "--piece"),
                (["position.txt", "--piece", "1", "--at", "1.5,0"], "--at", "'1.5,0'"),
                (["position.txt", "--piece", "1", "--at", "4294967296,0"], "--at", "32-bit"),
                (["position.txt", *["--tray", "#"] * 4], "one to three"),
                (["../..", "--save", "case.json"], "--save", "tray"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(["inspect", *arguments], *phrases)


class Answers(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("position.txt", POSITION)

    def move(self, piece, at):
        return self.report("inspect", "position.txt", "--piece", piece, "--at", at)["move"]

    def test_anchors_and_an_order_that_places_the_tray(self):
        report = self.report("inspect", "position.txt")
        self.assertEqual([piece["anchors"] for piece in report["tray"]],
                         [[], [[0, 3], [1, 1], [1, 3], [2, 0], [2, 2], [3, 1], [3, 3]]])
        self.assertEqual((report["over"], report["solvable"]), (False, True))
        self.assertEqual([(move["at"], move["clears"]) for move in report["solution"]],
                         [([0, 3], ["row 0"]), ([0, 0], [])])

    def test_a_tray_that_cannot_be_placed_is_not_yet_game_over(self):
        for tray, over in [(["####/####", "#"], False), (["####/####"], True)]:
            flags = [word for piece in tray for word in ("--tray", piece)]
            report = self.report("inspect", "position.txt", *flags)
            self.assertEqual((report["over"], report["solvable"]), (over, False))

    def test_an_accepted_move_names_its_lines(self):
        move = self.move("2", "(2, 0)")
        self.assertEqual((move["accepted"], move["clears"]), (True, ["column 0"]))
        self.assertEqual(move["board"], [".##.", "..#.", ".#.#", "..#."])

    def test_a_rejected_move_names_its_cells(self):
        move = self.move("1", "1,2")
        self.assertEqual((move["accepted"], move["off_board"], move["collisions"], move["board"]),
                         (False, [[1, 4]], [[1, 2]], ROWS))
        text = self.gridlaw("inspect", "position.txt", "--piece", "1", "--at", "1,2").stdout
        self.assertIn("### at (1, 2) is rejected: out of bounds", text)
        self.assertIn(" 1  # . X o", text)

    def test_anchors_may_be_negative_and_never_wrap(self):
        self.assertEqual(self.move("#", "-1,0")["off_board"], [[-1, 0]])
        self.assertEqual(self.move("##", "0,2147483647")["off_board"],
                         [[0, 2**31 - 1], [0, 2**31]])

    def test_a_saved_position_is_a_regression_test(self):
        self.gridlaw("inspect", ".##/#../#..", "--piece", "#", "--at", "0,0",
                     "--save", "tests/cross.json", "--note", "A player's report")
        case = json.loads((self.folder / "tests/cross.json").read_text())
        self.assertEqual(case["note"], "A player's report")
        self.assertEqual(case["steps"][-1]["expect"]["board"], ["..."] * 3)
        self.gridlaw("replay", "tests", "--engine", "reference")
        self.gridlaw("replay", "tests", "--engine", "mutant:rows-before-columns", code=1)

    def test_a_saved_tray_is_played_out(self):
        self.gridlaw("inspect", "position.txt", "--save", "tray.json")
        self.gridlaw("replay", "tray.json", "--engine", "reference")
        self.gridlaw("replay", "tray.json", "--engine", "mutant:over-if-any-stuck", code=1)

    def test_saving_spares_the_position_itself(self):
        before = (self.folder / "position.txt").read_bytes()
        self.assert_refused(["inspect", "position.txt", "--save", "./position.txt"], "itself")
        self.assertEqual((self.folder / "position.txt").read_bytes(), before)
