"""Bounds-check elimination for subscripts whose ranges depend on other indices.

The front end leaves x[b,t,e] to be checked as the kernel runs, since only a step that runs may raise. But if the call's
sizes keep every step in bounds, none can, and the read may move and go into register tiles like any other.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, reduce

from tdsl.ir.analysis.dataflow import map_statements
from tdsl.ir.analysis.facts import Site, anywhere, has_read, has_reduction, is_risky, map_sites
from tdsl.ir.analysis.linear import ONE, ZERO, Linear, apply, linear, place_at, plus, slope
from tdsl.ir.conditions import all_of, any_of
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    FALSE,
    TRUE,
    Apply,
    Boundary,
    Expr,
    Index,
    Literal,
    Loop,
    Program,
    Range,
    Read,
    Statement,
    Tensor,
    Update,
    integer,
    walk,
)

_FAR = integer(2**62)  # no part of a subscript or a bound may be larger, so that none wraps
_MOST_CASES = 200  # that one proof may look at: each `min` or `max` doubles them


def prove_subscripts(program: Program, holds: Callable[[Expr], bool]) -> Program:
    """for t < n: y[t] := x[t+1]   is unchecked if `holds` says that  n <= shape(y,0)  and  n + 1 <= shape(x,0)."""
    holds = cache(holds)

    def still_unproven(tensor: Tensor, access: Read | Update, loops: tuple[Range, ...]) -> frozenset[int]:
        conditions = {axis: is_inside(access.subscripts[axis], tensor.shape[axis], loops) for axis in access.unproven}
        return frozenset(axis for axis, each in conditions.items() if each == FALSE or not holds(each))

    def proved(statement: Statement, around: tuple[Loop, ...]) -> Statement:
        steps = tuple(loop.steps for loop in around)

        @cache
        def visit(expr: Expr, site: Site) -> Expr:
            if not _has_unproven_read(expr):
                return expr
            new = expr.with_children(tuple(map(visit, expr.children, site.of_children(expr))))
            if not isinstance(new, Read):
                return new
            unproven = still_unproven(new.tensor, new, steps + site.loops)
            return replace(new, unproven=unproven, fill=new.fill if unproven else None)

        new = map_sites(statement, visit)
        if not isinstance(new, Update):
            return new
        unproven = still_unproven(new.target, new, steps + new.ranges)
        return replace(new, unproven=unproven, padded=new.padded and bool(unproven))

    body = map_statements(program.body, proved)
    return program if body == program.body else replace(program, body=body)


def is_inside(subscript: Expr, length: Expr, loops: tuple[Range, ...]) -> Expr:
    """A condition on lengths and scalars under which `0 <= subscript < length` throughout `loops`, outermost first."""
    if isinstance(subscript, Boundary):
        is_plain_position = subscript.length == length and _is_arithmetic(subscript.position)
        return apply("lt", ZERO, length) if is_plain_position else FALSE
    if not _is_arithmetic(subscript):
        return FALSE
    prover, form = _Prover(loops), linear(subscript)
    if (size := prover.magnitude(subscript)) is None:
        return FALSE
    ends = prover.never_negative(form), prover.never_negative(linear(length) - form - 1)
    return _all([apply("le", size, _FAR), *ends])


@anywhere
def _has_unproven_read(expr: Expr) -> bool:
    return isinstance(expr, Read) and bool(expr.unproven)


def _is_arithmetic(expr: Expr) -> bool:
    """Whether a `Binding` computes it as a kernel would, given its indices."""
    is_pure = not (has_read(expr) or has_reduction(expr) or is_risky(expr))
    return is_pure and all(part.dtype.kind <= Kind.INTEGER for part in walk(expr))


class _Prover:
    """Eliminates indices from the innermost outwards, so that in  x[i+t]  with  i < n-t  the two t's cancel."""

    def __init__(self, loops: tuple[Range, ...]) -> None:
        self._spans = {r.index: r for r in loops}
        self._depths = {r.index: depth for depth, r in enumerate(loops)}
        self._cases = 0
        self._magnitudes: dict[Expr, Expr | None] = {}

    def never_negative(self, form: Linear) -> Expr:
        moving = [term for term, factor in form.terms.items() if term.free and factor]
        if not moving:
            rest = Linear({term: factor for term, factor in form.terms.items() if factor}, form.constant)
            return apply("le", ZERO, rest.expr()) if rest.terms else TRUE if rest.constant >= 0 else FALSE
        self._cases += 1
        if self._cases > _MOST_CASES:
            return FALSE
        term = max(moving, key=lambda each: (self._depths[self._innermost(each)], not isinstance(each, Index)))
        factor, rest = form.terms[term], form.without(term)

        def given(value: Expr) -> Expr:
            return self.never_negative(rest + linear(value) * factor)

        return self._at_extreme(term, factor > 0, given)

    def _at_extreme(self, term: Expr, lowest: bool, given: Callable[[Expr], Expr]) -> Expr:
        """What `given` asks of the term's least value, or of its greatest."""
        index = self._innermost(term)
        match term:
            case Index():
                return given(self._end(term, lowest))
            case Apply(op="min" | "max" as op):
                return (_any if (op == "max") == lowest else _all)(map(given, term.args))
            case Apply(op="mod", args=(_, divisor)) if not divisor.free:
                return _all([apply("lt", ZERO, divisor), given(ZERO if lowest else plus(divisor, -1))])
            case Apply(op="mul" | "floordiv" as op, args=(a, b)):
                operand, other = (b, a) if op == "mul" and not a.free else (a, b)
                if not other.free and isinstance(rise := slope(operand, index), Literal):
                    end = self._end(index, lowest == (rise.value.real > 0))
                    return _all([apply("lt", ZERO, other), given(place_at(term, {index: end}))])
        return FALSE

    def _end(self, index: Index, lowest: bool) -> Expr:
        """Where the range has values, a stop that was clipped to its start is what it was before."""
        span = self._spans[index]
        if lowest:
            return span.start
        match span.stop:
            case Apply(op="max", args=(a, b)) if span.start in (a, b):
                return plus(b if a == span.start else a, -1)
        return plus(span.stop, -1)

    def _innermost(self, expr: Expr) -> Index:
        return max(expr.free, key=self._depths.__getitem__)

    def magnitude(self, expr: Expr) -> Expr | None:
        """A limit on the size of `expr`, of its parts, and of the bounds of its indices. None if there is none."""
        if expr not in self._magnitudes:
            self._magnitudes[expr] = self._magnitude(expr)
        return self._magnitudes[expr]

    def _magnitude(self, expr: Expr) -> Expr | None:
        match expr:
            case Literal(value=int(value)):
                return integer(max(min(abs(value), DType.int64.limits[1]), 1))
            case Index():
                bounds = self._spans[expr].start, self._spans[expr].stop
                return self._combined("max", bounds) if all(map(_is_arithmetic, bounds)) else None
            case Apply(op="add" | "sub" | "neg" | "mul" as op):
                return self._combined("mul" if op == "mul" else "add", expr.args)
            case _ if not expr.free:
                return apply("max", apply("max", expr, apply("neg", expr)), ONE)
            case Apply(op="min" | "max" | "floordiv"):
                return self._combined("max", expr.args)
            case Apply(op="mod", args=(_, divisor)):
                return self.magnitude(divisor)
        return None

    def _combined(self, op: str, parts: Iterable[Expr]) -> Expr | None:
        sizes = [self.magnitude(part) for part in parts]
        known = [size for size in sizes if size]
        return reduce(lambda a, b: apply(op, a, b), known) if len(known) == len(sizes) else None


def _all(conditions: Iterable[Expr]) -> Expr:
    listed = list(conditions)
    return FALSE if FALSE in listed else all_of(listed)


def _any(conditions: Iterator[Expr]) -> Expr:
    possible = [each for each in conditions if each != FALSE]
    return any_of(possible) if possible else FALSE
