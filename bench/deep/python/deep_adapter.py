"""The gridlaw adapter for deep_game.py, with the fault that DEEP_FAULT names."""
from __future__ import annotations

import sys
from pathlib import Path

from deep_faults import GameUnderTest
from deep_game import MISSES_ALLOWED, SHAPES

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "adapters/python"))
from gridlaw import Played, Rules, Shape, serve  # noqa: E402

NAME_BY_SHAPE = {shape: name for name, shape in SHAPES.items()}


class Adapter:
    game = GameUnderTest()

    def pieces(self, rules: Rules) -> list[Shape]:
        return list(SHAPES.values())

    def new(self, seed: int, rules: Rules) -> None:
        self.game.restart(seed)

    def load(self, cells: list[list[int]], rules: Rules) -> None:
        self.game.load(cells)

    def tray(self, shapes: list[Shape]) -> None:
        self.game.tray = [NAME_BY_SHAPE[shape] for shape in shapes]

    def board(self) -> list[list[int]]:
        return self.game.cells

    def remaining(self) -> list[Shape]:
        return [SHAPES[name] for name in self.game.tray]

    def score(self) -> int:
        return self.game.score

    def play(self, shape: Shape, row: int, col: int) -> Played:
        before = self.game.score
        accepted = self.game.move(self.remaining().index(shape), row, col)
        return Played(accepted, points=self.game.score - before)

    def over(self) -> bool:
        return self.game.is_over()


if __name__ == "__main__":
    serve(Adapter(), name="deep-python", rules="8x8", scoring="cells + 10*lines*streak",
          misses=MISSES_ALLOWED, seeded="by-game", needs_tray=True)
