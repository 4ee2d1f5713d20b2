"""The Atheris target. An input is a byte for how to start, eight to start from, and two a turn."""
from __future__ import annotations

import sys
from typing import Sequence

import atheris

with atheris.instrument_imports(include=["deep_game", "deep_faults"]):
    from deep_game import NAMES
    from deep_oracle import CELLS, EMPTY_ROWS, play


def fuzz(data: bytes) -> None:
    data = data.ljust(9, b"\0")  # libFuzzer gives up if its first, tiny inputs cover nothing.
    starts: list[int | Sequence[int]] = [
        int.from_bytes(data[1:5], "little") >> 1, EMPTY_ROWS, data[1:9]]
    rounds = ([(data[i] % len(NAMES), data[i + 1] % CELLS) for i in (first, first + 2, first + 4)]
              for first in range(9, len(data) - 5, 6))
    play(starts[data[0] % len(starts)], rounds)


atheris.Setup(sys.argv, fuzz)
atheris.Fuzz()
