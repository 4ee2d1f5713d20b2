"""A sound engine behind an adapter with the mistakes that are named as arguments.

    miswired.py [MISTAKE...] [plays=RULES] [declares=RULES] [offers=VERB,...] [only=VERB] [points=N]

With `only`, the mistakes in a move are made for that verb alone.
"""
from __future__ import annotations

import sys

MISTAKES = {word for word in sys.argv[1:] if "=" not in word}
OPTIONS = dict(word.split("=") for word in sys.argv[1:] if "=" in word)
DECLARED = OPTIONS.get("declares", "8x8")
PLAYED = OPTIONS.get("plays", DECLARED)
ROWS, COLS = map(int, PLAYED.removesuffix("-boxes").split("x"))
ALL = [(r, c) for r in range(ROWS) for c in range(COLS)]
LINES = [{(r, c) for c in range(COLS)} for r in range(ROWS)]
LINES += [{(r, c) for r in range(ROWS)} for c in range(COLS)]
if PLAYED.endswith("-boxes"):
    LINES += [{(r + i // 3, c + i % 3) for i in range(9)} for r, c in ALL if r % 3 == c % 3 == 0]

Cells = set[tuple[int, int]]


def covered(board: Cells, shape: list[tuple[int, int]], row: int, col: int) -> Cells | None:
    cells = {(row + r, col + c) for r, c in shape}
    free = all(0 <= r < ROWS and 0 <= c < COLS for r, c in cells) and not cells & board
    return cells if free and 0 < len(cells) == len(shape) else None


def read_shape(text: str) -> list[tuple[int, int]]:
    pairs = [] if text == "-" else [pair.split(",") for pair in text.split(";")]
    return [(int(r), int(c)) for r, c in pairs]


def read_move(verb: str, words: list[str]) -> tuple[list[tuple[int, int]], int, int]:
    shape, row, col = read_shape(words[0]), int(words[1]), int(words[2])
    mistakes = MISTAKES if shape and OPTIONS.get("only", verb) == verb else set()
    if "needless-centre" in mistakes:
        row += (max(r for r, _ in shape) + 1) // 2
        col += (max(c for _, c in shape) + 1) // 2
    if "from-one" in mistakes:
        row, col = row - 1, col - 1
    if "two-right" in mistakes:
        col += 2
    if "xy-anchor" in mistakes:
        row, col = col, row
    if "xy-offsets" in mistakes:
        shape = [(c, r) for r, c in shape]
    for name, later in (("centre", 1), ("earlier-centre", 0)):
        if name in mistakes:
            row -= (max(r for r, _ in shape) + later) // 2
            col -= (max(c for _, c in shape) + later) // 2
    if "first-cell" in mistakes:
        row, col = row - shape[0][0], col - shape[0][1]
    if "upward" in mistakes:
        row, shape = ROWS - 1 - row, [(-r, c) for r, c in shape]
    return shape, row, col


def drawn(board: Cells) -> str:
    rows = [[((r, c) in board) != ("inverted" in MISTAKES) for c in range(COLS)]
            for r in range(ROWS)]
    if "transposed" in MISTAKES:
        rows = [list(column) for column in zip(*rows)]
    if "upside-down" in MISTAKES:
        rows.reverse()
    if "mirrored" in MISTAKES:
        rows = [row[::-1] for row in rows]
    return "/".join("".join(".#"[cell] for cell in row) for row in rows)


def main() -> None:
    board: Cells = set()
    tray: list[str] = []
    for request in sys.stdin:
        number, verb, *words = request.split()
        answer = "ok"
        if verb == "hello":
            answer += f" protocol=1 rules={DECLARED} verbs={OPTIONS.get('offers', 'can,play')}"
        elif verb == "load" and "load-throws" in MISTAKES:
            answer = "threw error=no%20grid"
        elif verb == "load" and "load-ignored" not in MISTAKES:
            board = (board if "load-adds" in MISTAKES else set()) | {
                (r, c) for r, line in enumerate(words[1].split("/"))
                for c, mark in enumerate(line) if mark == "#"}
            tray = []
            if "load-clears" in MISTAKES:
                board -= {cell for line in LINES if line <= board for cell in line}
        elif verb == "tray":
            tray = words
        elif verb == "play" and "tray-only" in MISTAKES and words[0] not in tray:
            answer = "no"
        elif verb in ("can", "play"):
            cells = covered(board, *read_move(verb, words))
            answer = "yes" if cells else "no"
            if cells and verb == "play":
                answer += f" points={OPTIONS['points']}" if "points" in OPTIONS else ""
                board |= cells
                board -= {cell for line in LINES if line <= board for cell in line}
        elif verb == "moves":
            found = [at[::-1] if "xy-moves" in MISTAKES else at
                     for at in ALL if covered(board, read_shape(words[0]), *at)]
            answer += " anchors=" + (";".join(f"{r},{c}" for r, c in found) or "-")
        elif verb != "load":
            answer = "threw error=unwritten"
        print(f"@gridlaw {number} {answer} board={drawn(board)}",
              flush="no-flush" not in MISTAKES or (verb == "hello" and "later" in MISTAKES))


if __name__ == "__main__":
    main()
