"""A block puzzle that keeps every rule.

A board is one integer, with bit 8 * row + column for each occupied cell. Being immutable, it gives
a preview or a rejected move nothing to damage, and undo only has to remember the previous state.
"""
from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

Cell = tuple[int, int]
Shape = tuple[Cell, ...]

SIZE = 8
LINES = [0xFF << SIZE * i for i in range(SIZE)] + [0x0101010101010101 << i for i in range(SIZE)]
ROW_CELLS = [tuple(byte >> col & 1 for col in range(SIZE)) for byte in range(256)]


def pack(rows: list[list[int]]) -> int | None:
    """The board with these cells, or None if they are not 8 by 8."""
    if len(rows) != SIZE or any(len(row) != SIZE for row in rows):
        return None
    return sum(1 << i for i, cell in enumerate(sum(rows, [])) if cell)


def unpack(board: int) -> list[tuple[int, ...]]:
    return [ROW_CELLS[byte] for byte in board.to_bytes(SIZE, "little")]


@lru_cache(maxsize=4096)
def placements(shape: Shape) -> dict[Cell, int]:
    """The cells that the shape covers, for each anchor that keeps it on the board."""
    whole = all(isinstance(n, int) for cell in shape for n in cell)
    if not shape or not whole or len(set(shape)) < len(shape):
        return {}
    rows, cols = (range(-min(along), SIZE - max(along)) for along in zip(*shape))
    if not rows or not cols:
        return {}
    first = sum(1 << SIZE * (rows[0] + r) + cols[0] + c for r, c in shape)
    return {(row, col): first << SIZE * down + across
            for down, row in enumerate(rows) for across, col in enumerate(cols)}


def placed(board: int, shape: Shape, row: int, col: int) -> int | None:
    """The board with the shape added, or None if the move is illegal."""
    cells = placements(shape).get((row, col))
    return None if cells is None or board & cells else board | cells


def cleared(board: int) -> tuple[int, int]:
    """The board without its complete lines, and how many they were."""
    complete = [line for line in LINES if board & line == line]
    for line in complete:
        board &= ~line
    return board, len(complete)


def anchors(board: int, shape: Shape) -> list[Cell]:
    return [anchor for anchor, cells in placements(shape).items() if not board & cells]


def outcomes(board: int, shape: Shape) -> list[int]:
    return [cleared(board | cells)[0] for cells in placements(shape).values() if not board & cells]


def perft(board: int, shapes: Sequence[Shape]) -> int:
    if len(shapes) <= 1:
        return len(anchors(board, shapes[0])) if shapes else 1
    return sum(perft(after, shapes[1:]) for after in outcomes(board, shapes[0]))


def solvable(board: int, shapes: tuple[Shape, ...]) -> bool:
    return not shapes or any(solvable(after, shapes[:slot] + shapes[slot + 1:])
                             for slot, shape in enumerate(shapes)
                             for after in outcomes(board, shape))


class State(NamedTuple):
    board: int
    tray: tuple[Shape, ...] | None = None
    score: int = 0


class Reward(NamedTuple):
    lines: int
    points: int


class Game:
    def __init__(self, board: int) -> None:
        self.state = State(board)
        self._history: list[State] = []
        self._held: tuple[Shape, int, int] | None = None

    def deal(self, shapes: Sequence[Shape]) -> None:
        self.state = self.state._replace(tray=tuple(shapes))

    def place(self, shape: Shape, row: int, col: int) -> bool:
        board, tray, score = self.state
        after = placed(board, shape, row, col)
        if after is None or (tray is not None and shape not in tray):
            return False
        if tray is not None:
            slot = tray.index(shape)
            tray = tray[:slot] + tray[slot + 1:]
        self._history.append(self.state)
        self.state = State(after, tray, score + len(shape))
        return True

    def clear(self) -> int:
        """Returns the number of lines cleared."""
        board, lines = cleared(self.state.board)
        self.state = State(board, self.state.tray, self.state.score + 5 * lines * (lines + 1))
        return lines

    def play(self, shape: Shape, row: int, col: int) -> Reward | None:
        before = self.state.score
        if not self.place(shape, row, col):
            return None
        lines = self.clear()
        return Reward(lines, self.state.score - before)

    def hover(self, shape: Shape, row: int, col: int) -> int | None:
        """Picks the move up, and returns the board that dropping it now would leave."""
        self._held = (shape, row, col)
        after = placed(self.state.board, shape, row, col)
        return None if after is None else cleared(after)[0]

    def drop(self) -> Reward | None:
        move, self._held = self._held, None
        return self.play(*move) if move else None

    def undo(self) -> bool:
        if not self._history:
            return False
        self.state = self._history.pop()
        return True

    def over(self) -> bool:
        board, tray, _ = self.state
        return not any(anchors(board, shape) for shape in tray) if tray else False
