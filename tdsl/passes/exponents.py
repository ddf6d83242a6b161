"""Marks the exponentials that cannot overflow, which have a shorter form with the same bits."""

from dataclasses import replace
from functools import cache

from tdsl.ir.analysis.facts import is_plain, map_statement
from tdsl.ir.analysis.linear import place_at
from tdsl.ir.dtype import Kind
from tdsl.ir.index import (
    Apply,
    Define,
    Expr,
    Hint,
    Index,
    Literal,
    Program,
    Range,
    Read,
    Reduce,
    Update,
    Where,
    rewrite,
    walk,
)
from tdsl.ir.reducers import REDUCERS

_DEEPEST = 12  # levels of an exponent that are looked at


def mark_falling_exponentials(program: Program) -> Program:
    """exp(-x[i]**2)  and  exp(x[i] - max_j x[j])  get the hint `NO_OVERFLOW`"""
    signs = _Signs(program)

    def rule(expr: Expr) -> Expr:
        if isinstance(expr, Apply) and expr.op == "exp" and signs.of(expr.args[0], _DEEPEST) < 0:
            return replace(expr, hint=Hint.NO_OVERFLOW)
        return expr

    statements = (map_statement(statement, lambda expr: rewrite(expr, rule)) for statement in program.statements)
    return replace(program, body=tuple(statements))


class _Signs:
    def __init__(self, program: Program) -> None:
        statements = program.statements
        updated = {s.target for s in statements if isinstance(s, Update)}
        self.definitions = {
            s.target: s for s in statements if isinstance(s, Define) and not s.steps and s.target not in updated
        }
        reductions = [expr for expr in walk(*(s.value for s in statements)) if isinstance(expr, Reduce)]
        self.ranges: dict[Expr, set[tuple[Expr, Expr]]] = {}
        for span in [*(r for s in statements for r in s.ranges), *(r for each in reductions for r in each.ranges)]:
            self.ranges.setdefault(span.index, set()).add((span.start, span.stop))
        self.of = cache(self._of)

    def _of(self, expr: Expr, depth: int) -> int:
        """1 if the value is NaN or has a clear sign bit, -1 if it is NaN or not above zero, and else 0."""
        if not depth or expr.dtype.kind is not Kind.FLOAT:
            return 0
        match expr:
            case Literal(value=float(value)):
                return (value > 0) - (value < 0)
            case Read() if definition := self._definition(expr):
                return self.of(definition.value, depth - 1)
            case Reduce() if (expr.op == "sum" or REDUCERS[expr.op].selects) and all(map(is_plain, expr.ranges)):
                return self.of(expr.body, depth - 1)
            case Apply(op="square" | "abs" | "exp"):
                return 1
            case Apply(op="mul", args=(x, Where(condition=Apply(op="lt", args=(y, Literal(value=0)))) as sign)) if (
                x == y
            ):
                return -((self.of(sign.then, depth - 1), self.of(sign.otherwise, depth - 1)) == (1, -1))
            case Apply(op="sub", args=(Read() as element, peak)) if self._is_among(element, peak):
                return -1
            case Apply():
                return _sign_of(expr.op, [self.of(arg, depth - 1) for arg in expr.args])
        return 0

    def _definition(self, element: Read) -> Define | None:
        found = self.definitions.get(element.tensor)
        return found if found and element.fill is None and found.value.dtype is element.tensor.dtype else None

    def _is_among(self, element: Read, peak: Expr) -> bool:
        """Whether `peak` is a maximum that takes in `element`."""
        if isinstance(peak, Read) and (definition := self._definition(peak)):
            if not all(isinstance(s, Index) for s in definition.subscripts):
                return False
            pairs = zip(definition.subscripts, peak.subscripts, strict=True)
            peak = place_at(definition.value, {index: at for index, at in pairs if isinstance(index, Index)})
        if not (isinstance(peak, Reduce) and peak.op == "max" and isinstance(peak.body, Read)):
            return False
        if peak.body.tensor != element.tensor or element.fill is not None:
            return False
        facing = dict(zip(peak.body.subscripts, element.subscripts, strict=True))
        positions = {r.index: facing[r.index] for r in peak.ranges if self._stays_in(facing.get(r.index), r)}
        return len(positions) == len(peak.ranges) and place_at(peak.body, positions) == element

    def _stays_in(self, position: Expr | None, span: Range) -> bool:
        return position is not None and is_plain(span) and self.ranges.get(position) == {(span.start, span.stop)}


def _sign_of(op: str, signs: list[int]) -> int:
    match op, signs:
        case "neg", [1]:
            return -1
        case ("sqrt", [1]) | ("mul" | "div" | "add", [1, 1]):
            return 1
        case ("mul" | "div" | "sub", [-1, 1]) | ("mul", [1, -1]) | ("add", [-1, -1]):
            return -1
    return 0
