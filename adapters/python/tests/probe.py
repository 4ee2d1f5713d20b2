"""Shows the library to ../../tests/probe_test.py, whose scripts say what it must do."""
import random
import sys

from gridlaw import (Played, Preview, centre, flat_index, grid, matrix, offsets, serve, skip,
                     transpose, xy)


class Probe:
    def load(self, cells, rules):
        self.cells = None
        if rules.boxes:
            raise ValueError("no boxes")
        self.cells = cells or None
        return bool(cells)

    def board(self):
        if self.cells is None:
            raise ValueError("the board is gone")
        return self.cells

    def pieces(self, rules):
        yield offsets(grid(2, 3, lambda row, col: col > row))
        yield [(rules.rows, -rules.cols if rules.boxes else rules.cols)]

    def can(self, shape, row, col):
        if row == 2:
            self.cells[0][0] = "red"
            raise ValueError("50% + é\n=")
        if row == 3:
            skip()
        if row == 4:
            print("chatter", end="")
        if row == 5:
            self.cells = None
        if row == 6:
            return flat_index(*shape[0], 9) == col
        if row == 7:
            self.cells = matrix(shape, col)
        return row != 1

    def play(self, shape, row, col):
        self.cells = matrix(shape)
        return Played(True, lines=row, points=col)

    def place(self, shape, row, col):
        return Played(None, *centre(shape, row, col))

    def clear(self):
        return None

    def moves(self, shape):
        return xy(shape)

    def hover(self, shape, row, col):
        return row == 0 and Preview(True, transpose(self.cells))

    def drop(self):
        return False

    def tray(self, shapes):
        self.held = shapes

    def remaining(self):
        return self.held

    def over(self):
        return False

    def solve(self):
        return True

    def undo(self):
        return bool(self.held.pop(0))

    def perft(self, shapes):
        return len(shapes) << 40


class Dealer:
    games = 0

    def new(self, seed, rules):
        if rules.boxes:
            raise ValueError("no boxes")
        self.games += 1
        self.cells = grid(rules.rows, rules.cols, lambda row, col: 0)
        self.slots, self.points = [[(0, 0)], None, [(seed, self.games)]], 0

    def board(self):
        return self.cells

    def ice(self, row, col):
        return col == 2

    def remaining(self):
        return self.slots

    def score(self):
        if self.points is None:
            raise ValueError("the score is gone")
        return self.points

    def play(self, shape, row, col):
        if row == 0:
            self.cells[row][col] = 1
            self.slots[self.slots.index(self.hint()[0])] = None
        drawn = random.randrange(10**9)
        self.points = [self.points + 10, self.points, drawn, col, -1, None][row]
        if row == 4:
            raise ValueError("dropped")
        return row != 1

    def reopen(self):
        self.points += 1

    def hint(self):
        return next(((piece, 1, 2) for piece in self.slots if piece), None)

    def bomb(self, source):
        self.cells = [[0] * len(line) for line in self.cells]

    def dip(self, source):
        self.points = source.randrange(10**9)

    def never_negative(self):
        if self.points < -1:
            raise ValueError("far below")
        return self.points >= 0


if "dealt" in sys.argv:
    dealer = Dealer()
    serve(dealer, name="dealer", rules="2x3", tray_size=2, refill="each-move", deals="one-fits",
          rotation=True, misses=1, scoring="cells + 10*lines",
          seeded="by-game" if "by-game" in sys.argv else "unseeded" not in sys.argv,
          invariants={"never negative": dealer.never_negative},
          actions={"bomb": dealer.bomb, "lucky dip": dealer.dip})
else:
    serve(Probe(), name=" the\tprobe\n", rules="2x3, 9x9-boxes", validates=False,
          over_after_play=True, needs_tray="needs-tray" in sys.argv, scoring="1010",
          accepts=["ragged-boards"])
