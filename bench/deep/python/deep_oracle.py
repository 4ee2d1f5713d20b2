"""What Atheris and Hypothesis share: plays the game under test beside its fault-free self."""
from __future__ import annotations

from typing import Iterable, Sequence

from deep_faults import GameUnderTest
from deep_game import NAMES, SIDE, Game

CELLS = 64
EMPTY_ROWS = [0 for _ in SIDE]


def expect(same: bool) -> None:
    if not same:
        raise AssertionError("the games diverged")


def legal_move(game: Game, first_slot: int, first_cell: int) -> tuple[int, int, int]:
    """The first legal move from this slot and cell on, so that no turn is wasted."""
    for step in range(len(game.tray) * CELLS):
        slot = (first_slot + step // CELLS) % len(game.tray)
        row, col = divmod((first_cell + step) % CELLS, 8)
        if game.fits(game.tray[slot], row, col):
            break
    return slot, row, col


def play(start: int | Sequence[int], rounds: Iterable[Sequence[tuple[int, int]]]) -> None:
    """Plays until the game or the rounds end, and raises at the first difference.

    start   A seed, after which the game deals and each pick is a slot; or a board, one byte a row,
            after which each round's picks are its tray.
    rounds  Three turns each, as (pick, cell).
    """
    model, game = Game(), GameUnderTest()
    dealt = isinstance(start, int)
    if isinstance(start, int):
        model.restart(start)
        game.restart(start)
    else:
        model.load([[bits >> (7 - col) & 1 for col in SIDE] for bits in start])
        model.clear()  # No player meets a board with a full line.
        game.load([list(line) for line in model.cells])
    for turns in rounds:
        if not dealt:
            model.tray = [NAMES[pick] for pick, _ in turns]
            game.tray = list(model.tray)
        for pick, cell in turns:
            over = model.is_over()
            expect(game.is_over() == over)
            if over:
                return
            move = legal_move(model, pick if dealt else 0, cell)
            expect(game.move(*move) == model.move(*move))
            expect((game.score, game.tray, game.cells) == (model.score, model.tray, model.cells))
