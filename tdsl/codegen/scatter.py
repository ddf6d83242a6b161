"""Splits a scatter into what vectors can compute, and the writes, which lanes make in turn since they may collide."""

from collections.abc import Callable
from dataclasses import replace

from tdsl.ir.analysis.facts import has_reduction
from tdsl.ir.analysis.linear import slope
from tdsl.ir.dtype import DType
from tdsl.ir.index import Cast, Expr, Index, Read, Reduce, Where, cast
from tdsl.ir.nest import Checked, Write
from tdsl.ir.vector import Lane
from tdsl.lower.guards import has_guard
from tdsl.lower.narrow import unwidened


def with_vector_operands(
    root: Write | Where, index: Index, lane: Index, vector_of: Callable[[Expr], Expr | None]
) -> tuple[Expr, tuple[Expr, ...]]:
    """The write, or its guard, reading one `lane` of some vectors along `index`; and those vectors.

    h[checked(int64(8*x[n]))] += w[n]   becomes   h[v[lane]] += w[n],   with  v = checked(int64(8*x[n:]))
    """
    operands: list[Expr] = []
    done: dict[Expr, Expr] = {}

    def taken(expr: Expr, is_guarded: bool) -> Expr:
        if index not in expr.free:
            return expr
        if expr not in done:
            narrow = unwidened(expr)
            may_go_first = not (is_guarded and has_guard(expr)) and not has_reduction(expr)
            if may_go_first and _is_computed(expr, index) and (vector := vector_of(narrow)):
                operands.append(vector)
                done[expr] = cast(Lane(narrow.dtype, len(operands) - 1, lane), expr.dtype)
            elif isinstance(expr, Where | Reduce):
                return expr
            else:
                done[expr] = expr.map(lambda child: taken(child, is_guarded))
        return done[expr]

    def written(write: Expr, is_guarded: bool) -> Expr:
        assert isinstance(write, Write)
        place = write.place.map(lambda subscript: taken(subscript, is_guarded))
        return replace(write, place=place, value=taken(write.value, is_guarded))

    if isinstance(root, Where):
        body: Expr = replace(root, condition=taken(root.condition, False), then=written(root.then, True))
    else:
        body = written(root, False)
    return body, tuple(operands)


def _is_computed(expr: Expr, index: Index) -> bool:
    """Whether it is a number that a lane would take longer to compute than to fetch from a vector."""
    while isinstance(expr, Cast | Checked) and expr.operand.dtype.kind is expr.dtype.kind:
        expr = expr.operand
    is_linear = expr.dtype is DType.int64 and slope(expr, index) is not None
    return not (isinstance(expr, Read) or is_linear or expr.dtype is DType.bool)
