"""The type rules of reductions, and what filters and ranks make of them."""

from tdsl.errors import Span
from tdsl.ir.analysis.facts import has_read
from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.copying import transplant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    TRUE,
    Apply,
    Expr,
    Index,
    Literal,
    PartialState,
    Random,
    Range,
    Ranked,
    Read,
    Reduce,
    Size,
    Where,
    integer,
    new_index,
    substitute,
    walk,
)
from tdsl.ir.reducers import REDUCERS, Reducer, Typing
from tdsl.ir.value_ranges import ValueRanges
from tdsl.lang.infer.lengths import Sum, product
from tdsl.lang.rules.operations import Operations, applied, refuse_kind, truth
from tdsl.lang.rules.promotion import Strength, Typed, converted, real_of


def combined_type(op: str, body: Typed, operations: Operations, span: Span | None) -> tuple[DType, Strength]:
    """The type in which a reduction or an update combines values."""
    row = REDUCERS[op]
    if body.kind not in row.kinds:
        raise refuse_kind(op, body.dtype, span)
    if row.typing is Typing.TRUTH:
        return DType.bool, body.strength
    if row.typing is Typing.FLOATING:
        return operations.common([body], span, Kind.FLOAT)
    if row.typing is Typing.WIDENED and body.kind <= Kind.INTEGER:
        return body.dtype if body.dtype is DType.uint64 else DType.int64, max(body.strength, Strength.POSITION)
    return body.dtype, body.strength


def spelled_for(op: str, dtype: DType) -> str:
    """The reducer that the IR uses: over bools, `max` is `any`."""
    return (REDUCERS[op].on_bools or op) if dtype is DType.bool else op


def count(ranges: tuple[Range, ...]) -> Expr:
    """How many points the ranges hold."""
    inner = {r.index for r in ranges}
    if any(inner & (r.start.free | r.stop.free) for r in ranges):
        fresh = {r.index: new_index(r.index.name) for r in ranges}
        renaming: dict[Expr, Expr] = dict(fresh.items())
        own = (Range(fresh[r.index], substitute(r.start, renaming), substitute(r.stop, renaming)) for r in ranges)
        return Reduce(DType.int64, "sum", tuple(own), integer(1))
    counts = [_count(r) for r in ranges]
    total = product(c for c in counts if isinstance(c, Size | Literal))
    for varying in counts:
        if not isinstance(varying, Size | Literal):
            total = varying if total == integer(1) else apply("mul", total, varying)
    return total


def _count(r: Range) -> Expr:
    if not any(isinstance(part, Index | Read | Random | Reduce | Ranked) for part in walk(r.start, r.stop)):
        return (Sum.of(r.stop) - Sum.of(r.start)).clipped
    return apply("max", integer(0), r.stop if r.start == integer(0) else apply("sub", r.stop, r.start))


def reduced(
    op: str,
    ranges: tuple[Range, ...],
    body: Typed,
    points: Expr,
    operations: Operations,
    span: Span | None,
    taken: Expr = TRUE,
) -> Typed:
    """`points` is how many values there are, before a filter leaves those that are `taken`.

    An empty ellipsis gives no ranges, and then there is one value.
    """

    def over(name: str, value: Expr, stored: DType | None = None) -> Expr:
        row = REDUCERS[name]
        value = value if taken == TRUE else _neutral_unless(taken, row, value, stored or value.dtype)
        if ranges:
            return Reduce(value.dtype, name, ranges, value, span=span)
        return row.finish(value.values if isinstance(value, PartialState) else row.of_one(value))

    row = REDUCERS[op]
    dtype, strength = combined_type(op, body, operations, span)
    if has_read(taken) and strength is Strength.POSITION:
        strength = Strength.ARRAY
    value = truth(body) if row.typing is Typing.TRUTH else operations.to(body, dtype)
    if row.typing is Typing.POSITION:
        value = converted(value, DType.int32) if dtype is DType.bool else value
        return Typed(_position(row, ranges, taken, value, span), DType.int64, max(strength, Strength.POSITION))
    if row.definition:
        if taken != TRUE:  # counted in the values' own precision, so that the two sums can share a loop
            points = transplant(over("sum", constant(1, real_of(value.dtype))), {})
        result = row.definition(value, over, converted(points, value.dtype))
        if isinstance(result, Apply):
            result = applied(result.op, result.dtype, *result.args, span=span)
        return Typed(result, dtype, strength)
    # The maximum of no int8 values is -128, though they are combined as int32, in which one may be less.
    is_narrow = dtype.kind is Kind.INTEGER and dtype is not dtype.computed
    if is_narrow and taken != TRUE and not ValueRanges(()).fits(value, dtype):
        some = transplant(over("any", TRUE), {})
        return Typed(Where(value.dtype, some, over(op, value), row.identity(dtype), span=span), dtype, strength)
    result = over(spelled_for(op, dtype), value, dtype)
    if is_narrow and not (Sum.of(points) - 1).never_negative:
        some = Apply(DType.bool, "gt", (points, constant(0, DType.int64)))
        result = Where(result.dtype, some, result, row.identity(dtype), span=span)
    return Typed(result, dtype, strength)


def _neutral_unless(taken: Expr, row: Reducer, value: Expr, stored: DType) -> Expr:
    """The body of a filtered reduction: `value`, or what leaves the state as it is."""
    if row.combine or row.ufunc or row.neutral is not None:
        neutral = row.identity(stored) if row.neutral is None else constant(row.neutral, stored)
        return Where(value.dtype, taken, value, neutral, span=value.span)
    pairs = zip(row.of_one(value), row.empty(stored), strict=True)
    return PartialState(value.dtype, tuple(Where(one.dtype, taken, one, none) for one, none in pairs))


def _position(row: Reducer, ranges: tuple[Range, ...], taken: Expr, value: Expr, span: Span | None) -> Expr:
    if taken == TRUE:
        return Reduce(DType.int64, row.name, ranges, value, span=span)
    assert row.position_of
    best = Reduce(
        DType.int64, row.name, ranges, _neutral_unless(taken, REDUCERS[row.position_of], value, value.dtype), span=span
    )
    # If all the values that are taken are as bad as the neutral one, `best` may be a point before them.
    least, none = REDUCERS["min"], REDUCERS["min"].identity(DType.int64)
    first = transplant(
        Reduce(DType.int64, "min", ranges, _neutral_unless(taken, least, ranges[0].index, DType.int64)), {}
    )
    # `best` stays out of the branch, where it could not become a scan or share its loop.
    return apply("min", apply("max", best, first), Where(DType.int64, apply("eq", first, none), integer(-1), none))


def ranked(
    op: str,
    ranges: tuple[Range, ...],
    taken: Expr,
    body: Typed,
    rank: Expr,
    may_be_negative: bool,
    operations: Operations,
    span: Span | None,
) -> Typed:
    row = REDUCERS[op]
    dtype, strength = combined_type(op, body, operations, span)
    if strength is Strength.POSITION and (has_read(taken) or has_read(rank)):
        strength = Strength.ARRAY
    value = converted(operations.to(body, dtype), DType.int32 if dtype is DType.bool else dtype.computed)
    ranges = ranges or (Range(new_index("only"), integer(0), integer(1)),)
    if row.position_of:
        beyond: Expr = integer(-1)
    else:
        beyond = converted(REDUCERS[spelled_for(op, dtype)].identity(dtype), value.dtype)
    result = Ranked(beyond.dtype, op, ranges, taken, value, rank, beyond, may_be_negative, span=span)
    if row.position_of:
        return Typed(result, DType.int64, max(strength, Strength.POSITION))
    return Typed(truth(Typed(result, value.dtype, strength)) if dtype is DType.bool else result, dtype, strength)
