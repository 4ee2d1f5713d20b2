"""A small block puzzle with two faults that real games have. `gridlaw check faulty.py` finds both.
"""
SIZE = 8


class Game:
    def __init__(self) -> None:
        self.grid = [[0] * SIZE for _ in range(SIZE)]
        self.score = 0

    def is_free(self, x: int, y: int) -> bool:
        return 0 <= x < SIZE and 0 <= y < SIZE and self.grid[y][x] == 0

    def can_place(self, block: list[list[int]], x: int, y: int) -> bool:
        for i, row in enumerate(block):
            for j, cell in enumerate(row):
                if cell and not self.is_free(x + j, y + i):
                    return False
        return True

    def place_block(self, block: list[list[int]], x: int, y: int) -> bool:
        for i, row in enumerate(block):
            for j, cell in enumerate(row):
                if not cell:
                    continue
                if not self.is_free(x + j, y + i):
                    return False  # Fault: the cells so far stay written.
                self.grid[y + i][x + j] = 1
        self.clear_lines()
        return True

    def clear_lines(self) -> None:
        for y in range(SIZE):
            if all(self.grid[y]):
                # Fault: a full column that crosses this row is now no longer full.
                self.grid[y] = [0] * SIZE
                self.score += 10
        for x in range(SIZE):
            if all(row[x] for row in self.grid):
                for row in self.grid:
                    row[x] = 0
                self.score += 10
