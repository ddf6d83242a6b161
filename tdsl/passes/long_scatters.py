"""Keeps a single-precision scatter accurate, however many values land on one element."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce
from weakref import WeakKeyDictionary

from tdsl.ir.analysis.effects import as_reduction
from tdsl.ir.analysis.facts import is_from_zero
from tdsl.ir.analysis.linear import ONE, ZERO, apply, slope, times
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Builder
from tdsl.ir.copying import copy_of
from tdsl.ir.dtype import DOUBLE, MOST_IN_ORDER
from tdsl.ir.index import Expr, Index, Literal, Program, Range, Sharing, Statement, Update, cast, integer
from tdsl.ir.limits import deep_stack

_ACCURATE = (Sharing.SORTED_BY_ROW, Sharing.COUNTED_COPIES)
_UNKNOWN_LENGTH = integer(MOST_IN_ORDER + 1)  # of a range whose bounds are computed

_made: WeakKeyDictionary[Program, dict[frozenset[int], Program]] = WeakKeyDictionary()


def widen_long_scatters(binding: Binding) -> Program:
    """The program with the precision that these sizes need; the same object for the same choices.

    y[at[n]] += x[n]   becomes   t0[at[n]] += float64(x[n]); y[i] = float32(t0[i])

    A scatter that is sorted by row becomes a sum for each row, which is accurate as it is. One with counted copies
    chooses its precision as it runs (see `split_updates`).
    """
    program = binding.program
    chosen = frozenset(
        position
        for position, each in enumerate(program.statements)
        if isinstance(each, Update) and each.sharing not in _ACCURATE and may_drift(each, binding)
    )
    if not chosen:
        return program
    made = _made.setdefault(program, {})
    return made.get(chosen) or made.setdefault(chosen, _rebuilt(program, chosen))


def too_short_to_widen(program: Program) -> Iterator[Expr]:
    """Conditions on a call's lengths, under which `widen_long_scatters` changes nothing."""
    for update in program.statements:
        if isinstance(update, Update) and _adds_in_single(update):
            ranges = as_reduction(update).ranges
            if not all(map(is_from_zero, ranges)):
                ranges = tuple(_colliding(update, ranges, lambda span: 0))
            values = reduce(times, [ONE, *(r.stop if is_from_zero(r) else _UNKNOWN_LENGTH for r in ranges)])
            yield apply("le", values, integer(MOST_IN_ORDER))


def may_drift(update: Update, binding: Binding) -> bool:
    """Whether one element may take more values than single precision can add in order."""
    if not _adds_in_single(update):
        return False

    def length(span: Range) -> int:
        return binding.value(span.stop if is_from_zero(span) else _UNKNOWN_LENGTH)

    ranges = as_reduction(update).ranges
    return all(math.prod(map(length, each)) > MOST_IN_ORDER for each in (ranges, _colliding(update, ranges, length)))


def _colliding(update: Update, ranges: tuple[Range, ...], length: Callable[[Range], int]) -> list[Range]:
    """Given the other indices, a subscript such as `2*i + k` takes each value at only one `i`. That leaves those."""
    left = {r.index: r for r in ranges}
    seen: set[Index] = set()
    for subscript in sorted(update.subscripts, key=lambda each: len(each.free)):
        own = (subscript.free - seen).intersection(left)
        steady = [i for i in own if isinstance(rise := slope(subscript, i), Literal) and rise != ZERO]
        if steady:
            del left[max(steady, key=lambda index: (length(left[index]), index.serial))]
            seen |= subscript.free
    return list(left.values())


def _adds_in_single(update: Update) -> bool:
    return update.op == "sum" and update.target.dtype in DOUBLE


@deep_stack()
def _rebuilt(program: Program, chosen: frozenset[int]) -> Program:
    builder = Builder.beside(program)
    statements: list[Statement] = []
    for position, each in enumerate(program.statements):
        statements += _in_double(each, builder) if isinstance(each, Update) and position in chosen else [each]
    return replace(program, body=tuple(statements))


def _in_double(update: Update, builder: Builder) -> list[Statement]:
    target = update.target
    wide = replace(target, name=builder.fresh(), dtype=DOUBLE[target.dtype])
    rounded = replace(copy_of(wide, target, update.subscripts), span=update.span)
    return [replace(update, target=wide, value=cast(update.value, wide.dtype)), rounded]
