"""A sound 8x8 engine that misbehaves in one way. It uses no library, since those would not let it.

    misbehaving.py WHAT [WHEN]

WHEN is `start`, a verb, or by default `hook`: any play of a three-cell piece that is legal and has
its anchor in row 5. Each process notes its id in the folder that MOCK_PIDS names.
It is started a hundred times a run, so it imports little.
"""
from __future__ import annotations

import os
import signal
import sys
import time

SIDE = 8
WHAT = sys.argv[1]
WHEN = sys.argv[2] if len(sys.argv) > 2 else "hook"
HOSTILE = "\x1b[2J<script>]]>&\"\x00".encode() + b"\xff\xc0"
out = sys.stdout.buffer

Cells = set[tuple[int, int]]


def note_pid() -> None:
    open(f"{os.environ['MOCK_PIDS']}/{os.getpid()}", "w").close()


def hang() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    time.sleep(600)
    os._exit(0)


def flood(fd: int, text: bytes) -> None:
    while True:
        os.write(fd, text * 4096)


def leave_children() -> None:
    """One in our group, which holds our pipes open, and a daemon in a session of its own."""
    ready, tell = os.pipe()
    for daemon in (False, True):
        if os.fork() == 0:
            if daemon:
                os.setsid()
                if os.fork() != 0:
                    os._exit(0)
            note_pid()
            os.write(tell, b"!")
            hang()
        os.read(ready, 1)


def stop_answering(reply: bytes) -> None:
    if WHAT.endswith("children"):
        leave_children()
    if WHAT.startswith("half-reply") or WHAT == "endless-reply":
        os.write(1, reply[:len(reply) // 2])
    if WHAT in ("crash", "batch-crash", "crash-with-children", "half-reply"):
        os.write(2, b"last words\nShadow bytes around the buggy address:\n  00 00\n")
        os.kill(os.getpid(), signal.SIGSEGV)
    if WHAT == "abort":
        os.abort()
    if WHAT == "exit":
        sys.exit("giving up")
    if WHAT == "exit-quietly":
        sys.exit(0)
    if WHAT == "close-pipes":
        os.closerange(0, 3)
    if WHAT == "close-input":
        os.close(0)
    if WHAT == "stop":
        os.kill(os.getpid(), signal.SIGSTOP)
    if WHAT in ("flood-out", "flood-err"):
        flood(1 if WHAT == "flood-out" else 2, b"more of the same\n")
    if WHAT in ("endless-line", "endless-reply"):
        flood(1, b"################")
    hang()


def spoil(reply: bytes) -> bytes:
    marker, number, answer, rest = reply.split(b" ", 3)
    if WHAT == "wrong-id":
        number = b"%d" % (int(number) + 1)
    elif WHAT == "answer-twice":
        return reply + reply
    elif WHAT == "no-board":
        rest = b"\n"
    elif WHAT == "bad-bytes-in-reply":
        answer = HOSTILE
    elif WHAT == "bad-bytes-around":
        os.write(2, HOSTILE)
        return HOSTILE + b"\n" + HOSTILE + b" ".join((marker, number, b"no", rest))
    elif WHAT == "chatter":
        os.write(2, b"noise\n" * 20_000)
        return b"noise\n" * 20_000 + reply
    elif WHAT == "at-random":
        answer = (b"yes", b"no")[os.urandom(1)[0] % 2]
    elif WHAT == "slow-or-hang" and rest.count(b"#") < 20:
        time.sleep(0.4)
    elif WHAT == "children":
        leave_children()
    else:
        stop_answering(reply)
    return b" ".join((marker, number, answer, rest))


def covered(board: Cells, shape: str, row: str, col: str) -> Cells | None:
    pairs = [] if shape == "-" else [pair.split(",") for pair in shape.split(";")]
    cells = {(int(row) + int(r), int(col) + int(c)) for r, c in pairs}
    free = all(0 <= r < SIDE and 0 <= c < SIDE and (r, c) not in board for r, c in cells)
    return cells if free and 0 < len(cells) == len(pairs) else None


def cleared(board: Cells) -> Cells:
    rows = {r for r in range(SIDE) if all((r, c) in board for c in range(SIDE))}
    cols = {c for c in range(SIDE) if all((r, c) in board for r in range(SIDE))}
    return {(r, c) for r, c in board if r not in rows and c not in cols}


def drawn(board: Cells) -> str:
    return "/".join("".join(".#"[(r, c) in board] for c in range(SIDE)) for r in range(SIDE))


def main() -> None:
    note_pid()
    if WHEN == "start":
        stop_answering(b"@gridlaw 1 ok protocol=1")
    board: Cells = set()
    unread = unsent = b""
    while more := os.read(0, 1 << 16):
        *requests, unread = (unread + more).split(b"\n")
        for request in requests:
            number, verb, *words = request.decode().split()
            answer, hooked = "ok", False
            if verb == "hello":
                answer = "ok protocol=1 name=mock rules=8x8 verbs=can,play"
            elif verb == "load":
                board = {(r, c) for r, line in enumerate(words[1].split("/"))
                         for c, mark in enumerate(line) if mark == "#"}
            else:
                cells = covered(board, *words)
                answer = "yes" if cells else "no"
                if cells and verb == "play":
                    hooked = len(cells) == 3 and words[1] == "5"
                    board = cleared(board | cells)
            reply = f"@gridlaw {number} {answer} board={drawn(board)}\n".encode()
            unsent += spoil(reply) if WHEN in (verb, hooked and "hook") else reply
            if not WHAT.startswith("batch-"):
                out.write(unsent)
                out.flush()
                unsent = b""
        # The batch- mocks write once for all that they read, so they die with replies unsent.
        out.write(unsent)
        out.flush()
        unsent = b""


if __name__ == "__main__":
    main()
