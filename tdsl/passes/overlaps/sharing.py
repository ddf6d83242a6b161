"""Computes a reduction from tables that neighbouring results share. Nothing is ever subtracted.

A prefix or a suffix is one element of a scan. A window is made of a few shorter ones, by the digits of its width:

    y[t] = sum_{k<150} x[t+k]   becomes   t0[u] = sum_{k<8} x[u+k]
                                          y[t] = sum_{k<18} t0[t + 8*k] + sum_{k<6} x[t + 144 + k]

Each further table is 8 times as wide, so a width of a million takes six. Unlike scans within blocks, which need only
three operations for each element, every step runs in whole vectors and on all threads, along any axis.

A scan may have a level too: it starts afresh in each block, and a shorter scan carries the state from block to block.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce

from tdsl.ir.analysis.facts import reads
from tdsl.ir.analysis.linear import ZERO, apply, ceiling, minus, place_at, plus, times
from tdsl.ir.conditions import all_of
from tdsl.ir.constants import constant
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DOUBLE, DType
from tdsl.ir.index import (
    TRUE,
    Expr,
    Index,
    Literal,
    Range,
    Read,
    Reduce,
    Size,
    Statement,
    Step,
    Where,
    cast,
    integer,
    new_index,
    rewrite,
    substitute,
)
from tdsl.ir.reducers import REDUCERS, Reducer, State, formulas, merged, partial_state
from tdsl.passes.overlaps.scopes import is_surely_at_most
from tdsl.passes.overlaps.storing import Store, padded
from tdsl.passes.overlaps.stretches import Stretch, has_values

RADIX = 8  # about as many loads as cost one more pass over memory
MOST_PARTS = 32  # that a window is merged from; with more, another table is quicker
BLOCK = 64  # steps of a scan: at longer strides, neighbouring blocks compete for the same cache sets
FARTHEST = 2**40  # that a position may be from 0

_NOWHERE = integer(2**62)  # as the position of no value, it loses every tie


def from_tables(
    node: Reduce, parts: Sequence[tuple[Stretch, int]], loops: Sequence[Range], store: Store, origin: Statement
) -> Expr:
    """The value of `node`, which is made of these stretches, each with its number of levels. It stands in `loops`."""
    row, dtype = REDUCERS[node.op], node.body.dtype
    if row.rounds_by_order(dtype) and not all(stretch.width for stretch, _ in parts):
        dtype = DOUBLE.get(dtype, dtype)  # a scan takes its values one by one, and single precision would drift
    states = [_Sequence(row, dtype, stretch, levels, loops, store, origin).state() for stretch, levels in parts]
    result = cast(row.finish(reduce(row.merge, states)), node.dtype)
    if row.position_of:
        (span,) = node.ranges
        return Where(node.dtype, apply("lt", span.start, span.stop), result, row.identity(dtype))
    return result


class _Sequence:
    """The tables for one stretch. Their index `at` counts from the start of its hull."""

    def __init__(
        self,
        row: Reducer,
        dtype: DType,
        stretch: Stretch,
        levels: int,
        loops: Sequence[Range],
        store: Store,
        origin: Statement,
    ) -> None:
        self.row, self.dtype, self.levels, self.store, self.origin = row, dtype, levels, store, origin
        self.neutral = row.start(dtype, _NOWHERE)
        self.at = stretch.position
        self.batch = [r for r in loops if r.index in stretch.term.free]
        self.is_narrowed = stretch.mover not in loops
        self.first, stop = stretch.hull
        self.length = minus(stop, self.first)
        if levels and not stretch.width:
            # Whole blocks, from the end at which the scan starts, so that a longer scan has the same blocks.
            self.length = times(ceiling(self.length, integer(BLOCK)), integer(BLOCK))
            if stretch.start.free:
                self.first, stretch = minus(stop, self.length), replace(stretch, floor=stretch.counted[0])
            else:
                stretch = replace(stretch, ceiling=stretch.counted[1])
        self.stretch = stretch

    def state(self) -> State:
        """That of the stretch, for each value of its mover."""
        stretch, width = self.stretch, self.stretch.width
        state = self._window(width) if width else self._scanned()
        if self.row.position_of:
            state = state[0], plus(state[1], place_at(stretch.written_index, {self.at: ZERO}))
        if steps := stretch.afterwards.steps:
            value = reduce(lambda a, step: apply(step[0], a, cast(step[1], self.dtype)), steps, state[0])
            state = (
                value if (test := has_values(stretch)) == TRUE else Where(self.dtype, test, value, self.neutral[0]),
            )
        if self.row.linear and self.row.rounds_by_order(self.dtype) and (width or steps):
            state = self.row.merge(self.neutral, state)  # a sum starts at 0.0, so it is never -0.0
        return state

    def _terms(self) -> State:
        """The state of each position alone."""
        row, stretch, position = self.row, self.stretch, plus(self.at, self.first)
        tests = [apply("le", bound, position) for bound in [stretch.floor] if bound]
        counts = all_of(tests + [apply("lt", position, bound) for bound in [stretch.ceiling] if bound])
        term, is_own_state = place_at(stretch.term, {self.at: position}), row.combine or row.ufunc
        if counts != TRUE:
            inside = padded(term, self.at)
            outside = row.identity(term.dtype) if is_own_state else constant(0, term.dtype)
            if isinstance(inside, Read) and _is_clipped_to_its_axis(stretch):
                term = replace(inside, fill=outside)
            else:
                term = Where(term.dtype, counts, inside, outside)
        value = cast(self.store.table(self._axes(self.length), term, self.origin), self.dtype)
        state = row.of_one(value, place_at(stretch.written_index, {self.at: position, stretch.mover.index: ZERO}))
        if is_own_state:
            return state
        if counts != TRUE:
            state = tuple(Where(a.dtype, counts, a, b) for a, b in zip(state, self.neutral, strict=True))
        return tuple(self.store.table(self._axes(self.length), value, self.origin) for value in state)

    def _scanned(self) -> State:
        stretch, backwards = self.stretch, bool(self.stretch.start.free)
        last = minus(stretch.start if backwards else plus(stretch.stop, -1), self.first)

        def scan(axes: tuple[Range, ...], along: Index, taken: State) -> State:
            return self.store.scan(axes, Step(along, backwards), self.row, taken, self.neutral, self.origin)

        (first, stop), (lowest, highest) = stretch.hull, stretch.limits(plus(last, self.first))
        is_inside = is_surely_at_most(first, lowest) and is_surely_at_most(plus(highest, 1), stop)

        def at_last(table: State) -> State:
            return table if is_inside and not self.is_narrowed else self._or_neutral(table)

        if not self.levels:
            return self._read(at_last(scan(self._axes(self.length), self.at, self._terms())), last)
        k, block = new_index("k"), integer(BLOCK)
        blocks = self._axes(ceiling(minus(stop, first), block))
        axes = tuple(each for r in blocks for each in [r, *[Range(k, ZERO, block)] * (r.index == self.at)])
        within = scan(axes, k, self._read(self._terms(), plus(times(self.at, block), k)))
        ends = {self.at: plus(self.at, 1 if backwards else -1), k: integer(0 if backwards else BLOCK - 1)}
        before = scan(blocks, self.at, tuple(place_at(each, ends) for each in self._or_neutral(within)))
        place = {self.at: apply("floordiv", last, block), k: apply("mod", last, block)}
        return self.row.merge(*(tuple(place_at(each, dict(place)) for each in at_last(s)) for s in (before, within)))

    def _or_neutral(self, scan: State) -> State:
        """A scan's elements, for positions that may lie before its start."""
        elements = [each for value in scan if isinstance(each := padded(value, self.at), Read)]
        return tuple(replace(each, fill=fill) for each, fill in zip(elements, self.neutral, strict=True))

    def _window(self, width: Expr) -> State:
        tables, levels = [self._terms()], self.levels
        for level in range(levels):
            wider = self._run(tables[-1], self.at, integer(RADIX), RADIX**level)
            axes = self._axes(plus(self.length, 1 - RADIX ** (level + 1)))
            tables.append(tuple(self.store.table(axes, value, self.origin) for value in wider))
        start, widest = minus(self.stretch.start, self.first), RADIX**levels
        if self.stretch.weight:
            weight = place_at(self.stretch.weight, {self.at: plus(self.at, self.first)})
            states = [self._run((apply("mul", tables[0][0], weight),), start, width, 1)]
        else:
            states = [self._run(tables[-1], start, _at_most(MOST_PARTS, _quotient(width, widest)), widest)]
        if self.row.idempotent and levels:
            states.append(self._read(tables[-1], plus(plus(start, width), -widest)))  # it may overlap the others
        for level in reversed(range(0 if self.row.idempotent else levels)):
            done = times(_quotient(width, RADIX ** (level + 1)), integer(RADIX ** (level + 1)))
            digit = _at_most(RADIX - 1, _quotient(minus(width, done), RADIX**level))
            if digit != ZERO:
                states.append(self._run(tables[level], plus(start, done), digit, RADIX**level))
        state = reduce(self.row.merge, states)
        return tuple(padded(value, self.stretch.mover.index) for value in state) if self.is_narrowed else state

    def _run(self, table: State, start: Expr, count: Expr, step: int) -> State:
        """The merge of `count` elements of a table, `step` apart."""

        def over_the_run(reduction: Callable[[tuple[Range, ...], State], Reduce]) -> Reduce:
            k = new_index("k")
            return reduction((Range(k, ZERO, count),), self._read(table, plus(start, times(k, integer(step)))))

        if not self.row.position_of:
            # In order, so that every copy of the window rounds alike, whichever statement it is scheduled in.
            in_order = self.row.rounds_by_order(self.dtype)
            whole = Reduce(self.dtype, self.row.name, (), constant(0, self.dtype), in_order)
            return tuple(transplant(each, {}) for each in partial_state(over_the_run(partial(merged, whole))))
        found = formulas(self.row, self.dtype)

        def across(reduction: Reduce, ranges: tuple[Range, ...], state: State) -> Reduce:
            body = substitute(reduction.body, dict(zip(found.state, state, strict=True)))
            return replace(reduction, ranges=ranges, body=body)

        def rule(expr: Expr) -> Expr:
            return over_the_run(partial(across, expr)) if isinstance(expr, Reduce) else expr

        return tuple(rewrite(value, rule) for value in found.merge_all or ())

    def _read(self, table: State, at: Expr) -> State:
        return tuple(place_at(value, {self.at: at}) for value in table)

    def _axes(self, length: Expr) -> tuple[Range, ...]:
        """Of a table with that many positions. They are in the order of the largest operand's."""
        own = Range(self.at, ZERO, length if isinstance(length, Size | Literal) else Size(DType.int64, length))
        operand = max(reads(self.stretch.term), key=lambda each: len(each.free), default=None)
        places = {index: axis for axis, at in enumerate(operand.subscripts if operand else ()) for index in at.free}
        return tuple(sorted([*self.batch, own], key=lambda r: places.get(r.index, -1)))


def _is_clipped_to_its_axis(stretch: Stretch) -> bool:
    """Whether the term is one element, such as x[u], that is out of bounds just where the position does not count."""
    term, u = stretch.term, stretch.position
    if not isinstance(term, Read) or term.unproven:
        return False
    axes = [(at, length) for at, length in zip(term.subscripts, term.tensor.shape, strict=True) if u in at.free]
    return (
        len(axes) == 1 and axes[0][0] == u and stretch.floor in (None, ZERO) and stretch.ceiling in (None, axes[0][1])
    )


def _quotient(dividend: Expr, divisor: int) -> Expr:
    if isinstance(dividend, Literal):
        return integer(int(dividend.value.real) // divisor)
    return dividend if divisor == 1 else apply("floordiv", dividend, integer(divisor))


def _at_most(limit: int, count: Expr) -> Expr:
    """`count`, which is no more than `limit`, in a form that shows the scheduler so."""
    return count if isinstance(count, Literal) else apply("min", integer(limit), count)
