"""Tells gridlaw how to drive your engine. Run: gridlaw check gridlaw_adapter.py"""
import gridlaw
from gridlaw import Rules, Shape


# REPLACE this stand-in with an import of your own game.
class Game:
    def __init__(self) -> None:
        self.grid = [[0] * 8 for _ in range(8)]

    def fits(self, shape: Shape, row: int, col: int) -> bool:
        return 0 < len(shape) == len(set(shape)) and all(
            0 <= row + r < 8 and 0 <= col + c < 8 and not self.grid[row + r][col + c]
            for r, c in shape)

    def move(self, shape: Shape, row: int, col: int) -> bool:
        if not self.fits(shape, row, col):
            return False
        for r, c in shape:
            self.grid[row + r][col + c] = 1
        full = [all(column) for column in zip(*self.grid)]
        self.grid = [[0 if all(line) or full[c] else line[c] for c in range(8)]
                     for line in self.grid]
        return True


# Pass each call straight on: a check or a copy made here hides the faults that gridlaw looks for.
# A shape is ((row, column), ...). gridlaw.py has matrix(), xy(), transpose() and centre() for
# other notations, and its first lines list what else you can offer, such as moves and undo.
class Adapter:
    def load(self, cells: list[list[int]], rules: Rules) -> None:
        """Start afresh on these rows of 0 and 1."""
        self.game = Game()
        self.game.grid = cells

    def board(self) -> list[list[int]]:
        """Rows of cells. A truthy cell is occupied."""
        return self.game.grid

    def can(self, shape: Shape, row: int, col: int) -> bool:
        return self.game.fits(shape, row, col)

    def play(self, shape: Shape, row: int, col: int) -> bool:
        """Place, then clear."""
        return self.game.move(shape, row, col)

    # To check dealing, restarts and scoring too, add these. They can also stand in for load.
    #   new(self, seed, rules)  What the New Game button does. random is already seeded.
    #   remaining(self)         The shapes in the tray.
    #   score(self)             The running total.


if __name__ == "__main__":
    gridlaw.serve(Adapter(), name="my-game", rules="8x8")  # or "10x10", "9x9-boxes", ...
