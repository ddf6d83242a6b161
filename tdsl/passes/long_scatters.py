"""Keeps a single-precision scatter accurate, however many values land on one element."""

import math
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from functools import reduce
from weakref import WeakKeyDictionary

from tdsl.ir.analysis.effects import as_reduction
from tdsl.ir.analysis.linear import ONE, ZERO, apply, plus, slope, times
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Builder
from tdsl.ir.constants import constant
from tdsl.ir.copying import copy_of
from tdsl.ir.dtype import DOUBLE, MOST_IN_ORDER, DType
from tdsl.ir.index import (
    Define,
    Expr,
    Index,
    Literal,
    Program,
    Range,
    Read,
    Size,
    Statement,
    Step,
    Tensor,
    Update,
    Where,
    cast,
    integer,
    new_index,
    read,
)
from tdsl.ir.limits import deep_stack

_LEAST_COLUMNS = 16  # of a row, for counting its values to cost little beside adding them
_MOST_VALUES_A_ROW = 16  # on average, for crowded rows to be the exception


class _Precision(Enum):
    SINGLE = auto()
    DOUBLE = auto()
    DOUBLE_IF_CROWDED = auto()  # row by row


_made: WeakKeyDictionary[Program, dict[tuple[_Precision, ...], Program]] = WeakKeyDictionary()


def widen_long_scatters(binding: Binding, *, by_rows: bool) -> Program:
    """The program with the precision that these sizes need; the same object for the same choices.

    y[at[n]] += x[n]   becomes   t0[at[n]] += float64(x[n]); y[i] = float32(t0[i])

    With `by_rows`, a target with long rows, such as an embedding's gradient, is not copied whole: the values of each
    row are counted, and only the crowded rows are added in double precision.
    """
    program = binding.program
    updates = [statement for statement in program.statements if isinstance(statement, Update)]
    chosen = tuple([_precision(update, binding, by_rows) for update in updates])
    if set(chosen) <= {_Precision.SINGLE}:
        return program
    made = _made.setdefault(program, {})
    return made.get(chosen) or made.setdefault(chosen, _rebuilt(program, chosen))


def too_short_to_widen(program: Program) -> Iterator[Expr]:
    """Conditions on a call's lengths, under which `widen_long_scatters` changes nothing."""
    for update in program.statements:
        if isinstance(update, Update) and _adds_in_single(update):
            values = reduce(times, [ONE, *(r.stop for r in as_reduction(update).ranges)])
            yield apply("le", values, integer(MOST_IN_ORDER))


def may_drift(update: Update, binding: Binding) -> bool:
    """Whether one element may take more values than single precision can add in order."""
    if not _adds_in_single(update):
        return False
    lengths = {r.index: binding.value(r.stop) for r in as_reduction(update).ranges}
    if math.prod(lengths.values()) <= MOST_IN_ORDER:
        return False
    # Given the other indices, a subscript such as `2*i + k` takes each value at only one `i`.
    seen: set[Index] = set()
    for subscript in sorted(update.subscripts, key=lambda each: len(each.free)):
        steady = [i for i in subscript.free - seen if isinstance(rise := slope(subscript, i), Literal) and rise != ZERO]
        if steady:
            del lengths[max(steady, key=lambda index: (lengths[index], index.serial))]
            seen |= subscript.free
    return math.prod(lengths.values()) > MOST_IN_ORDER


def _adds_in_single(update: Update) -> bool:
    return update.op == "sum" and update.target.dtype in DOUBLE


def _precision(update: Update, binding: Binding, by_rows: bool) -> _Precision:
    if not may_drift(update, binding):
        return _Precision.SINGLE
    if by_rows and len(_computed_axes(update)) == 1:
        columns = math.prod(binding.value(r.stop) for r in _columns(update))
        values = math.prod(binding.value(r.stop) for r in update.ranges)
        if columns >= _LEAST_COLUMNS and values <= _MOST_VALUES_A_ROW * math.prod(binding.shape(update.target)):
            return _Precision.DOUBLE_IF_CROWDED
    return _Precision.DOUBLE


def _computed_axes(update: Update) -> list[int]:
    return [axis for axis, at in enumerate(update.subscripts) if not isinstance(at, Index) or axis in update.unproven]


def _columns(update: Update) -> list[Range]:
    """The target's own indices that have no part in choosing the row."""
    choosing = {index for axis in _computed_axes(update) for index in update.subscripts[axis].free}
    return [r for r in update.ranges if r.index in update.subscripts and r.index not in choosing]


@deep_stack()
def _rebuilt(program: Program, chosen: tuple[_Precision, ...]) -> Program:
    builder, precisions = Builder.beside(program), iter(chosen)
    statements: list[Statement] = []
    for statement in program.statements:
        if not isinstance(statement, Update) or (precision := next(precisions)) is _Precision.SINGLE:
            statements.append(statement)
        else:
            statements += (_in_double if precision is _Precision.DOUBLE else _crowded_rows_apart)(statement, builder)
    return replace(program, statements=tuple(statements))


def _in_double(update: Update, builder: Builder) -> list[Statement]:
    target = update.target
    wide = replace(target, name=builder.fresh(), dtype=DOUBLE[target.dtype])
    rounded = replace(copy_of(wide, target, update.subscripts), span=update.span)
    return [replace(update, target=wide, value=cast(update.value, wide.dtype)), rounded]


def _crowded_rows_apart(update: Update, builder: Builder) -> list[Statement]:
    """y[at[n],e] += x[n,e]   becomes

    count[at[n]] += 1
    slot[r] = the number of crowded rows before r, or -1 if r is not crowded
    y[at[n],e] += x[n,e] if slot[at[n]] < 0 else 0
    pad(wide[slot[at[n]],e]) += float64(x[n,e])
    pad(row[slot[r]]) max= r
    pad(y[row[s],e]) += float32(wide[s,e])
    """
    target, columns, (axis,) = update.target, _columns(update), _computed_axes(update)
    kept = [a for a, at in enumerate(update.subscripts) if all(at != r.index for r in columns)]
    statements: list[Statement] = []

    def of_rows(parts: tuple[Expr, ...]) -> tuple[Expr, ...]:
        return tuple(parts[a] for a in kept)

    def with_row(parts: tuple[Expr, ...], row: Expr) -> tuple[Expr, ...]:
        return (*parts[:axis], row, *parts[axis + 1 :])

    def new(dtype: DType, shape: tuple[Expr, ...], label: str = target.label) -> Tensor:
        return Tensor(builder.fresh(), dtype, shape, label)

    def over(shape: tuple[Expr, ...]) -> tuple[tuple[Range, ...], tuple[Expr, ...]]:
        ranges = tuple(Range(new_index("i"), ZERO, length) for length in shape)
        return ranges, tuple(r.index for r in ranges)

    def define(tensor: Tensor, ranges: tuple[Range, ...], value: Expr, steps: tuple[Step, ...] = ()) -> Tensor:
        statements.append(Define(tensor, ranges, tuple(r.index for r in ranges), value, steps, span=update.span))
        return tensor

    def scatter(base: Tensor, ranges: tuple[Range, ...], at: tuple[Expr, ...], value: Expr, op: str = "sum") -> Tensor:
        """Drops the values whose row is outside."""
        tensor = replace(base, name=builder.fresh())
        row = axis if len(at) == len(target.shape) else kept.index(axis)
        statements.append(Update(tensor, ranges, at, value, op, base, frozenset({row}), True, span=update.span))
        return tensor

    def filled(dtype: DType, shape: tuple[Expr, ...], value: int, label: str) -> Tensor:
        return define(new(dtype, shape, f"{label} of {target.label}"), over(shape)[0], constant(value, dtype))

    rows, row, nowhere = of_rows(target.shape), kept.index(axis), integer(-1)
    values = tuple(r for r in update.ranges if r not in columns)
    count = scatter(filled(DType.int64, rows, 0, "the counts"), values, of_rows(update.subscripts), ONE)

    def is_crowded(at: tuple[Expr, ...]) -> Expr:
        return apply("gt", read(count, at), integer(MOST_IN_ORDER))

    ranges, at = over(rows)
    rank = new(DType.int64, rows, f"the crowded rows of {target.label}")
    before = Read(DType.int64, rank, (*at[:row], plus(at[row], -1), *at[row + 1 :]), frozenset({row}), nowhere)
    define(rank, ranges, apply("add", before, cast(is_crowded(at), DType.int64)), (Step(ranges[row].index, False),))
    ranges, at = over(rows)
    slot = new(DType.int64, rows, f"the slots of {target.label}")
    define(slot, ranges, Where(DType.int64, is_crowded(at), read(rank, at), nowhere))

    own = Read(DType.int64, slot, of_rows(update.subscripts), frozenset({row}), nowhere)
    light = replace(target, name=builder.fresh())
    value = Where(target.dtype, apply("lt", own, ZERO), update.value, constant(0, target.dtype))
    statements.append(replace(update, target=light, value=value))

    total = reduce(times, [ONE, *(r.stop for r in values if r.index not in update.subscripts)])
    shape = with_row(target.shape, Size(DType.int64, apply("floordiv", total, integer(MOST_IN_ORDER))))
    double = DOUBLE[target.dtype]
    wide = filled(double, shape, 0, "the crowded rows")
    wide = scatter(wide, update.ranges, with_row(update.subscripts, own), cast(update.value, double))
    ranges, at = over(rows)
    owner = filled(DType.int64, of_rows(shape), -1, "the slots' rows")
    owner = scatter(owner, ranges, (*at[:row], read(slot, at), *at[row + 1 :]), at[row], "max")
    ranges, at = over(shape)
    scatter(light, ranges, with_row(at, read(owner, of_rows(at))), cast(read(wide, at), target.dtype))
    return [*statements[:-1], replace(statements[-1], target=target)]
