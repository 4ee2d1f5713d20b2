"""A sound 8x8 game that deals for itself, behind an adapter with the habits that are named.

    dealer.py [HABIT...]
"""
import os
import random
import sys

HABITS = set(sys.argv[1:])
ALL = [(r, c) for r in range(8) for c in range(8)]
LINES = [{cell for cell in ALL if cell[axis] == i} for axis in (0, 1) for i in range(8)]
PIECES = [[(0, 0)], [(0, 0), (0, 1)], [(0, 0), (0, 1), (0, 2)], [(0, 0), (1, 0), (2, 0), (3, 0)],
          [(0, 0), (1, 0), (1, 1)], [(0, 1), (1, 0), (1, 1), (1, 2)]]


def written(piece):
    if "xy-tray" in HABITS:
        piece = [(c, r) for r, c in piece]
    if "padded-tray" in HABITS:
        piece = [(r + 1, c + 1) for r, c in piece]
    return ";".join(f"{r},{c}" for r, c in piece)


class Game:
    def __init__(self, seed):
        seed += "other-deals" in HABITS
        self.dice = random.Random(os.urandom(8) if "unseeded" in HABITS else seed)
        self.board, self.tray, self.score = set(), [], 0
        self.refill()

    def refill(self):
        self.tray = self.tray or self.dice.choices(PIECES, k=2 if "two-pieces" in HABITS else 3)

    def covered(self, piece, row, col):
        cells = {(row + r, col + c) for r, c in piece}
        return cells if cells <= set(ALL) - self.board else None

    def play(self, shape, row, col):
        piece = next(piece for piece in self.tray if written(piece) == shape)
        cells = self.covered(piece, int(row), int(col))
        if not cells or "refuses" in HABITS:
            return "no"
        self.board |= cells
        lines = [line for line in LINES if line <= self.board]
        self.board = self.board.difference(*lines)
        self.score += len(cells) + len(lines) * (20 if "richer-lines" in HABITS else 10)
        self.tray.remove(piece)
        self.refill()
        return "yes"

    def hint(self):
        moves = [f"yes shape={written(piece)} at={row},{col}"
                 for piece in self.tray for row, col in ALL if self.covered(piece, row, col)]
        if "random-hint" in HABITS:
            random.shuffle(moves)
        return moves[-1 if "last-hint" in HABITS else 0] if moves else "no"

    def __str__(self):
        rows = ("".join(".#"[(r, c) in self.board] for c in range(8)) for r in range(8))
        return f"board={'/'.join(rows)} tray={'|'.join(map(written, self.tray))} score={self.score}"


for request in sys.stdin:
    number, verb, *words = request.split()
    if verb == "hello":
        reply = "ok protocol=1 rules=8x8 loads=no verbs=new,play,hint"
        reply += "".join(f" {habit}" for habit in HABITS if "=" in habit)
    elif verb == "new":
        game = Game(int(words[1]))
        reply = f"ok {game}"
    else:
        reply = f"{getattr(game, verb)(*words)} {game}"
    print("@gridlaw", number, reply, flush=True)
