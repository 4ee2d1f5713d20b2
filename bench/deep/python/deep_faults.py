"""Ten deep faults. Each is a subclass, so that only the one that DEEP_FAULT names ever runs."""
from __future__ import annotations

import os

from deep_game import SIDE, Game

JACKPOT = 777
TUTORIAL_ROWS = [0x00, 0x66, 0x7e, 0x7e, 0x3c, 0x18, 0x00, 0x00]
SECRET_PIECES = ["dot", "tee", "hook", "bar2", "square"]
DEBUG_TAPS = [(0, 0), (0, 7), (7, 7), (7, 0)]
MOVES_IN_FIRST_LEVEL = 50


def bits_of(line: list[int]) -> int:
    bits = 0
    for cell in line:
        bits = 2 * bits + cell
    return bits


class ExactScore(Game):
    """A jackpot for a multiple clear was dropped from the rules, and is still paid."""

    def reward(self, piece: str, lines: int) -> None:
        super().reward(piece, lines)
        if self.score == JACKPOT and lines >= 2:
            self.score *= 2


class RarePieceInStreak(Game):
    """The celebration for a multiple clear by the rarest piece in a long streak ends the streak."""

    def reward(self, piece: str, lines: int) -> None:
        if self.streak >= 12 and piece == "block" and lines >= 2:
            self.streak = 0
        super().reward(piece, lines)


class ScoreOverflow(Game):
    """The score is kept in a signed 16-bit field."""

    def reward(self, piece: str, lines: int) -> None:
        super().reward(piece, lines)
        if self.score > 32767:
            self.score -= 65536


class LateBigClear(Game):
    """The second level's table of rewards stops at three lines."""

    def reward(self, piece: str, lines: int) -> None:
        late = len(self.history) > MOVES_IN_FIRST_LEVEL
        super().reward(piece, 3 if late and lines > 3 else lines)


class ExactBoard(Game):
    """The tutorial is known by its board alone, and allows only the move that it teaches."""

    def move(self, slot: int, row: int, col: int) -> bool:
        teaching = all(bits_of(line) == bits for line, bits in zip(self.cells, TUTORIAL_ROWS))
        return (not teaching or (row == 1 and col == 3)) and super().move(slot, row, col)


class RowPattern(Game):
    """The top three rows are packed into a word, one value of which also means "not yet loaded"."""

    def move(self, slot: int, row: int, col: int) -> bool:
        return bits_of(sum(self.cells[:3], [])) != 0xa5a5a5 and super().move(slot, row, col)


class FilledCount(Game):
    """A shortcut calls the game over by counting cells, when the tray is three pieces of a kind."""

    def is_over(self) -> bool:
        triple = len(self.tray) == 3 and all(piece == self.tray[0] for piece in self.tray)
        return (triple and sum(sum(line) for line in self.cells) == 41) or super().is_over()


class Staircase(Game):
    """An achievement for rows that each hold more than the one above turns the board's own rows."""

    def clear(self) -> int:
        lines = super().clear()
        counts = [sum(line) for line in self.cells]
        if all(counts[row] > counts[row - 1] for row in SIDE[1:]):
            self.cells.reverse()
        return lines


class PieceSequence(Game):
    """A secret run of pieces pays a bonus that the rules do not have."""

    def reward(self, piece: str, lines: int) -> None:
        super().reward(piece, lines)
        last = self.history[-len(SECRET_PIECES):]
        if len(last) == len(SECRET_PIECES) and all(
                move.piece == secret for move, secret in zip(last, SECRET_PIECES)):
            self.score += 100


class PlaceSequence(Game):
    """A developer's gesture, round the corners, still wipes the board."""

    def clear(self) -> int:
        last = self.history[-len(DEBUG_TAPS):]
        if len(last) == len(DEBUG_TAPS) and all(
                move.row == row and move.col == col for move, (row, col) in zip(last, DEBUG_TAPS)):
            self.cells = [[0 for _ in SIDE] for _ in SIDE]
        return super().clear()


FAULTS: dict[str, type[Game]] = {
    "exact-score": ExactScore,
    "rare-piece-in-streak": RarePieceInStreak,
    "score-overflow": ScoreOverflow,
    "late-big-clear": LateBigClear,
    "exact-board": ExactBoard,
    "row-pattern": RowPattern,
    "filled-count": FilledCount,
    "staircase": Staircase,
    "piece-sequence": PieceSequence,
    "place-sequence": PlaceSequence,
}
GameUnderTest = {"sound": Game, **FAULTS}[os.environ.get("DEEP_FAULT", "sound")]
