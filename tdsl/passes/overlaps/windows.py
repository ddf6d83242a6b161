"""A window is merged from a few shorter ones, by the digits of its width. Nothing is ever subtracted.

    y[t] = sum_{k<150} x[t+k]   becomes   t0[u] = sum_{k<8} x[u+k]
                                          y[t] = sum_{k<18} t0[t + 8*k] + sum_{k<6} x[t + 144 + k]

Each further level is a table of windows 8 times as wide, so a width of a million takes five. Scans within blocks would
need only three operations for each element, but these run in whole vectors and on all threads, along any axis.
"""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce

from tdsl.ir.analysis.linear import ZERO, apply, minus, place_at, plus, times
from tdsl.ir.constants import constant
from tdsl.ir.copying import transplant
from tdsl.ir.index import Expr, Literal, Range, Reduce, integer, new_index, rewrite, substitute
from tdsl.ir.reducers import State, formulas, merged, partial_state
from tdsl.passes.overlaps.sequences import FARTHEST, Terms
from tdsl.passes.overlaps.storing import padded

RADIX = 8  # about as many loads as cost one more pass over memory
MOST_PARTS = 32  # that a window is merged from; with more, another level is quicker


def level_tests(width: Expr) -> list[Expr]:
    """A window is to have a level for each of these that holds."""
    limits = [(MOST_PARTS + 1) * RADIX**level for level in range(int(math.log(FARTHEST, RADIX)))]
    return [apply("le", integer(limit), width) for limit in limits]


def windowed(terms: Terms, width: Expr, levels: int) -> State:
    """The state of a window, for each value of its mover."""
    stretch, start = terms.stretch, minus(terms.stretch.start, terms.first)
    if stretch.weight:
        (term,), weight = terms.table(), place_at(stretch.weight, {terms.at: plus(terms.at, terms.first)})
        state = _run(terms, (apply("mul", term, weight),), start, width, 1)
    else:
        state = reduce(terms.row.merge, _parts(terms, start, width, levels))
    return tuple(padded(value, stretch.mover.index) for value in state) if terms.is_narrowed else state


def _parts(terms: Terms, start: Expr, width: Expr, levels: int) -> list[State]:
    tables, widest = [terms.table()], RADIX**levels
    for level in range(levels):
        wider = _run(terms, tables[-1], terms.at, integer(RADIX), RADIX**level)
        axes = terms.axes(plus(terms.length, 1 - RADIX ** (level + 1)))
        tables.append(tuple(terms.store.table(axes, value) for value in wider))
    parts = [_run(terms, tables[-1], start, _at_most(MOST_PARTS, _quotient(width, widest)), widest)]
    if terms.row.idempotent and levels:
        return [*parts, terms.read(tables[-1], plus(plus(start, width), -widest))]  # it may overlap the others
    for level in reversed(range(levels)):
        done = times(_quotient(width, RADIX ** (level + 1)), integer(RADIX ** (level + 1)))
        digit = _at_most(RADIX - 1, _quotient(minus(width, done), RADIX**level))
        if digit != ZERO:
            parts.append(_run(terms, tables[level], plus(start, done), digit, RADIX**level))
    return parts


def _run(terms: Terms, table: State, start: Expr, count: Expr, step: int) -> State:
    """The merge of `count` elements of a table, `step` apart."""
    row, dtype = terms.row, terms.dtype

    def over_the_run(reduction: Callable[[tuple[Range, ...], State], Reduce]) -> Reduce:
        k = new_index("k")
        return reduction((Range(k, ZERO, count),), terms.read(table, plus(start, times(k, integer(step)))))

    if not row.position_of:
        # In order, so that every copy of the window rounds alike, whichever statement it is scheduled in.
        whole = Reduce(dtype, row.name, (), constant(0, dtype), in_order=row.rounds_by_order(dtype))
        return tuple(transplant(each, {}) for each in partial_state(over_the_run(partial(merged, whole))))

    # A reduction that gives a position cannot merge states, so the row's own way to merge many is spelled out.
    found = formulas(row, dtype)

    def across(reduction: Reduce, ranges: tuple[Range, ...], state: State) -> Reduce:
        body = substitute(reduction.body, dict(zip(found.state, state, strict=True)))
        return replace(reduction, ranges=ranges, body=body)

    def rule(expr: Expr) -> Expr:
        return over_the_run(partial(across, expr)) if isinstance(expr, Reduce) else expr

    return tuple(rewrite(value, rule) for value in found.merge_all or ())


def _quotient(dividend: Expr, divisor: int) -> Expr:
    if isinstance(dividend, Literal):
        return integer(int(dividend.value.real) // divisor)
    return dividend if divisor == 1 else apply("floordiv", dividend, integer(divisor))


def _at_most(limit: int, count: Expr) -> Expr:
    """`count`, which is no more than `limit`, in a form that shows the scheduler so."""
    return count if isinstance(count, Literal) else apply("min", integer(limit), count)
