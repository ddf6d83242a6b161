"""Compares the magnitude of a complex number without its square root, wherever that is sure to give the same answer."""

import math
from dataclasses import replace

from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.dtype import DType
from tdsl.ir.index import Apply, Expr, Where, rewrite
from tdsl.ir.nest import Nest, Shortcut

# How near the two squares may be, relative to their size; and a bound within which neither overflows nor loses bits.
_MARGINS = {DType.float32: 2.0**-19, DType.float64: 2.0**-48}
_LARGEST = {DType.float32: 2.0**45, DType.float64: 2.0**450}


def with_squared_comparisons(nest: Nest) -> Nest:
    """hypot(x, y) <= r   becomes   x*x + y*y <= r*r,  unless those are too near to tell"""
    return replace(nest, body=rewrite(nest.body, _rule))


def _rule(expr: Expr) -> Expr:
    if not (isinstance(expr, Apply) and expr.op in ("lt", "le", "gt", "ge")):
        return expr
    for magnitude, radius in (expr.args, expr.args[::-1]):
        if isinstance(magnitude, Apply) and magnitude.op == "hypot" and radius.dtype in _MARGINS:
            return _squared(expr, magnitude, radius)
    return expr


def _squared(test: Apply, magnitude: Apply, radius: Expr) -> Expr:
    dtype = radius.dtype
    total, limit = apply("add", *[apply("mul", part, part) for part in magnitude.args]), apply("mul", radius, radius)
    smallest, largest = (constant(_LARGEST[dtype] ** sign, dtype) for sign in (-1, 1))
    is_usual = apply("bitand", apply("le", smallest, radius), apply("le", radius, largest))
    margin = Where(dtype, is_usual, apply("mul", limit, constant(_MARGINS[dtype], dtype)), constant(math.inf, dtype))
    is_sure = apply("gt", apply("abs", apply("sub", total, limit)), margin)
    return Shortcut(test.dtype, apply("not", is_sure), test.map(lambda arg: total if arg is magnitude else limit), test)
