"""The type rules of reductions."""

from tdsl.errors import Span
from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import (
    Apply,
    Expr,
    Index,
    Literal,
    Range,
    Read,
    Reduce,
    Size,
    Where,
    integer,
    new_index,
    substitute,
    walk,
)
from tdsl.ir.reducers import REDUCERS, Typing
from tdsl.lang.infer.lengths import Sum, product
from tdsl.lang.rules.operations import Operations, applied, refuse_kind, truth
from tdsl.lang.rules.promotion import Strength, Typed, converted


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
    if not any(isinstance(part, Index | Read | Reduce) for part in walk(r.start, r.stop)):
        return (Sum.of(r.stop) - Sum.of(r.start)).clipped
    return apply("max", integer(0), r.stop if r.start == integer(0) else apply("sub", r.stop, r.start))


def reduced(
    op: str, ranges: tuple[Range, ...], body: Typed, points: Expr, operations: Operations, span: Span | None
) -> Typed:
    """`points` is how many values there are. An empty ellipsis gives no ranges, and then there is one value."""

    def over(name: str, value: Expr) -> Expr:
        if ranges:
            return Reduce(value.dtype, name, ranges, value, span=span)
        return REDUCERS[name].finish(REDUCERS[name].of_one(value))

    row = REDUCERS[op]
    dtype, strength = combined_type(op, body, operations, span)
    value = truth(body) if row.typing is Typing.TRUTH else operations.to(body, dtype)
    if row.typing is Typing.POSITION:
        value = converted(value, DType.int32) if dtype is DType.bool else value
        return Typed(Reduce(DType.int64, op, ranges, value, span=span), DType.int64, max(strength, Strength.POSITION))
    if row.definition:
        result = row.definition(value, over, converted(points, value.dtype))
        if isinstance(result, Apply):
            result = applied(result.op, result.dtype, *result.args, span=span)
        return Typed(result, dtype, strength)
    result = over(spelled_for(op, dtype), value)
    # The maximum of no int8 values is -128, though they are combined as int32.
    if dtype.kind is Kind.INTEGER and dtype is not dtype.computed and not (Sum.of(points) - 1).never_negative:
        some = Apply(DType.bool, "gt", (points, constant(0, DType.int64)))
        result = Where(result.dtype, some, result, row.identity(dtype), span=span)
    return Typed(result, dtype, strength)
