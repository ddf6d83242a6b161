"""Finds the rows that hold each position, so the gradient of a sum over `ptr[r] <= k < ptr[r+1]` takes linear time.

Any row may hold any position, so each block of positions gets a first and a last row to search between. Where the rows'
ranges are sorted, those are just the rows that reach into the block.
"""

from dataclasses import replace

from tdsl.autodiff.scopes import Scope
from tdsl.autodiff.solving import with_padding
from tdsl.ir.analysis.extremes import at_least_zero, margin
from tdsl.ir.analysis.facts import has_read, is_plain, is_risky
from tdsl.ir.analysis.linear import ONE, ZERO, apply, ceiling, linear, minus, plus, times
from tdsl.ir.builder import Builder
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Define, Expr, Index, Range, Read, Step, cast, integer, new_index, read

_BLOCK = integer(64)  # a few vectors of positions, which are tested against a row together


def bracketed(
    builder: Builder, scope: Scope, value: Expr, axes: list[Range], along: Range | None
) -> tuple[Scope, Expr]:
    """The scope, with a loop over rows cut down to those that may hold the element, and the value to sum over it.

    Positions are taken in blocks on the axis that vectors run `along`, and on the others one by one.
    """
    entries = list(scope)
    for place, rows in enumerate(scope):
        if not (isinstance(rows, Range) and is_plain(rows)):
            continue
        for axis in axes:
            starts, stops = _limits(entries[place + 1 :], rows.index, axis.index)
            if not (starts and stops):
                continue
            block = _BLOCK if axis == along else ONE
            first = _nearest_row(builder, rows, axis, block, plus(next(iter(stops.values())), -1), "min")
            last = _nearest_row(builder, rows, axis, block, next(iter(starts.values())), "max")
            entries[place] = Range(rows.index, first, plus(last, 1))
            if axis == along:
                tests = {test: _in_block("ge", axis.index, start) for test, start in starts.items()}
                tests |= {test: _in_block("lt", axis.index, stop) for test, stop in stops.items()}
                entries = [tests.get(entry, entry) if isinstance(entry, Expr) else entry for entry in entries]
            # Nothing proves that these rows exist, and a read that may raise would have to be made lane by lane.
            entries = [with_padding(entry, rows.index) if isinstance(entry, Expr) else entry for entry in entries]
            value = with_padding(value, rows.index)
            break
    return tuple(entries), value


def _limits(scope: list[Range | Expr], row: Index, position: Index) -> tuple[dict[Expr, Expr], dict[Expr, Expr]]:
    """The data that the position must be at least, and below, in a row; each by the condition that says so."""
    starts: dict[Expr, Expr] = {}
    stops: dict[Expr, Expr] = {}
    for entry in scope:
        form = margin(entry) if isinstance(entry, Apply) else None
        if form is None or not isinstance(entry, Expr) or is_risky(entry):
            continue
        rest = form.without(position).expr()
        if rest.free == {row} and has_read(rest):
            if form.terms.get(position) == 1:
                starts[entry] = minus(ZERO, rest)
            elif form.terms.get(position) == -1:
                stops[entry] = plus(rest, 1)
    return starts, stops


def _in_block(op: str, position: Index, end: Expr) -> Expr:
    """Compares the two as offsets into the position's block, which fit lanes of 32 bits."""
    origin = times(apply("floordiv", position, _BLOCK), _BLOCK)
    offset = minus(apply("clamp", end, origin, plus(origin, _BLOCK)), origin)
    return apply(op, cast(apply("mod", position, _BLOCK), DType.int32), cast(offset, DType.int32))


def _nearest_row(builder: Builder, rows: Range, axis: Range, block: Expr, end: Expr, op: str) -> Expr:
    """With "max", the last row whose `end` is not after each block. With "min", the first whose is not before it."""
    is_last = op == "max"
    none = integer(-1) if is_last else rows.stop
    label, at = "last_row" if is_last else "first_row", new_index(axis.index.name)
    count = axis.stop if block == ONE else at_least_zero(linear(ceiling(axis.stop, block)))
    blocks = (replace(axis, index=at, stop=count),)

    def block_of(position: Expr) -> Expr:
        return position if block == ONE else apply("floordiv", position, block)

    # An end beyond the side that the scan starts from holds for every position, and one beyond the other for none.
    end = apply("max", end, ZERO) if is_last else apply("min", end, plus(axis.stop, -1))
    base = builder.define(label, blocks, none)
    marks = builder.update(base, (rows,), (block_of(end),), op, rows.index, padded=True)
    scan = builder.tensor(label, DType.int64, (count,))
    neighbour = Read(DType.int64, scan, (plus(at, -1 if is_last else 1),), frozenset({0}), none)
    value = apply(op, read(marks, (at,)), neighbour)
    return read(builder.add(Define(scan, blocks, (at,), value, (Step(at, not is_last),))), (block_of(axis.index),))
