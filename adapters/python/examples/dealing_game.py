"""A whole game that keeps the rules. It replaces each piece as it is played, and sells rerolls."""
from __future__ import annotations

import json
import random
from dataclasses import asdict, dataclass, field

SIDE = range(10)
PIECES = {"dot": [[1]], "bar": [[1, 1, 1, 1]], "post": [[1], [1], [1]], "hook": [[0, 1], [1, 1]],
          "tee": [[1, 1, 1], [0, 1, 0]], "block": [[1, 1, 1]] * 3}


def deal(count: int) -> list[str]:
    return random.choices(list(PIECES), k=count)


def covered_by(piece: str, row: int, col: int) -> list[tuple[int, int]]:
    return [(row + r, col + c) for r, line in enumerate(PIECES[piece])
            for c, filled in enumerate(line) if filled]


@dataclass
class Game:
    cells: list[list[int]] = field(default_factory=lambda: [[0 for _ in SIDE] for _ in SIDE])
    tray: list[str] = field(default_factory=lambda: deal(3))
    score: int = 0
    coins: int = 0

    def fits(self, piece: str, row: int, col: int) -> bool:
        return all(r in SIDE and c in SIDE and not self.cells[r][c]
                   for r, c in covered_by(piece, row, col))

    def move(self, slot: int, row: int, col: int) -> bool:
        if not self.fits(self.tray[slot], row, col):
            return False
        placed = covered_by(self.tray[slot], row, col)
        for r, c in placed:
            self.cells[r][c] = 1
        rows = [r for r in SIDE if all(self.cells[r])]
        cols = [c for c, column in enumerate(zip(*self.cells)) if all(column)]
        lines = len(rows) + len(cols)
        if lines:
            self.cells = [[0 if r in rows or c in cols else self.cells[r][c] for c in SIDE]
                          for r in SIDE]
        self.score += len(placed) + 10 * lines * lines
        self.coins += lines
        [self.tray[slot]] = deal(1)
        return True

    def hint(self) -> tuple[str, int, int] | None:
        moves = ((piece, row, col) for piece in self.tray for row in SIDE for col in SIDE)
        return next((move for move in moves if self.fits(*move)), None)

    def reroll(self) -> None:
        if self.coins > 0:
            self.coins -= 1
            self.tray = deal(3)

    def save(self) -> str:
        return json.dumps(asdict(self))

    @staticmethod
    def restore(saved: str) -> Game:
        return Game(**json.loads(saved))
