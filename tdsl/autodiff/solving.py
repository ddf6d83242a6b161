"""Solves subscripts for their indices, which turns a scatter into a gather.

dx[i+k] += dy[i]*w[k]   becomes   dx[p] = sum_k (dy[p-k]*w[k] if 0 <= p-k < len(i) else 0)
"""

import math
from collections.abc import Iterable
from dataclasses import replace

from tdsl.autodiff.scopes import Scope, conditions, loops, map_entry
from tdsl.autodiff.sizes import Sizes, points
from tdsl.autodiff.widths import operands, widest
from tdsl.ir.analysis.extremes import always_holds, at_least_zero, is_fixed, is_positive, is_static, limit, margin
from tdsl.ir.analysis.facts import has_read, has_reduction, is_plain, is_risky
from tdsl.ir.analysis.linear import ONE, ZERO, Linear, apply, ceiling, linear, minus, place_at, plus, slope, times
from tdsl.ir.conditions import conjuncts
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Apply,
    Boundary,
    Expr,
    Index,
    Literal,
    Range,
    Ranked,
    Read,
    Reduce,
    Size,
    Step,
    Where,
    integer,
    new_index,
    rewrite,
)


class Solver:
    """Changes variables from a scope's loops to `axes`, the ranges of a tensor. It rewrites `carried` to match."""

    def __init__(self, scope: Scope, carried: Iterable[Expr], sizes: Sizes, axes: Iterable[Range] = ()) -> None:
        self._sizes = sizes
        self._entries = list(scope)
        self._has_lost_bounds = False
        self.carried = list(carried)
        self.axes = list(axes)

    @property
    def scope(self) -> Scope:
        """What is left to sum over, for one element of the tensor."""
        if self._has_lost_bounds:
            self._entries = [p for e in self._entries for p in (conjuncts(e) if isinstance(e, Expr) else [e])]
            for condition in conditions(tuple(self._entries)):
                self._narrow_loop(condition)
        return tuple(self._entries)

    def solve(self, position: Expr, wanted: Expr) -> bool:
        """Keeps only the points where `position` is `wanted`, if that takes no search."""
        form = linear(position)
        position = form.expr()
        unknown = [span for span in self._loops() if span.index in position.free]
        if not unknown:
            self.require(apply("eq", wanted, position))
            return True
        if is_risky(position):
            return False
        return (
            self._solve_remainder(form, unknown, wanted)
            or self._solve_linear(position, unknown, self._longest_first(unknown), wanted)
            or self._solve_quotient(form, unknown, wanted)
            or self._solve_modulo(position, unknown, wanted)
        )

    def solve_step(self, position: Expr, wanted: Expr, step: Step) -> None:
        """As `solve`, where a recurrence reads itself. What is left shows by its bounds that the reader comes later."""
        position = linear(position).expr()
        unknown = [span for span in self._loops() if span.index in position.free]
        if not self._solve_linear(position, unknown, unknown, wanted):
            self.require(apply("eq", wanted, position))
        if any(span.index == step.index for span in self._loops()):
            self.require(apply("lt" if step.backwards else "gt", step.index, wanted))
            self._has_lost_bounds = True

    def read_at(self, position: Expr, axis: Range) -> None:
        """Replaces the subscript `position` by `axis.index`, which it is about to equal, so reads need no guard."""

        def rule(expr: Expr) -> Expr:
            if not isinstance(expr, Read):
                return expr
            places = zip(expr.subscripts, expr.tensor.shape, strict=True)
            same = {n for n, place in enumerate(places) if place == (position, axis.stop)}
            subscripts = tuple(axis.index if n in same else at for n, at in enumerate(expr.subscripts))
            unproven = expr.unproven - same
            return replace(expr, subscripts=subscripts, unproven=unproven, fill=expr.fill if unproven else None)

        self.carried[-1] = rewrite(self.carried[-1], rule)
        # A condition is tested before the equation is known to hold, so nothing that can fail may rest on it.
        if all(is_fixed(e) if isinstance(e, Range) else not is_risky(e) for e in self._entries):
            self._entries = [rewrite(entry, rule) if isinstance(entry, Expr) else entry for entry in self._entries]

    def require(self, condition: Expr) -> None:
        self._entries.append(condition)

    def pin(self, indices: frozenset[Index], evidence: Iterable[Expr] = ()) -> tuple[Expr, ...] | None:
        """Replaces each of those loops by a fixed axis that covers all its values, and gives the subscripts on them.

        A loop with bounds from data has such an axis only if `evidence` always reads a tensor at just that index.
        """
        spans = [span for span in self._loops() if span.index in indices]
        boxes = [self._box(span, evidence) for span in spans]
        places = []
        for span, box in zip(spans, boxes, strict=True):
            if box is None:
                return None
            first, length = box
            self.axes.append(axis := Range(new_index(span.index.name), ZERO, length))
            self._assign(span.index, plus(axis.index, first))
            places.append(minus(span.index, first))
        return tuple(places)

    def _loops(self) -> list[Range]:
        return loops(tuple(self._entries))

    def _ranges(self) -> dict[Index, Range]:
        return self._sizes.counters | {span.index: span for span in (*self.axes, *self._loops())}

    def _box(self, span: Range, evidence: Iterable[Expr]) -> tuple[Expr, Expr] | None:
        """The first value and the length of a range that covers `span`, wherever the scope's other indices stand."""
        if is_plain(span):
            return ZERO, span.stop
        own = {each.index for each in (*self.axes, *self._loops())}

        def is_steady(expr: Expr) -> bool:
            return expr.free.isdisjoint(own) and not is_risky(expr) and not has_reduction(expr)

        first, stop = limit(span.start, self._ranges(), upper=False), limit(span.stop, self._ranges(), upper=True)
        box = (first.expr(), at_least_zero(stop - first)) if first and stop else None
        for each in () if box else (each for expr in evidence for each in _sure_reads(expr)):
            for subscript, length in zip(each.subscripts, each.tensor.shape, strict=True):
                if is_steady(offset := minus(span.index, subscript)):
                    box = box or (offset, length)
        width = self._sizes.widths.get(span.index) or (None if is_static(span.start) else widest(span, self._ranges()))
        is_window = span.start.free.isdisjoint(own) and not has_reduction(span.start)
        if width and is_window and (box is None or self._sizes.exceeds(box[1], times(width, integer(2)))):
            return span.start, width  # a window that moves with the steps of a loop
        return box

    def _solve_remainder(self, form: Linear, unknown: list[Range], wanted: Expr) -> bool:
        """s*i + k == p  leaves only the k that are  p % s + s*q,  and for those  i + q == p // s."""
        moving, steady = _apart(form, unknown)
        for span in reversed(unknown):
            if not is_plain(span) or moving.terms.get(span.index) != 1:
                continue
            common = _common_factor(moving.without(span.index), span)
            if common is None:
                continue
            stride, rest = common
            others = [each for each in unknown if each != span]
            if stride != span.stop and self._is_far_longer(ceiling(span.stop, stride), others):
                continue  # as in the dilated x[i + 4*k]
            wanted = minus(wanted, steady.expr())
            position: Expr = apply("mod", wanted, stride)
            if stride != span.stop:
                lap = self._add_loop(span.index.name, at_least_zero(linear(ceiling(span.stop, stride))), span)
                position, rest = plus(position, times(stride, lap)), plus(rest, lap)
            self._assign(span.index, position, is_inside=stride == span.stop)
            quotient = apply("floordiv", wanted, stride)
            if not self.solve(rest, quotient):
                self.require(apply("eq", quotient, rest))
            return True
        return False

    def _solve_linear(self, position: Expr, unknown: list[Range], order: list[Range], wanted: Expr) -> bool:
        for span in order:
            step = slope(position, span.index)
            if step is None or not is_static(step) or not all(map(is_fixed, unknown[unknown.index(span) + 1 :])):
                continue
            gap = minus(wanted, place_at(position, {span.index: ZERO}))
            if step in (ONE, integer(-1)):
                self._assign(span.index, times(gap, step))
                return True
            solution: Expr = apply("floordiv", gap, step)
            if is_positive(step) or (isinstance(step, Literal) and step.value):
                self.require(apply("eq", apply("mod", gap, step), ZERO))
            elif is_plain(span):
                # With a step of 0, every value of the index is a solution.
                count = Where(DType.int64, apply("eq", step, ZERO), span.stop, ONE)
                solution = plus(solution, self._add_loop(span.index.name, Size(DType.int64, count), span))
                self.require(apply("eq", wanted, position))
            else:
                continue
            self._assign(span.index, solution)
            return True
        return False

    def _longest_first(self, unknown: list[Range]) -> list[Range]:
        """The loop that is solved for disappears. In  y[lag<40] = sum_t x[t+lag]  that must not be the outer one."""
        longest = unknown[0]
        for span in unknown[1:]:
            if is_fixed(span) and self._is_far_longer(points([span]), [longest]):
                longest = span
        return [longest, *[span for span in unknown if span != longest]]

    def _is_far_longer(self, length: Expr, others: list[Range]) -> bool:
        return all(map(is_fixed, others)) and self._sizes.exceeds(length, times(points(others), integer(2)))

    def _solve_quotient(self, form: Linear, unknown: list[Range], wanted: Expr) -> bool:
        """i // c == p  has the solutions  i == c*p + r,  for r < c."""
        moving, steady = _apart(form, unknown)
        match list(moving.terms.items()):
            case [(Apply(op="floordiv", args=(dividend, Literal(value=int(n)) as divisor)), 1)] if n > 0:
                remainder = self._add_loop("r", divisor, unknown[0])
                wanted = plus(times(minus(wanted, steady.expr()), divisor), remainder)
                if not self.solve(dividend, wanted):
                    self.require(apply("eq", wanted, dividend))
                return True
        return False

    def _solve_modulo(self, position: Expr, unknown: list[Range], wanted: Expr) -> bool:
        """(i + c) % n == p  has the one solution  i == (p - c) % n  for i < n,  and  i % n == p  has  i == p + n*q."""
        if not (isinstance(position, Apply) and position.op == "mod" and all(map(is_plain, unknown))):
            return False
        dividend, period = position.args
        is_inside = [apply("le", ZERO, wanted), apply("lt", wanted, period)]
        tests = [test for test in is_inside if not always_holds(test, self._ranges())]
        if not is_static(period) or (tests and not is_positive(period)):
            return False
        for span in unknown:
            step = slope(dividend, span.index)
            if span.stop == period and step in (ONE, integer(-1)):
                gap = times(minus(wanted, place_at(dividend, {span.index: ZERO})), step)
                self._assign(span.index, solution := apply("mod", gap, period), is_inside=True)
                self.carried = [_wrapped(expr, solution) for expr in self.carried]
            elif dividend == span.index:
                lap = self._add_loop(span.index.name, at_least_zero(linear(ceiling(span.stop, period))), span)
                self._assign(span.index, plus(wanted, times(period, lap)))
            else:
                continue
            self._entries[:0] = tests
            return True
        return False

    def _add_loop(self, name: str, length: Expr, after: Range) -> Index:
        index = new_index(name)
        self._entries.insert(self._entries.index(after) + 1, Range(index, ZERO, length))
        return index

    def _assign(self, index: Index, position: Expr, *, is_inside: bool = False) -> None:
        """Replaces a loop by the condition that `position` is one of its values."""
        ranges = self._ranges()
        span, place = ranges[index], self._entries.index(ranges[index])
        tests = [apply("le", start, position) for start in operands(span.start, "max")]
        tests += [apply("lt", position, stop) for stop in operands(span.stop, "min")]
        guards = [] if is_inside else [test for test in tests if not always_holds(test, ranges)]
        self._has_lost_bounds |= not is_fixed(span)

        own = ranges.get(position) if isinstance(position, Index) else None
        own_length = own.stop if own and is_plain(own) else None

        def moved(expr: Expr) -> Expr:
            return place_at(with_padding(expr, index, own_length) if guards else expr, {index: position})

        later = self._entries[place + 1 :]
        needed = [entry for entry in later if isinstance(entry, Range) and entry.index in position.free]
        rest = [map_entry(entry, moved) for entry in later if entry not in needed]
        self._entries[place:] = [*needed, *guards, *rest]
        self.carried = [moved(expr) for expr in self.carried]

    def _narrow_loop(self, condition: Expr) -> None:
        """Makes the condition a bound of the innermost loop in it, so that a band costs no more than its width."""
        form = margin(condition)
        span = next((each for each in reversed(self._loops()) if each.index in condition.free), None)
        if form is None or span is None or has_read(condition):
            return
        factor, rest = form.terms.get(span.index, 0), form.without(span.index).expr()
        if not factor or span.index in rest.free:
            return
        steps = rest if abs(factor) == 1 else apply("floordiv", rest, integer(abs(factor)))
        if factor > 0:
            narrowed = replace(span, start=self._stricter("max", span.start, minus(ZERO, steps)))
        else:
            narrowed = replace(span, stop=self._stricter("min", span.stop, plus(steps, 1)))
        self._entries[self._entries.index(span)] = narrowed
        self._entries.remove(condition)

    def _stricter(self, op: str, old: Expr, new: Expr) -> Expr:
        return (
            new if always_holds(apply("le" if op == "max" else "ge", old, new), self._ranges()) else apply(op, old, new)
        )


def _apart(form: Linear, unknown: list[Range]) -> tuple[Linear, Linear]:
    """The terms that hold an unknown index, and the others."""
    indices = {span.index for span in unknown}
    moving = {term: factor for term, factor in form.terms.items() if term.free & indices}
    return Linear(moving), Linear({t: factor for t, factor in form.terms.items() if t not in moving}, form.constant)


def _common_factor(form: Linear, last: Range) -> tuple[Expr, Expr] | None:
    """`form` as a stride times the rest: the length of `last` in a merged axis, or one that is known to be positive."""
    if last.index in form.expr().free:
        return None
    match list(form.terms.items()):
        case [(Apply(op="mul", args=(rest, length) | (length, rest)), 1)] if length == last.stop:
            return length, rest
        case [(Apply(op="mul", args=(rest, Size() as length)), 1)] if is_positive(length):
            return length, rest
    stride = math.gcd(*form.terms.values())
    if stride <= 1:
        return None
    return integer(stride), Linear({term: factor // stride for term, factor in form.terms.items()}).expr()


def _wrapped(root: Expr, remainder: Apply) -> Expr:
    """Spells  x[j % n]  as  x[wrap(j)],  which takes no division away from the borders."""

    def rule(expr: Expr) -> Expr:
        if not isinstance(expr, Read):
            return expr
        places = zip(expr.subscripts, expr.tensor.shape, strict=True)
        wrap = Boundary(DType.int64, "wrap", *remainder.args)
        return replace(expr, subscripts=tuple(wrap if (at, n) == (remainder, wrap.length) else at for at, n in places))

    return rewrite(root, rule)


def with_padding(root: Expr, index: Index, own_length: Expr | None = None) -> Expr:
    """Pads the reads that `index` may take off their axes, so that they can be made ahead of their guard.

    It stays on an axis that is `own_length` long.
    """

    def rule(expr: Expr) -> Expr:
        if not isinstance(expr, Read):
            return expr
        places = enumerate(zip(expr.subscripts, expr.tensor.shape, strict=True))
        moved = {axis for axis, (at, length) in places if index in at.free and (at, length) != (index, own_length)}
        if not moved:
            return expr
        unproven = expr.unproven | moved
        must_raise = expr.fill is None and any(has_read(expr.subscripts[axis]) for axis in expr.unproven)
        return replace(expr, unproven=unproven, fill=None if must_raise else expr.fill or constant(0, expr.dtype))

    return rewrite(root, rule)


def _sure_reads(expr: Expr) -> list[Read]:
    """Reads that are made, and must be in bounds, whenever `expr` is computed."""
    if isinstance(expr, Read):
        inner = [each for subscript in expr.subscripts for each in _sure_reads(subscript)]
        return [expr, *inner] if expr.fill is None else inner
    if isinstance(expr, Where | Reduce | Ranked):
        return []
    return [each for child in expr.children for each in _sure_reads(child)]
