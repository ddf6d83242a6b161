"""Spells logsumexp with a maximum and a sum."""

from dataclasses import replace

import numpy as np

from tdsl.lang.constants import constant
from tdsl.lang.ir import Expr, Program, Reduce
from tdsl.passes.algebra import apply
from tdsl.passes.exponents import FallingExp
from tdsl.passes.facts import rewrite_all
from tdsl.passes.naming import transplant


def expand_logsumexp(program: Program) -> Program:
    """y = logsumexp_i x[i]   becomes   y = log(sum_i exp(x[i] - m)) + max_i x[i],  with m that, kept finite"""
    return rewrite_all(program, _rule)


def _rule(expr: Expr) -> Expr:
    if not (isinstance(expr, Reduce) and expr.op == "logsumexp"):
        return expr
    largest = float(np.finfo(expr.dtype.numpy).max)
    peak = transplant(replace(expr, op="max"), {})
    shift = apply("clamp", peak, constant(-largest, expr.dtype), constant(largest, expr.dtype))
    exponent = apply("min", constant(0, expr.dtype), apply("sub", expr.body, shift))  # an infinity would be above
    total = replace(expr, op="sum", body=FallingExp(expr.dtype, "exp", (exponent,)))
    return apply("add", apply("log", total), peak)
