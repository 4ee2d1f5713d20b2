"""Connects a block-puzzle engine written in Python to gridlaw, by protocol 1. MIT licence.

It converts notation and nothing else: copying or validating here would hide the engine's faults.

An adapter is any object, or a module, with load, board, one of can and play, and whichever of the
other functions the engine has. Pass it to serve().

    load(cells, rules)      Start a fresh game on rows of 0 and 1. Returning False refuses them.
    board()                 The engine's own rows of cells, now. A truthy cell is occupied.
    pieces(rules)           The only shapes that the engine takes.
    can(shape, row, col)    True or False.
    play(shape, row, col)   Place and clear. True, False, a Played, or None if it does not say.
    place(shape, row, col)  As play, without the clear.
    clear()                 None or a Played.
    moves(shape)            Every legal anchor, as (row, col) pairs.
    hover(shape, row, col)  True, False or a Preview.
    drop()                  As play, for the move last hovered.
    tray(shapes)            Deal these pieces.
    remaining()             The shapes in the engine's own tray, now.
    over(), solve(), undo() True or False.
    perft(shapes)           A count.
"""
from __future__ import annotations

import os
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import index, truth
from typing import Any, Literal, NamedTuple, NoReturn, TypeVar
from urllib.parse import quote

__all__ = ["Cell", "Played", "Preview", "Rules", "Shape", "centre", "flat_index", "grid",
           "matrix", "offsets", "serve", "skip", "stub", "transpose", "xy"]

Cell = tuple[int, int]
Shape = tuple[Cell, ...]
_T = TypeVar("_T")
_LARGEST_MATRIX = 64
_ABOUT_A_SHAPE = {"can", "play", "place", "moves", "hover"}
_CHANGING_THE_TRAY = {"load", "play", "place", "drop", "undo"}


class Rules(NamedTuple):
    """The rule set of the game being loaded."""
    rows: int
    cols: int
    boxes: bool


class Played(NamedTuple):
    """What a move did. Leave out whatever the engine does not say."""
    accepted: bool | None = None
    lines: int | None = None
    points: int | None = None


class Preview(NamedTuple):
    """The answer to a hover, and the board that it promises."""
    accepted: bool
    shows: Iterable[Iterable[object]] | None = None


class _Skipped(BaseException):
    """Not an Exception, so that no handler in the engine swallows it."""


class _AdapterError(Exception):
    """A mistake in the adapter, which must not pass for an answer from the engine."""


def skip() -> NoReturn:
    """Ends a request that the engine has no way to express. gridlaw counts it and moves on."""
    raise _Skipped("skip() was called outside a request")


def grid(rows: int, cols: int, cell_at: Callable[[int, int], _T]) -> list[list[_T]]:
    """Builds rows of cells, for an engine that keeps its board flat or as bits."""
    return [[cell_at(row, col) for col in range(cols)] for row in range(rows)]


def matrix(shape: Sequence[Cell], side: int | None = None) -> list[list[int]]:
    """A shape as rows of 0 and 1, anchored top left, and padded to a square if side is given.

    Skips a shape that no such matrix can express.
    """
    return [line.copy() for line in _matrix(tuple(shape), side)]


@lru_cache(maxsize=4096)
def _matrix(shape: Shape, side: int | None) -> list[list[int]]:
    drawable = all(n in range(side or _LARGEST_MATRIX) for cell in shape for n in cell)
    if not shape or not drawable or len(set(shape)) < len(shape):
        skip()
    rows, cols = (side or max(along) + 1 for along in zip(*shape))
    return grid(rows, cols, lambda row, col: int((row, col) in shape))


def offsets(cells: Iterable[Iterable[object]]) -> Shape:
    """The truthy cells of a matrix, row by row."""
    return tuple((r, c) for r, line in enumerate(cells) for c, cell in enumerate(line) if cell)


def xy(pairs: Iterable[Sequence[int]]) -> Shape:
    """Turns (row, column) pairs into (x, y) pairs, and back."""
    return tuple((second, first) for first, second in pairs)


def transpose(cells: Sequence[Sequence[_T]]) -> list[list[_T]]:
    """Turns cells[row][column] into cells[x][y], and back. Uneven lines stay uneven."""
    longest = max(map(len, cells), default=0)
    return [[line[i] for line in cells if i < len(line)] for i in range(longest)]


def centre(shape: Sequence[Cell], row: int = 0, col: int = 0) -> Cell:
    """The cell under the middle of a shape anchored at (row, col); the later of two middles."""
    if not shape:
        skip()
    down, across = ((min(along) + max(along) + 1) // 2 for along in zip(*shape))
    return row + down, col + across


def flat_index(row: int, col: int, side: int) -> int:
    """A cell of a square board as one number, counted row by row. Skips a cell that has none."""
    return row * side + col if row in range(side) and col in range(side) else skip()


class _Inert:
    """Whatever a stubbed module holds. Unlike a mock it records no calls, so it does not grow."""

    def __getattr__(self, name: str) -> _Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return _Inert()

    def __call__(self, *arguments: object, **options: object) -> _Inert:
        return self

    def __mro_entries__(self, bases: object) -> tuple[type]:
        return (type("Stub", (), {"__init__": lambda *_, **__: None}),)

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __or__ = __call__
    __truediv__ = __floordiv__ = __call__


def stub(*modules: str, **members: object) -> None:
    """Makes these modules importable as stand-ins that do nothing, but for the members given."""
    for name in modules:
        module: Any = _Inert()
        vars(module).update(members, __name__=name, __path__=[], __spec__=None)
        sys.modules[name] = module


def _expected(wanted: str, value: object) -> NoReturn:
    raise _AdapterError(f"expected {wanted}, but got {reprlib.repr(value)}")


def _read_number(text: str) -> Any:
    try:
        return int(text)
    except ValueError:
        return float(text)


@lru_cache(maxsize=4096)
def _read_shape(text: str) -> Shape:
    pairs = [] if text == "-" else [pair.split(",") for pair in text.split(";")]
    return tuple((_read_number(row), _read_number(col)) for row, col in pairs)


@lru_cache(maxsize=None)
def _read_rules(text: str) -> Rules:
    rows, cols = text.removesuffix("-boxes").split("x")
    return Rules(int(rows), int(cols), text.endswith("-boxes"))


_FROM_MARKS = bytes.maketrans(b".#", b"\0\1")
_TO_MARKS = bytes.maketrans(b"\0\1", b".#")


def _read_load(rules: str, board: str) -> tuple[object, ...]:
    rows = [] if board == "-" else board.encode().translate(_FROM_MARKS).split(b"/")
    return [list(row) for row in rows], _read_rules(rules)


def _read_move(shape: str, row: str, col: str) -> tuple[object, ...]:
    return _read_shape(shape), _read_number(row), _read_number(col)


def _read_shapes(*shapes: str) -> tuple[object, ...]:
    return (list(map(_read_shape, shapes)),)


def _plain(value: Any) -> Any:
    """NumPy's arrays and scalars as Python's own."""
    return value.tolist() if hasattr(value, "tolist") else value


def _list_of(values: Any, wanted: str) -> list[Any]:
    if isinstance(values, str) or not hasattr(values, "__iter__"):
        _expected(wanted, values)
    return list(_plain(values))


def _write_board(cells: object) -> str:
    rows = _list_of(cells, "rows of cells")
    if rows:
        rows[0] = _list_of(rows[0], "a row of cells")
    text = b"/".join([bytes(map(truth, row)) for row in rows])
    return text.translate(_TO_MARKS).decode() or "-"


def _write_integer(value: Any) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        _expected("an integer", value)
    return index(value)


def _write_pair(pair: Any) -> str:
    if not hasattr(pair, "__len__") or len(pair) != 2:
        _expected("a (row, column) pair", pair)
    return f"{_write_integer(pair[0])},{_write_integer(pair[1])}"


def _write_pairs(pairs: object) -> str:
    return ";".join(map(_write_pair, _list_of(pairs, "a list of pairs"))) or "-"


def _write_shapes(shapes: object) -> str:
    return "|".join(map(_write_pairs, _list_of(shapes, "a list of shapes")))


def _write_verdict(value: object, wanted: str = "True or False") -> str:
    if not isinstance(value, bool) and not isinstance(_plain(value), bool):
        _expected(wanted, value)
    return "yes" if value else "no"


def _write_played(value: object) -> str:
    if value is None:
        return "ok"
    if not isinstance(value, Played):
        return _write_verdict(value, "True, False, None or a gridlaw.Played")
    text = "ok" if value.accepted is None else _write_verdict(value.accepted)
    if value.lines is not None:
        text += f" lines={_write_integer(value.lines)}"
    if value.points is not None:
        text += f" points={_write_integer(value.points)}"
    return text


def _write_cleared(value: object) -> str:
    if value is not None and not (isinstance(value, Played) and value.accepted is None):
        _expected("None or a gridlaw.Played(lines=..., points=...)", value)
    return _write_played(value)


def _write_preview(value: object) -> str:
    if not isinstance(value, Preview):
        return _write_verdict(value, "True, False or a gridlaw.Preview")
    shows = "" if value.shows is None else f" shows={_write_board(value.shows)}"
    return _write_verdict(value.accepted) + shows


# For each verb: how to read its arguments, and how to write what the adapter returns.
_VERBS: dict[str, tuple[Callable[..., tuple[object, ...]], Callable[[object], str]]] = {
    "load": (_read_load, lambda value: "no" if _plain(value) is False else "ok"),
    "pieces": (lambda rules: (_read_rules(rules),), lambda v: f"ok pieces={_write_shapes(v)}"),
    "can": (_read_move, _write_verdict),
    "play": (_read_move, _write_played),
    "place": (_read_move, _write_played),
    "clear": (tuple, _write_cleared),
    "moves": (lambda shape: (_read_shape(shape),), lambda v: f"ok anchors={_write_pairs(v)}"),
    "hover": (_read_move, _write_preview),
    "drop": (tuple, _write_played),
    "tray": (_read_shapes, lambda _: "ok"),
    "over": (tuple, _write_verdict),
    "solve": (tuple, _write_verdict),
    "undo": (tuple, _write_verdict),
    "perft": (_read_shapes, lambda value: f"ok nodes={_write_integer(value)}"),
}


class _Session:
    """Answers requests, and remembers which read-backs a reply has to carry."""

    def __init__(self, adapter: Any, name: str, declared: list[str], needs_tray: bool) -> None:
        self.functions = {verb: getattr(adapter, verb) for verb in (*_VERBS, "board", "remaining")
                          if callable(getattr(adapter, verb, None))}
        offered = self.functions.keys()
        if not (offered >= {"load", "board"} and offered & {"can", "play"}):
            raise _AdapterError("it needs load(), board(), and can() or play()")
        if needs_tray and "tray" not in offered:
            raise _AdapterError("needs_tray needs tray()")
        verbs = ",".join(verb for verb in _VERBS if verb != "load" and verb in offered)
        word = "-".join(name.split()) or "unnamed"
        self.hello = " ".join([f"ok protocol=1 name={word}", declared[0], f"verbs={verbs}",
                               *declared[1:]])
        self.needs_tray = needs_tray
        self.doing = self.hovered = self.lent = ""
        self.loaded = self.refused = self.dealt = False

    def lend(self, verb: str, words: list[str]) -> str:
        """Deals the piece that a request needs, unless the tray holds it already."""
        if not self.needs_tray or (self.dealt and verb != "load"):
            return "ok"
        wanted = words[0] if verb in _ABOUT_A_SHAPE else self.hovered if verb == "drop" else ""
        reply = "ok" if wanted in ("", self.lent) else self.call("tray", [wanted])
        self.lent = "" if reply != "ok" or verb in _CHANGING_THE_TRAY else wanted or self.lent
        if verb in ("hover", "drop", "load"):
            self.hovered = wanted if verb == "hover" else ""
        return reply

    def call(self, verb: str, words: list[str]) -> str:
        self.doing = verb
        if verb not in _VERBS or verb not in self.functions:
            raise _AdapterError("it has no such function")
        read, write = _VERBS[verb]
        arguments = read(*words)
        try:
            value = self.functions[verb](*arguments)
            if hasattr(value, "__next__"):
                value = list(value)  # A generator runs the engine here.
        except _Skipped:
            return "skip"
        except Exception as error:
            message = f"{type(error).__name__}: {error}"[:500]
            return "threw error=" + quote(message, safe="", errors="replace")
        return write(value)

    def answer(self, verb: str, words: list[str]) -> str:
        reply = self.hello if verb == "hello" else self.lend(verb, words)
        if reply == "ok":
            reply = self.call(verb, words)
        if verb == "load":
            self.loaded, self.refused, self.dealt = True, reply != "ok", False
        elif verb == "tray":
            self.dealt = reply == "ok"
        if self.dealt and "remaining" in self.functions:
            self.doing = "remaining"
            reply += f" tray={_write_shapes(self.functions['remaining']())}"
        if self.loaded:
            self.doing = "board"
            try:
                reply += f" board={_write_board(self.functions['board']())}"
            except Exception:
                if not self.refused:
                    raise
                reply += " board=-"  # A refused load may leave no game to read.
        return reply


def _write_words(words: str | Iterable[str]) -> str:
    return (words if isinstance(words, str) else ",".join(words)).replace(" ", "")


def serve(adapter: object, *, name: str, rules: str | Iterable[str],
          scoring: Literal["1010", "woodoku"] | None = None, validates: bool = True,
          over_after_play: bool = False, needs_tray: bool = False,
          accepts: Iterable[Literal["non-integers", "ragged-boards"]] = ()) -> None:
    """Answers gridlaw on standard input and output until the input ends.

    rules            Such as "8x8", "9x9-boxes" or "any".
    scoring          The profile that Played.points follows.
    validates        False if play trusts its caller to have asked can.
    over_after_play  True if the engine learns of game over only by moving.
    needs_tray       True if the engine moves only pieces of its tray. Until gridlaw deals one,
                     tray() is called with the piece of each request first.
    accepts          Further bad input to be sent. Non-integers arrive as floats.
    """
    options = {"rules": _write_words(rules), "validates": "" if validates else "no",
               "over": "after-play" if over_after_play else "", "scoring": scoring,
               "accepts": _write_words(accepts)}
    declared = [f"{key}={value}" for key, value in options.items() if value or key == "rules"]
    out = sys.__stdout__ or sys.stdout  # An adapter may have silenced sys.stdout.
    session, request = None, ""
    try:
        session = _Session(adapter, name, declared, needs_tray)
        for request in sys.stdin:
            words = request.split()
            if words:
                out.write(f"@gridlaw {words[0]} {session.answer(words[1], words[2:])}\n")
                out.flush()
    except BrokenPipeError:
        os._exit(0)  # gridlaw has gone, and a normal exit would complain while flushing.
    except (Exception, _Skipped) as error:
        cause = str(error) if isinstance(error, _AdapterError) else traceback.format_exc().strip()
        during = request and f"\nThe request was: {request.strip()}"
        doing = session.doing if session else "serve"
        print(f"gridlaw: the adapter failed in {doing}(): {cause}{during}", file=sys.stderr)
        sys.exit(3)
