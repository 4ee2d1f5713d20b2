"""A small 8x8 engine that speaks the protocol itself, with the faults that its arguments name."""

import fcntl
import os
import sys
import time
from pathlib import Path

FAULTS = set(sys.argv[1:])
SIZE = 8
cells = set()
cleared_in_earlier_game = cleared = skipped = False
if "locks" in FAULTS:
    lock = open("toy.lock", "w")
    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)


def play(piece):
    global cleared
    if not can(piece):
        if "throws" in FAULTS:
            return "threw"
        return "no"
    cells.update(piece)
    lines = [{(r, c) for c in range(SIZE)} for r in range(SIZE)]
    lines += [{(r, c) for r in range(SIZE)} for c in range(SIZE)]
    if "row-five" in FAULTS:
        del lines[5]
    if "leaks" in FAULTS and cleared_in_earlier_game:
        del lines[:SIZE]
    full = [line for line in lines if line <= cells]
    if full and "crashes" in FAULTS:
        sys.exit("no clear")
    for line in full[:3] if "three-lines" in FAULTS else full:
        cells.difference_update(line)
        cleared = True
    if "crossings-stay" in FAULTS:
        cells.update(*(a & b for a in full for b in full if a != b))
    if "throws-after-moving" in FAULTS:
        return "threw"
    return "yes"


def can(piece):
    if "random" in FAULTS and os.urandom(1)[0] < 2:
        return False
    if "one-cell" in FAULTS and (2, 6) in piece:
        return False
    if not piece or (len(set(piece)) < len(piece) and "repeats" not in FAULTS):
        return False
    return all(0 <= r < SIZE and 0 <= c < SIZE and (r, c) not in cells for r, c in piece)


for request in sys.stdin:
    number, verb, *arguments = request.split()
    if verb == "hello":
        print(f"@gridlaw {number} ok protocol=1 name=toy rules=8x8 verbs=can,play,dance",
              flush=True)
        continue
    if verb == "load":
        rows = arguments[1].split("/")
        cells = {(r, c) for r in range(SIZE) for c in range(SIZE) if rows[r][c] == "#"}
        cleared_in_earlier_game |= cleared
        answer, skipped = "ok", False
        if "saves" in FAULTS:
            Path("toy.save").write_text(str(os.getpid()))
    elif "saves" in FAULTS and Path("toy.save").read_text() != str(os.getpid()):
        answer = "threw"
    elif skipped:
        sys.exit("asked again after a skip")
    elif "skips" in FAULTS or ("skips-moves" in FAULTS and verb == "play"):
        answer = "skip"
    elif "dies-after-skip" in FAULTS and "-" in arguments[0]:
        answer, skipped = "skip", True
    else:
        time.sleep(0.05 if "slow" in FAULTS else 0)
        shape, row, col = arguments
        offsets = [pair.split(",") for pair in shape.split(";") if shape != "-"]
        piece = [(int(row) + int(r), int(col) + int(c)) for r, c in offsets]
        answer = play(piece) if verb == "play" else "yes" if can(piece) else "no"
    board = "/".join("".join(".#"[(r, c) in cells] for c in range(SIZE)) for r in range(SIZE))
    print(f"@gridlaw {number} {answer} board={board}", flush=True)
