"""Spells out casts to and from bools, narrow integers and complex numbers."""

from dataclasses import replace

from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Cast, Expr, Reduce, Where, cast
from tdsl.ir.nest import Nest
from tdsl.ir.reducers import REDUCERS

PART_TYPES = {DType.complex64: DType.float32, DType.complex128: DType.float64}


def expand_casts(nest: Nest) -> Nest:
    """What remains converts between two computed types of real or of complex numbers, or rounds a float to 16 bits.

    uint8(k[i])   becomes   k[i] & 255
    """
    return nest.rewritten(_rule)


def _rule(expr: Expr) -> Expr:
    if isinstance(expr, Reduce) and REDUCERS[expr.op].position_of and expr.body.dtype is DType.bool:
        return replace(expr, body=_rule(cast(expr.body, DType.int32)))
    if not isinstance(expr, Cast):
        return expr
    to, operand = expr.to, expr.operand
    if operand.dtype is DType.bool and to is not DType.bool:
        return Where(expr.dtype, operand, constant(1, expr.dtype), constant(0, expr.dtype))
    if to is DType.bool:
        return apply("ne", operand, constant(0, operand.dtype))
    if to.kind is Kind.COMPLEX and operand.dtype.kind is not Kind.COMPLEX:
        return Apply(to, "complex", (cast(operand, PART_TYPES[to]), constant(0, PART_TYPES[to])))
    if to.size >= 4:
        return cast(operand, to)
    if to.kind is Kind.FLOAT:
        exact = cast(operand, DType.float32 if operand.dtype.size == 4 else DType.float64)
        return cast(Cast(exact.dtype, to, exact), expr.dtype)
    return cast(_within(cast(operand, DType.int32), to, saturate=operand.dtype.kind is Kind.FLOAT), expr.dtype)


def _within(value: Expr, to: DType, saturate: bool) -> Expr:
    lowest, highest = (constant(limit, DType.int32) for limit in to.limits)
    if saturate:
        return apply("clamp", value, lowest, highest)
    if to.unsigned:
        return apply("bitand", value, highest)
    spare = constant(32 - 8 * to.size, DType.int32)
    return apply("shr", apply("shl", value, spare), spare)
