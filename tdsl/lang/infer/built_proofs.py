"""Bounds-check elimination for a built program, by the rules that `proofs` applies to text.

It trusts nothing that the program says of its subscripts. Each is proved in bounds from the ranges, or by a check
before the call, or else is marked to be checked as the kernel runs. With `i < n`:

    x[i]                   is proved if x is n long, and otherwise needs the check  n <= shape(x,0)
    x[i+1] if c else 0     is checked as it runs, since the branch may avoid the last element
    x[i+1] if x[i+1] > 0   is proved, by the check that the condition's read needs anyway
"""

from collections.abc import Hashable
from dataclasses import replace

from tdsl.ir.analysis.dataflow import loops_in, nested_statements, tensors_made
from tdsl.ir.analysis.facts import condition_of, expressions, has_read, has_reduction, is_from_zero, is_risky
from tdsl.ir.analysis.linear import ZERO, place_at, slope
from tdsl.ir.binding import Binding
from tdsl.ir.builder import input_length
from tdsl.ir.copying import with_definitions
from tdsl.ir.index import (
    TRUE,
    Body,
    Boundary,
    Expr,
    Index,
    Literal,
    Loop,
    Program,
    Range,
    Ranked,
    Read,
    Reduce,
    Shape,
    Size,
    Statement,
    Tensor,
    Update,
    Where,
)
from tdsl.ir.printer import PrintedSpan
from tdsl.lang.infer.lengths import Stride, Sum, extremes, product
from tdsl.lang.infer.proofs import has_only_integers, is_surely_inside, unclipped
from tdsl.lang.rules.checks import Axis, Check, Computable, ComputedInside, HasLength, Inside, LinearInside, NotNegative
from tdsl.lang.rules.step_checks import InsideAtEveryStep

_Ranges = dict[Index, Range]


def shape_checks(program: Program) -> list[Check]:
    """That the program's lengths are not negative, and that its inputs have the shapes that it declares."""
    inputs = [x for x in program.inputs if isinstance(x, Tensor)]
    checks: list[Check] = [
        NotNegative(part.definition, "an axis", PrintedSpan(part))
        for part in with_definitions(expressions_of(program))
        if isinstance(part, Size)
        and not isinstance(part.definition, Shape)
        and not Sum.of(part.definition).never_negative
    ]
    for x in inputs:
        lengths = [(axis, input_length(x.name, axis), length) for axis, length in enumerate(x.shape)]
        checks += [HasLength(x.label, *each) for each in lengths if each[1] != each[2]]
    return checks


def expressions_of(program: Program) -> list[Expr]:
    """Its statements' expressions, the bounds of all ranges, and its tensors' lengths."""
    tensors = [*[x for x in program.inputs if isinstance(x, Tensor)], *tensors_made(program.body)]
    parts = [
        expr for s, _ in nested_statements(program.body) for expr in (*expressions(s), *[r.stop for r in s.ranges])
    ]
    parts += [bound for loop in loops_in(program.body) for bound in (loop.steps.start, loop.steps.stop)]
    return [*[length for tensor in tensors for length in tensor.shape], *parts]


def proved(program: Program, call: Binding) -> tuple[Program, list[Check]]:
    """The program with each `unproven` worked out again, and the checks that the proofs depend on.

    Its statements get spans too, for errors, `explain` and the comments in generated code.
    """
    prover = _Prover(call)
    return replace(program, body=prover.body(program.body)), list(prover.checks)


class _Prover:
    def __init__(self, call: Binding) -> None:
        self.checks: dict[Check, None] = {}
        self._checked: set[Hashable] = set()  # the extents of linear subscripts that those cover
        self._call = call
        self._outcomes: dict[Check, bool] = {}
        self._loops: list[Range] = []
        self._moving: set[Index] = set()  # the indices of loops, and those of an update whose bounds use others

    def body(self, body: Body) -> Body:
        return tuple([self._loop(item) if isinstance(item, Loop) else self._statement(item) for item in body])

    def _loop(self, old: Loop) -> Loop:
        self._loops.append(steps := self._range(old.steps, {}, False))
        self._moving.add(steps.index)
        new = replace(old, steps=steps, test=self.body(old.test), body=self.body(old.body))
        self._loops.pop()
        return replace(new, span=old.span or PrintedSpan(steps.index))

    def _statement(self, old: Statement) -> Statement:
        ranges: _Ranges = {}
        for r in old.ranges:
            ranges[r.index] = r if is_from_zero(r) else self._range(r, ranges, False)
        self._moving.update(r.index for r in old.ranges if r.start.free | r.stop.free)
        target, padded, guarded = old.target, isinstance(old, Update) and old.padded, condition_of(old) != TRUE
        # A subscript is computed even where `pad` drops the value, so the reads in it need no run-time check.
        subscripts = tuple(self._expr(each, ranges, guarded or (padded and is_risky(each))) for each in old.subscripts)
        new = replace(old, ranges=tuple(ranges.values()), subscripts=subscripts, span=PrintedSpan(old))
        new = replace(new, value=self._expr(old.value, ranges, guarded))
        if isinstance(new, Update):
            unproven = self._unproven(target, subscripts, ranges, guarded or padded)
            condition = self._expr(new.condition, ranges, False)
            return replace(new, unproven=unproven, padded=padded and bool(unproven), condition=condition)
        for axis, (subscript, length) in enumerate(zip(subscripts, target.shape, strict=True)):
            if (written := product(r.stop for r in old.ranges if r.index in subscript.free)) != length:
                self.checks[HasLength(target.label, axis, length, written)] = None
        return new

    def _expr(self, expr: Expr, ranges: _Ranges, guarded: bool) -> Expr:
        """`guarded` says that `expr` is inside a branch, `pad` or a boundary function."""
        if not has_read(expr) and not has_reduction(expr):
            return expr
        match expr:
            case Read():
                guarded |= expr.fill is not None
                expr = expr.map(lambda child: self._expr(child, ranges, guarded))
                unproven = self._unproven(expr.tensor, expr.subscripts, ranges, guarded)
                return replace(expr, unproven=unproven, fill=expr.fill if unproven else None)
            case Where():
                condition = self._expr(expr.condition, ranges, guarded)
                then, otherwise = (self._expr(arm, ranges, True) for arm in (expr.then, expr.otherwise))
                return replace(expr, condition=condition, then=then, otherwise=otherwise)
            case Reduce() | Ranked():
                inner = dict(ranges)
                for r in expr.ranges:
                    inner[r.index] = self._range(r, inner, guarded)
                expr = replace(expr, ranges=tuple(inner[r.index] for r in expr.ranges))
                if isinstance(expr, Reduce):
                    return replace(expr, body=self._expr(expr.body, inner, guarded))
                condition, rank = self._expr(expr.condition, inner, guarded), self._expr(expr.rank, ranges, guarded)
                body = self._expr(expr.body, inner, guarded or condition != TRUE)
                return replace(
                    expr, condition=condition, body=body, rank=rank, may_be_negative=_may_be_negative(rank, ranges)
                )
        return expr.map(lambda child: self._expr(child, ranges, guarded or isinstance(expr, Boundary)))

    def _range(self, old: Range, ranges: _Ranges, guarded: bool) -> Range:
        """A stop that is known before the call becomes a `Size`, as it is in text, since passes look for those."""
        start, stop = (self._expr(bound, ranges, guarded) for bound in (old.start, old.stop))
        for bound in (start, stop):
            if _is_static(bound) and not isinstance(bound, Size | Literal):
                self.checks[Computable(bound)] = None
        if _is_static(start) and _is_static(stop) and Sum.of(start).never_negative:
            stop = Sum.of(stop).clipped
        return Range(old.index, start, stop)

    def _unproven(self, tensor: Tensor, subscripts: tuple[Expr, ...], ranges: _Ranges, guarded: bool) -> frozenset[int]:
        axes = range(len(subscripts))
        return frozenset(axis for axis in axes if not self._is_proved(tensor, axis, subscripts[axis], ranges, guarded))

    def _is_proved(self, tensor: Tensor, number: int, subscript: Expr, ranges: _Ranges, guarded: bool) -> bool:
        length, own = tensor.shape[number], tuple(r for r in ranges.values() if r.index in subscript.free)
        if has_read(subscript) or has_reduction(subscript):
            return False
        if not self._moving.isdisjoint(subscript.free.union(*[r.start.free | r.stop.free for r in own])):
            return self._is_inside_at_every_step(subscript, length, ranges)
        if not all(_is_static(r.start) and _is_static(r.stop) for r in own):
            return False
        linear = None
        if isinstance(subscript, Boundary):
            if subscript.length != length:
                return False
            if any(Sum.of(r.start).never_negative and r.stop == length for r in own):
                return True
        elif not has_only_integers(subscript):
            return False
        elif (linear := _linear(subscript, own)) and is_surely_inside(*linear, length):
            return True
        ends = [end.expr() for end in extremes(*linear)] if linear else []
        extent = length, *ends, frozenset((r.start, r.stop) for r in own)
        if guarded:
            return extent in self._checked
        axis = Axis(tensor.label, number, PrintedSpan(subscript))
        if isinstance(subscript, Boundary):
            self.checks[Inside(axis, length, own)] = None
        elif linear:
            self.checks[LinearInside(axis, length, own, ends[0], ends[1])] = None
            self._checked.add(extent)
        else:
            self.checks[ComputedInside(axis, length, own, subscript)] = None
        return True

    def _is_inside_at_every_step(self, subscript: Expr, length: Expr, ranges: _Ranges) -> bool:
        """No call is refused for such a subscript, but one for which it is always inside need not check it."""
        bounds: list[Expr] = []
        last = Sum.of(length) - 1
        if isinstance(subscript, Boundary):
            margins = [last] if subscript.length == length else None
        else:
            ends = _ends(subscript, ranges, bounds)
            margins = ends and [ends[0], last - ends[1]]
        if not margins:
            return False
        moving = tuple(bound for bound in dict.fromkeys(bounds) if bound.free)
        check = InsideAtEveryStep(tuple(margin.expr() for margin in margins), moving, tuple(self._loops))
        if check not in self._outcomes:
            self._outcomes[check] = check.holds(self._call)
            self.checks[replace(check, outcome=self._outcomes[check])] = None
        return self._outcomes[check]


def _ends(value: Expr, ranges: _Ranges, bounds: list[Expr]) -> tuple[Sum, Sum] | None:
    """The least and the most that it can be in one step of the loops. The bounds that this relies on go to `bounds`."""
    if has_read(value) or has_reduction(value) or not has_only_integers(value):
        return None
    hulls = []
    for r in (r for r in ranges.values() if r.index in value.free):
        start, stop = (_ends(bound, ranges, bounds) for bound in (r.start, unclipped(r.start, r.stop)))
        if start is None or stop is None:
            return None
        bounds += [end.expr() for end in (*start, *stop)]
        hulls.append(Range(r.index, start[0].expr(), stop[1].expr()))
    linear = _linear(value, tuple(hulls))
    return extremes(*linear) if linear else None


def _may_be_negative(rank: Expr, ranges: _Ranges) -> bool:
    start = ranges[rank].start if isinstance(rank, Index) and rank in ranges else rank
    return not (isinstance(start, Literal | Size) and Sum.of(start).never_negative)


def _is_static(expr: Expr) -> bool:
    return not (expr.free or has_read(expr) or has_reduction(expr))


def _linear(subscript: Expr, ranges: tuple[Range, ...]) -> tuple[Sum, list[Stride]] | None:
    """A subscript's offset and strides, or None if it is not linear."""
    strides: list[Stride] = []
    for r in ranges:
        step = slope(subscript, r.index)
        if step is None or step.free:
            return None
        strides.append((Sum.of(step), r.start, r.stop))
    return Sum.of(place_at(subscript, {r.index: ZERO for r in ranges})), strides
