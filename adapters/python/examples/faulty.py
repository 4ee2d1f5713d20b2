"""The adapter for faulty_game.py, which takes 0/1 matrices and x before y."""
import sys
from pathlib import Path

from faulty_game import Game

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # Where gridlaw.py lies.
from gridlaw import Rules, Shape, matrix, serve  # noqa: E402


class Adapter:
    def load(self, cells: list[list[int]], rules: Rules) -> None:
        self.game = Game()
        self.game.grid = cells

    def board(self) -> list[list[int]]:
        return self.game.grid

    def can(self, shape: Shape, row: int, col: int) -> bool:
        return self.game.can_place(matrix(shape), col, row)

    def play(self, shape: Shape, row: int, col: int) -> bool:
        return self.game.place_block(matrix(shape), col, row)


if __name__ == "__main__":
    serve(Adapter(), name="faulty-python", rules="8x8")
