"""The adapter for dealing_game.py. It has no load(): gridlaw plays what the game deals."""
from __future__ import annotations

import sys
from pathlib import Path

from dealing_game import PIECES, Game

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # Where gridlaw.py lies.
from gridlaw import Rules, Shape, offsets, serve  # noqa: E402

SHAPES = {name: offsets(cells) for name, cells in PIECES.items()}


class Adapter:
    def new(self, seed: int, rules: Rules) -> None:
        self.game = Game()

    def board(self) -> list[list[int]]:
        return self.game.cells

    def remaining(self) -> list[Shape]:
        return [SHAPES[name] for name in self.game.tray]

    def score(self) -> int:
        return self.game.score

    def play(self, shape: Shape, row: int, col: int) -> bool:
        return self.game.move(self.remaining().index(shape), row, col)

    def hint(self) -> tuple[Shape, int, int] | None:
        move = self.game.hint()
        return move and (SHAPES[move[0]], move[1], move[2])

    def reopen(self) -> None:
        self.game = Game.restore(self.game.save())


if __name__ == "__main__":
    adapter = Adapter()
    serve(adapter, name="dealing-python", rules="10x10", refill="each-move",
          scoring="cells + 10*lines*lines",
          invariants={"coins_never_negative": lambda: adapter.game.coins >= 0},
          actions={"reroll": lambda random: adapter.game.reroll()})
