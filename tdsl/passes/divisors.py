"""Regroups the factors of a sum's terms, so that one division serves several terms."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

import numpy as np

from tdsl.ir.analysis.facts import rewrite_all
from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Apply, Expr, Program, Reduce, Where


def share_divisions(program: Program) -> Program:
    """f[i,c] = sum_j d[i,j,c]*m[j] / r[i,j]   becomes   f[i,c] = sum_j d[i,j,c] * (m[j] / r[i,j])

    A term has as many roundings as before. A constant alone is not divided, since a reciprocal may overflow.
    Only a sum's form decides, since its copies may differ in their bounds checks and must have one value.
    """
    return rewrite_all(program, _rule)


def _rule(expr: Expr) -> Expr:
    match expr:
        case Reduce(op="sum", body=Apply(op="div", args=(dividend, divisor))) if expr.dtype.kind is Kind.FLOAT:
            factors = list(_factors(dividend))
            shared = [each for each in factors if each.free <= divisor.free]
            others = [each for each in factors if not each.free <= divisor.free]
            if others and any(each.free - expr.free for each in shared):
                return replace(expr, body=_product([*others, *_quotient(_product(shared), divisor)]))
    return expr


def _quotient(dividend: Expr, divisor: Expr) -> tuple[Expr, Expr]:
    """As two factors. The first is 1 unless the quotient would overflow, which would make NaN of 0 * m / tiny."""
    dtype = dividend.dtype
    limits = np.finfo(dtype.numpy)
    scale = 2.0 ** (limits.nmant + 1)  # the reciprocal of any nonzero number is finite once it is divided by this
    one, most, up, down = (constant(each, dtype) for each in (1, float(limits.max), scale, 1 / scale))
    fits = apply("lt", apply("abs", dividend), apply("mul", apply("abs", divisor), most))
    first, second = Where(dtype, fits, one, apply("mul", dividend, up)), Where(dtype, fits, dividend, down)
    return first, apply("div", second, divisor)


def _factors(expr: Expr) -> Iterator[Expr]:
    if isinstance(expr, Apply) and expr.op == "mul":
        for each in expr.args:
            yield from _factors(each)
    else:
        yield expr


def _product(factors: list[Expr]) -> Expr:
    return reduce(lambda a, b: apply("mul", a, b), factors)
