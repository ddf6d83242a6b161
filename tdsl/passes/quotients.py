"""Divides 8-bit and 16-bit integers by a constant by multiplying, where that gives the same bits."""

import math
from functools import lru_cache

import numpy as np

from tdsl.ir.analysis.facts import rewrite_all
from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Apply, Cast, Expr, Literal, Program, Read


def multiply_small_quotients(program: Program) -> Program:
    """y[i] = x[i] / 255, for bytes,   becomes   y[i] = fma(x[i], high, x[i]*low),   where high + low is 1/255"""
    return rewrite_all(program, _rule)


def _rule(expr: Expr) -> Expr:
    match expr:
        case Apply(
            op="div", args=(Cast(operand=Read(fill=None) as element) as dividend, Literal(value=float(divisor)))
        ):
            stored = element.tensor.dtype
            is_small = stored.kind is Kind.INTEGER and stored.size <= 2 and dividend.to is expr.dtype
            if is_small and (parts := _split_reciprocal(divisor, stored, expr.dtype)):
                high, low = (constant(part, expr.dtype) for part in parts)
                return apply("fma", dividend, high, apply("mul", dividend, low))
    return expr


@lru_cache(maxsize=256)
def _split_reciprocal(divisor: float, stored: DType, dtype: DType) -> tuple[float, float] | None:
    """Two parts of `1 / divisor`, if they give the correctly rounded quotient of every value of `stored`.

    The high part is so short that its products are exact, so a CPU without fma gets the same bits.
    """
    if not 2.0**-60 < abs(divisor) < 2.0**60:
        return None
    bits = np.finfo(dtype.numpy).nmant + 1 - 8 * stored.size
    fraction, exponent = math.frexp(1 / divisor)
    high = math.ldexp(math.trunc(math.ldexp(fraction, bits)), exponent - bits)
    (a, b), (c, d) = divisor.as_integer_ratio(), high.as_integer_ratio()
    low = (b * d - c * a) / (a * d)
    lowest, highest = stored.limits
    every = np.arange(lowest, highest + 1).astype(dtype.numpy)
    return (high, low) if (every * high + every * low).tobytes() == (every / divisor).tobytes() else None
