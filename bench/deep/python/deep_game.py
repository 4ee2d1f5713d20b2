"""A sound 8x8 game, in steps small enough for a fault to replace one.

javascript/game.mjs is its twin, and deals the same pieces from the same seed.
"""
from __future__ import annotations

from typing import NamedTuple

SIDE = range(8)
MISSES_ALLOWED = 2

PICTURES = {
    "dot": "#", "bar2": "##", "post2": "#/#", "bar3": "###", "post3": "#/#/#", "bar4": "####",
    "post4": "#/#/#/#", "bar5": "#####", "post5": "#/#/#/#/#", "square": "##/##", "hook": "##/#",
    "crook": ".#/##", "tee": "###/.#", "ess": ".##/##", "ell": "#/#/###", "block": "###/###/###",
}
NAMES = list(PICTURES)
SHAPES = {name: tuple((row, col) for row, line in enumerate(picture.split("/"))
                      for col, mark in enumerate(line) if mark == "#")
          for name, picture in PICTURES.items()}

# The block is a third as likely as any other piece.
BAG = [name for name in NAMES for _ in range(1 if name == "block" else 3)]


class Move(NamedTuple):
    piece: str
    row: int
    col: int


class Game:
    def restart(self, seed: int) -> None:
        self.load([[0 for _ in SIDE] for _ in SIDE])
        self.chance = seed % 2147483646 + 1
        self.tray = self.deal()

    def load(self, cells: list[list[int]]) -> None:
        self.cells = cells
        self.tray = []
        self.history: list[Move] = []
        self.score = self.streak = self.misses = 0
        self.chance = 1

    def deal(self) -> list[str]:
        tray = []
        for _ in range(3):
            self.chance = self.chance * 48271 % 2147483647
            tray.append(BAG[self.chance % len(BAG)])
        return tray

    def fits(self, piece: str, row: int, col: int) -> bool:
        for r, c in SHAPES[piece]:
            if row + r not in SIDE or col + c not in SIDE or self.cells[row + r][col + c]:
                return False
        return True

    def move(self, slot: int, row: int, col: int) -> bool:
        piece = self.tray[slot]
        if not self.fits(piece, row, col):
            return False
        self.history.append(Move(piece, row, col))
        for r, c in SHAPES[piece]:
            self.cells[row + r][col + c] = 1
        self.reward(piece, self.clear())
        del self.tray[slot]
        if not self.tray:
            self.tray = self.deal()
        return True

    def clear(self) -> int:
        """Returns how many lines were full."""
        rows = [row for row in SIDE if all(self.cells[row])]
        cols = [col for col, column in enumerate(zip(*self.cells)) if all(column)]
        for row in rows:
            self.cells[row] = [0 for _ in SIDE]
        for col in cols:
            for line in self.cells:
                line[col] = 0
        return len(rows) + len(cols)

    def reward(self, piece: str, lines: int) -> None:
        self.misses = 0 if lines > 0 else self.misses + 1
        if lines > 0:
            self.streak += 1
        elif self.misses > MISSES_ALLOWED:
            self.streak = 0
        self.score += len(SHAPES[piece]) + 10 * lines * self.streak

    def is_over(self) -> bool:
        return not any(self.fits(piece, row, col)
                       for piece in self.tray for row in SIDE for col in SIDE)
