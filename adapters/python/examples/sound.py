"""The adapter for sound_game.py. It has no pieces(), because the game takes any shape."""
from __future__ import annotations

import sys
from pathlib import Path

from sound_game import Game, Reward, anchors, pack, perft, placed, solvable, unpack

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))  # Where gridlaw.py lies.
from gridlaw import Cell, Played, Preview, Rules, Shape, serve  # noqa: E402


def answer(reward: Reward | None) -> Played:
    return Played(True, reward.lines, reward.points) if reward else Played(False)


class Adapter:
    def load(self, cells: list[list[int]], rules: Rules) -> bool:
        board = pack(cells)
        if board is not None:
            self.game = Game(board)
        return board is not None

    def board(self) -> list[tuple[int, ...]]:
        return unpack(self.game.state.board)

    def can(self, shape: Shape, row: int, col: int) -> bool:
        return placed(self.game.state.board, shape, row, col) is not None

    def play(self, shape: Shape, row: int, col: int) -> Played:
        return answer(self.game.play(shape, row, col))

    def place(self, shape: Shape, row: int, col: int) -> bool:
        return self.game.place(shape, row, col)

    def clear(self) -> Played:
        return Played(lines=self.game.clear())

    def moves(self, shape: Shape) -> list[Cell]:
        return anchors(self.game.state.board, shape)

    def hover(self, shape: Shape, row: int, col: int) -> Preview:
        after = self.game.hover(shape, row, col)
        return Preview(False) if after is None else Preview(True, unpack(after))

    def drop(self) -> Played:
        return answer(self.game.drop())

    def tray(self, shapes: list[Shape]) -> None:
        self.game.deal(shapes)

    def remaining(self) -> tuple[Shape, ...]:
        return self.game.state.tray or ()

    def over(self) -> bool:
        return self.game.over()

    def solve(self) -> bool:
        return solvable(self.game.state.board, self.remaining())

    def undo(self) -> bool:
        return self.game.undo()

    def perft(self, shapes: list[Shape]) -> int:
        return perft(self.game.state.board, shapes)


if __name__ == "__main__":
    serve(Adapter(), name="sound-python", rules="8x8", scoring="1010",
          accepts=["non-integers", "ragged-boards"])
