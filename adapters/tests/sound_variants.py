"""Engines that keep the rules in different ways. None may get a `rule` finding.

Usage: sound_variants.py [NAME]. Without a name, it lists them.
"""
import os
import random
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))
from gridlaw import Played, flat_index, matrix, offsets, serve, skip  # noqa: E402

PIECES = [offsets(cells) for cells in (
    [[1]], [[1, 1, 1]], [[1], [1], [1], [1]], [[0, 1], [1, 1]], [[1, 0, 1], [1, 1, 1]],
    [[0, 0, 1], [0, 1, 0], [1, 0, 0]], [[1, 1, 1]] * 3)]


def broken_promise(what):
    """A crash on a player's move is a finding, so gridlaw cannot send this unnoticed."""
    print(f"gridlaw sent {what}", file=sys.stderr, flush=True)
    os._exit(1)


class Plain:
    """Takes any shape. Each variant below changes one habit, and lists the verbs that it offers."""
    verbs = "can play moves"
    declares = {}

    def load(self, cells, rules):
        self.cells, self.rules = cells, rules
        self.hand, self.held, self.history = [], None, []

    def board(self):
        return self.cells

    def free(self, row, col):
        return 0 <= row < self.rules.rows and 0 <= col < self.rules.cols \
            and not self.cells[row][col]

    def fits(self, shape, row, col):
        return all(self.free(row + r, col + c) for r, c in shape) \
            and 0 < len(shape) == len(set(shape))

    def can(self, shape, row, col):
        return self.fits(shape, row, col)

    def moves(self, shape):
        return [(row - r, col - c) for r, c in shape[:1] for row in range(self.rules.rows)
                for col in range(self.rules.cols) if self.fits(shape, row - r, col - c)]

    def place(self, shape, row, col):
        if not self.fits(shape, row, col):
            return False
        self.history.append(([line[:] for line in self.cells], self.hand[:]))
        self.placed = {(row + r, col + c) for r, c in shape}
        for r, c in self.placed:
            self.cells[r][c] = 1
        self.spend(shape)
        return True

    def spend(self, shape):
        if shape in self.hand:
            self.hand.remove(shape)

    def complete_lines(self):
        rows, cols = range(self.rules.rows), range(self.rules.cols)
        lines = [[(r, c) for c in cols] for r in rows if all(self.cells[r])]
        lines += [[(r, c) for r in rows] for c in cols if all(line[c] for line in self.cells)]
        boxes = [[(r + i // 3, c + i % 3) for i in range(9)]
                 for r in rows[::3] for c in cols[::3] if self.rules.boxes]
        return lines + [box for box in boxes if all(self.cells[r][c] for r, c in box)]

    def clear(self):
        lines = self.complete_lines()
        for r, c in sum(lines, []):
            self.cells[r][c] = 0
        return Played(lines=len(lines))

    def play(self, shape, row, col):
        return self.place(shape, row, col) and Played(True, self.clear().lines)

    def hover(self, shape, row, col):
        self.held = shape, row, col
        return self.fits(shape, row, col)

    def drop(self):
        move, self.held = self.held, None
        return move is not None and self.play(*move)

    def tray(self, shapes):
        self.hand = shapes

    def remaining(self):
        return self.hand

    def over(self):
        return not any(map(self.moves, self.hand))

    def undo(self):
        if not self.history:
            return False
        self.cells, self.hand = self.history.pop()
        return True


class ValidatorOnly(Plain):
    verbs = "can"


class SaysNothing(Plain):
    verbs = "play"

    def play(self, shape, row, col):
        super().play(shape, row, col)


class TwoHalves(Plain):
    verbs = "can place clear"


class OwnPiecesOnly(Plain):
    verbs = "pieces can play moves tray over"
    own = PIECES

    def pieces(self, rules):
        return self.own

    def fits(self, shape, row, col):
        return super().fits(shape, row, col) if shape in self.own else broken_promise(shape)


class AnchoredAtAPivot(OwnPiecesOnly):
    own = [tuple((r - 1, c - 1) for r, c in reversed(piece)) for piece in PIECES]


class TrustsItsCaller(Plain):
    verbs = "can play place clear hover drop"
    declares = {"validates": False}

    def place(self, shape, row, col):
        return super().place(shape, row, col) or broken_promise("an illegal move")


class ThrowsToReject(Plain):
    verbs = "can play tray remaining over undo"

    def play(self, shape, row, col):
        if not super().play(shape, row, col):
            raise ValueError(f"it does not fit at {row}, {col}")


class PrintsAsItGoes(Plain):
    def can(self, shape, row, col):
        print("trying", shape, end="")
        print("no room \N{BLACK LARGE SQUARE}", file=sys.stderr)
        return self.fits(shape, row, col)

    def clear(self):
        print("7 yes board=", *self.cells, sep="\r\n")
        return super().clear()


class Matrices(Plain):
    """Tests the bounding box against the edges, which is wrong only for a matrix with a margin."""

    def fits(self, shape, row, col):
        cells = matrix(shape)
        return 0 <= row <= self.rules.rows - len(cells) \
            and 0 <= col <= self.rules.cols - len(cells[0]) and super().fits(shape, row, col)


class NumberedCells(Plain):
    """Has no way to say an anchor off the board."""
    verbs = "can play"

    def fits(self, shape, row, col):
        return super().fits(shape, *divmod(flat_index(row, col, 8), 8))


class Undefended(Plain):
    """Takes malformed shapes, wraps at 32 bits, and looks for anchors only on the board."""

    def fits(self, shape, row, col):
        return all(self.free((row + r) % 2**32, (col + c) % 2**32) for r, c in shape)

    def moves(self, shape):
        return [(row, col) for col in range(8) for row in range(8) if self.fits(shape, row, col)]


class DiesOnOddInput(Plain):
    def fits(self, shape, row, col):
        if not shape or max(abs(row), abs(col)) > 1000:
            os._exit(1)
        return super().fits(shape, row, col)


class ClearsOnlyWhatItTouched(Plain):
    def complete_lines(self):
        return [line for line in super().complete_lines() if self.placed.intersection(line)]


class RefillsItsTray(Plain):
    """Spends the last of twin pieces, lists its tray backwards, and deals at random once empty."""
    verbs = "can play hover drop tray remaining over undo"

    def spend(self, shape):
        self.hand.reverse()
        super().spend(shape)
        self.hand = self.hand or random.choices(PIECES, k=3)


class NeedsATray(RefillsItsTray):
    verbs = "can play moves hover drop tray remaining over undo"
    declares = {"needs_tray": True}

    def fits(self, shape, row, col):
        return shape in self.hand and super().fits(shape, row, col)


class KeepsItsTrayAsMatrices(Plain):
    verbs = "can play tray remaining over"

    def tray(self, shapes):
        self.hand = [offsets(matrix(shape)) for shape in shapes]

    def spend(self, shape):
        super().spend(offsets(matrix(shape)))


class OverAfterPlay(Plain):
    """Once it has ended it stays so, until the next game."""
    verbs = "play tray over"
    declares = {"over_after_play": True}

    def load(self, cells, rules):
        super().load(cells, rules)
        self.ended = False

    def play(self, shape, row, col):
        played = not self.ended and super().play(shape, row, col)
        if played and self.hand:
            self.ended = super().over()
        return played

    def over(self):
        return self.ended


class UndoesOnce(Plain):
    verbs = "play tray undo"

    def tray(self, shapes):
        self.hand, self.history = shapes, []

    def undo(self):
        undone = super().undo()
        self.history = []
        return undone


class HasNoDragWithoutARelease(Plain):
    """A second move during a drag cannot be said."""
    verbs = "play hover drop"

    def play(self, shape, row, col):
        return skip() if self.held else super().play(shape, row, col)


class SeveralBoards(Plain):
    declares = {"rules": "5x7,6x6-boxes,12x12"}


class AnyBoard(Plain):
    verbs = "can play"
    declares = {"rules": "any"}


class Offered:
    """An engine with only the functions that it lists."""

    def __init__(self, engine):
        for name in ("load", "board", *engine.verbs.split()):
            setattr(self, name, getattr(engine, name))


def descendants(base):
    return [each for child in base.__subclasses__() for each in (child, *descendants(child))]


if __name__ == "__main__":
    variants = {variant.__name__: variant for variant in descendants(Plain)}
    if len(sys.argv) == 1:
        print(*variants)
    else:
        variant = variants[sys.argv[1]]
        serve(Offered(variant()), name=sys.argv[1], **{"rules": "8x8", **variant.declares})
