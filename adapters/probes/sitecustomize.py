"""`gridlaw fuzz` has Python load this first. It makes the game say, with each reply, how near it
came to the branches that it seldom takes. docs/reference.md describes the field, `near`.
"""
from __future__ import annotations

import ast
import builtins
import itertools
import operator
import sysconfig
from collections import Counter
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any

OFTEN = 32
FARTHEST = 1 << 30
LEAST_BITBOARD = 1 << 24
MOST_TURNS = 4096
COMPARISONS: dict[type[ast.cmpop], Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge}

# By site: what the game calls in place of a comparison or a condition, and what that does at
# bottom. Once both outcomes are common the one gives way to the other, which costs far less.
probes: list[Callable[..., Any]] = []
bare: list[Callable[..., Any]] = []
# By goal, which is one outcome of one site.
times_reached: Counter[int] = Counter()
near: dict[int, int] = {}
turn = itertools.count(1).__next__


def gap(a: Any, b: Any, ordered: bool) -> float:
    if isinstance(a, int) and isinstance(b, int) and not ordered and max(a, b) >= LEAST_BITBOARD:
        return bin(a ^ b).count("1")
    if isinstance(a, (int, float)) and isinstance(b, (int, float)):
        return abs(a - b)
    if isinstance(a, (str, bytes)) and isinstance(b, type(a)):
        return sum(map(operator.ne, a, b)) + abs(len(a) - len(b))
    if isinstance(a, (list, tuple)) and isinstance(b, type(a)):
        return sum(gap(x, y, ordered) for x, y in zip(a, b)) + abs(len(a) - len(b))
    return len(a ^ b) if isinstance(a, (set, frozenset)) and isinstance(b, (set, frozenset)) else 0


def note(site: int, outcome: bool, a: object, b: object, ordered: bool) -> None:
    reached = 2 * site + outcome
    missed = reached ^ 1
    if times_reached[reached] < OFTEN:
        near[reached] = 0
    if times_reached[missed] < OFTEN:
        near[missed] = int(min(near.get(missed, FARTHEST), gap(a, b, ordered) + 1))


def comparing(site: int, compare: Callable[[Any, Any], Any]) -> Callable[..., Any]:
    ordered = compare not in (operator.eq, operator.ne)

    def probe(a: object, b: object) -> object:
        outcome = compare(a, b)
        if isinstance(outcome, bool):  # Arrays give arrays.
            note(site, outcome, a, b, ordered)
        return outcome

    return probe


def testing(site: int) -> Callable[..., Any]:
    def probe(turns_before: int, value: object) -> object:
        # A search that gives up at the first mismatch was nearer, the more turns its loops made.
        note(site, bool(value), min(turn() - turns_before, MOST_TURNS), MOST_TURNS, True)
        return value

    return probe


def take() -> str:
    """The library adds this to each reply."""
    for goal in [goal for goal, distance in near.items() if distance == 0]:
        times_reached[goal] += 1
        if min(times_reached[goal], times_reached[goal ^ 1]) >= OFTEN:
            probes[goal // 2] = bare[goal // 2]
    field = ",".join([f"{goal}:{distance}" for goal, distance in near.items()])
    near.clear()
    return field and " near=" + field


def expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def site_call(probe: Callable[..., Any], at_bottom: Callable[..., Any],
              *arguments: ast.expr) -> ast.expr:
    probes.append(probe)
    bare.append(at_bottom)
    return ast.Call(expression(f"gridlaw_sites[{len(probes) - 1}]"), list(arguments), [])


def compared(left: ast.expr, how: ast.cmpop, right: ast.expr) -> ast.expr:
    compare = COMPARISONS[type(how)]
    return site_call(comparing(len(probes), compare), compare, left, right)


def is_probed(node: ast.Compare) -> bool:
    """The middle of `a < b < c` comes to be read twice, so it has to be a plain name."""
    return (all(type(how) in COMPARISONS for how in node.ops)
            and all(isinstance(middle, (ast.Name, ast.Attribute))
                    for middle in node.comparators[:-1]))


class Rewriter(ast.NodeTransformer):
    """Puts a probe on every comparison and condition, and counts the turns of loops."""

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.BoolOp):
            node.values = [*map(self.tested, node.values[:-1]), self.visit(node.values[-1])]
            return node
        test = vars(node).pop("test", None)
        self.generic_visit(node)
        if test is not None:
            node.test = self.tested(test)
        if isinstance(node, (ast.For, ast.While)):
            node.body.insert(0, ast.Expr(expression("gridlaw_turn()")))
        if isinstance(node, ast.GeneratorExp):
            node.elt = ast.BoolOp(ast.And(), [expression("gridlaw_turn()"), node.elt])
        if isinstance(node, ast.Compare) and is_probed(node):
            links = list(map(compared, [node.left, *node.comparators], node.ops, node.comparators))
            return ast.BoolOp(ast.And(), links) if len(links) > 1 else links[0]
        return node

    def tested(self, node: ast.expr) -> Any:
        """For an expression whose truth a branch goes by."""
        if isinstance(node, ast.BoolOp):
            return ast.BoolOp(node.op, list(map(self.tested, node.values)))
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            return ast.UnaryOp(node.op, self.tested(node.operand))
        if isinstance(node, ast.Constant) or (isinstance(node, ast.Compare) and is_probed(node)):
            return self.visit(node)
        value = self.visit(node)
        return site_call(testing(len(probes)), lambda _, value: value,
                         expression("gridlaw_turn()"), value)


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
vars(builtins).update(gridlaw_sites=probes, gridlaw_turn=turn, gridlaw_near=take)
