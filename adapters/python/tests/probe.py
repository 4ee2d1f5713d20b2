"""Shows the library's workings to ../../tests/probe.txt, which says what each verb must do."""
import sys

from gridlaw import (Played, Preview, centre, flat_index, grid, matrix, offsets, serve, skip,
                     transpose, xy)

NEEDS_TRAY = len(sys.argv) > 1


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
        if NEEDS_TRAY:
            sys.stderr.write(str(len(shapes[0]) or skip()))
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


serve(Probe(), name=" the\tprobe\n", rules="2x3, 9x9-boxes", validates=False,
      over_after_play=True, needs_tray=NEEDS_TRAY, scoring="1010", accepts=["ragged-boards"])
