"""Uses a call's sizes to put masked work in the form that the later passes can skip: plain ranges, and no checks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, reduce
from weakref import WeakKeyDictionary

from tdsl.ir.analysis.extremes import is_static, limit
from tdsl.ir.analysis.facts import has_read, has_reduction, is_plain, map_statement, reads, rewrite_all, sites
from tdsl.ir.analysis.linear import ONE, ZERO, apply, linear, minus, plus
from tdsl.ir.analysis.signature import NARROW, SHORT, VAST
from tdsl.ir.binding import Binding
from tdsl.ir.conditions import all_of, any_of
from tdsl.ir.dtype import DType
from tdsl.ir.index import (
    Apply,
    Expr,
    Index,
    Program,
    Range,
    Read,
    Reduce,
    Scalar,
    Size,
    Tensor,
    Where,
    integer,
    substitute,
    walk,
)
from tdsl.ir.limits import deep_stack
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.regions import compares_indices, has_unproven_read, margins, neutral
from tdsl.passes.assumptions import Assumptions
from tdsl.passes.moves import Mover
from tdsl.passes.repeats import as_written

_Loops = dict[Index, Range]
_Change = tuple[Expr, Expr]  # an expression, and what replaces it

_PAST_SHORT = SHORT + 1  # is added to a width, so that 0, 1, 2 and so on do not each get a variant


@deep_stack()
def box_masks(binding: Binding, *, sizes: Assumptions) -> Program:
    """sum_{i-w <= j <= i} x[j]   becomes   sum_j(x[j] if i-n <= j <= i else 0),  where n is w as a length,

    if those j lie within x. The same object is given for the same changes.
    """

    def holds(condition: Expr) -> bool:
        scalars = {each.name for each in walk(condition) if isinstance(each, Scalar)}
        return scalars <= binding.specialised_on and sizes.holds(condition)

    program = binding.program
    if _masks_in(program):
        for mover in (_WIDTHS, _PROOFS, _BOXES):
            program = mover.settle(program, holds)
    return program


@deep_stack()
def scalars_in_masks(program: Program) -> frozenset[str]:
    """The scalar inputs whose values `box_masks` may use."""
    return frozenset(each.name for each in _scalars(_masks_in(program)))


_masks: WeakKeyDictionary[Program, list[Expr]] = WeakKeyDictionary()


def _masks_in(program: Program) -> list[Expr]:
    """The bounds that move with an index, and the tests that could keep a reduction from some of its work."""
    if program not in _masks:
        nodes = list(walk(*[statement.value for statement in program.statements]))
        spans = [span for each in nodes if isinstance(each, Reduce) for span in each.ranges]
        tests = [each for each in nodes if spans and compares_indices(each)]
        bounds = [bound for span in spans if _moves(span) for bound in (span.start, span.stop)]
        _masks.setdefault(program, [*[each for each in tests if len(each.free) > 1 or _scalars([each])], *bounds])
    return _masks[program]


def _moves(span: Range) -> bool:
    bounds = span.start, span.stop
    return any(bound.free for bound in bounds) and not any(has_read(each) or has_reduction(each) for each in bounds)


def _scalars(roots: Sequence[Expr]) -> list[Scalar]:
    return [each for each in walk(*roots) if isinstance(each, Scalar) and each.dtype is DType.int64]


# Scalars as lengths, which are known to be small enough for margins and for 32-bit lanes


def _widths(program: Program) -> Iterator[tuple[_Change, Expr]]:
    masks, offset = _masks_in(program), integer(_PAST_SHORT)
    divisors = {each.args[1] for each in walk(*masks) if isinstance(each, Apply) and each.op == "floordiv"}

    def between(least: int, scalar: Expr, most: int) -> Expr:
        return all_of([apply("le", integer(least), scalar), apply("le", scalar, integer(most))])

    for scalar in _scalars(masks):
        if scalar in divisors:
            yield (scalar, Size(DType.int64, scalar)), between(1, scalar, VAST)
            continue
        above, below = (Size(DType.int64, apply(op, offset, scalar)) for op in ("add", "sub"))
        yield (scalar, minus(above, offset)), between(0, scalar, VAST - _PAST_SHORT)
        yield (scalar, minus(offset, below)), between(_PAST_SHORT - VAST, scalar, -1)


def _with_widths(program: Program, changes: Sequence[_Change]) -> Program:
    lengths = dict(changes)

    def bounded(span: Range) -> Range:
        return Range(span.index, substitute(span.start, lengths), substitute(span.stop, lengths))

    def rule(expr: Expr) -> Expr:
        if isinstance(expr, Reduce):
            return replace(expr, ranges=tuple(bounded(span) if _moves(span) else span for span in expr.ranges))
        return substitute(expr, lengths) if compares_indices(expr) else expr

    return rewrite_all(program, rule)


def _replaced(program: Program, changes: Sequence[_Change]) -> Program:
    new = dict(changes)

    @cache
    def visit(expr: Expr) -> Expr:
        return new.get(expr) or expr.map(visit)

    return replace(program, body=tuple(map_statement(statement, visit) for statement in program.statements))


# Reads such as pad(v[j]), where j runs along another tensor that is no longer


def _proofs(program: Program) -> Iterator[tuple[_Change, Expr]]:
    needs: dict[Read, list[Expr | None]] = {}
    for statement in program.statements:
        for expr, site in sites(statement) if has_unproven_read(statement.value) else ():
            if isinstance(expr, Read) and expr.unproven:
                needs.setdefault(expr, []).append(_is_inside(expr, {r.index: r for r in site.loops}))
    for element, conditions in needs.items():
        if all(conditions):
            yield (element, replace(element, unproven=frozenset(), fill=None)), all_of(filter(None, conditions))


def _is_inside(element: Read, loops: _Loops, also: frozenset[int] = frozenset()) -> Expr | None:
    """A condition on lengths under which the unproven subscripts, and `also` those, are in bounds."""
    conditions = []
    for axis in sorted(element.unproven | also):
        at, length = element.subscripts[axis], element.tensor.shape[axis]
        if not (isinstance(at, Index) and is_plain(loops[at])):
            return None
        conditions += [apply("le", loops[at].stop, length)] * (loops[at].stop != length)
    return all_of(conditions)


# Bounds as masks


class _NoBox(Exception):
    pass


def _boxes(program: Program) -> Iterator[tuple[list[_Change], Expr]]:
    """One move for the whole program, since the copies of a sum must stay alike."""
    changes: list[_Change] = []
    conditions: list[Expr] = []
    lengths: list[Expr] = []
    left: list[Expr] = []

    def search(expr: Expr, loops: _Loops, target: Tensor) -> None:
        if isinstance(expr, Reduce):
            if any(map(_moves, expr.ranges)) and any(each.tensor == target for each in reads(expr)):
                left.append(expr)  # only its bounds keep a recurrence from the steps that are still to come
            elif any(map(_moves, expr.ranges)):
                boxer = _Boxer()
                try:
                    changes.append((expr, boxer.visit(expr, loops)))
                except _NoBox:
                    left.append(expr)
                else:
                    conditions.extend(boxer.conditions)
                    lengths.extend(box.stop for box in boxer.boxes.values())
                    return
            loops = loops | {span.index: span for span in expr.ranges}
        for child in filter(has_reduction, expr.children):
            search(child, loops, target)

    for statement in program.statements:
        search(statement.value, {span.index: span for span in statement.ranges}, statement.target)
    changed = {as_written(each) for each in walk(*[old for old, _ in changes]) if isinstance(each, Reduce)}
    if changes and changed.isdisjoint(map(as_written, left)):
        yield changes, all_of([any_of(apply("lt", integer(SHORT), length) for length in lengths), *conditions])


class _Boxer:
    """Gives each moving range the whole of an axis that its index walks. `conditions` make that right."""

    def __init__(self) -> None:
        self.conditions: list[Expr] = []
        self.boxes: _Loops = {}

    def visit(self, expr: Expr, loops: _Loops) -> Expr:
        if isinstance(expr, Reduce):
            return self._reduction(expr, loops)
        if not isinstance(expr, Read):
            return expr.map(lambda child: self.visit(child, loops))
        moved = frozenset(axis for axis, at in enumerate(expr.subscripts) if at.free & self.boxes.keys())
        if (condition := _is_inside(expr, loops | self.boxes, moved)) is None:
            raise _NoBox
        self.conditions.append(condition)
        return replace(expr, unproven=frozenset(), fill=None)

    def _reduction(self, expr: Reduce, loops: _Loops) -> Expr:
        ranges, tests = list[Range](), list[Expr]()
        for span in expr.ranges:
            ranges.append(self._box(span, expr, loops) if _moves(span) else span)
            if _moves(span):
                tests += [apply("le", span.start, span.index)] * (span.start != ZERO)
                tests += [apply("lt", span.index, span.stop)] * (span.stop != ranges[-1].stop)
            elif not (is_static(span.start) and is_static(span.stop)):
                raise _NoBox
            loops = loops | {span.index: span}
        body, idle = self.visit(expr.body, loops), neutral(expr)
        if tests:
            if idle is None or REDUCERS[expr.op].position_of or not all(map(margins, tests)):
                raise _NoBox
            body = Where(body.dtype, reduce(lambda a, b: apply("bitand", a, b), tests), body, idle)
        return replace(expr, ranges=tuple(ranges), body=body)

    def _box(self, span: Range, reduction: Reduce, loops: _Loops) -> Range:
        axes = (pair for each in reads(reduction.body) for pair in zip(each.subscripts, each.tensor.shape, strict=True))
        length = next((length for at, length in axes if at == span.index), None)
        first, stop = limit(span.start, loops, upper=False), limit(span.stop, loops, upper=True)
        if not (length and first and stop) or _is_narrow(span):
            raise _NoBox
        self.conditions += [apply("le", ZERO, first.expr()), apply("le", stop.expr(), length), apply("le", ONE, length)]
        self.boxes[span.index] = Range(span.index, ZERO, length)
        return self.boxes[span.index]


def _is_narrow(span: Range) -> bool:
    """Whether it has so few values, as  max(0, i-2) <= j <= i  has, that a mask would cost more than its bounds do."""
    starts = margins(apply("le", span.start, span.index))
    widths = [linear(plus(a, b)) for a in starts for b in margins(apply("lt", span.index, span.stop))]
    return any(not width.terms and width.constant < NARROW for width in widths)


_WIDTHS = Mover(_widths, _with_widths)
_PROOFS = Mover(_proofs, _replaced)
_BOXES = Mover(_boxes, lambda program, moves: _replaced(program, moves[0]))
