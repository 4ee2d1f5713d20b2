"""Connects a block-puzzle engine written in Python to gridlaw, by protocol 1. MIT licence.

It converts notation and nothing else: copying or validating here would hide the engine's faults.

An adapter is any object, or a module, with board; load with can or play, or new with play and
remaining; and whichever of the other functions the engine has. Pass it to serve().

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
    remaining()             The shapes in the engine's own tray, now. A spent slot may be None.
    over(), solve(), undo() True or False.
    perft(shapes)           A count.

    new(seed, rules)        Do what the New Game button does. The rest are read only beside it.
    score()                 The running total.
    ice(row, col)           Whether a clear may leave this cell.
    reopen()                Save the game, and restore it into a fresh instance.
    hint()                  (shape, row, col), or None if the engine finds no move.
"""
from __future__ import annotations

import builtins
import dis
import inspect
import io
import os
import random
import reprlib
import sys
import sysconfig
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import index, truth
from pathlib import Path
from time import monotonic
from types import CodeType, FrameType
from typing import Any, Literal, NamedTuple, NoReturn, TypeVar
from urllib.parse import quote, unquote

__all__ = ["Cell", "Played", "Preview", "Rules", "Shape", "centre", "flat_index", "grid",
           "matrix", "offsets", "serve", "skip", "stub", "transpose", "xy"]

Cell = tuple[int, int]
Shape = tuple[Cell, ...]
_T = TypeVar("_T")
_LARGEST_MATRIX = 64
_LONGEST_HOLD = 0.01  # Seconds that a reply may wait for those of further requests.
_STARTED_IN = os.getcwd()
_STANDARD_LIBRARY = Path(sysconfig.get_path("stdlib")).resolve()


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


def offsets(cells: Iterable[Iterable[object]] | None) -> Shape:
    """The truthy cells of a matrix, row by row. A spent slot's None has none."""
    lines = () if cells is None else _plain(cells)
    return tuple((r, c) for r, line in enumerate(lines) for c, cell in enumerate(line) if cell)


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
        return (_inert_base(),)

    def __iter__(self) -> Iterator[_Inert]:
        return iter(())  # Otherwise Python would take subscripts for ever.

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __or__ = __ror__ = __call__
    __truediv__ = __floordiv__ = __neg__ = __getitem__ = __setitem__ = __call__


def _inert_base() -> type:
    """A class to inherit from in place of a stubbed one. A misspelt attribute still raises."""

    class Stub:
        def __init__(self, *arguments: object, **options: object) -> None:
            pass

        def __init_subclass__(cls, **options: object) -> None:
            # super() consults no __getattr__, so whatever is asked of it must really be there.
            for method in filter(inspect.isfunction, list(vars(cls).values())):
                for name in _asked_of_super(method.__code__):
                    if not hasattr(super(cls, cls), name):
                        setattr(Stub, name, _Inert())

    return Stub


def _asked_of_super(code: CodeType) -> Iterator[str]:
    """The first attribute that the code looks up after each mention of super."""
    steps = dis.get_instructions(code)
    for step in steps:
        if step.argval == "super":
            yield next((later.argval for later in steps
                        if later.opname.endswith(("_ATTR", "_METHOD"))), "__init__")


def stub(*modules: str, **members: object) -> None:
    """Makes these modules importable as stand-ins that do nothing, but for the members given."""
    for name in modules:
        module: Any = _Inert()
        vars(module).update(members, __name__=name, __path__=[], __spec__=None)
        sys.modules[name] = module


@lru_cache(maxsize=None)
def _own_file(path: str) -> str:
    """Its path from here, or nothing if the author did not write it."""
    file = Path(path).resolve()
    borrowed = (file == Path(__file__).resolve() or _STANDARD_LIBRARY in file.parents
                or not {"site-packages", "dist-packages"}.isdisjoint(file.parts))
    return "" if borrowed or not file.is_file() else os.path.relpath(file, _STARTED_IN)


def _function_lines(code: CodeType) -> Iterator[int]:
    """The lines within its functions, however deeply they are nested."""
    if code.co_flags & inspect.CO_OPTIMIZED:
        yield from (line for _, line in dis.findlinestarts(code) if line)
    for inner in filter(inspect.iscode, code.co_consts):
        yield from _function_lines(inner)


class _Coverage:
    """Answers `covered`, by tracing the author's own files."""

    def __init__(self) -> None:
        self.ran: dict[str, set[int]] = defaultdict(set)
        self.idle: dict[str, set[int]] = {}
        sys.settrace(self.trace)

    def trace(self, frame: FrameType, event: str, argument: object) -> Any:
        file = _own_file(frame.f_code.co_filename)
        if not file:
            return None
        self.ran[file].add(frame.f_lineno)
        return self.trace

    def take(self) -> str:
        ran, self.ran = self.ran, defaultdict(set)
        for file, lines in ran.items():
            lines -= {0, None}  # Code that Python adds has no line.
            if file not in self.idle:
                source = Path(_STARTED_IN, file).read_bytes()
                self.idle[file] = set(_function_lines(compile(source, file, "exec")))
            self.idle[file] -= lines
        return f"ok ran={_write_lines(ran)} idle={_write_lines(self.idle)}"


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
    if isinstance(values, (list, tuple)):
        return list(values)
    if isinstance(values, str) or not hasattr(values, "__iter__"):
        _expected(wanted, values)
    return list(_plain(values))


def _encode(text: str) -> str:
    return quote(text, safe="", errors="replace")


def _write_board(cells: object, ice: Callable[[int, int], object] | None = None) -> str:
    rows = _list_of(cells, "rows of cells")
    if rows:
        rows[0] = _list_of(rows[0], "a row of cells")
    if ice:
        return "/".join("".join("." if not cell else "*" if ice(r, c) else "#"
                                for c, cell in enumerate(row)) for r, row in enumerate(rows))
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
    row, col = pair[0], pair[1]
    if type(row) is not int or type(col) is not int:
        row, col = _write_integer(row), _write_integer(col)
    return f"{row},{col}"


def _write_pairs(pairs: object) -> str:
    return ";".join(map(_write_pair, _list_of(pairs, "a list of pairs"))) or "-"


def _write_shapes(shapes: object) -> str:
    return "|".join(map(_write_pairs, _list_of(shapes, "a list of shapes")))


def _write_tray(slots: object) -> str:
    held = (_write_pairs(slot) for slot in _list_of(slots, "a list of shapes") if slot is not None)
    return "|".join(shape for shape in held if shape != "-")


def _write_hint(move: Any) -> str:
    if move is None:
        return "no"
    if not isinstance(move, (tuple, list)) or len(move) != 3:
        _expected("(shape, row, col) or None", move)
    return f"yes shape={_write_pairs(move[0])} at={_write_pair(move[1:])}"


def _write_error(error: Exception) -> str:
    message = f"{type(error).__name__}: {error}"[:500]
    frames = [(_own_file(frame.f_code.co_filename), line)
              for frame, line in traceback.walk_tb(error.__traceback__)]
    places = [f" where={_encode(file)}:{line}" for file, line in frames if file]
    return f" error={_encode(message)}" + "".join(places[-1:])


def _write_lines(files: dict[str, set[int]]) -> str:
    def runs(lines: set[int]) -> str:
        firsts = sorted(line for line in lines if line - 1 not in lines)
        lasts = sorted(line for line in lines if line + 1 not in lines)
        return ",".join(f"{a}-{b}" if a < b else f"{a}" for a, b in zip(firsts, lasts))

    return "|".join(f"{_encode(name)}:{runs(lines)}" for name, lines in files.items() if lines) \
        or "-"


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
    "new": (lambda rules, seed: (int(seed), _read_rules(rules)), lambda _: "ok"),
    "reopen": (tuple, lambda _: "ok"),
    "hint": (tuple, _write_hint),
    "act": (lambda name, seed: (unquote(name), random.Random(int(seed))), lambda _: "ok"),
}
_KEYS = ["load", "board", "pieces", "can", "play", "place", "clear", "moves", "hover", "drop",
         "tray", "remaining", "over", "solve", "undo", "perft", "new"]
_KEYS_BESIDE_NEW = ["score", "ice", "reopen", "hint"]
_coverage = _Coverage() if os.environ.get("GRIDLAW_TRACE") == "1" else None


def _keys_of(adapter: object) -> list[str]:
    """The names of its functions, less those that a module has imported."""
    members = {name: inspect.getattr_static(adapter, name, None) for name in dir(adapter)}
    return [name for name, member in members.items()
            if not name.startswith("_") and name not in __all__ and inspect.isroutine(member)
            and not (inspect.ismodule(adapter) and inspect.getmodule(member) is not adapter)]


def _seed_usual_sources(seed: int | None, turn: int) -> None:
    random.seed(None if seed is None else seed << 32 | turn)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(random.getrandbits(32))


class _Session:
    """Answers requests, and remembers which read-backs a reply has to carry."""

    def __init__(self, adapter: object, declared: dict[str, object], seeds: bool,
                 invariants: Mapping[str, Callable[[], object]],
                 actions: Mapping[str, Callable[[random.Random], object]]) -> None:
        deals = callable(getattr(adapter, "new", None))
        known = _KEYS + _KEYS_BESIDE_NEW if deals else _KEYS
        self.functions = {key: getattr(adapter, key) for key in known
                          if callable(getattr(adapter, key, None))}
        if actions:
            self.functions["act"] = lambda name, source: actions[name](source)
        verbs = [verb for verb in _VERBS if verb != "load" and verb in self.functions]
        self.declared: dict[str, object] = {
            **declared, "verbs": ",".join(verbs), "traces": "yes",
            "loads": "no" if deals and "load" not in self.functions else None,
            "actions": ",".join(map(_encode, actions)) or None,
            "keys": ",".join(map(_encode, _keys_of(adapter))), "known": ",".join(known)}
        self.seeds, self.invariants = seeds, invariants
        self.doing = "serve"
        self.begun = self.last_seen = ""  # The verb that began the game; its latest read-back.
        self.refused = self.has_tray = False
        self.seed = self.turn = 0

    def answer(self, verb: str, words: list[str]) -> str:
        if verb == "hello":
            return "ok protocol=1" + "".join(
                f" {key}={value}" for key, value in self.declared.items() if value is not None)
        if verb == "covered" and _coverage:
            return _coverage.take()
        if not self.begun:
            self.require_complete()  # Not before hello, from which gridlaw can name a misspelt key.
        if verb == "new":
            self.seed, self.turn, self.last_seen = int(words[1]), 0, ""
        elif verb == "load" and self.begun == "new" and self.seeds:
            _seed_usual_sources(None, 0)
        if verb in ("load", "new"):
            self.begun, self.has_tray = verb, False
        if self.begun == "new" and self.seeds:
            # Afresh each time, so that the sparks of a refused move do not change the next deal.
            _seed_usual_sources(self.seed, self.turn)

        reply = self.call(verb, words)
        if verb in ("load", "new"):
            self.refused = reply != "ok"
        elif verb == "tray":
            self.has_tray = reply == "ok"
        if not self.begun:
            return reply
        seen = self.read_back()
        self.turn += seen != self.last_seen
        self.last_seen = seen
        if self.invariants and not self.refused and not reply.startswith("threw"):
            reply += self.broken_invariant()
        return reply + seen

    def ask(self, request: str) -> dict[str, str]:
        """For a test that `gridlaw unit-test` wrote: the fields of the reply."""
        verb, *words = request.split()
        fields = (field.partition("=") for field in f"answer={self.answer(verb, words)}".split())
        return {key: unquote(value) for key, _, value in fields}

    def require_complete(self) -> None:
        has = self.functions.keys()
        if "new" in has and not has >= {"board", "play", "remaining"}:
            raise _AdapterError("new() needs board(), play() and remaining()")
        if "new" not in has and not (has >= {"load", "board"} and has & {"can", "play"}):
            raise _AdapterError("it needs new(), or else load(), board(), and can() or play()")
        if self.declared["needs-tray"] and "tray" not in has:
            raise _AdapterError("needs_tray needs tray()")
        if "act" in has and "new" not in has:
            raise _AdapterError("actions need new()")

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
            return "threw" + _write_error(error)
        return write(value)

    def read(self, name: str) -> object:
        self.doing = name
        return self.functions[name]()

    def read_back(self) -> str:
        dealt, text = self.begun == "new", ""
        try:
            if dealt:
                text += f" tray={_write_tray(self.read('remaining')) or '-'}"
            elif self.has_tray and "remaining" in self.functions:
                text += f" tray={_write_tray(self.read('remaining'))}"
            if dealt and "score" in self.functions:
                text += f" score={_write_integer(self.read('score'))}"
            ice = self.functions.get("ice") if dealt else None
            return f"{text} board={_write_board(self.read('board'), ice)}"
        except Exception:
            if not self.refused:
                raise
            return " tray=- board=-" if dealt else " board=-"  # A failed start may leave no game.

    def broken_invariant(self) -> str:
        if "new" in self.functions and self.begun != "new":
            return ""  # A loaded position need not be one that the game could reach.
        for name, holds in self.invariants.items():
            self.doing = f"invariants.{name}"
            try:
                verdict = holds()
            except Exception as error:
                return f" broken={_encode(name)}{_write_error(error)}"
            if _write_verdict(verdict) == "no":
                return f" broken={_encode(name)}"
        return ""


class _PressesEnter(io.StringIO):
    """Standard input for a game that prompts."""

    def readline(self, *arguments: object) -> Any:
        return "\n"


class _Pipes:
    """Copies of the standard streams, out of reach of a game that prompts, or replaces sys.stdout.
    Replies are written together, since each write costs as much as a move."""

    def __init__(self) -> None:
        self.incoming, self.outgoing = os.dup(0), open(os.dup(1), "w")
        self.replies: list[str] = []  # A file's own buffer could let printing cut one in two.
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), 0)
        sys.stdin = _PressesEnter()

    def requests(self) -> Iterator[str]:
        rest = ""
        while received := os.read(self.incoming, 1 << 16):
            *lines, rest = (rest + received.decode("latin-1")).split("\n")
            due = monotonic() + _LONGEST_HOLD
            for line in lines:
                yield line
                if monotonic() > due:
                    self.flush()
                    due = monotonic() + _LONGEST_HOLD
            self.flush()
        yield rest

    def flush(self) -> None:
        with suppress(AttributeError, ValueError):  # The game may have closed it.
            sys.stdout.flush()
        self.outgoing.write("".join(self.replies))
        self.outgoing.flush()
        self.replies.clear()


def _named_functions(adapter: object, key: str, given: object) -> Mapping[str, Any]:
    if given is None:
        given = getattr(adapter, key, {}) if hasattr(adapter, "new") else {}
    if not isinstance(given, Mapping) or not all(map(callable, given.values())):
        _expected(f"{key} to be {{name: function}}", given)
    return given


def _write_words(words: str | Iterable[str]) -> str:
    return (words if isinstance(words, str) else ",".join(words)).replace(" ", "")


def serve(adapter: object, *, name: str, rules: str | Iterable[str],
          scoring: str | None = None, validates: bool = True,
          over_after_play: bool = False, needs_tray: bool = False,
          accepts: Iterable[Literal["non-integers", "ragged-boards"]] = (),
          invariants: Mapping[str, Callable[[], object]] | None = None,
          actions: Mapping[str, Callable[[random.Random], object]] | None = None,
          tray_size: int | None = None, refill: Literal["when-empty", "each-move"] | None = None,
          deals: Literal["each-fits", "one-fits", "solvable"] | None = None,
          rotation: bool = False, misses: int | None = None,
          seeded: bool | Literal["by-game"] = True) -> None:
    """Answers gridlaw on standard input and output until the input ends.

    rules            Such as "8x8", "9x9-boxes" or "any".
    scoring          The points of a move: "1010", "woodoku" or a formula.
    validates        False if play trusts its caller to have asked can.
    over_after_play  True if the engine learns of game over only by moving.
    needs_tray       True if the engine moves only pieces of its tray. gridlaw then deals the
                     piece of each request first.
    accepts          Further bad input to be sent. Non-integers arrive as floats.
    invariants       By name, what must be True after every request.
    actions          By name, the game's other moves: a bomb, a reroll, a hold.
    tray_size        Pieces in a full tray, if not 3.
    refill           "each-move" if a spent piece is replaced at once.
    deals            The promise about a fresh tray.
    rotation         True if a piece may be turned.
    misses           Moves without a clear that a streak survives.
    seeded           False if no seed can decide the deals. With "by-game", the seed given to new
                     must do so alone, and random and numpy.random are left as they are.

    invariants and actions may be attributes of an adapter that has new, instead.
    """
    declared: dict[str, object] = {
        "name": "-".join(name.split()) or "unnamed", "rules": _write_words(rules),
        "validates": None if validates else "no", "over": "after-play" if over_after_play else None,
        "scoring": _encode(scoring) if scoring else None, "accepts": _write_words(accepts) or None,
        "needs-tray": "yes" if needs_tray else None, "tray-size": tray_size, "refill": refill,
        "deals": deals, "rotation": "yes" if rotation else None, "misses": misses,
        "seeded": "yes" if seeded == "by-game" else None if seeded else "no"}

    def start() -> _Session:
        return _Session(adapter, declared, seeded != "by-game",
                        _named_functions(adapter, "invariants", invariants),
                        _named_functions(adapter, "actions", actions))

    if hasattr(builtins, "gridlaw_test"):
        return builtins.gridlaw_test(start().ask)  # type: ignore[no-any-return]
    pipes = _Pipes()
    near = getattr(builtins, "gridlaw_near", lambda: "")  # From the probes of `gridlaw fuzz`.
    session, request = None, ""
    try:
        session = start()
        for request in pipes.requests():
            words = request.split()
            if words:
                reply = session.answer(words[1], words[2:])
                distances = near()  # No case can get nearer to what runs at loading.
                if words[1] in _VERBS:
                    reply += distances
                pipes.replies.append(f"@gridlaw {words[0]} {reply}\n")
    except BrokenPipeError:
        os._exit(0)  # gridlaw has gone, and a normal exit would complain while flushing.
    except (Exception, _Skipped) as error:
        cause = str(error) if isinstance(error, _AdapterError) else traceback.format_exc().strip()
        during = request and f"\nThe request was: {request.strip()}"
        doing = session.doing if session else "serve"
        message = f"gridlaw: the adapter failed in {doing}(): {cause}{during}\n"
        os.write(2, message.encode(errors="replace"))
        sys.exit(3)
    finally:
        pipes.flush()
