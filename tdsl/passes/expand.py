"""Replaces each reduction whose row has a quicker form made of other reductions."""

from tdsl.ir.analysis.facts import rewrite_all
from tdsl.ir.index import Expr, Program, Reduce
from tdsl.ir.reducers import REDUCERS


def expand_reductions(program: Program) -> Program:
    """y = logsumexp_i x[i]   becomes   y = log(sum_i exp(x[i] - m)) + max_i x[i],  with m that maximum, kept finite"""
    return rewrite_all(program, _rule)


def _rule(expr: Expr) -> Expr:
    if isinstance(expr, Reduce) and expr.component is None and (expansion := REDUCERS[expr.op].expansion):
        return expansion(expr)
    return expr
