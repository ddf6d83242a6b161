"""Finds the rows that hold each position, so the gradient of a sum over `ptr[r] <= k < ptr[r+1]` takes linear time.

Any row may hold any position, so each position gets a first and a last row to search between. Where the rows'
ranges are sorted, those are the same row.
"""

from dataclasses import replace

from tdsl.autodiff.extremes import margin
from tdsl.autodiff.scopes import Scope
from tdsl.ir.analysis.facts import has_read, is_plain, is_risky
from tdsl.ir.analysis.linear import ZERO, apply, minus, plus
from tdsl.ir.builder import Builder
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Define, Expr, Index, Range, Read, Step, integer, new_index, read


def bracketed(builder: Builder, scope: Scope, axes: list[Range]) -> Scope:
    """The scope, with a loop over rows cut down to those that may hold the element."""
    entries = list(scope)
    for place, rows in enumerate(scope):
        if isinstance(rows, Range) and is_plain(rows):
            for axis in axes:
                starts, stops = _limits(scope[place + 1 :], rows.index, axis.index)
                if starts and stops:
                    first = _nearest_row(builder, rows, axis, plus(stops[0], -1), "min")
                    last = _nearest_row(builder, rows, axis, starts[0], "max")
                    entries[place] = Range(rows.index, first, plus(last, 1))
    return tuple(entries)


def _limits(scope: Scope, row: Index, position: Index) -> tuple[list[Expr], list[Expr]]:
    """The data that the position must be at least, and below, in a row."""
    starts, stops = [], []
    for entry in scope:
        form = margin(entry) if isinstance(entry, Apply) else None
        if form is None or not isinstance(entry, Expr) or is_risky(entry):
            continue
        rest = form.without(position).expr()
        if rest.free == {row} and has_read(rest):
            if form.terms.get(position) == 1:
                starts.append(minus(ZERO, rest))
            elif form.terms.get(position) == -1:
                stops.append(plus(rest, 1))
    return starts, stops


def _nearest_row(builder: Builder, rows: Range, axis: Range, end: Expr, op: str) -> Expr:
    """With "max", the last row whose `end` is not after each position. With "min", the first whose is not before it."""
    is_last = op == "max"
    none = integer(-1) if is_last else rows.stop
    label, at = "last_row" if is_last else "first_row", new_index(axis.index.name)
    positions = (replace(axis, index=at),)

    # An end beyond the side that the scan starts from holds for every position, and one beyond the other for none.
    end = apply("max", end, ZERO) if is_last else apply("min", end, plus(axis.stop, -1))
    base = builder.define(label, positions, none)
    marks = builder.update(base, (rows,), (end,), op, rows.index, padded=True)
    scan = builder.tensor(label, DType.int64, (axis.stop,))
    neighbour = Read(DType.int64, scan, (plus(at, -1 if is_last else 1),), frozenset({0}), none)
    value = apply(op, read(marks, (at,)), neighbour)
    return read(builder.add(Define(scan, positions, (at,), value, (Step(at, not is_last),))), (axis.index,))
