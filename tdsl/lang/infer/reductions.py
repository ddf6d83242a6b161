"""The type rules of reductions."""

from tdsl.errors import Span
from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant, identity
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
from tdsl.lang.infer.lengths import Sum, product
from tdsl.lang.infer.operations import Operations, applied, refuse_kind, truth
from tdsl.lang.infer.promotion import Strength, Typed, converted


def combined_type(op: str, body: Typed, operations: Operations, span: Span | None) -> tuple[DType, Strength]:
    """The type in which values are combined, by a reduction other than `any` and `all`, or by an update."""
    if body.kind is Kind.COMPLEX and op not in ("sum", "prod", "mean"):
        raise refuse_kind(op, body.dtype, span)
    if op in ("mean", "logsumexp"):
        return operations.common([body], span, Kind.FLOAT)
    if op in ("sum", "prod") and body.kind <= Kind.INTEGER:
        return body.dtype if body.dtype is DType.uint64 else DType.int64, max(body.strength, Strength.POSITION)
    return body.dtype, body.strength


def spelled_for(op: str, dtype: DType) -> str:
    return {"max": "any", "min": "all"}[op] if dtype is DType.bool else op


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


def reduced(op: str, ranges: tuple[Range, ...], body: Typed, points: Expr, operations: Operations, span: Span) -> Typed:
    """`points` is how many values there are. With no range, which an ellipsis can give, there is the one."""

    def over(name: str, value: Expr) -> Expr:
        return Reduce(value.dtype, name, ranges, value, span=span) if ranges else value

    if op in ("any", "all"):
        return Typed(over(op, truth(body)), DType.bool, body.strength)
    dtype, strength = combined_type(op, body, operations, span)
    value = operations.to(body, dtype)
    if op in ("argmax", "argmin"):
        value = converted(value, DType.int32) if dtype is DType.bool else value
        return Typed(
            Reduce(DType.int64, op, ranges, value, span=span), DType.int64, max(body.strength, Strength.POSITION)
        )
    if op == "mean":
        return Typed(
            applied("div", value.dtype, over("sum", value), converted(points, value.dtype), span=span), dtype, strength
        )
    result = over(spelled_for(op, dtype), value)
    if dtype.kind is Kind.INTEGER and dtype is not dtype.computed and not (Sum.of(points) - 1).never_negative:
        some = Apply(DType.bool, "gt", (points, constant(0, DType.int64)))
        result = Where(result.dtype, some, result, identity(op, dtype), span=span)
    return Typed(result, dtype, strength)
