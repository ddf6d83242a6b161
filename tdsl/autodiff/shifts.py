"""Stops the gradient at a maximum that only keeps exponentials in range, and so cancels out of every result.

    p[i] = exp(x[i] - max_j x[j]); y[i] = p[i] / sum_j p[j]

If the maximum grows by some d, then p and its sum both shrink by the factor exp(d), and y stays as it is. So the
maximum's gradient is 0, and the passes that would share it among the ties would add only rounding error.
"""

import math
from collections import defaultdict
from dataclasses import replace
from functools import cache

from tdsl.autodiff.sampling import is_plain_definition
from tdsl.ir.analysis.equality import canonical, indices_in
from tdsl.ir.analysis.facts import expressions, map_statement
from tdsl.ir.analysis.linear import apply
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Apply, Cast, Expr, Literal, Program, Read, Reduce, Tensor, Update, Where, substitute, walk
from tdsl.ir.reducers import REDUCERS
from tdsl.support.records import record

_MOST_TRIED = 32  # each takes a walk through the program
_Factors = tuple[tuple[str, Expr], ...]  # such as (("div", temperature),)


@record
class _Effect:
    """A value gains `count` times d, or if `scales` is multiplied by the exponential of that.

    `at` says which element of the maximum grew by d, and d is first multiplied or divided by the `factors`.
    """

    count: int = 0
    scales: bool = False
    at: tuple[Expr, ...] = ()
    factors: _Factors = ()


_NONE = _Effect()


class _DoesNotCancel(Exception):
    pass


def without_idle_shifts(program: Program) -> Program:
    """The program, with `stop_gradient` around each such maximum or minimum."""
    parts = list(walk(*[expr for statement in program.statements for expr in expressions(statement)]))
    if not any(isinstance(part, Apply) and part.op == "exp" for part in parts):
        return program
    copies: dict[Expr, set[Expr]] = defaultdict(set)
    for part in parts:
        if isinstance(part, Reduce) and REDUCERS[part.op].selects and part.dtype.kind is Kind.FLOAT:
            copies[canonical(part)].add(part)
    idle = {each for found in list(copies.values())[:_MOST_TRIED] if _cancels(program, found) for each in found}

    @cache
    def visit(expr: Expr) -> Expr:
        return apply("stop_gradient", expr) if expr in idle else expr.map(visit)

    return replace(program, body=tuple(map_statement(each, visit) for each in program.statements))


def _cancels(program: Program, copies: set[Expr]) -> bool:
    """Whether the results would stay the same if these copies of one reduction all had another value."""
    changed: dict[Tensor, tuple[tuple[Expr, ...], _Effect]] = {}  # with the subscripts that the effect is in terms of

    @cache
    def effect(expr: Expr) -> _Effect:
        if expr in copies:
            return _Effect(1, at=tuple(index for index in indices_in(expr) if index in expr.free))
        children = list(map(effect, expr.children))
        if not (isinstance(expr, Read) and expr.tensor in changed):
            return _NONE if set(children) <= {_NONE} else _combined(expr, children)
        if expr.fill is not None or set(children) - {_NONE}:
            raise _DoesNotCancel
        subscripts, found = changed[expr.tensor]
        places = dict(zip(subscripts, expr.subscripts, strict=True))
        return replace(found, at=tuple(substitute(each, places) for each in found.at))

    try:
        for statement in program.statements:
            others = list(map(effect, expressions(statement)))
            found = others.pop(len(statement.subscripts))
            if set(others) - {_NONE} or (isinstance(statement, Update) and statement.base in changed):
                return False
            if found != _NONE:
                if not is_plain_definition(statement):
                    return False
                changed[statement.target] = statement.subscripts, found
    except _DoesNotCancel:
        return False
    return not any(result.tensor in changed for result in program.results)


def _combined(expr: Expr, children: list[_Effect]) -> _Effect:
    """The effect on `expr` of those on its children, of which one at least has some."""
    last = children[-1]
    match expr, children:
        case Cast(), _ if expr.dtype.kind is Kind.FLOAT:
            return last
        case Apply(op="neg"), _:
            return last if last.scales else replace(last, count=-last.count)
        case Apply(op="exp" | "log" as op), _ if last.scales == (op == "log"):
            return replace(last, scales=op == "exp")
        case Apply(op="add" | "sub"), [a, b] if a.scales and a == b:
            return a
        case Apply(op="add" | "sub" as op), [a, b] if not (a.scales or b.scales):
            return _added(a, b, 1 if op == "add" else -1)
        case Apply(op="mul" | "div" as op), [a, b] if all(each.scales or each == _NONE for each in children):
            return _added(a, b, 1 if op == "mul" else -1)
        case Apply(op="mul" | "div" as op, args=(_, factor)), [a, b] if b == _NONE and not factor.free:
            return replace(a, factors=(*a.factors, (op, factor)))
        case Apply(op="mul", args=(factor, _)), [a, b] if a == _NONE and not factor.free:
            return replace(b, factors=(*b.factors, ("mul", factor)))
        case Where(), [test, a, b] if test == _NONE:
            # A mask's 0 stays 0 at any scale, and its -inf stays -inf after any shift.
            arms = {
                each for each, arm in ((a, expr.then), (b, expr.otherwise)) if not _absorbs(arm, a.scales or b.scales)
            }
            if len(arms) == 1:
                return arms.pop()
        case Reduce(op="sum"), _ if last.scales and set(children[:-1]) == {_NONE}:
            if not any(span.index in at.free for span in expr.ranges for at in last.at):
                return last
    raise _DoesNotCancel


def _added(a: _Effect, b: _Effect, sign: int) -> _Effect:
    if _NONE not in (a, b) and replace(a, count=0) != replace(b, count=0):
        raise _DoesNotCancel
    count = a.count + sign * b.count
    return replace(b if a == _NONE else a, count=count) if count else _NONE


def _absorbs(arm: Expr, scales: bool) -> bool:
    return isinstance(arm, Literal) and (arm.value == 0 if scales else math.isinf(arm.value.real))
