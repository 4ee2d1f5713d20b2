"""`gridlaw fuzz` has Python load this first. It makes the game say, with each reply, how near it
came to the branches that it seldom takes. docs/reference.md describes the field, `near`.
"""
from __future__ import annotations

import ast
import builtins
import operator
import sysconfig
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

OFTEN = 32
FARTHEST = 1 << 30
MOST_TURNS = 4096
MOST_BITS = 128
LEAST_MASK = 64  # A smaller number is taken for a count, and not for a row of cells.
COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge}

Gap = Callable[[Any, Any], float]

# What the game calls in place of each comparison and condition.
probes: list[Callable[..., Any]] = []
# By goal, which is one outcome of one site. Each probe has two sites, the second for bits.
times_reached: list[int] = []
near: dict[int, int] = {}
# By probe: whether it has a goal that is still seldom reached.
wanted: list[bool] = []
# Its length counts the turns in this request: an expression can add to that with no Python call.
turns = bytearray()
TURN, TURNS_SO_FAR = "gridlaw_turns.append(0)", "gridlaw_turns.__len__()"
last_comparison: tuple[Gap, object, object] = (operator.sub, 0, 0)


def difference(a: Any, b: Any) -> float:
    if isinstance(a, (int, float)) and isinstance(b, (int, float)):
        return abs(a - b)
    if isinstance(a, (str, bytes)) and isinstance(b, type(a)):
        return int(sum(map(operator.ne, a, b))) + abs(len(a) - len(b))
    if isinstance(a, (list, tuple)) and isinstance(b, type(a)):
        return sum(map(differing_bits, a, b)) + abs(len(a) - len(b))
    if isinstance(a, (set, frozenset)) and isinstance(b, (set, frozenset)):
        return len(a ^ b)
    return MOST_BITS


def differing_bits(a: object, b: object) -> float:
    return bin(a ^ b).count("1") if isinstance(a, int) and isinstance(b, int) else difference(a, b)


def unsearched(made: int, other_gap: Gap | None) -> float:
    """A search that gives up at the first mismatch was nearer, the more turns its loops made and
    the slighter that mismatch was."""
    gap, a, b = last_comparison
    mismatch = made and min(MOST_BITS, (other_gap or gap)(a, b))
    return (MOST_TURNS - min(made, MOST_TURNS)) * MOST_BITS + mismatch


def note(site: int, outcome: bool, gap: Gap, a: object, b: object) -> None:
    reached = 2 * site + outcome
    missed = reached ^ 1
    if times_reached[reached] < OFTEN:
        near[reached] = 0
    if times_reached[missed] < OFTEN:
        near[missed] = int(min(near.get(missed, FARTHEST), gap(a, b) + 1))


def comparing(number: int, compare: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    equates = compare in (operator.eq, operator.ne)
    gap = differing_bits if equates else difference

    def probe(a: object, b: object) -> object:
        global last_comparison
        last_comparison = gap, a, b
        outcome = compare(a, b)
        if wanted[number] and isinstance(outcome, bool):  # Arrays give arrays.
            note(2 * number, outcome, difference, a, b)
            if equates and isinstance(a, int) and isinstance(b, int) and max(a, b) >= LEAST_MASK:
                note(2 * number + 1, outcome, differing_bits, a, b)
        return outcome

    return probe


def testing(number: int) -> Callable[..., Any]:
    def probe(turns_before: int, value: object) -> object:
        if wanted[number]:
            note(2 * number, bool(value), unsearched, len(turns) - turns_before, None)
        return value

    return probe


def guarding(number: int) -> Callable[..., Any]:
    """For `a and b`: a search that always mends `a` first keeps losing it on the way to `b`."""
    def probe(turns_before: int, a: object, b: Callable[[], object]) -> object:
        if wanted[number]:
            times_reached[4 * number] = OFTEN  # Only both together are a goal.
            with suppress(Exception):  # It may read what only its guard makes safe.
                if b():
                    note(2 * number, bool(a), unsearched, len(turns) - turns_before + 1, difference)
        return a

    return probe


def take() -> str:
    """The library adds this to each reply."""
    for goal in [goal for goal, distance in near.items() if distance == 0]:
        times_reached[goal] += 1
        wanted[goal // 4] &= min(times_reached[goal], times_reached[goal ^ 1]) < OFTEN
    field = ",".join([f"{goal}:{distance}" for goal, distance in near.items()])
    near.clear()
    turns.clear()
    return field and " near=" + field


def expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def call_of(probe: Callable[..., Any], *arguments: ast.expr) -> ast.expr:
    probes.append(probe)
    wanted.append(True)
    times_reached.extend([0] * 4)
    return ast.Call(expression(f"gridlaw_probes[{len(probes) - 1}]"), list(arguments), [])


def compared(left: ast.expr, how: ast.cmpop, right: ast.expr) -> ast.expr:
    return call_of(comparing(len(probes), COMPARISONS[type(how)]), left, right)


def watched(condition: ast.expr) -> ast.expr:
    return call_of(testing(len(probes)), expression(TURNS_SO_FAR), condition)


def counted(progress: ast.expr) -> ast.expr:
    return ast.BoolOp(ast.Or(), [expression(TURN), progress])


def is_plain_comparison(node: ast.expr) -> bool:
    """Whether reading it out of turn changes nothing."""
    plain = ast.Compare, ast.cmpop, ast.Name, ast.Attribute, ast.Constant, ast.Load
    return isinstance(node, ast.Compare) and all(isinstance(n, plain) for n in ast.walk(node))


def is_search(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("all", "any")


def is_probed(node: ast.Compare) -> bool:
    """The middle of `a < b < c` comes to be read twice, so it has to be a plain name."""
    return (all(type(how) in COMPARISONS for how in node.ops)
            and all(isinstance(middle, (ast.Name, ast.Attribute))
                    for middle in node.comparators[:-1]))


class Rewriter(ast.NodeTransformer):
    """Puts a probe on every comparison and condition, and counts the turns of loops."""

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.BoolOp):
            return self.joined(node, self.visit)
        test = vars(node).pop("test", None)
        self.generic_visit(node)
        if test is not None:
            node.test = self.tested(test)
        if isinstance(node, (ast.For, ast.While)):
            node.body.insert(0, ast.Expr(expression(TURN)))
        if isinstance(node, ast.GeneratorExp):
            node.elt = counted(node.elt)
        if isinstance(node, ast.Compare) and is_probed(node):
            links = list(map(compared, [node.left, *node.comparators], node.ops, node.comparators))
            return ast.BoolOp(ast.And(), links) if len(links) > 1 else links[0]
        return watched(node) if is_search(node) else node

    def joined(self, node: ast.BoolOp, visit_last: Callable[[ast.expr], Any]) -> ast.expr:
        *earlier, last = node.values
        left = self.tested(ast.BoolOp(node.op, earlier) if len(earlier) > 1 else earlier[0])
        if isinstance(node.op, ast.Or):
            return ast.BoolOp(node.op, [left, visit_last(last)])
        if isinstance(earlier[-1], ast.Compare) and is_plain_comparison(last):
            left = call_of(guarding(len(probes)), expression(TURNS_SO_FAR), left,
                           expression(f"lambda: {ast.unparse(last)}"))
        return ast.BoolOp(node.op, [left, counted(visit_last(last))])

    def tested(self, node: ast.expr) -> Any:
        """For an expression whose truth a branch goes by."""
        if isinstance(node, ast.BoolOp):
            return self.joined(node, self.tested)
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return ast.UnaryOp(node.op, self.tested(node.operand))
        has_probe = is_search(node) or (isinstance(node, ast.Compare) and is_probed(node))
        value = self.visit(node)
        return value if has_probe or isinstance(node, ast.Constant) else watched(value)


def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
    path = loader.path
    if path.startswith(STANDARD_LIBRARY) or "-packages/" in path or path.endswith("/gridlaw.py"):
        return usual_get_code(loader, name)
    # Not cached, or the game would later be run with probes that are not there.
    tree = Rewriter().visit(ast.parse(loader.get_data(path), path))
    code: CodeType = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
    return code


STANDARD_LIBRARY = sysconfig.get_path("stdlib")
usual_get_code = SourceFileLoader.get_code
setattr(SourceFileLoader, "get_code", get_code)
vars(builtins).update(gridlaw_probes=probes, gridlaw_turns=turns, gridlaw_near=take)
