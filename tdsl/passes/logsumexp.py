"""Spells logsumexp with a maximum and a sum."""

from dataclasses import replace

import numpy as np

from tdsl.ir.analysis.facts import rewrite_all
from tdsl.ir.analysis.linear import apply
from tdsl.ir.constants import constant
from tdsl.ir.copying import transplant
from tdsl.ir.index import Apply, Expr, Hint, Program, Reduce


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
    total = replace(expr, op="sum", body=Apply(expr.dtype, "exp", (exponent,), Hint.NO_OVERFLOW))
    return apply("add", apply("log", total), peak)
